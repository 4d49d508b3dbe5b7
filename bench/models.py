#!/usr/bin/env python3
"""Times `shoal simulate` on each workload and device, and prints million agent-steps a second."""

import csv
import multiprocessing
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from command import REPEATS, Shoal, Workload, parser_for, peak_megabytes, run, steady_rate
from workloads import ALL

ISSUED = "smsp__issue_active.avg.pct_of_peak_sustained_elapsed"
CYCLES = "sm__cycles_elapsed.avg"


def costs(shoal: Shoal, workload: Workload, episodes: int) -> list[str]:
    """On CUDA: the share of its slots in which a kernel issues an instruction, by Nsight Compute; and host memory."""
    command = [*shoal.command("simulate", workload), "--device=cuda", f"--episodes={episodes}"]
    lines = run("ncu", "--clock-control=none", "--csv", f"--metrics={ISSUED},{CYCLES}", *command).stdout.splitlines()
    rows = list(csv.reader(line for line in lines if line.startswith('"')))
    shares, cycles = ([float(row[-1].replace(",", "")) for row in rows if row[-3] == name] for name in (ISSUED, CYCLES))
    issued = sum(share * weight for share, weight in zip(shares, cycles, strict=True)) / sum(cycles)
    return [f"{issued:.0f}", f"{peak_megabytes(command):.0f}"]


def python_rate(shoal: Shoal, workload: Workload, device: str, episodes: int) -> float:
    """Of a `shoal.Evaluator`, with as many copies of the first species' genome as a population might have."""
    import numpy as np

    from shoal import Evaluator

    episodes = min(episodes, 8192)
    (species, genes), *opponents = workload.genomes.items()
    experiment = {"model": workload.model, "params": workload.params, "controllers": workload.controllers}
    evaluator = Evaluator(experiment, species=species, device=device)
    genomes = np.tile(np.array(genes, np.float32), (episodes, 1))
    seconds = []
    for generation in range(1 + REPEATS):
        begun = time.perf_counter()
        evaluator(genomes, generation=generation, opponents=dict(opponents))
        seconds.append(time.perf_counter() - begun)
    return shoal.simulate(workload, device, episodes)[0] / statistics.median(seconds[1:])


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("names", nargs="*", help="workloads (default: all)")
    parser.add_argument("--seconds", type=float, default=1, help="of each timed command")
    parser.add_argument("--devices", help="separated by commas; `scalar` is OpenMP with no vectors (default: all)")
    parser.add_argument("--costs", action="store_true", help="of the first device's batch, on CUDA; this needs ncu")
    parser.add_argument("--python", action="store_true", help="the first device through the Python package too")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        shoal = Shoal(options.shoal, Path(scratch))
        columns = options.devices.split(",") if options.devices else [*shoal.devices(), "scalar"]
        heads = columns + ["Python"] * options.python + ["Issue slots used, %", "Peak MB"] * options.costs
        print(f"| Workload | {' | '.join(heads)} |\n|---|{'---|' * len(heads)}")
        for name in options.names or ALL:
            found = []
            for column in columns:
                device, flags = ("openmp", " -DSHOAL_SCALAR") if column == "scalar" else (column, "")
                attempt = partial(shoal.simulate, ALL[name], device, flags=flags)
                found.append(steady_rate(attempt, 32 if device == "openmp" else 1056, 100_000, options.seconds))
            cells = [f"{rate / 1e6:,g}" for rate, _ in found]
            if options.python:
                # In a process of its own, or its memory would count in the peak of each later command.
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    arguments = (shoal, ALL[name], columns[0], found[0][1])
                    rate = pool.apply(python_rate, arguments) if ALL[name].genomes else 0
                cells.append(f"{rate / 1e6:,.0f}" if rate else "")
            cells += costs(shoal, ALL[name], found[0][1]) if options.costs else []
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
