#!/usr/bin/env python3
"""Gives each optimiser the same budget on each shipped model, and prints the champions' held-out scores."""

import argparse
import csv
import json
import statistics
import tempfile
from pathlib import Path

from command import HERE, run

TASKS: dict[str, dict[str, object]] = {
    "`flock`": {"model": "flock"},
    "`flock`, fuzzy": {"model": "flock", "controllers.bird.kind": "fuzzy"},
    "`aggregation` (lower is better)": {"model": "aggregation"},
    "`predation`, the predator": {
        "model": "predation",
        "params": {"tactic": "mixed", "agents": 50, "steps": 300},
        "controllers.prey.evolves": False,
    },
    "`boids`, 4,681 genes": {"model": "boids", "controllers.boid.hidden": [60, 60]},
    "`confusion`, the predator": {"model": "confusion", "params.steps": 500, "controllers.prey.evolves": False},
    "`foraging`": {"model": "foraging"},
}
BUDGET = {"evolution": {"population": 128, "generations": 100}, "champion.test_episodes": 128}
DEFAULTS = [{"name": name, "evolution.algorithm": name} for name in ("ga", "cmaes", "pgpe", "random")]


def variant(algorithm: str, sigma: float, **more: float) -> dict[str, object]:
    keys = {"initial.sigma": sigma} | {key.replace("_", "."): value for key, value in more.items()}
    return {"name": " ".join([algorithm, *map(str, keys.values())]), "evolution": {"algorithm": algorithm, **keys}}


# The grid that the defaults were chosen from, on other seeds than the table's.
VARIANTS = [
    *(variant("ga", sigma, mutation_rate=rate) for sigma in (0.3, 1) for rate in (0.05, 0.2)),
    *(variant("cmaes", sigma) for sigma in (0.1, 0.3, 1)),
    *(variant("pgpe", sigma, learning_rate=rate) for sigma in (0.1, 0.3) for rate in (0.05, 0.15)),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shoal", type=Path, default=HERE.parent / "build" / "shoal")
    parser.add_argument("--tune", action="store_true", help="try a grid of settings for each optimiser")
    options = parser.parse_args()
    cases, seeds = (VARIANTS, range(100, 108)) if options.tune else (DEFAULTS, range(20))
    names = [str(case["name"]) for case in cases]
    print(f"| Model | {' | '.join(f'`{name}`' for name in names)} |\n|{'---|' * (1 + len(names))}")
    for task, keys in TASKS.items():
        with tempfile.TemporaryDirectory() as folder:
            file, out = Path(folder, "experiment.yaml"), Path(folder, "out")
            file.write_text(json.dumps({**keys, **BUDGET, "seeds": list(seeds), "sweep": cases}))
            run(options.shoal, "run", file, "--out", out)
            rows = list(csv.DictReader((out / "runs.csv").read_text().splitlines()))
        cells = []
        for name in names:
            scores = [float(row["heldout"]) for row in rows if row["case"] == name]
            cells.append(f"{statistics.mean(scores):.4g} ± {statistics.stdev(scores) / len(scores) ** 0.5:.2g}")
        print(f"| {task} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
