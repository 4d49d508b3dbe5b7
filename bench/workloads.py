"""What the benchmarks simulate: each model at its defaults, unless the name says otherwise."""

import math
import random
from dataclasses import replace

from command import HERE, Genomes, Workload

MARKOV = {"kind": "markov"}


def weights(count: int, sigma: float) -> list[float]:
    luck = random.Random(count)
    return [luck.gauss(0, sigma) for _ in range(count)]


def markov_genome(seed: int) -> list[float]:
    """Two random gates, as many as most evolved brains have, one for each output."""
    luck = random.Random(seed)
    genes = [float(luck.randrange(256)) for _ in range(5000)]
    for start, output in ((0, 30), (1000, 31)):
        genes[start : start + 2] = [42, 213]
        genes[start + 12] = output
    return genes


def evolved(workload: Workload) -> Workload:
    """With the champions that bench/genomes/ holds. Those of `confusion` swarm: seed 27 of olson2013.yaml."""
    files = sorted((HERE / "genomes").glob(f"{workload.model}_*.txt"))
    genomes: Genomes = {file.stem.split("_")[1]: [float(gene) for gene in file.read_text().split()] for file in files}
    return replace(workload, genomes=genomes)


def crowd(agents: int) -> Workload:
    return Workload("vicsek", {"agents": agents, "size": math.sqrt(agents / 4), "steps": 50, "burn_in": 0})


FLOCK = Workload("flock", genomes={"bird": weights(178, 0.5)})
BOIDS = Workload("boids", controllers={"boid": {"hidden": [60, 60]}}, genomes={"boid": weights(4681, 0.1)})
CONFUSION = Workload(
    "confusion",
    controllers={"prey": MARKOV, "predator": MARKOV},
    genomes={"prey": markov_genome(1), "predator": markov_genome(2)},
)
# These six were written from the docs alone, and their rules are not tuned.
SHEPHERDING = Workload(str(HERE / "models" / "shepherding"), genomes={"dog": weights(178, 0.5)})
PEDESTRIANS = Workload(str(HERE / "models" / "pedestrians"), genomes={"walker": weights(162, 0.5)})
SHINERS = Workload(str(HERE / "models" / "shiners"), genomes={"fish": weights(194, 0.5)})
PERCEPTION = Workload(str(HERE / "models" / "perception"), genomes={"robot": weights(147, 0.5)})
TRANSPORT = Workload(str(HERE / "models" / "transport"), genomes={"robot": weights(178, 0.5)})
FIREFLIES = Workload(str(HERE / "models" / "fireflies"), genomes={"firefly": weights(180, 0.5)})

MODELS = {
    "flock": FLOCK,
    "flock, evolved": evolved(FLOCK),
    "vicsek": Workload("vicsek"),
    "couzin": Workload("couzin"),
    "aggregation": Workload("aggregation"),
    "predation": Workload("predation"),
    "boids": BOIDS,
    "confusion": CONFUSION,
    "confusion, evolved": evolved(CONFUSION),
    "foraging": Workload("foraging", genomes={"ant": weights(211, 0.5)}),
    "shepherding": SHEPHERDING,
    "pedestrians": PEDESTRIANS,
    "shiners": SHINERS,
    "perception": PERCEPTION,
    "transport": TRANSPORT,
    "fireflies": FIREFLIES,
}
SIZES = {
    **{f"flock, {agents:,}": FLOCK.with_params(agents=agents) for agents in (8, 32, 37, 64, 100, 128, 512, 1000, 1024)},
    **{f"vicsek, {agents:,}": crowd(agents) for agents in (4000, 50_000)},
}
CONTROLLERS = {
    f"flock, {name}": Workload("flock", controllers={"bird": controller}, genomes={"bird": genes} if genes else {})
    for name, controller, genes in (
        ("vector", {"kind": "vector"}, weights(2, 0.2)),
        ("rnn", {"kind": "rnn"}, weights(434, 0.5)),
        ("fuzzy", {"kind": "fuzzy"}, []),  # its work does not depend on the genes
        ("markov", MARKOV, markov_genome(1)),
        ("mixed team", {"team": "mixed"}, weights(178, 0.5)),
    )
}
ALL = MODELS | SIZES | CONTROLLERS
