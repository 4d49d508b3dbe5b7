#!/usr/bin/env python3
"""Times `flock` in Shoal on every device, beside the plain C++ and JAX peers, and prints a table.

A peer takes START and GENOMES (raw float32: x, y and heading for each bird; 178 genes for each
individual), a number of steps and of repeats. For each of its formulations it prints a line with a
name, the first individual's fitness and the median seconds to evaluate all of them.
"""

import argparse
import csv
import importlib.util
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
from array import array
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
GENES = 178
STEPS = 300
CHECKED_STEPS = 5
REPEATS = 3


def output_of(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


@dataclass
class Shoal:
    program: Path
    agents: int
    folder: Path

    def call(self, command: str, *more: object, **keys: object) -> str:
        keys = {"seeds": 1, "params.agents": self.agents, **keys}
        sets = [f"--set={key.replace('__', '.')}={value}" for key, value in keys.items()]
        return output_of(self.program, command, HERE.parent / "experiments" / "flock.yaml", *sets, *more)

    def devices(self) -> dict[str, str]:
        """The GPUs and OpenMP. OpenCL on a CPU is there for correctness, not for speed."""
        lines = [line.split(None, 1) for line in output_of(self.program, "devices").splitlines()]
        wanted = [(id_, text) for id_, text in lines if "; GPU" in text or id_ == "openmp"]
        return {id_: text.split(";")[0] for id_, text in wanted}

    def evolve(self, device: str, population: int, generations: int) -> tuple[float, Path]:
        """Agent-steps a second, from the first genome drawn to the last file written."""
        out = Path(tempfile.mkdtemp(dir=self.folder))
        self.call(
            "run", "--device", device, "--out", out,
            evolution__population=population, evolution__generations=generations,
        )  # fmt: skip
        work = json.loads((out / "manifest.json").read_text())["invocations"][0]
        return work["agent_steps"] / work["seconds"], out

    def rate(self, device: str, population: int, seconds: float) -> float:
        generations = 1
        for _ in range(2):  # warms up, and finds how many generations fill the time
            rate = self.evolve(device, population, generations)[0]
            generations = math.ceil(seconds * rate / (population * self.agents * STEPS))
        return statistics.median(self.evolve(device, population, generations)[0] for _ in range(REPEATS))


class Workload:
    """One start, and two populations: random genomes leave a flock sparse, and evolved ones dense."""

    def __init__(self, shoal: Shoal, individuals: int) -> None:
        self.shoal = shoal
        champion = next((shoal.evolve("auto", 64, 30)[1] / "champions").iterdir())
        evolved = json.loads(champion.read_text())["genes"]
        luck = random.Random(1)
        self.genomes = {
            "random": [luck.gauss(0, 0.5) for _ in range(GENES * individuals)],
            "evolved": evolved + [luck.gauss(gene, 0.05) for gene in evolved * (individuals - 1)],
        }
        trajectory = shoal.folder / "trajectory.csv"
        scores = shoal.call("simulate", "--genome", champion, "--trajectory", trajectory, params__steps=CHECKED_STEPS)
        self.expected = float(next(csv.DictReader(scores.splitlines()))["fitness"])
        rows = [row for row in csv.DictReader(trajectory.read_text().splitlines()) if row["step"] == "0"]
        self.start = [float(row[column]) for row in rows for column in ("x", "y", "heading_x", "heading_y")]

    def call(self, peer: list[object], kind: str, individuals: int, steps: int, only: list[str]) -> list[list[str]]:
        start, genomes = self.shoal.folder / "start", self.shoal.folder / "genomes"
        start.write_bytes(array("f", self.start).tobytes())
        genomes.write_bytes(array("f", self.genomes[kind][: GENES * individuals]).tobytes())
        return [line.split() for line in output_of(*peer, start, genomes, steps, REPEATS, *only).splitlines()]

    def rate(self, peer: list[object], individuals: int) -> tuple[float, str]:
        """The peer's best rate over its formulations and both populations, once it has agreed with Shoal."""
        timings = {
            (name, "random"): float(seconds) for name, _, seconds in self.call(peer, "random", individuals, STEPS, [])
        }
        best = min(timings, key=timings.__getitem__)[0]
        fitness = float(self.call(peer, "evolved", 1, CHECKED_STEPS, [best])[0][1])
        if abs(fitness - self.expected) > 1e-4:
            sys.exit(f"{best} gives a fitness of {fitness}, and Shoal gives {self.expected}")
        timings[best, "evolved"] = float(self.call(peer, "evolved", individuals, STEPS, [best])[0][2])
        rates = {key: individuals * self.shoal.agents * STEPS / seconds for key, seconds in timings.items()}
        details = ", ".join(f"{name}/{kind} {rate / 1e6:.4g}" for (name, kind), rate in rates.items())
        return max(rates.values()), details


def build_plain_peer(folder: Path) -> Path:
    """With the compiler and the instruction set that Shoal's kernels get."""
    flags = os.environ.get("SHOAL_CXXFLAGS", "-march=native").split()
    program = folder / "plain_flock"
    compiler = os.environ.get("SHOAL_CXX", "c++")
    output_of(compiler, "-std=c++20", "-O3", "-fopenmp", *flags, HERE / "plain_flock.cpp", "-o", program)
    return program


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--shoal", type=Path, default=HERE.parent / "build" / "shoal")
    parser.add_argument("--agents", type=int, default=128)
    parser.add_argument("--individuals", type=int, default=4096)
    parser.add_argument("--seconds", type=float, default=2, help="of each timed evolution")
    parser.add_argument("--only", choices=["cpu", "gpu"])
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        shoal = Shoal(options.shoal, options.agents, Path(scratch))
        workload = Workload(shoal, options.individuals)
        devices = shoal.devices()
        gpus = [device for device in devices if device != "openmp"]
        print(f"flock, {options.agents} agents, {options.individuals} individuals, {STEPS} steps\n")
        print("| Program | Million agent-steps/s | Times the peer | On |\n|---|---|---|---|")

        def compare(name: str, peer: list[object] | None, individuals: int, ids: list[str]) -> None:
            rate, details = workload.rate(peer, individuals) if peer else (math.nan, "not installed")
            print(f"| {name} | {rate / 1e6:,.1f} | 1 | {details} |", flush=True)
            for device in ids:
                ours = shoal.rate(device, options.individuals, options.seconds)
                print(f"| Shoal, {device} | {ours / 1e6:,.1f} | {ours / rate:.2f} | {devices[device]} |", flush=True)

        if gpus and options.only != "cpu":
            jax: list[object] = [sys.executable, HERE / "jax_flock.py"]
            compare("JAX", jax if importlib.util.find_spec("jax") else None, options.individuals, gpus)
        if options.only != "gpu":
            # Its rate does not depend on the population, once every thread has plenty to do.
            enough = min(options.individuals, 32 * len(os.sched_getaffinity(0)))
            compare("Plain C++", [build_plain_peer(shoal.folder)], enough, ["openmp"])


if __name__ == "__main__":
    main()
