#!/usr/bin/env python3
"""Times the same work from the command line, `shoal.run` and `shoal.Evaluator`, and compares their bytes."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

import shoal

REPEATS = 5
CALLS = 2000


def rate_in(folder: Path) -> float:
    """As the manifest has it: all but choosing the device and compiling."""
    work = json.loads((folder / "manifest.json").read_text())["invocations"][-1]
    return float(work["agent_steps"] / work["seconds"])


def bytes_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in [*folder.glob("*.csv"), *folder.glob("champions/*")]}


def evaluator_rate(experiment: dict[str, Any], device: str) -> float:
    """On float64 genomes, as most optimisers make them."""
    evaluator = shoal.Evaluator(experiment, device=device)
    population, generations = (experiment["evolution"][key] for key in ["population", "generations"])
    genomes = np.random.default_rng(0).normal(size=(population, evaluator.genes))
    start = time.perf_counter()
    for generation in range(generations):
        evaluator(genomes, generation=generation)
    agent_steps: int = population * generations * experiment["params"]["agents"] * experiment["params"]["steps"]
    return agent_steps / (time.perf_counter() - start)


def call_seconds(device: str) -> list[float]:
    """With one agent and one step, so that a call is nearly all overhead."""
    evaluator = shoal.Evaluator({"model": "flock", "params": {"agents": 1, "steps": 1}}, device=device)
    genome = np.zeros((1, evaluator.genes))
    seconds = []
    for _ in range(CALLS):
        start = time.perf_counter()
        evaluator(genome)
        seconds.append(time.perf_counter() - start)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="openmp")
    parser.add_argument("--population", type=int, default=512)
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--shoal", default=Path(sys.executable).with_name("shoal"), help="the command to compare with")
    options = parser.parse_args()
    experiment = {
        "model": "flock",
        "params": {"agents": 128, "steps": 300},
        "evolution": {"population": options.population, "generations": options.generations},
    }

    rates: dict[str, list[float]] = {"command": [], "shoal.run": [], "shoal.Evaluator": []}
    for _ in range(REPEATS):  # in turns, so that a change in the machine's load falls on all three
        with tempfile.TemporaryDirectory() as name:
            file, theirs, ours = (Path(name) / part for part in ["flock.yaml", "command", "python"])
            file.write_text(json.dumps(experiment))
            command = [options.shoal, "run", file, "--out", theirs, "--device", options.device]
            subprocess.run(command, check=True, capture_output=True)
            rates["command"].append(rate_in(theirs))
            rates["shoal.run"].append(rate_in(shoal.run(experiment, ours, device=options.device).folder))
            rates["shoal.Evaluator"].append(evaluator_rate(experiment, options.device))
            if bytes_in(ours) != bytes_in(theirs):
                sys.exit("Python's results differ from the command's")

    print(f"| Million agent-steps a second on {options.device} | Median | Least | Most | Of the command's |")
    print("|---|---|---|---|---|")
    for way, own in rates.items():
        figures = " | ".join(f"{rate / 1e6:.1f}" for rate in [statistics.median(own), min(own), max(own)])
        print(f"| {way} | {figures} | {statistics.median(own) / statistics.median(rates['command']):.1%} |")
    median, slow = np.percentile(call_seconds(options.device), [50, 99]) * 1e3
    print(f"\nA call with one genome: {median:.3f} ms (median of {CALLS}), {slow:.3f} ms (99th percentile).")
    print("The CSV files and champions are byte-identical.")


if __name__ == "__main__":
    main()
