"""The JAX peer: jax_flock.py START GENOMES STEPS REPEATS [FORMULATION...].

compare.py describes the files and the output. Every formulation is one jit of a vmap over worlds
and a scan over steps; they differ in how a bird gathers over its neighbours.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

RADIUS = 0.15
TOUCH = 0.01
GENES = 178

Birds = tuple[Array, Array, Array, Array]  # x, y and the heading's x and y
# Count, the sums of offsets and of headings, then the nearest's squared distance and offset.
Seen = tuple[Array, ...]


def wrap(offset: Array) -> Array:
    return offset - jnp.rint(offset)


def terms_with(birds: tuple[Array, ...], other: tuple[Array, ...], ids: Array) -> Seen:
    """What `other` (a bird's four fields and its id) adds to what each bird has seen."""
    dx, dy = wrap(other[0] - birds[0]), wrap(other[1] - birds[1])
    squared = dx * dx + dy * dy
    near = (squared < RADIUS**2) & (other[4] != ids)
    sums = (jnp.where(near, term, 0.0) for term in (1.0, dx, dy, other[2], other[3]))
    return (*sums, jnp.where(near, squared, RADIUS**2), dx, dy)


def pair_terms(birds: Birds, axis: int) -> Seen:
    """For all pairs, with the other bird along `axis`."""
    others = tuple(jnp.expand_dims(field, 1 - axis) for field in (*birds, jnp.arange(birds[0].size)))
    return terms_with(tuple(field.T for field in others), others, others[4].T)


def combine(a: Seen, b: Seen) -> Seen:
    closer = b[5] < a[5]
    sums = (a[k] + b[k] for k in range(5))
    return (*sums, *(jnp.where(closer, b[k], a[k]) for k in range(5, 8)))


def nothing_seen(shape: tuple[int, ...]) -> Seen:
    return tuple(jnp.full(shape, RADIUS**2 if k == 5 else 0.0, jnp.float32) for k in range(8))


def separate_reductions(birds: Birds, axis: int) -> Seen:
    terms = pair_terms(birds, axis)
    nearest = terms[5].argmin(axis)
    offsets = (wrap(along[nearest] - along) for along in birds[:2])
    return (*(term.sum(axis) for term in terms[:5]), terms[5].min(axis), *offsets)


def one_reduction(birds: Birds, axis: int) -> Seen:
    return tuple(lax.reduce(pair_terms(birds, axis), nothing_seen(()), combine, (axis,)))


def packed_nearest(birds: Birds, axis: int) -> Seen:
    """Finds the nearest by one integer minimum, over its distance with its id in the low bits."""
    terms = pair_terms(birds, axis)
    low = (1 << (birds[0].size - 1).bit_length()) - 1
    ids = jnp.expand_dims(jnp.arange(birds[0].size), 1 - axis)
    keys = (lax.bitcast_convert_type(terms[5], jnp.int32) & ~low) | ids

    def join(a: Seen, b: Seen) -> Seen:
        return (*(a[k] + b[k] for k in range(5)), jnp.minimum(a[5], b[5]))

    count, *sums, least = lax.reduce((*terms[:5], keys), (*nothing_seen(())[:5], jnp.int32(2**31 - 1)), join, (axis,))
    dx, dy = (wrap(along[least & low] - along) for along in birds[:2])
    return (count, *sums, jnp.where(count > 0, dx * dx + dy * dy, RADIUS**2), dx, dy)


def loop_over_others(birds: Birds, unroll: int) -> Seen:
    def visit(seen: Seen, other: tuple[Array, ...]) -> tuple[Seen, None]:
        return combine(seen, terms_with(birds, other, jnp.arange(birds[0].size))), None

    others = (*birds, jnp.arange(birds[0].size))
    return tuple(lax.scan(visit, nothing_seen(birds[0].shape), others, unroll=unroll)[0])


FORMULATIONS: dict[str, Callable[[Birds], Seen]] = {
    "rows": partial(separate_reductions, axis=1),
    "columns": partial(separate_reductions, axis=0),
    "fused-rows": partial(one_reduction, axis=1),
    "packed-rows": partial(packed_nearest, axis=1),
    "loop": partial(loop_over_others, unroll=32),
}


def layer(inputs: list[Array], genes: Array, units: int) -> list[Array]:
    """Written out unit by unit, which is faster than a batched matrix product of this size."""
    width = len(inputs)
    return [
        jnp.tanh(sum((genes[u * width + k] * inputs[k] for k in range(width)), genes[units * width + u]))
        for u in range(units)
    ]


def episode(gather: Callable[[Birds], Seen], steps: int, start: Birds, genes: Array) -> Array:
    def step(state: tuple[Birds, Array], _: None) -> tuple[tuple[Birds, Array], None]:
        birds, reward = state
        x, y, hx, hy = birds
        count, cx, cy, ax, ay, squared, ex, ey = lax.optimization_barrier(gather(birds))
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

    (_, reward), _ = lax.scan(step, (start, jnp.zeros_like(start[0])), length=steps)
    return reward.mean() / steps


def main() -> None:
    start = tuple(jnp.asarray(field) for field in np.fromfile(sys.argv[1], np.float32).reshape(-1, 4).T)
    genomes = jnp.asarray(np.fromfile(sys.argv[2], np.float32).reshape(-1, GENES))
    for name in sys.argv[5:] or FORMULATIONS:
        evaluate = jax.jit(jax.vmap(partial(episode, FORMULATIONS[name], int(sys.argv[3])), (None, 0)))
        fitness = evaluate(start, genomes).block_until_ready()
        seconds = []
        for _ in range(int(sys.argv[4])):
            begun = time.perf_counter()
            evaluate(start, genomes).block_until_ready()
            seconds.append(time.perf_counter() - begun)
        print(name, float(fitness[0]), statistics.median(seconds), flush=True)


if __name__ == "__main__":
    main()
