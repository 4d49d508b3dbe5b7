"""`couzin` at its defaults. The averages cover every step. A vector is a tuple of three arrays."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.gathers import GATHERS, Fields, Gather, add
from peers.job import Peer, Start

REPULSION, ORIENTATION, ATTRACTION = 1.0, 2.0, 16.0
VIEW_LIMIT = math.cos(math.radians(135))
NOISE = 0.05
TURN = math.radians(4)
SPEED = 0.3


def dot(a: Fields, b: Fields) -> Array:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Fields, b: Fields) -> Fields:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def scaled(v: Fields, by: Array | float) -> Fields:
    return tuple(part * by for part in v)


def unit(v: Fields) -> Fields:
    return scaled(v, lax.rsqrt(dot(v, v) + 1e-30))


def choose(condition: Array, a: Fields, b: Fields) -> Fields:
    return tuple(jnp.where(condition, x, y) for x, y in zip(a, b, strict=True))


def terms(me: Fields, other: Fields) -> Fields:
    """Repulsion, orientation and attraction. A fish's offset to itself is zero, and so adds nothing."""
    offset = add(other[:3], scaled(me[:3], -1))
    squared, towards = dot(offset, offset), unit(offset)
    repels = squared < REPULSION**2
    seen = ~repels & (dot(towards, me[3:]) >= VIEW_LIMIT)
    orients = seen & (squared < ORIENTATION**2)
    attracts = seen & ~orients & (squared < ATTRACTION**2)
    zones = ((repels, scaled(towards, -1)), (orients, other[3:]), (attracts, towards))
    return tuple(jnp.where(inside, part, 0.0) for inside, vector in zones for part in vector)


def steer(heading: Fields, seen: Fields, key: Array) -> Fields:
    wish = choose(dot(seen, seen) > 0, seen[:3], add(unit(seen[3:6]), unit(seen[6:])))
    goal = choose(dot(wish, wish) > 0, unit(wish), heading)
    draws = jax.random.uniform(key, (2, heading[0].size), minval=-0.9999999)
    tilt, side = NOISE * math.sqrt(2) * lax.erf_inv(draws[0]), math.pi * draws[1]
    along_x = (jnp.abs(goal[0]) < 0.5).astype(jnp.float32)
    first = unit(cross(goal, (along_x, 1 - along_x, jnp.zeros_like(along_x))))
    aside = add(scaled(first, jnp.cos(side)), scaled(cross(goal, first), jnp.sin(side)))
    goal = add(scaled(goal, jnp.cos(tilt)), scaled(aside, jnp.sin(tilt)))
    along = dot(heading, goal)
    turned = add(scaled(heading, math.cos(TURN)), scaled(unit(add(goal, scaled(heading, -along))), math.sin(TURN)))
    return unit(choose(along >= math.cos(TURN), goal, turned))


def mean_length(v: Fields) -> Array:
    mean = tuple(part.mean() for part in v)
    return jnp.sqrt(dot(mean, mean))


def episode(gather: Gather, steps: int, start: Start, key: Array, _brains: object) -> dict[str, Array]:
    def step(state: tuple[Fields, Fields], number: Array) -> tuple[tuple[Fields, Fields], None]:
        fish, totals = state
        seen = lax.optimization_barrier(gather(terms, add, (jnp.float32(0),) * 9, fish, fish))
        heading = steer(fish[3:], seen, jax.random.fold_in(key, number))
        fish = lax.optimization_barrier((*add(fish[:3], scaled(heading, SPEED)), *heading))
        spins = cross(unit(tuple(part - part.mean() for part in fish[:3])), fish[3:])
        return (fish, add(totals, (mean_length(fish[3:]), mean_length(spins)))), None

    fish = tuple(start["fish"][prefix + axis] for prefix in ("", "heading_") for axis in "xyz")
    (_, totals), _ = lax.scan(step, (fish, (jnp.float32(0), jnp.float32(0))), jnp.arange(steps))
    return {"polarisation": totals[0] / steps, "milling": totals[1] / steps}


PEER = Peer({name: partial(episode, gather) for name, gather in GATHERS.items()})
