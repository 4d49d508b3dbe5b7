"""`transport` at its defaults, with an 8-16-2 network."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.flock import layer
from peers.gathers import GATHERS, Fields, Gather, add
from peers.job import Peer, Start
from peers.shepherding import Layer, offset, wide_layer
from peers.shiners import uniform

SIZE, HAUL = 3.0, 1.0
BODY, AXLE, STRIDE, SLIP = 0.07, 0.053, 0.013, 0.05
CAMERA, INFRARED = 1.5, 0.15
CONTACT, FRICTION, MOBILITY = 0.235, 2.0, 0.1
BEACON = (jnp.float32(SIZE / 2),) * 2


def walls(place: Array) -> Array:
    return jnp.maximum(1 - (SIZE - place) * (1 / INFRARED), 0.0) - jnp.maximum(1 - place * (1 / INFRARED), 0.0)


def terms(me: Fields, other: Fields) -> Fields:
    """A robot's offset to itself is zero, and so adds nothing."""
    dx, dy, squared = offset(me, other)
    inverse = lax.rsqrt(squared)
    felt, overlap = jnp.maximum(inverse - 1 / INFRARED, 0.0), jnp.maximum(BODY * inverse - 1, 0.0)
    return felt * dx, felt * dy, overlap * dx, overlap * dy


def drive(gather: Gather, think: Layer, robots: Fields, load: Fields, luck: Array, genes: Array) -> Fields:
    x, y, angle = robots
    ox, oy, px, py = lax.optimization_barrier(gather(terms, add, (jnp.float32(0),) * 4, (x, y), (x, y)))
    hx, hy = jnp.cos(angle), jnp.sin(angle)

    def local(east: Array, north: Array, scale: Array | float) -> list[Array]:
        return [scale * (east * hx + north * hy), scale * (north * hx - east * hy)]

    lx, ly, load_squared = offset(robots, load)
    bx, by, beacon_squared = offset(robots, BEACON)
    to_load, to_beacon = lax.rsqrt(load_squared), lax.rsqrt(beacon_squared)
    ahead, aside = lx * bx + ly * by, (ly * bx - lx * by) * to_beacon
    shadowed = (ahead > 0) & (ahead < beacon_squared) & (jnp.abs(aside) < CONTACT - BODY / 2)
    inputs = local(lx, ly, jnp.where(load_squared < CAMERA**2, to_load, 0.0))
    inputs += [jnp.maximum(1 - load_squared * to_load * (1 / CAMERA), 0.0)]
    inputs += [*local(bx, by, jnp.where(shadowed, 0.0, to_beacon)), shadowed.astype(jnp.float32)]
    inputs += local(ox + walls(x), oy + walls(y), 1.0)
    left, right = think(think(inputs, genes, 16), genes[144:], 2)

    # Half a turn is at most a quarter of a radian, for which these series are as good as a float.
    half = 0.5 * STRIDE / AXLE * (right - left)
    square, stride = half * half, 0.5 * STRIDE * (left + right)
    cos = stride * (1 + square * (-1 / 2 + square * (1 / 24)))
    sin = stride * half * (1 + square * (-1 / 6 + square * (1 / 120)))
    inside = jnp.maximum(CONTACT * to_load - 1, 0.0)
    x = jnp.clip(x - 0.5 * px - inside * lx + (cos * hx - sin * hy), 0, SIZE)
    y = jnp.clip(y - 0.5 * py - inside * ly + (sin * hx + cos * hy), 0, SIZE)
    angle += 2 * half + (2 * SLIP * luck - SLIP)
    return x, y, angle - math.tau * jnp.rint(angle * (1 / math.tau))


def slide(load: Fields, robots: Fields) -> Fields:
    """Where the load goes, and how many push it."""
    dx, dy, squared = offset(robots, load)
    inside = jnp.maximum(CONTACT * lax.rsqrt(squared) - 1, 0.0)
    each = (inside * dx, inside * dy, (squared < CONTACT**2).astype(jnp.float32))
    fx, fy, pushers = lax.reduce(each, (jnp.float32(0),) * 3, add, (0,))
    give = MOBILITY * jnp.maximum(1 - FRICTION * STRIDE * lax.rsqrt(fx * fx + (fy * fy + 1e-30)), 0.0)
    return jnp.clip(load[0] + give * fx, 0, SIZE), jnp.clip(load[1] + give * fy, 0, SIZE), pushers


def remaining(load: Fields) -> Array:
    return jnp.sqrt(offset(load, BEACON)[2])


def episode(gather: Gather, think: Layer, steps: int, start: Start, key: Array, genes: Array) -> dict[str, Array]:
    robots = tuple(start["robot"][column] for column in ("x", "y", "angle"))
    seeds = jax.random.bits(key, robots[0].shape)

    def step(state: tuple[Fields, Fields], number: Array) -> tuple[tuple[Fields, Fields], None]:
        robots, load = state
        robots = lax.optimization_barrier(drive(gather, think, robots, load, uniform(seeds, number), genes))
        x, y, pushers = slide(load, robots)
        return (robots, (x, y, load[2] + remaining((x, y)), load[3] + pushers)), None

    # The load is x and y, and the sums over steps of its distance from the beacon and of its pushers.
    load: Fields = (start["load"]["x"][0], start["load"]["y"][0], jnp.float32(0), jnp.float32(0))
    (_, load), _ = lax.scan(step, (robots, load), jnp.arange(steps, dtype=jnp.uint32))
    return {"fitness": 1 - load[2] / (steps * HAUL), "remaining": remaining(load), "pushers": load[3] / steps}


PEER = Peer(
    {
        **{
            name: partial(episode, GATHERS[name], layer)
            for name in ("rows", "columns", "loop", "chunks of 5", "chunks of 10")
        },
        "chunks of 10 and wide layers": partial(episode, GATHERS["chunks of 10"], wide_layer),
    },
    lambda genomes: jnp.array(genomes["robot"]),
)
