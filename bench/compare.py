#!/usr/bin/env python3
"""Times Shoal on every GPU beside JAX and EvoJAX, each after the peer's scores have agreed with Shoal's."""

import csv
import math
import os
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from command import HERE, REPEATS, Shoal, Workload, parser_for, run
from workloads import (
    BOIDS,
    CONFUSION,
    FIREFLIES,
    FLOCK,
    PEDESTRIANS,
    PERCEPTION,
    SHEPHERDING,
    SHINERS,
    TRANSPORT,
    evolved,
)

CHECKED_WORLDS = 64


@dataclass
class Cell:
    workload: Workload
    worlds: int
    steps: int
    checked_steps: int  # few where the model has no noise, since it is chaotic
    algorithm: str = ""  # with one, Shoal's rate is that of a whole evolution
    peer: str = ""
    scenery: str = ""  # a species that takes no steps, which Shoal leaves out of its agent-steps


CELLS = {
    "flock, 128": Cell(evolved(FLOCK), 4096, 300, 5, "ga"),
    "flock, 128, random": Cell(evolved(FLOCK), 4096, 300, 5, "random"),
    "flock, 128, long": Cell(evolved(FLOCK), 4096, 1000, 5, "ga"),
    "flock, 128, 500 worlds": Cell(evolved(FLOCK), 500, 1000, 5, "ga"),
    "flock, 32": Cell(evolved(FLOCK).with_params(agents=32), 16_384, 1000, 5, "ga"),
    "flock, 512": Cell(evolved(FLOCK).with_params(agents=512), 2048, 50, 5, "ga"),
    "vicsek": Cell(Workload("vicsek", {"burn_in": 0}), 1024, 3000, 100),
    "couzin": Cell(Workload("couzin", {"burn_in": 0}), 8192, 5000, 200),
    "confusion": Cell(CONFUSION, 32_768, 2000, 1000),
    "confusion, evolved": Cell(evolved(CONFUSION), 32_768, 2000, 1000),
    "boids": Cell(BOIDS, 16_384, 150, 5, "pgpe", "evojax_boids"),
    "shepherding": Cell(SHEPHERDING, 8192, 400, 50, "ga", "shepherding"),
    "pedestrians": Cell(PEDESTRIANS, 4096, 300, 5, "ga", "pedestrians"),
    "shiners": Cell(SHINERS, 8192, 400, 50, "ga", "shiners"),
    "perception": Cell(PERCEPTION, 16_384, 1000, 100, "ga", "perception", scenery="tile"),
    "transport": Cell(TRANSPORT, 16_384, 500, 200, "ga", "transport"),
    "fireflies": Cell(FIREFLIES, 4096, 500, 100, "ga", "fireflies"),
}


def first_start(shoal: Shoal, workload: Workload) -> tuple[Path, dict[str, dict[str, list[float]]]]:
    """As a file, and by species and column."""
    file = Path(tempfile.mkdtemp(dir=shoal.folder), "start.csv")
    shoal.scores(workload.with_params(steps=1), "--device=openmp", "--trajectory", file)
    start: dict[str, dict[str, list[float]]] = {}
    for row in csv.DictReader(file.read_text().splitlines()):
        species = start.setdefault(row.pop("species"), {})
        for column, text in row.items():
            if text and row["step"] == "0":
                species.setdefault(column, []).append(float(text))
    return file, start


def check(ours: dict[str, list[float]], theirs: dict[str, list[float]]) -> None:
    for name, values in theirs.items():
        means = [statistics.fmean(sample) for sample in (ours[name], values)]
        error = math.sqrt(sum(statistics.pvariance(sample) / len(sample) for sample in (ours[name], values)))
        if not abs(means[0] - means[1]) <= 4 * error + 1e-4 * max(abs(means[0]), 1):
            sys.exit(f"{name} is {means[0]} in Shoal and {means[1]} in the peer, with a standard error of {error}")


def peer_rates(shoal: Shoal, cell: Cell, only: list[str]) -> dict[str, float]:
    """Evaluation alone, by formulation. They compile one at a time, since XLA tunes itself by timing the idle GPU."""
    from peers.run import Runner, seconds_of

    file, start = first_start(shoal, cell.workload)
    runner = Runner(cell.peer or cell.workload.model, start, cell.workload.genomes)
    works = {name: runner.prepare(name, cell.worlds, cell.steps) for name in only or runner.peer.formulations}
    seconds = seconds_of(works, REPEATS)
    short = cell.workload.with_params(steps=cell.checked_steps)
    check(
        shoal.scores(short, "--device=openmp", "--start", file, seeds=CHECKED_WORLDS),
        runner.scores(min(seconds, key=seconds.__getitem__), CHECKED_WORLDS, cell.checked_steps),
    )
    work = cell.worlds * cell.steps * sum(len(species["x"]) for name, species in start.items() if name != cell.scenery)
    return {name: work / own for name, own in seconds.items()}


def our_rate(shoal: Shoal, cell: Cell, device: str, seconds: float) -> float:
    workload = cell.workload.with_params(steps=cell.steps)
    if cell.algorithm:
        return shoal.evolution_rate(workload, device, seconds, algorithm=cell.algorithm, population=cell.worlds)
    return statistics.median(shoal.simulate(workload, device, cell.worlds)[1] for _ in range(REPEATS))


def compare_training(shoal: Shoal) -> None:
    """Whole processes, first with empty kernel caches and then with full ones."""
    caches = {"XDG_CACHE_HOME": "shoal", "JAX_COMPILATION_CACHE_DIR": "jax", "CUDA_CACHE_PATH": "driver"}
    os.environ.update(
        {key: str(shoal.folder / name) for key, name in caches.items()}, PYTHONPATH=os.pathsep.join(sys.path)
    )
    print("\n| 150 iterations of boids | EvoJAX, seconds | Shoal, seconds | Times sooner | Scores |")
    print("|---|---|---|---|---|")
    for state in ("Cold", "Cached"):
        out = shoal.folder / state
        times = [time.perf_counter()]
        theirs = float(run(sys.executable, "-m", "peers.evojax_boids").stdout)
        times.append(time.perf_counter())
        run(shoal.program, "run", HERE.parent / "experiments" / "boids.yaml", "--set=seeds=1", "--out", out)
        slow, fast = times[1] - times[0], time.perf_counter() - times[1]
        ours = float(next(csv.DictReader((out / "runs.csv").read_text().splitlines()))["heldout"])
        print(f"| {state} | {slow:.1f} | {fast:.2f} | {slow / fast:.1f} | {theirs:.1f} and {ours:.1f} |", flush=True)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "names", nargs="*", help="cells, each with any formulations after `=` signs, or `training` (default: all)"
    )
    parser.add_argument("--seconds", type=float, default=1, help="of each timed evolution")
    parser.add_argument("--devices", help="separated by commas (default: the GPUs)")
    options = parser.parse_args()
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"

    with tempfile.TemporaryDirectory() as scratch:
        shoal = Shoal(options.shoal, Path(scratch))
        devices = options.devices.split(",") if options.devices else [id_ for id_ in shoal.devices() if id_ != "openmp"]
        print(
            f"| Cell | Worlds, steps | JAX | {' | '.join(devices)} | Formulations |\n|---|{'---|' * (len(devices) + 3)}"
        )
        wanted = {name: only for name, *only in (text.split("=") for text in options.names or [*CELLS, "training"])}
        for name in (name for name in wanted if name != "training"):
            cell = CELLS[name]
            rates = peer_rates(shoal, cell, wanted[name])
            best = max(rates.values())
            ours = [our_rate(shoal, cell, device, options.seconds) for device in devices]
            figures = " | ".join(f"{rate / 1e6:,.0f} ({rate / best:.2f})" for rate in ours)
            details = ", ".join(f"{way} {rate / 1e6:,.0f}" for way, rate in rates.items())
            print(
                f"| {name} | {cell.worlds:,}, {cell.steps:,} | {best / 1e6:,.0f} | {figures} | {details} |", flush=True
            )
        if "training" in wanted:
            compare_training(shoal)


if __name__ == "__main__":
    main()
