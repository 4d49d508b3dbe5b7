#!/usr/bin/env python3
"""Times `shoal simulate` on each shipped model and device, and prints million agent-steps a second."""

import argparse
import math
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import HERE, REPEATS, Shoal

UNITS = {"": 1.0, "million": 1e6, "billion": 1e9}


def workloads(folder: Path) -> dict[str, tuple[str, list[str]]]:
    """Each model at its defaults, with random genomes; then vicsek's search by cell at one density."""
    luck = random.Random(1)

    def genome(species: str, genes: list[float]) -> str:
        path = folder / species
        path.write_text(" ".join(map(str, genes)))
        return f"--genome={species}={path}"

    def weights(species: str, count: int, sigma: float) -> str:
        return genome(species, [luck.gauss(0, sigma) for _ in range(count)])

    def brain(species: str) -> str:
        genes = [float(luck.randrange(256)) for _ in range(5000)]
        for start, output in ((0, 30), (1000, 31)):  # two gates, as many as most evolved brains have
            genes[start : start + 2] = [42, 213]
            genes[start + 12] = output
        return genome(species, genes)

    def crowd(agents: int) -> list[str]:
        return [f"--set=params={{agents: {agents}, size: {math.sqrt(agents / 4)}, steps: 50, burn_in: 0}}"]

    markov = "--set=controllers={prey.kind: markov, predator.kind: markov}"
    return {
        "flock": ("flock", [weights("bird", 178, 0.5)]),
        "vicsek": ("vicsek", []),
        "couzin": ("couzin", []),
        "aggregation": ("aggregation", []),
        "predation": ("predation", []),
        "boids": ("boids", ["--set=controllers.boid.hidden=[60, 60]", weights("boid", 4681, 0.1)]),
        "confusion": ("confusion", [markov, brain("prey"), brain("predator")]),
        "foraging": ("foraging", [weights("ant", 211, 0.5)]),
        "vicsek, 4,000 agents": ("vicsek", crowd(4000)),
        "vicsek, 40,000 agents": ("vicsek", crowd(40_000)),
    }


def measure(command: list[str], flags: str, episodes: int, seconds: float) -> float:
    """The median rate of at least `episodes`, and more if they fit the time, less start-up and compilation."""
    environment = {**os.environ, "SHOAL_CXXFLAGS": os.environ.get("SHOAL_CXXFLAGS", "-march=native") + flags}

    def simulate(episodes: int) -> tuple[float, float]:
        done = subprocess.run(
            [*command, f"--episodes={episodes}"], env=environment, capture_output=True, text=True, check=False
        )
        found = re.search(r"([\d.]+) ?(\w*) agent-steps in .* \(([\d.]+) ?(\w*) a second", done.stderr)
        if not found:
            sys.exit(done.stderr)
        return float(found[1]) * UNITS[found[2]], float(found[3]) * UNITS[found[4]]

    work, rate = simulate(episodes)
    episodes = min(max(math.ceil(episodes * seconds * rate / work), episodes), 100_000)
    return statistics.median(simulate(episodes)[1] for _ in range(REPEATS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="workloads (default: all)")
    parser.add_argument("--shoal", type=Path, default=HERE.parent / "build" / "shoal")
    parser.add_argument("--seconds", type=float, default=1, help="of each timed command")
    parser.add_argument("--only", choices=["cpu", "gpu"])
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        gpus = [device for device in Shoal(options.shoal, 0, folder).devices() if device != "openmp"]
        columns = {device: (device, "") for device in gpus if options.only != "cpu"}
        if options.only != "gpu":
            columns |= {"openmp": ("openmp", ""), "openmp, scalar": ("openmp", " -DSHOAL_SCALAR")}
        print(f"| Model | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
        for name, (model, arguments) in workloads(folder).items():
            if options.names and name not in options.names:
                continue
            experiment = folder / "experiment.yaml"
            experiment.write_text(f"model: {model}")
            command = [str(options.shoal), "simulate", str(experiment), *arguments]
            rates = [
                measure([*command, f"--device={device}"], flags, 16 if device == "openmp" else 1056, options.seconds)
                for device, flags in columns.values()
            ]
            print(f"| {name} | {' | '.join(f'{rate / 1e6:,g}' for rate in rates)} |", flush=True)


if __name__ == "__main__":
    main()
