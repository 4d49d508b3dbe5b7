#!/usr/bin/env python3
"""Prints what pycma and pymoo reach on standard functions: the targets of tests/validation/optimisers_test.cpp."""

import statistics
from collections.abc import Callable

import cma
import numpy as np
from numpy.typing import NDArray
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.indicators.hv import HV
from pymoo.optimize import minimize
from pymoo.problems import get_problem

SEEDS = range(1, 21)
FUNCTIONS: dict[str, tuple[Callable[[NDArray[np.float64]], float], float]] = {
    "sphere": (lambda x: float(np.sum(x**2)), 1.0),
    "ellipsoid": (lambda x: float(np.sum(1e6 ** np.linspace(0, 1, len(x)) * x**2)), 1.0),
    "rosenbrock": (lambda x: float(np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)), 0.0),
}


def evaluations(name: str, population: int, seed: int) -> float:
    """To get below 1e-8 in 10 dimensions, from a sigma of 0.5. Infinite for a search that stalls."""
    function, start = FUNCTIONS[name]
    options = {"popsize": population, "seed": seed, "ftarget": 1e-8, "verbose": -9}
    search = cma.CMAEvolutionStrategy([start] * 10, 0.5, options).optimize(function)
    return float(search.countevals) if search.result.fbest < 1e-8 else float("inf")


def hypervolume(name: str, generations: int, seed: int) -> float:
    front = minimize(get_problem(name), NSGA2(pop_size=100), ("n_gen", generations), seed=seed).F
    return float(HV(ref_point=np.array([1.1, 1.1]))(front))


def main() -> None:
    for name in FUNCTIONS:
        for population in (10, 128):
            median = statistics.median(evaluations(name, population, seed) for seed in SEEDS)
            print(f"pycma {cma.__version__}, {name}, population {population}: {median:.0f} evaluations", flush=True)
    for name in ("zdt1", "zdt2", "zdt3"):
        for generations in (100, 250):
            median = statistics.median(hypervolume(name, generations, seed) for seed in SEEDS)
            print(f"pymoo, {name}, {generations} generations of 100: hypervolume {median:.5f}", flush=True)


if __name__ == "__main__":
    main()
