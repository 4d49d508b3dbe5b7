"""Evolves controllers for swarm simulations on CUDA, OpenCL or OpenMP, with the same bits on each."""

from shoal._evaluator import Evaluator
from shoal._native import InputError
from shoal._native import version as __version__
from shoal._simulation import Trajectory, simulate
from shoal._study import Champion, Progress, Results, load, run

__all__ = [
    "Champion",
    "Evaluator",
    "InputError",
    "Progress",
    "Results",
    "Trajectory",
    "__version__",
    "load",
    "run",
    "simulate",
]
