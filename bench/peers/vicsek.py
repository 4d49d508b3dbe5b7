"""`vicsek` at its defaults. The averages cover every step."""

from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.gathers import GATHERS, Fields, Gather, add, pair_terms
from peers.job import Peer, Start

SIZE = 10.0
NOISE = 2.0
SPEED = 0.03

# A point is x and y, as shares of the side, and its heading. It sees itself, as the model asks.
Look = Callable[[Fields], Fields]


def is_near(me: Fields, other: Fields) -> Array:
    dx, dy = other[0] - me[0], other[1] - me[1]
    dx, dy = dx - jnp.rint(dx), dy - jnp.rint(dy)
    return dx * dx + dy * dy < 1 / SIZE**2


def terms(me: Fields, other: Fields) -> Fields:
    near = is_near(me, other)
    return jnp.where(near, other[2], 0.0), jnp.where(near, other[3], 0.0)


def summed(gather: Gather, points: Fields) -> Fields:
    return gather(terms, add, (jnp.float32(0), jnp.float32(0)), points, points)


def matrix_product(points: Fields) -> Fields:
    (near,) = pair_terms(lambda me, other: (is_near(me, other),), points, points, 1)
    return tuple(jnp.matmul(near.astype(jnp.float32), jnp.stack(points[2:], 1), precision="highest").T)


def episode(look: Look, steps: int, start: Start, key: Array, _brains: object) -> dict[str, Array]:
    def step(state: tuple[Fields, Array], number: Array) -> tuple[tuple[Fields, Array], None]:
        points, order = state
        sx, sy = lax.optimization_barrier(look(points))
        noise = jax.random.uniform(jax.random.fold_in(key, number), sx.shape, minval=-NOISE / 2, maxval=NOISE / 2)
        angle = jnp.arctan2(sy, sx) + noise
        hx, hy = jnp.cos(angle), jnp.sin(angle)
        x, y = points[0] + hx * (SPEED / SIZE), points[1] + hy * (SPEED / SIZE)
        points = lax.optimization_barrier((x - jnp.floor(x), y - jnp.floor(y), hx, hy))
        return (points, order + jnp.hypot(points[2].mean(), points[3].mean())), None

    own = start["point"]
    points = (own["x"] / SIZE, own["y"] / SIZE, own["heading_x"], own["heading_y"])
    (_, order), _ = lax.scan(step, (points, jnp.float32(0)), jnp.arange(steps))
    return {"polarisation": order / steps}


LOOKS: dict[str, Look] = {name: partial(summed, gather) for name, gather in GATHERS.items()}
PEER = Peer({name: partial(episode, look) for name, look in (LOOKS | {"product": matrix_product}).items()})
