#!/usr/bin/env python3
"""Times the report of 400 runs of 1,000 generations: writing it, and opening it in headless Chromium."""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from command import HERE, REPEATS

SETS = [
    "seeds=10",
    "params={agents: 16, steps: 6}",
    "evolution={population: 8, generations: 1000}",
    "sweep.params.radius=[0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45]",
    "sweep.evolution.mutation.rate=[0.005, 0.01, 0.05, 0.1, 0.3]",
]


def timed(*command: object) -> tuple[float, str]:
    begun = time.perf_counter()
    output = subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - begun, output


def measure(shoal: Path, out: Path) -> dict[str, float]:
    page = out / "report.html"
    page.unlink()
    writing, _ = timed(shoal, "report", out)
    chromium = ["chromium", "--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]
    _, document = timed(*chromium, "--dump-dom", page.as_uri())
    painting, _ = timed(*chromium, f"--screenshot={out / 'report.png'}", page.as_uri())
    return {
        "Seconds to write it": writing,
        "Megabytes": page.stat().st_size / 1e6,
        "Seconds from navigation until every figure is in the page": int(re.findall(r'data-ready="(\d+)', document)[0])
        / 1e3,
        "Seconds to start Chromium, open it and save a screenshot": painting,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shoal", type=Path, default=HERE.parent / "build" / "shoal")
    parser.add_argument("--repeats", type=int, default=REPEATS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as out:
        experiment = HERE.parent / "experiments" / "flock.yaml"
        timed(options.shoal, "run", experiment, "--out", out, *(f"--set={each}" for each in SETS))
        trials = [measure(options.shoal, Path(out)) for _ in range(options.repeats)]
    print("| The report | Median |\n|---|---|")
    for name in trials[0]:
        print(f"| {name} | {statistics.median(trial[name] for trial in trials):.2f} |")


if __name__ == "__main__":
    main()
