"""`shepherding` at its defaults, with an 8-16-2 network."""

import math
from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.flock import layer
from peers.gathers import GATHERS, Fields, Gather, add
from peers.job import Peer, Start

FIELD, PEN = 150.0, 25.0
SPACING, SHEEP_SIGHT, FRIGHT, DOG_SIGHT = 2.0, 15.0, 25.0, 60.0
SHEEP_SPEED, GRAZING_SPEED, DOG_SPEED = 1.0, 0.05, 1.5
INERTIA, REPULSION, COHESION, NOISE = 0.5, 2.0, 1.05, 0.3

# A dog is x and y, and a sheep also has a heading. An agent's offset to itself is zero, and so adds nothing.
Layer = Callable[[list[Array], Array, int], list[Array]]


def offset(me: Fields, other: Fields) -> Fields:
    """With its square, which is never quite zero."""
    dx, dy = other[0] - me[0], other[1] - me[1]
    return dx, dy, dx * dx + (dy * dy + 1e-30)


def unit(x: Array, y: Array) -> Fields:
    inverse = lax.rsqrt(x * x + (y * y + 1e-30))
    return x * inverse, y * inverse


def from_pen(agents: Fields) -> Array:
    """Squared."""
    return (agents[0] - PEN) ** 2 + (agents[1] - PEN) ** 2


def dogs_within(reach: float, agents: Fields, dogs: Fields) -> Fields:
    """The sum of directions to them, and whether there are any. So few are best written out."""
    x = y = jnp.zeros_like(agents[0])
    found = jnp.zeros(x.shape, bool)
    for dog in zip(*dogs, strict=True):
        dx, dy, squared = offset(agents, dog)
        near = squared < reach**2
        weight = jnp.where(near, lax.rsqrt(squared), 0.0)
        x, y, found = x + weight * dx, y + weight * dy, found | near
    return x, y, found


def dog_terms(me: Fields, sheep: Fields) -> Fields:
    dx, dy, squared = offset(me, sheep)
    return tuple(jnp.where(squared < DOG_SIGHT**2, term, 0.0) for term in (1.0, dx, dy, from_pen(sheep), dx, dy))


def dog_join(a: Fields, b: Fields) -> Fields:
    farther = b[3] > a[3]
    return (*add(a[:3], b[:3]), *(jnp.where(farther, b[k], a[k]) for k in range(3, 6)))


def sheep_terms(me: Fields, other: Fields) -> Fields:
    dx, dy, squared = offset(me, other)
    push = jnp.where(squared < SPACING**2, lax.rsqrt(squared), 0.0)
    near = squared < SHEEP_SIGHT**2
    return push * dx, push * dy, jnp.where(near, dx, 0.0), jnp.where(near, dy, 0.0)


def wide_layer(inputs: list[Array], genes: Array, units: int) -> list[Array]:
    """All units at once, since a few dogs alone are little parallel work."""
    width = len(inputs)
    rows, biases = genes[: units * width].reshape(units, width), genes[units * width : units * (width + 1)]
    sums = sum((rows[:, k, None] * inputs[k] for k in range(width)), biases[:, None])
    return list(lax.optimization_barrier(jnp.tanh(sums)))


def herd(gather: Gather, think: Layer, dogs: Fields, sheep: Fields, genes: Array) -> Fields:
    seen = gather(dog_terms, dog_join, (jnp.float32(0),) * 6, dogs, sheep[:2])
    count, cx, cy, _, sx, sy = lax.optimization_barrier(seen)
    px, py, _ = dogs_within(DOG_SIGHT, dogs, dogs)
    each = 1 / (jnp.maximum(count, 1.0) * DOG_SIGHT)
    x, y = dogs
    inputs = [cx * each, cy * each, sx / DOG_SIGHT, sy / DOG_SIGHT]
    inputs += [(PEN - x) / FIELD, (PEN - y) / FIELD, px / x.size, py / x.size]
    east, north = think(think(inputs, genes, 16), genes[144:], 2)
    speed = DOG_SPEED * jnp.minimum(lax.rsqrt(east * east + north * north), 1.0)
    return jnp.clip(x + speed * east, 0, FIELD), jnp.clip(y + speed * north, 0, FIELD)


def graze(gather: Gather, sheep: Fields, dogs: Fields, key: Array) -> Fields:
    seen = lax.optimization_barrier(gather(sheep_terms, add, (jnp.float32(0),) * 4, sheep[:2], sheep[:2]))
    ex, ey, frightened = dogs_within(FRIGHT, sheep, dogs)
    angle = jax.random.uniform(key, ex.shape, minval=-math.pi, maxval=math.pi)
    urges = zip(
        sheep[2:], unit(*seen[:2]), unit(*seen[2:]), unit(ex, ey), (jnp.cos(angle), jnp.sin(angle)), strict=True
    )
    wish = [
        INERTIA * heading - REPULSION * crowd + NOISE * luck + jnp.where(frightened, COHESION * centre - danger, 0.0)
        for heading, crowd, centre, danger, luck in urges
    ]
    hx, hy = unit(*wish)
    speed = jnp.where(frightened, SHEEP_SPEED, GRAZING_SPEED)
    return jnp.clip(sheep[0] + speed * hx, 0, FIELD), jnp.clip(sheep[1] + speed * hy, 0, FIELD), hx, hy


def episode(
    gather: Gather, dog_gather: Gather, think: Layer, steps: int, start: Start, key: Array, genes: Array
) -> dict[str, Array]:
    def step(state: tuple[Fields, Fields, Array], luck: Array) -> tuple[tuple[Fields, Fields, Array], None]:
        dogs, sheep, distance = state
        dogs = lax.optimization_barrier(herd(dog_gather, think, dogs, sheep, genes))
        sheep = graze(gather, sheep, dogs, luck)
        return lax.optimization_barrier((dogs, sheep, distance + jnp.sqrt(from_pen(sheep)))), None

    dogs: Fields = (start["dog"]["x"], start["dog"]["y"])
    sheep = tuple(start["sheep"][column] for column in ("x", "y", "heading_x", "heading_y"))
    (_, sheep, distance), _ = lax.scan(step, (dogs, sheep, jnp.zeros_like(sheep[0])), jax.random.split(key, steps))
    return {"fitness": 1 - distance.mean() / (steps * FIELD), "penned": (from_pen(sheep) < PEN**2).mean()}


# Each gather for the sheep, with three ways for the dogs to look and think.
DOGS: dict[str, tuple[Gather, Layer]] = {
    "": (GATHERS["rows"], layer),
    " and wide layers": (GATHERS["rows"], wide_layer),
    " and dogs in chunks": (GATHERS["chunks of 10"], layer),
}
PEER = Peer(
    {name + way: partial(episode, gather, *dogs) for name, gather in GATHERS.items() for way, dogs in DOGS.items()},
    lambda genomes: jnp.array(genomes["dog"]),
)
