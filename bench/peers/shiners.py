"""`shiners` at its defaults, with a 9-16-2 network."""

from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.flock import layer
from peers.gathers import GATHERS, Fields, Gather, add
from peers.job import Peer, Start
from peers.shepherding import Layer, wide_layer

SIZE, SIGHT, SPACING = 60.0, 6.0, 1.0
CROWDING_COST, NOISE = 0.1, 0.1
SHADE_WIDTH, SHADE_SPEED = 10.0, 0.1
CROWDER = 1024.0  # one sum counts the neighbours in ones and the crowders in these


def uniform(seeds: Array, step: Array) -> Array:
    """From 0 to 1, by a hash that costs far less than a draw from a key."""
    bits = seeds + step * jnp.uint32(0x9E3779B9)
    bits = (bits ^ (bits >> 16)) * jnp.uint32(0x7FEB352D)
    bits = (bits ^ (bits >> 15)) * jnp.uint32(0x846CA68B)
    return (bits >> 8).astype(jnp.float32) * 2.0**-24


def nearest(offset: Array) -> Array:
    return offset - SIZE * jnp.rint(offset * (1 / SIZE))


def wrap(place: Array) -> Array:
    return place - SIZE * jnp.floor(place * (1 / SIZE))


def terms(me: Fields, other: Fields) -> Fields:
    """A fish also sees itself, as a neighbour and a crowder with its own velocity."""
    dx, dy = nearest(other[0] - me[0]), nearest(other[1] - me[1])
    squared = dx * dx + (dy * dy + 1e-30)
    near, close = (squared < SIGHT**2).astype(jnp.float32), squared < SPACING**2
    push = jnp.where(close, lax.rsqrt(squared), 0.0)
    counts = jnp.where(close, CROWDER + 1, near)
    return counts, near * dx, near * dy, near * other[2], near * other[3], push * dx, push * dy


def shade_path(shade: dict[str, Array], steps: int, key: Array) -> Fields:
    """Where it is before each step, which does not depend on the fish."""
    turns = jax.random.uniform(key, (steps,), minval=-NOISE, maxval=NOISE)
    angles = jnp.arctan2(shade["heading_y"], shade["heading_x"]) + jnp.cumsum(turns)
    moves = {"x": SHADE_SPEED * jnp.cos(angles), "y": SHADE_SPEED * jnp.sin(angles)}
    return tuple(shade[axis] + (jnp.cumsum(move) - move) for axis, move in moves.items())


def episode(gather: Gather, think: Layer, steps: int, start: Start, key: Array, genes: Array) -> dict[str, Array]:
    own = start["fish"]
    shade_key, fish_key = jax.random.split(key)
    seeds = jax.random.bits(fish_key, own["x"].shape)

    def step(state: Fields, now: Fields) -> tuple[Fields, None]:
        x, y, vx, vy, speed, shelter, crowded = state
        number, shade_x, shade_y = now
        seen = gather(terms, add, (jnp.float32(0),) * 7, (x, y), (x, y, vx, vy))
        counts, cx, cy, fx, fy, px, py = lax.optimization_barrier(seen)
        crowders = jnp.floor(counts * (1 / CROWDER))
        each = 1 / jnp.maximum(counts - CROWDER * crowders - 1, 1.0)
        darkness = jnp.exp((nearest(shade_x - x) ** 2 + nearest(shade_y - y) ** 2) * (-0.5 / SHADE_WIDTH**2))

        slowness = 1 / speed
        hx, hy = vx * slowness, vy * slowness
        inputs = [2 * darkness - 1, 2 * speed, 1 - each]
        for east, north, scale in ((cx, cy, each * (1 / SIGHT)), (fx - vx, fy - vy, 2 * each), (px, py, 1.0)):
            inputs += [scale * (east * hx + north * hy), scale * (north * hx - east * hy)]
        turn, pace = think(think(inputs, genes, 16), genes[160:], 2)

        # A turn is at most half a radian, for which these series are as good as a float.
        turn = 0.4 * turn + (2 * NOISE * uniform(seeds, number) - NOISE)
        square = turn * turn
        cos = 1 + square * (-1 / 2 + square * (1 / 24 - square * (1 / 720)))
        sin = turn * (1 + square * (-1 / 6 + square * (1 / 120 - square * (1 / 5040))))
        speed = 0.5 * speed + (0.15 + 0.125 * pace)
        vx, vy = speed * (cos * hx - sin * hy), speed * (sin * hx + cos * hy)
        after = (wrap(x + vx), wrap(y + vy), vx, vy, speed, shelter + darkness, crowded + (crowders - 1))
        return lax.optimization_barrier(after), None

    speed, zero = own["speed"], jnp.zeros_like(own["x"])
    begun: Fields = (own["x"], own["y"], speed * own["heading_x"], speed * own["heading_y"], speed, zero, zero)
    times: Fields = (jnp.arange(steps, dtype=jnp.uint32), *shade_path(start["shade"], steps, shade_key))
    (*_, shelter, crowded), _ = lax.scan(step, begun, times)
    darkness, crowding = shelter.mean() / steps, crowded.mean() / steps
    return {"fitness": darkness - CROWDING_COST * crowding, "darkness": darkness, "crowding": crowding}


LAYERS: dict[str, Layer] = {"": layer, " and wide layers": wide_layer}
PEER = Peer(
    {
        name + way: partial(episode, GATHERS[name], think)
        for name in ("rows", "loop", "chunks of 5", "chunks of 10")
        for way, think in LAYERS.items()
    },
    lambda genomes: jnp.array(genomes["fish"]),
)
