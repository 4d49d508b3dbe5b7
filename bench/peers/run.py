"""Times a model's formulations. Each is one jit of a vmap over worlds and a scan over steps."""

import importlib
import statistics
import time
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from peers.job import Peer


def median_seconds(work: Any, repeats: int) -> float:  # noqa: ANN401
    seconds = []
    for _ in range(repeats):
        begun = time.perf_counter()
        jax.block_until_ready(work())
        seconds.append(time.perf_counter() - begun)
    return statistics.median(seconds)


def seconds_of(works: dict[str, Any], repeats: int) -> dict[str, float]:
    """The first call warms up, and only those near the best then get the repeats."""
    first = {name: median_seconds(work, 1) for name, work in works.items()}
    close = 1.2 * min(first.values()) + 0.1
    return {name: once if once > close else median_seconds(works[name], repeats) for name, once in first.items()}


class Runner:
    """Every world has the same start, which costs the peer nothing, and its own luck and copy of the brains."""

    def __init__(self, model: str, start: dict[str, dict[str, list[float]]], genomes: dict[str, list[float]]) -> None:
        self.peer: Peer = importlib.import_module(f"peers.{model}").PEER
        self.start = {name: {key: jnp.asarray(own[key], jnp.float32) for key in own} for name, own in start.items()}
        self.brains = self.peer.decode(genomes)

    def prepare(self, name: str, worlds: int, steps: int) -> Any:  # noqa: ANN401
        brains = jax.tree.map(lambda one: jnp.broadcast_to(one, (worlds, *one.shape)), self.brains)
        arguments = (self.start, jax.random.split(jax.random.key(1), worlds), brains)
        batch = jax.jit(jax.vmap(partial(self.peer.formulations[name], steps), (None, 0, 0)))
        return partial(batch.lower(*arguments).compile(), *arguments)

    def scores(self, name: str, worlds: int, steps: int) -> dict[str, list[float]]:
        return {key: np.asarray(values).tolist() for key, values in self.prepare(name, worlds, steps)().items()}
