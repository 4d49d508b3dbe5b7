#!/usr/bin/env python3
"""Times lone evolutions of `flock` that differ only in their population, to show how many fill a device."""

import statistics
import tempfile
from pathlib import Path

from command import REPEATS, Shoal, Workload, parser_for

POPULATIONS = (128, 500, 1000, 4096)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--generations", type=int, default=60)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        shoal = Shoal(options.shoal, Path(scratch))
        flock = Workload("flock", {"steps": 1000})
        print(f"| Optimiser | {' | '.join(f'{size:,}' for size in POPULATIONS)} |\n|---|{'---|' * len(POPULATIONS)}")
        for algorithm in ("ga", "random"):
            keys = {"algorithm": algorithm, "generations": options.generations}
            rates = [
                statistics.median(
                    shoal.timed_evolution(flock, options.device, **keys, population=size)[1] for _ in range(REPEATS)
                )
                for size in POPULATIONS
            ]
            cells = (f"{rate / 1e6:,.0f} ({rate / rates[-1]:.0%})" for rate in rates)
            print(f"| {algorithm} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
