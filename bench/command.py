"""Runs the `shoal` command for the benchmarks."""

import argparse
import csv
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
REPEATS = 3
UNITS = {"": 1.0, "million": 1e6, "billion": 1e9}

Genomes = dict[str, list[float]]  # by species
Attempt = Callable[[int], tuple[float, float]]  # from a size to the agent-steps done and their rate


def run(*command: object, flags: str = "") -> subprocess.CompletedProcess[str]:
    """`flags` are added to those that CPU kernels are compiled with."""
    environment = {**os.environ, "SHOAL_CXXFLAGS": os.environ.get("SHOAL_CXXFLAGS", "-march=native") + flags}
    done = subprocess.run([str(word) for word in command], env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done


def peak_megabytes(command: Sequence[object]) -> float:
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as own:
        _, status, usage = os.wait4(own.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    return usage.ru_maxrss / 1e3


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--shoal", type=Path, default=HERE.parent / "build" / "shoal")
    return parser


def steady_rate(
    attempt: Callable[[int], tuple[float, float]], least: int, most: int, seconds: float
) -> tuple[float, int]:
    """And the size that fills the time, which the first attempts find."""
    size = least
    for _ in range(2):
        work, rate = attempt(size)
        size = min(max(math.ceil(size * seconds * rate / work), least), most)
        if work / rate > seconds / 4:
            break
    return statistics.median(attempt(size)[1] for _ in range(REPEATS)), size


@dataclass(frozen=True)
class Workload:
    """An experiment, and the genomes to simulate it with."""

    model: str
    params: dict[str, float] = field(default_factory=dict)
    controllers: dict[str, Any] = field(default_factory=dict)
    genomes: Genomes = field(default_factory=dict)

    def with_params(self, **params: float) -> "Workload":
        return replace(self, params=self.params | params)


@dataclass
class Shoal:
    program: Path
    folder: Path  # for scratch files

    def devices(self) -> dict[str, str]:
        """The GPUs and OpenMP. OpenCL on a CPU is there for correctness, not for speed."""
        lines = [line.split(None, 1) for line in run(self.program, "devices").stdout.splitlines()]
        return {id_: text.split(";")[0] for id_, text in lines if "; GPU" in text or id_ == "openmp"}

    def command(self, verb: str, workload: Workload, **keys: object) -> list[object]:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        keys |= {"model": workload.model, "params": workload.params, "controllers": workload.controllers}
        (folder / "experiment.yaml").write_text(json.dumps(keys))
        words: list[object] = [self.program, verb, folder / "experiment.yaml"]
        for species, genes in workload.genomes.items() if verb == "simulate" else ():
            (folder / species).write_text(" ".join(map(str, genes)))
            words.append(f"--genome={species}={folder / species}")
        return words

    def scores(self, workload: Workload, *more: object, **keys: object) -> dict[str, list[float]]:
        rows = list(csv.DictReader(run(*self.command("simulate", workload, **keys), *more).stdout.splitlines()))
        return {column: [float(row[column]) for row in rows] for column in rows[0]}

    def simulate(self, workload: Workload, device: str, episodes: int, flags: str = "") -> tuple[float, float]:
        """The agent-steps and their rate, less start-up and compilation."""
        done = run(*self.command("simulate", workload), f"--device={device}", f"--episodes={episodes}", flags=flags)
        found = re.search(r"([\d.]+) ?(\w*) agent-steps in .* \(([\d.]+) ?(\w*) a second", done.stderr)
        if not found:
            sys.exit(done.stderr)
        return float(found[1]) * UNITS[found[2]], float(found[3]) * UNITS[found[4]]

    def evolve(self, workload: Workload, device: str, **evolution: object) -> Path:
        """Gives the results folder."""
        out = Path(tempfile.mkdtemp(dir=self.folder))
        run(*self.command("run", workload, evolution=evolution, seeds=1), f"--device={device}", "--out", out)
        return out

    def timed_evolution(self, workload: Workload, device: str, **evolution: object) -> tuple[float, float]:
        """The agent-steps of a lone run and their rate, from the first genome drawn to the last file written."""
        out = self.evolve(workload, device, **evolution)
        work = json.loads((out / "manifest.json").read_text())["invocations"][0]
        return work["agent_steps"], work["agent_steps"] / work["seconds"]

    def evolution_rate(self, workload: Workload, device: str, seconds: float, **evolution: object) -> float:
        """With as many generations as fill the time."""

        def attempt(generations: int) -> tuple[float, float]:
            return self.timed_evolution(workload, device, **evolution, generations=generations)

        return steady_rate(attempt, 1 if device == "openmp" else 20, 10_000, seconds)[0]
