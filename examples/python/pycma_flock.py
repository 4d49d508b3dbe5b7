#!/usr/bin/env python3
"""pycma evolves the birds of `flock`, and Shoal scores each generation as one batch. Needs `pip install cma`."""

import cma
import numpy as np

import shoal

EXPERIMENT = {"model": "flock", "params": {"agents": 32, "steps": 200}, "controllers": {"bird": {"hidden": [4]}}}

evaluator = shoal.Evaluator(EXPERIMENT)
search = cma.CMAEvolutionStrategy(np.zeros(evaluator.genes), 0.5, {"popsize": 32, "seed": 1, "verbose": -9})
before = evaluator([search.mean], stage="test")[0]

for generation in range(100):
    genomes = search.ask()
    fitness = evaluator(genomes, generation=generation)
    search.tell(genomes, (-fitness).tolist())  # pycma minimises

after = evaluator([search.mean], stage="test")[0]
headings = shoal.simulate(EXPERIMENT, search.mean).agents["bird"]["heading"]
print(f"held-out fitness before: {before:.3f}")
print(f"held-out fitness after: {after:.3f}")
print(f"polarisation at the last step: {np.linalg.norm(headings[-1].mean(axis=0)):.3f}")
