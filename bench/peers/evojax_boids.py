"""EvoJAX's own flocking task, policy, PGPE and trainer. As a program it trains for 150 iterations."""

import importlib
import importlib.util
import logging
import sys
import tempfile
import types
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.job import Peer, Start

SIZES = (15, 60, 60, 1)
QUIET = logging.getLogger("evojax")


def load(module: str, name: str) -> Any:  # noqa: ANN401
    """The packages' own files import optimisers that no longer load under current JAX, so they are left out."""
    if "evojax" not in sys.modules:
        found = importlib.util.find_spec("evojax")
        folder = Path(found.origin).parent if found and found.origin else sys.exit("evojax is not installed")
        for package in ("evojax", "evojax.task", "evojax.policy", "evojax.algo"):
            sys.modules[package] = types.ModuleType(package)
            sys.modules[package].__path__ = [str(folder.parent.joinpath(*package.split(".")))]
        for package in ("evojax.policy", "evojax.algo"):
            vars(sys.modules[package]).update(
                (key, value) for key, value in vars(importlib.import_module(f"{package}.base")).items() if key[0] != "_"
            )
    return getattr(importlib.import_module(f"evojax.{module}"), name)


TASK = load("task.flocking", "FlockingTask")(150)
POLICY = load("policy.mlp", "MLPPolicy")(SIZES[0], SIZES[1:-1], SIZES[-1], logger=QUIET)


def decode(genomes: dict[str, list[float]]) -> Array:
    """Flax has each layer's biases first, and a row of weights for each input."""
    genes, parts = jnp.array(genomes["boid"]), []
    for inputs, units in pairwise(SIZES):
        weights, biases, genes = jnp.split(genes, [inputs * units, (inputs + 1) * units])
        parts += [biases, weights.reshape(units, inputs).T.ravel()]
    return jnp.concatenate(parts)


def episode(precision: str, steps: int, start: Start, key: Array, genes: Array) -> dict[str, Array]:
    def step(state: Any, _: None) -> tuple[Any, Array]:  # noqa: ANN401
        with jax.default_matmul_precision(precision):
            state, reward, _ = TASK.step(state, POLICY.get_actions(state, genes[None], None)[0])
        return state, reward

    boids = jnp.stack([start["boid"][column] for column in ("x", "y", "angle")], 1)
    state = TASK.reset(key[None]).replace(state=boids[None], obs=load("task.flocking", "choose_neighbor")(boids)[None])
    return {"fitness": lax.scan(step, state, length=steps)[1].sum()}


PEER = Peer({precision: partial(episode, precision) for precision in ("default", "highest")}, decode)


def train() -> float:
    """With the settings of experiments/boids.yaml."""
    solver = load("algo.pgpe", "PGPE")(
        64, POLICY.num_params, optimizer="adam", center_learning_rate=0.05, seed=0, logger=QUIET
    )
    with tempfile.TemporaryDirectory() as folder:
        sizes = {"max_iter": 150, "log_interval": 150, "test_interval": 150, "n_repeats": 5, "n_evaluations": 300}
        return float(
            load("trainer", "Trainer")(POLICY, solver, TASK, TASK, **sizes, log_dir=folder, logger=QUIET).run()
        )


if __name__ == "__main__":
    print(train())
