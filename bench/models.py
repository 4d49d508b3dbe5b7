#!/usr/bin/env python3
"""Times `shoal simulate` on each workload and device, and prints million agent-steps a second."""

import tempfile
from functools import partial
from pathlib import Path

from command import Shoal, parser_for, steady_rate
from workloads import ALL


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("names", nargs="*", help="workloads (default: all)")
    parser.add_argument("--seconds", type=float, default=1, help="of each timed command")
    parser.add_argument("--devices", help="separated by commas; `scalar` is OpenMP with no vectors (default: all)")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        shoal = Shoal(options.shoal, Path(scratch))
        columns = options.devices.split(",") if options.devices else [*shoal.devices(), "scalar"]
        print(f"| Workload | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
        for name in options.names or ALL:
            rates = []
            for column in columns:
                device, flags = ("openmp", " -DSHOAL_SCALAR") if column == "scalar" else (column, "")
                attempt = partial(shoal.simulate, ALL[name], device, flags=flags)
                rates.append(steady_rate(attempt, 16 if device == "openmp" else 1056, 1_000_000, options.seconds))
            print(f"| {name} | {' | '.join(f'{rate / 1e6:,g}' for rate in rates)} |", flush=True)


if __name__ == "__main__":
    main()
