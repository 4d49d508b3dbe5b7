#!/usr/bin/env python3
"""Times whole `shoal run` commands, to show what a study costs beyond its episodes."""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

from command import HERE, REPEATS, peak_megabytes


def radii(count: int) -> str:
    return f"sweep.params.radius={[round(0.05 + 0.2 * n / count, 4) for n in range(count)]}"


# One run scores as many episodes as 400 do, their champions' included.
ONE_RUN = [
    "seeds=1",
    "evolution.population=25600",
    "champion={finalists: 800, validation_episodes: 32, test_episodes: 6400}",
]
# Episodes so short that the rest of the work shows.
TINY = ["seeds=10", "params={agents: 16, steps: 4}", "evolution.population=16"]
STUDIES = {
    "whole": {
        "40 settings x 10 seeds x 500 individuals x 100 generations": [
            "seeds=10",
            radii(40),
            "evolution={population: 500, generations: 100}",
        ]
    },
    "batching": {
        "40 settings x 10 seeds x 64 individuals": ["seeds=10", radii(40), "evolution.population=64"],
        "1 run of 25,600 individuals": ONE_RUN,
    },
    "scaling": {
        "400 runs x 200 generations": [*TINY, radii(40), "evolution.generations=200"],
        "4,000 runs x 200 generations": [*TINY, radii(400), "evolution.generations=200"],
        "400 runs x 2,000 generations": [*TINY, radii(40), "evolution.generations=2000"],
    },
}


def measure(command: list[str]) -> tuple[float, float, dict[str, float]]:
    """Seconds and peak megabytes of the whole process, and its entry in the manifest."""
    with tempfile.TemporaryDirectory() as out:
        begun = time.perf_counter()
        megabytes = peak_megabytes([*command, "--out", out])
        seconds = time.perf_counter() - begun
        return seconds, megabytes, json.loads(Path(out, "manifest.json").read_text())["invocations"][0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--shoal", type=Path, default=HERE.parent / "build" / "shoal")
    parser.add_argument("--repeats", type=int, default=REPEATS)
    options = parser.parse_args()
    print("| Study | Agent-steps | Kernels | Seconds | Peak MB |\n|---|---|---|---|---|")
    for name, sets in STUDIES[options.study].items():
        command = [str(options.shoal), "run", str(HERE.parent / "experiments" / "flock.yaml")]
        command += [f"--set={each}" for each in sets]
        seconds, megabytes, work = zip(*(measure(command) for _ in range(options.repeats)), strict=True)
        cells = [name, f"{work[0]['agent_steps']:.3g}", str(work[0]["kernels"])]
        print(f"| {' | '.join(cells)} | {statistics.median(seconds):.2f} | {max(megabytes):.0f} |", flush=True)


if __name__ == "__main__":
    main()
