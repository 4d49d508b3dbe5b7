#!/usr/bin/env python3
"""Shows whether breeding keeps up with a GPU: the share of one large run's time in which a kernel is running."""

import argparse
from pathlib import Path

from command import HERE
from studies import measure

WORKLOADS = {"flock, 178 genes": "flock.yaml", "boids, 4,681 genes": "boids.yaml"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("algorithms", nargs="*", default=["ga", "cmaes", "pgpe"])
    parser.add_argument("--shoal", type=Path, default=HERE.parent / "build" / "shoal")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--population", type=int, default=16_384)
    parser.add_argument("--generations", type=int, default=200)
    options = parser.parse_args()
    print("| Run | Optimiser | Rate | Seconds | Kernels, % | Of the whole command, % | Peak MB |")
    print("|---|---|---|---|---|---|---|")
    for name, file in WORKLOADS.items():
        for algorithm in options.algorithms:
            size = f"population: {options.population}, generations: {options.generations}, episodes: 1"
            command = [str(options.shoal), "run", str(HERE.parent / "experiments" / file), f"--device={options.device}"]
            whole, megabytes, work = measure(
                [*command, "--set=seeds=1", f"--set=evolution={{algorithm: {algorithm}, {size}}}"]
            )
            seconds, busy = work["seconds"], 100 * work["kernel_seconds"]
            rate = work["agent_steps"] / seconds / 1e6
            cells = f"{rate:,.0f} | {seconds:.1f} | {busy / seconds:.1f} | {busy / whole:.1f}"
            print(f"| {name} | `{algorithm}` | {cells} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
