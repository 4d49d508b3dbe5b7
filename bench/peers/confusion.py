"""`confusion` at its defaults. Brains have exactly their own gates, with no padding to a population's largest."""

import math
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from peers.gathers import GATHERS, Fields, Gather
from peers.job import Peer, Start

SIZE = 500.0
CROWD = 30.0
FAR = 1e6  # where the dead are put, so that nobody sees them
COTANGENTS = [1 / math.tan(math.radians(15 * n * 0.999998)) for n in range(1, 6)]

Gate = tuple[Array, Array, Array]  # input nodes; by row, each column's least draw; the nodes that each column sets


def gates_of(genome: list[float], sensors: int) -> list[Gate]:
    """Those that can affect an output."""
    genes = np.array(genome, np.int64)
    every = [np.roll(genes, -start) for start in np.flatnonzero((genes == 42) & (np.roll(genes, -1) == 213))]
    needed, useful, gates = {30, 31}, [], []
    for _ in every:
        useful = [own for own in every if needed & set(own[12 : 13 + own[2] % 4] % 32)]
        needed |= {node for own in useful for node in own[8 : 9 + own[3] % 4] % 32 if node >= sensors}
    for own in useful:
        outputs, inputs = 1 + own[2] % 4, 1 + own[3] % 4
        weights = np.maximum(own[24 : 24 + 2 ** (inputs + outputs)], 1).reshape(2**inputs, -1)
        least = (weights.cumsum(1) / weights.sum(1, keepdims=True))[:, :-1]
        bits = (np.arange(2**outputs)[:, None] >> np.arange(outputs)) & 1
        written = np.bitwise_or.reduce(bits << (own[12 : 12 + outputs] % 32), axis=1)
        nodes = own[8 : 8 + inputs] % 32
        gates.append((jnp.array(nodes, jnp.uint32), jnp.array(least, jnp.float32), jnp.array(written, jnp.uint32)))
    return gates


def think(gates: list[Gate], nodes: Array, draws: Array) -> Array:
    after = jnp.zeros_like(nodes)
    for (inputs, least, written), draw in zip(gates, draws, strict=True):
        row = jnp.zeros_like(nodes)
        for node in inputs:
            row = 2 * row + ((nodes >> node) & 1)
        after |= written[sum((draw >= column[row]).astype(jnp.int32) for column in least.T)]
    return after


def heading_of(angle: Array) -> Fields:
    return jnp.cos(jnp.radians(angle)), jnp.sin(jnp.radians(angle))


def look(me: Fields, other: Fields, sight: float) -> Fields:
    """The squared distance, and the sector's bit. Comparing with the sectors' edges is faster than an arctangent."""
    dx, dy = other[0] - me[0], other[1] - me[1]
    squared = dx * dx + dy * dy
    ahead, right = jnp.trunc(dx * me[2] + dy * me[3]), jnp.trunc(dx * me[3] - dy * me[2])
    aside = jnp.abs(right) + 2e-5 * right
    passed = sum((ahead < aside * edge).astype(jnp.uint32) for edge in COTANGENTS)
    visible = (squared < sight**2) & ((ahead > 0) | ((ahead == 0) & (right == 0)))
    return squared, jnp.where(visible, jnp.uint32(1) << jnp.where(right < 0, 5 - passed, 6 + passed), 0)


def move(agent: Fields, nodes: Array, turn: float, speed: float) -> Fields:
    left, right = ((nodes >> bit) & 1 for bit in (30, 31))
    angle = (agent[2] + turn * (left.astype(jnp.float32) - right)) % 360
    steps = (along * (speed * (left | right)) for along in heading_of(angle))
    return (*(jnp.clip(at + step, 0, SIZE) for at, step in zip(agent[:2], steps, strict=True)), angle, nodes)


def hunt(gates: list[Gate], predator: Fields, rest: Array, prey: Fields, alive: Array, key: Array) -> Fields:
    """Gives the predator's words, its cool-down and who is still alive."""
    draws = jax.random.uniform(key, (len(gates) + 1,))
    _, bits = look((*predator[:2], *heading_of(predator[2])), prey, 200)
    nodes = think(gates, (predator[3] >> 12 << 12) | jnp.bitwise_or.reduce(bits), draws[1:])
    predator = move(predator, nodes, 6, 2.25)
    squared, bits = look((*predator[:2], *heading_of(predator[2])), prey, 200)
    in_reach = (bits != 0) & (squared < 25)
    attacks = (rest == 0) & (alive.sum() > 2) & in_reach.any()
    target = in_reach.argmax()
    crowd = ((bits != 0) & ((prey[0] - prey[0][target]) ** 2 + (prey[1] - prey[1][target]) ** 2 < CROWD**2)).sum()
    dies = attacks & (draws[0] * crowd < 1) & (jnp.arange(alive.size) == target)
    return (*predator, jnp.where(attacks, 10, jnp.maximum(rest - 1, 0)), alive & ~dies)


def terms(me: Fields, other: Fields) -> Fields:
    squared, bit = look(me, other, 100)
    apart = me[4] != other[2]
    return jnp.where(apart, bit, 0), (apart & (squared < CROWD**2)).astype(jnp.int32)


def join(a: Fields, b: Fields) -> Fields:
    return a[0] | b[0], a[1] + b[1]


def episode(gather: Gather, steps: int, start: Start, key: Array, brains: dict[str, list[Gate]]) -> dict[str, Array]:
    def step(state: tuple[Fields, Fields, Fields], number: Array) -> tuple[tuple[Fields, Fields, Fields], None]:
        prey, predator, (rest, alive, fitness, density) = state
        keys = jax.random.split(jax.random.fold_in(key, number))
        shown = (jnp.where(alive, prey[0], FAR), prey[1])
        *words, rest, alive = hunt(brains["predator"], predator, rest, shown, alive, keys[0])
        ids = jnp.arange(alive.size)
        own = lax.optimization_barrier((*prey[:2], *heading_of(prey[2]), ids))
        others = lax.optimization_barrier((jnp.where(alive, prey[0], FAR), prey[1], ids))
        retina, crowd = lax.optimization_barrier(gather(terms, join, (jnp.uint32(0), jnp.int32(0)), own, others))
        nodes = (prey[3] >> 24 << 24) | retina | (look(own, tuple(words), 100)[1] << 12)
        draws = jax.random.uniform(keys[1], (len(brains["prey"]), alive.size))
        prey = move(prey, think(brains["prey"], nodes, draws), 8, 0.75)
        living = alive.sum()
        totals = (rest, alive, fitness + living, density + (crowd * alive).sum() / living)
        return lax.optimization_barrier((prey, tuple(words), totals)), None

    def agents(species: str) -> Fields:
        own = start[species]
        return own["x"], own["y"], own["angle"], jnp.zeros(own["x"].shape, jnp.uint32)

    prey, predator = agents("prey"), tuple(word[0] for word in agents("predator"))
    totals = (jnp.int32(0), jnp.ones(prey[0].shape, bool), jnp.int32(0), jnp.float32(0))
    (_, _, (_, _, fitness, density)), _ = lax.scan(step, (prey, predator, totals), jnp.arange(steps))
    return {"fitness": fitness, "density": density / steps}


PEER = Peer(
    {name: partial(episode, gather) for name, gather in GATHERS.items()},
    lambda genomes: {"prey": gates_of(genomes["prey"], 24), "predator": gates_of(genomes["predator"], 12)},
)
