"""The ways in which JAX can take every agent through all the others."""

from collections.abc import Callable
from functools import partial

import jax.numpy as jnp
from jax import Array, lax

Fields = tuple[Array, ...]
Terms = Callable[[Fields, Fields], Fields]  # what another agent adds to what one has seen
Join = Callable[[Fields, Fields], Fields]
Gather = Callable[[Terms, Join, Fields, Fields, Fields], Fields]


def add(a: Fields, b: Fields) -> Fields:
    return tuple(x + y for x, y in zip(a, b, strict=True))


def pair_terms(terms: Terms, agents: Fields, others: Fields, axis: int) -> Fields:
    """For all pairs, with the other agent along `axis`."""
    own = tuple(jnp.expand_dims(field, axis) for field in agents)
    return tuple(jnp.broadcast_arrays(*terms(own, tuple(jnp.expand_dims(field, 1 - axis) for field in others))))


def reduction(terms: Terms, join: Join, nothing: Fields, agents: Fields, others: Fields, axis: int) -> Fields:
    return tuple(lax.reduce(pair_terms(terms, agents, others, axis), nothing, join, (axis,)))


def loop(terms: Terms, join: Join, nothing: Fields, agents: Fields, others: Fields, unroll: int) -> Fields:
    def visit(seen: Fields, other: Fields) -> tuple[Fields, None]:
        return join(seen, terms(agents, other)), None

    begun = tuple(jnp.full(agents[0].shape, value) for value in nothing)
    return tuple(lax.scan(visit, begun, others, unroll=unroll)[0])


def chunks(terms: Terms, join: Join, nothing: Fields, agents: Fields, others: Fields, size: int) -> Fields:
    """Adds a few others in registers, and reduces those partial results, which has fewer values to move."""
    size = max(n for n in range(1, size + 1) if others[0].size % n == 0)

    def some(own: Fields, parts: Fields) -> Fields:
        seen = terms(own, parts[::size])
        for n in range(1, size):
            seen = join(seen, terms(own, parts[n::size]))
        return seen

    parts = tuple(field.reshape(-1, size)[:, n] for field in others for n in range(size))
    return reduction(some, join, nothing, agents, parts, 0)


GATHERS: dict[str, Gather] = {
    "rows": partial(reduction, axis=1),
    "columns": partial(reduction, axis=0),
    "loop": partial(loop, unroll=32),
    **{f"chunks of {size}": partial(chunks, size=size) for size in (5, 10, 25)},
}
