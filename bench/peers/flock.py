"""`flock` at its defaults, with an 8-16-2 network."""

from collections.abc import Callable
from functools import partial

import jax.numpy as jnp
from jax import Array, lax

from peers.gathers import GATHERS, Fields, Gather, add, pair_terms
from peers.job import Peer, Start

RADIUS = 0.15
TOUCH = 0.01

# A bird is x, y, its heading's x and y, and its id. What it has seen is a count, the sums of offsets and of headings,
# and then the nearest's squared distance and offset.
Look = Callable[[Fields], Fields]


def wrap(offset: Array) -> Array:
    return offset - jnp.rint(offset)


def terms(me: Fields, other: Fields) -> Fields:
    dx, dy = wrap(other[0] - me[0]), wrap(other[1] - me[1])
    squared = dx * dx + dy * dy
    near = (squared < RADIUS**2) & (other[4] != me[4])
    sums = (jnp.where(near, term, 0.0) for term in (1.0, dx, dy, other[2], other[3]))
    return (*sums, jnp.where(near, squared, RADIUS**2), dx, dy)


def join(a: Fields, b: Fields) -> Fields:
    closer = b[5] < a[5]
    return (*add(a[:5], b[:5]), *(jnp.where(closer, b[k], a[k]) for k in range(5, 8)))


def separate_reductions(axis: int, birds: Fields) -> Fields:
    pairs = pair_terms(terms, birds, birds, axis)
    nearest = pairs[5].argmin(axis)
    offsets = (wrap(along[nearest] - along) for along in birds[:2])
    return (*(term.sum(axis) for term in pairs[:5]), pairs[5].min(axis), *offsets)


def carried_nearest(gather: Gather, birds: Fields) -> Fields:
    return gather(terms, join, tuple(jnp.float32(RADIUS**2 if k == 5 else 0) for k in range(8)), birds, birds)


def packed_nearest(gather: Gather, birds: Fields) -> Fields:
    """Finds the nearest by one integer minimum, over its distance with its id in the low bits."""
    low = (1 << (birds[0].size - 1).bit_length()) - 1

    def keyed(me: Fields, other: Fields) -> Fields:
        *sums, squared, _, _ = terms(me, other)
        return (*sums, (lax.bitcast_convert_type(squared, jnp.int32) & ~low) | other[4])

    def least(a: Fields, b: Fields) -> Fields:
        return (*add(a[:5], b[:5]), jnp.minimum(a[5], b[5]))

    count, *sums, key = gather(keyed, least, (*[jnp.float32(0)] * 5, jnp.int32(2**31 - 1)), birds, birds)
    dx, dy = (wrap(along[key & low] - along) for along in birds[:2])
    return (count, *sums, jnp.where(count > 0, dx * dx + dy * dy, RADIUS**2), dx, dy)


def layer(inputs: list[Array], genes: Array, units: int) -> list[Array]:
    """Written out unit by unit, which is faster than a batched matrix product of this size."""
    width = len(inputs)
    return [
        jnp.tanh(sum((genes[u * width + k] * inputs[k] for k in range(width)), genes[units * width + u]))
        for u in range(units)
    ]


def episode(look: Look, steps: int, start: Start, _key: Array, genes: Array) -> dict[str, Array]:
    def step(state: tuple[Fields, Array], _: None) -> tuple[tuple[Fields, Array], None]:
        birds, reward = state
        x, y, hx, hy = birds
        count, cx, cy, ax, ay, squared, ex, ey = lax.optimization_barrier(look((*birds, jnp.arange(x.size))))
        each = 1.0 / jnp.maximum(count, 1.0)
        to_nearest = jnp.where(count > 0, 1.0 / RADIUS, 0.0)
        inputs = []
        for vx, vy, scale in ((cx, cy, each / RADIUS), (ax, ay, each), (ex, ey, to_nearest)):
            inputs += [(vx * hx + vy * hy) * scale, (vy * hx - vx * hy) * scale]
        inputs += [count / x.size, squared / RADIUS**2]
        turn, speed = layer(layer(inputs, genes, 16), genes[144:], 2)

        reward += inputs[2] * jnp.minimum(2 * inputs[6], 1.0) - (squared < TOUCH**2)
        hx, hy = hx - 0.3 * turn * hy, hy + 0.3 * turn * hx
        unit = lax.rsqrt(hx * hx + hy * hy)
        hx, hy = hx * unit, hy * unit
        x, y = x + hx * (0.004 + 0.002 * speed), y + hy * (0.004 + 0.002 * speed)
        return lax.optimization_barrier(((x - jnp.floor(x), y - jnp.floor(y), hx, hy), reward)), None

    birds = tuple(start["bird"][column] for column in ("x", "y", "heading_x", "heading_y"))
    (_, reward), _ = lax.scan(step, (birds, jnp.zeros_like(birds[0])), length=steps)
    return {"fitness": reward.mean() / steps}


LOOKS: dict[str, Look] = {
    "separate rows": partial(separate_reductions, 1),
    "separate columns": partial(separate_reductions, 0),
    **{name: partial(carried_nearest, GATHERS[name]) for name in ("rows", "loop")},
    **{f"packed {name}": partial(packed_nearest, gather) for name, gather in GATHERS.items()},
}
PEER = Peer({name: partial(episode, look) for name, look in LOOKS.items()}, lambda genomes: jnp.array(genomes["bird"]))
