#!/usr/bin/env python3
"""Sums up a results folder of experiments/olson2013.yaml, as docs/validation.md does."""

import argparse
import csv
import statistics
from collections import defaultdict
from pathlib import Path

GENERATION = "1200"
SWARMING = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    samples: dict[tuple[str, str], list[dict[str, str]]] = defaultdict(list)
    for file, source in (("generations.csv", f"generation {GENERATION}"), ("runs.csv", "champions")):
        with (folder / file).open() as table:
            for row in csv.DictReader(table):
                if row["species"] == "prey" and row.get("generation", GENERATION) == GENERATION:
                    samples[row["params.condition"], source].append(row)
    print("| Condition | Of | Density | Runs above 5 | Survivors |\n|---|---|---|---|---|")
    for (condition, source), rows in sorted(samples.items()):
        density, survivors = ([float(row[key]) for row in rows] for key in ("density", "survivors"))
        means = [f"{statistics.mean(x):.2f} ± {statistics.stdev(x) / len(x) ** 0.5:.2f}" for x in (density, survivors)]
        swarms = sum(value > SWARMING for value in density)
        print(f"| {condition} | {source} | {means[0]} | {swarms} of {len(rows)} | {means[1]} |")


if __name__ == "__main__":
    main()
