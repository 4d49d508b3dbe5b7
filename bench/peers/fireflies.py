"""`fireflies` at its defaults, with a 6-16-4 network."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax

from peers.flock import layer
from peers.gathers import GATHERS, Fields, Gather, add
from peers.job import Peer, Start
from peers.shiners import uniform

SIZE = (20.0, 20.0, 4.0)
SIGHT, DUTY, JITTER = 5.0, 0.2, 0.1
SPEED, FLIGHT_COST = 0.025, 0.1
AWAY = 1e3  # the dark are shown at this x, so that a pair needs no test of the lantern


def terms(me: Fields, other: Fields) -> Fields:
    """A lit firefly also sees itself, which adds one to the light and nothing else."""
    dx, dy, dz = (theirs - own for own, theirs in zip(me, other, strict=True))
    dimming = dx * dx + (dy * dy + (dz * dz + 1))
    root = lax.rsqrt(dimming)  # a GPU has this as one instruction, unlike a division
    brightness = jnp.where(dimming < SIGHT**2 + 1, root * root, 0.0)
    return brightness, brightness * dx, brightness * dy, brightness * dz


def episode(gather: Gather, steps: int, start: Start, key: Array, genes: Array) -> dict[str, Array]:
    own = start["firefly"]
    seeds = jax.random.bits(key, own["x"].shape)

    def shown(x: Array, phase: Array) -> Array:
        return jnp.where(phase < DUTY, x, AWAY)

    def step(state: Fields, number: Array) -> tuple[Fields, None]:
        x, y, z, shown_x, phase, effort, order = state
        light, *source = lax.optimization_barrier(gather(terms, add, (jnp.float32(0),) * 4, (x, y, z), (shown_x, y, z)))
        light -= phase < DUTY
        gain = 1 / (0.1 + light)
        clock = (jnp.cos(math.tau * phase), jnp.sin(math.tau * phase))
        cos, sin = lax.reduce(clock, (jnp.float32(0),) * 2, add, (0,))
        inputs = [*clock, gain * light, *(gain * (1 / SIGHT) * along for along in source)]
        haste, *flight = layer(layer(inputs, genes, 16), genes[112:], 4)

        phase += own["rate"] * (1 - JITTER + 0.5 * haste + 2 * JITTER * uniform(seeds, number))
        phase -= jnp.floor(phase)
        squared = flight[0] ** 2 + flight[1] ** 2 + flight[2] ** 2
        speed = SPEED * lax.rsqrt(jnp.maximum(squared, 1.0))
        x, y, z = (jnp.clip(at + speed * by, 0, side) for at, by, side in zip((x, y, z), flight, SIZE, strict=True))
        after = lax.optimization_barrier((x, y, z, shown(x, phase), phase, effort + jnp.minimum(squared, 1.0)))
        return (*after, order + jnp.sqrt(cos * cos + sin * sin)), None

    x, phase = own["x"], own["phase"]
    begun: Fields = (x, own["y"], own["z"], shown(x, phase), phase, jnp.zeros_like(x), jnp.float32(0))
    (*_, efforts, order), _ = lax.scan(step, begun, jnp.arange(steps, dtype=jnp.uint32))
    synchrony, effort = order / (steps * x.size), efforts.mean() / steps
    return {"fitness": synchrony - FLIGHT_COST * effort, "synchrony": synchrony, "effort": effort}


PEER = Peer(
    {name: partial(episode, gather) for name, gather in GATHERS.items()}, lambda genomes: jnp.array(genomes["firefly"])
)
