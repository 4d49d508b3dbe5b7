"""`pedestrians` at its defaults, with a 7-16-2 network."""

import math
from collections.abc import Callable
from functools import partial

import jax.numpy as jnp
from jax import Array, lax

from peers.flock import layer
from peers.gathers import GATHERS, Fields, Gather, add, pair_terms
from peers.job import Peer, Start

LENGTH, WIDTH = 40.0, 8.0
SIGHT = 3.0
BODY = 0.5
STRENGTH, FALLOFF, BEHIND = 5.0, 0.3, 0.3
RELAXATION = 0.5
TOP_SPEED = 2.0
DT = 0.1
AT_ZERO = STRENGTH * math.exp(BODY / FALLOFF)

# A walker is x, y and its way. It sees the force, the presence of all and that signed by their ways, and the contacts.
# It also sees itself, which adds one contact and nothing else.
Look = Callable[[Fields], Fields]


def terms(me: Fields, other: Fields) -> Fields:
    dx, dy = other[0] - me[0], other[1] - me[1]
    dx -= LENGTH * jnp.rint(dx * (1 / LENGTH))
    squared = dx * dx + (dy * dy + 1e-30)
    inverse = lax.rsqrt(squared)
    attention = AT_ZERO * (1 + BEHIND) / 2 + (AT_ZERO * (1 - BEHIND) / 2 * me[2]) * (dx * inverse)
    push = jnp.where(squared < SIGHT**2, attention * inverse * jnp.exp(squared * inverse * (-1 / FALLOFF)), 0.0)
    presence = jnp.maximum(inverse - 1 / SIGHT, 0.0)
    signed = presence * other[2]
    touches = (squared < BODY**2).astype(jnp.float32)
    return push * dx, push * dy, presence * dx, presence * dy, signed * dx, signed * dy, touches


def summed(gather: Gather, walkers: Fields) -> Fields:
    return gather(terms, add, (jnp.float32(0),) * 7, walkers, walkers)


def separate_reductions(axis: int, walkers: Fields) -> Fields:
    return tuple(term.sum(axis) for term in pair_terms(terms, walkers, walkers, axis))


def episode(look: Look, steps: int, start: Start, _key: Array, genes: Array) -> dict[str, Array]:
    own = start["walker"]
    way = own["way"]

    def step(state: Fields, _: None) -> tuple[Fields, None]:
        x, y, vx, vy, progress, touches = state
        px, py, ax, ay, sx, sy, touching = lax.optimization_barrier(look((x, y, way)))
        ax, ay = way * ax, way * ay
        inputs = [(ax - sx) / 2, (ay - sy) / 2, (ax + sx) / 2, (ay + sy) / 2]
        inputs += [way * vx / TOP_SPEED, way * vy / TOP_SPEED, way * (y * (2 / WIDTH) - 1)]
        pace, sidestep = layer(layer(inputs, genes, 16), genes[128:], 2)

        walls = STRENGTH * (jnp.exp((BODY / 2 - y) / FALLOFF) - jnp.exp((BODY / 2 - WIDTH + y) / FALLOFF))
        vx += DT * ((way * (1.3 + 0.5 * pace) - vx) / RELAXATION - px)
        vy += DT * ((way * 0.8 * sidestep - vy) / RELAXATION - py + walls)
        limit = jnp.minimum(TOP_SPEED * lax.rsqrt(vx * vx + vy * vy), 1.0)
        vx, vy = vx * limit, vy * limit
        x, y = x + DT * vx, jnp.clip(y + DT * vy, BODY / 2, WIDTH - BODY / 2)
        x -= LENGTH * jnp.floor(x * (1 / LENGTH))
        return lax.optimization_barrier((x, y, vx, vy, progress + vx, touches + (touching - 1))), None

    zero = jnp.zeros_like(way)
    begun: Fields = (own["x"], own["y"], own["velocity_x"], own["velocity_y"], zero, zero)
    (*_, progress, touches), _ = lax.scan(step, begun, length=steps)
    speed, contacts = (way * progress).mean() / steps, touches.mean() / steps
    return {"fitness": speed - contacts, "speed": speed, "contacts": contacts}


LOOKS: dict[str, Look] = {
    "separate rows": partial(separate_reductions, 1),
    "separate columns": partial(separate_reductions, 0),
    **{name: partial(summed, gather) for name, gather in GATHERS.items()},
}
PEER = Peer(
    {name: partial(episode, look) for name, look in LOOKS.items()}, lambda genomes: jnp.array(genomes["walker"])
)
