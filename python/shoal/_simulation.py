from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike, NDArray

from shoal import _native
from shoal._arguments import Keys, PathLike, cast_of, experiment_of


@dataclass(frozen=True, eq=False)
class Trajectory:
    """One episode. Step 0 is the start. An array or a vector field adds an axis, in that order.

    Attributes:
        scores: `fitness`, and the model's metrics.
        agents: By species and state field, such as `agents["bird"]["position"]`, with the axes step and agent.
        world: By the model's `world` field, with the axis step.
    """

    scores: dict[str, float]
    agents: dict[str, dict[str, NDArray[Any]]] = field(repr=False)
    world: dict[str, NDArray[Any]] = field(repr=False)


def simulate(
    experiment: PathLike | Keys,
    genomes: ArrayLike | Mapping[str, ArrayLike] | None = None,
    *,
    seed: int | None = None,
    episode: int = 0,
    start: PathLike | None = None,
    setting: int | None = None,
    overrides: Keys | None = None,
    device: str = "auto",
    threads: int = 0,
    device_memory: int = 0,
) -> Trajectory:
    """Runs one test episode with no evolution, as `shoal simulate` does, and records every step.

    Args:
        genomes: A genome or several, by species if more than one has a controller. A species that is left out has
            the experiment's `genome`, or else its default genes.
        seed: By default the experiment's first.
        episode: Which of that seed's test episodes.
        start: A CSV file with the agents' first state.
        setting: A place in the sweep, from 0, if there is one.

    The other arguments are those of `run`.
    """
    return Trajectory(
        *_native.simulate(
            experiment_of(experiment, overrides),
            cast_of(genomes if genomes is None or isinstance(genomes, Mapping) else {"": genomes}),
            setting,
            seed,
            episode,
            start,
            _native.Options(device, threads, device_memory),
        )
    )
