#!/usr/bin/env python3
"""Times `flock` on the CPU, in Shoal and in plain C++, after the peer's fitness has agreed with Shoal's.

The peer takes START and GENOMES (raw float32: x, y and heading for each bird; 178 genes for each individual), a number
of steps and of repeats. It prints the first individual's fitness and the median seconds to evaluate all of them.
"""

import os
import tempfile
from array import array
from pathlib import Path

from command import HERE, REPEATS, Shoal, Workload, parser_for, run
from compare import CELLS, check, first_start
from workloads import FLOCK


def build_peer(folder: Path) -> Path:
    """With the compiler and the instruction set that Shoal's kernels get."""
    flags = os.environ.get("SHOAL_CXXFLAGS", "-march=native").split()
    compiler = os.environ.get("SHOAL_CXX", "c++")
    run(compiler, "-std=c++20", "-O3", "-fopenmp", *flags, HERE / "plain_flock.cpp", "-o", folder / "plain_flock")
    return folder / "plain_flock"


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--peer", type=Path, help="a build of plain_flock.cpp, for a machine without GLM")
    parser.add_argument("--individuals", type=int, default=512)
    parser.add_argument("--seconds", type=float, default=2, help="of each timed evolution")
    options = parser.parse_args()
    cell = CELLS["flock, 128"]

    with tempfile.TemporaryDirectory() as scratch:
        shoal = Shoal(options.shoal, Path(scratch))
        peer = options.peer or build_peer(shoal.folder)
        file, start = first_start(shoal, FLOCK)
        birds = list(zip(*(start["bird"][column] for column in ("x", "y", "heading_x", "heading_y")), strict=True))
        files = [shoal.folder / name for name in ("start", "genomes")]
        files[0].write_bytes(array("f", [word for bird in birds for word in bird]).tobytes())

        def call(workload: Workload, individuals: int, steps: int) -> list[float]:
            files[1].write_bytes(array("f", workload.genomes["bird"] * individuals).tobytes())
            return [float(word) for word in run(peer, *files, steps, REPEATS).stdout.split()]

        ours = shoal.scores(cell.workload.with_params(steps=cell.checked_steps), "--device=openmp", "--start", file)
        check(ours, {"fitness": call(cell.workload, 1, cell.checked_steps)[:1]})
        # Its rate does not depend on the population, once every thread has plenty to do.
        enough = 32 * len(os.sched_getaffinity(0))
        rates = [enough * len(birds) * cell.steps / call(one, enough, cell.steps)[1] for one in (FLOCK, cell.workload)]
        rate = shoal.evolution_rate(FLOCK, "openmp", options.seconds, population=options.individuals)
        print("| On | Plain C++, random | Plain C++, evolved | Shoal | Times the better |\n|---|---|---|---|---|")
        figures = " | ".join(f"{each / 1e6:.1f}" for each in [*rates, rate])
        print(f"| {shoal.devices()['openmp']} | {figures} | {rate / max(rates):.1f} |")


if __name__ == "__main__":
    main()
