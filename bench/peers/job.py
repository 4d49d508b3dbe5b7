"""What a peer is asked to do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from jax import Array

Start = dict[str, dict[str, Array]]  # by species and column
# From a number of steps, a start, a random key and one world's brains, to its scores.
Episode = Callable[[int, Start, Array, Any], dict[str, Array]]


@dataclass
class Peer:
    formulations: dict[str, Episode]
    # From genomes by species to the arrays that an episode takes.
    decode: Callable[[dict[str, list[float]]], Any] = lambda _: ()
