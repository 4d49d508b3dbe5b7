"""`perception` at its defaults, with a 5-16-3 network."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.gathers import GATHERS, Fields, Gather, add
from peers.job import Peer, Start
from peers.shepherding import Layer
from peers.shiners import LAYERS, uniform

SIZE, TILES = 2.0, 20
BODY, AXLE, STRIDE, INFRARED = 0.07, 0.053, 0.013, 0.15
MISREADING, RADIO, OPENNESS = 0.05, 0.5, 0.05
WHITE = 1024.0  # one sum counts the robots in ones and those for white in these


def opinion(belief: Array) -> Array:
    return jnp.where(belief > 0, 1.0, -1.0)


def ballot(belief: Array) -> Array:
    return jnp.where(belief > 0, WHITE + 1, 1.0)


def walls(place: Array) -> Array:
    return jnp.maximum(1 - (SIZE - place) * (1 / INFRARED), 0.0) - jnp.maximum(1 - place * (1 / INFRARED), 0.0)


def terms(me: Fields, other: Fields) -> Fields:
    """A robot also hears its own ballot."""
    dx, dy = other[0] - me[0], other[1] - me[1]
    squared = dx * dx + (dy * dy + 1e-30)
    inverse = lax.rsqrt(squared)
    felt, overlap = jnp.maximum(inverse - 1 / INFRARED, 0.0), jnp.maximum(BODY * inverse - 1, 0.0)
    return jnp.where(squared < RADIO**2, ballot(other[2]), 0.0), felt * dx, felt * dy, overlap * dx, overlap * dy


def episode(gather: Gather, think: Layer, steps: int, start: Start, key: Array, genes: Array) -> dict[str, Array]:
    own, floor = start["robot"], start["tile"]["colour"]
    seeds = jax.random.bits(key, own["x"].shape)

    def step(state: Fields, number: Array) -> tuple[Fields, None]:
        x, y, angle, belief, votes = state
        seen = gather(terms, add, (jnp.float32(0),) * 5, (x, y), (x, y, belief))
        ballots, ox, oy, px, py = lax.optimization_barrier(seen)
        ballots -= ballot(belief)
        whites = jnp.floor(ballots * (1 / WHITE))
        count = ballots - WHITE * whites
        column, row = ((place * (TILES / SIZE)).astype(jnp.uint32) for place in (x, y))
        colour = floor.at[row * TILES + column].get(mode="promise_in_bounds")
        ground = jnp.where(uniform(seeds, number) < MISREADING, -colour, colour)

        hx, hy = jnp.cos(angle), jnp.sin(angle)
        ox, oy = ox + walls(x), oy + walls(y)
        inputs = [ground, belief, (2 * whites - count) / jnp.maximum(count, 1.0), ox * hx + oy * hy, oy * hx - ox * hy]
        left, right, persuasion = think(think(inputs, genes, 16), genes[96:], 3)

        stride = 0.5 * STRIDE * (left + right)
        x = jnp.clip(x - 0.5 * px + stride * hx, BODY / 2, SIZE - BODY / 2)
        y = jnp.clip(y - 0.5 * py + stride * hy, BODY / 2, SIZE - BODY / 2)
        angle += STRIDE / AXLE * (right - left)
        angle -= math.tau * jnp.rint(angle * (1 / math.tau))
        belief = jnp.clip(belief + OPENNESS * persuasion, -1.0, 1.0)
        return lax.optimization_barrier((x, y, angle, belief, votes + opinion(belief))), None

    begun: Fields = (own["x"], own["y"], own["angle"], own["belief"], jnp.zeros_like(own["x"]))
    (*_, belief, votes), _ = lax.scan(step, begun, jnp.arange(steps, dtype=jnp.uint32))
    truth, margin = opinion(floor.sum()), opinion(belief).mean()
    accuracy = 0.5 + 0.5 * truth * votes.mean() / steps
    return {"fitness": accuracy, "correct": 0.5 + 0.5 * truth * margin, "agreement": jnp.abs(margin)}


PEER = Peer(
    {
        name + way: partial(episode, GATHERS[name], think)
        for name in ("rows", "loop", "chunks of 5", "chunks of 10")
        for way, think in LAYERS.items()
    },
    lambda genomes: jnp.array(genomes["robot"]),
)
