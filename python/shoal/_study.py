from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from shoal import _native
from shoal._arguments import Floats, Keys, PathLike, experiment_of

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Progress:
    """How far a study has got. `generation` is the one that every run still evolving has reached."""

    generation: int
    generations: int
    best: float
    agent_steps_per_second: float
    seconds_left: float


@dataclass(frozen=True, eq=False)
class Champion:
    """What one species ended with in a finished run. `setting` is its place in the sweep, from 0."""

    run: str
    seed: int
    setting: int
    species: str
    heldout: float
    genes: Floats = field(repr=False)


class Results:
    """A results folder, as it was when it was read.

    Attributes:
        folder: Where it is.
        is_complete: False if the study was interrupted, or met its `time_limit`.
        generations, runs, pareto, elites: The CSV files. The last two are empty unless an optimiser keeps such a set.
        champions: In the order of `runs`, for those that have finished.
    """

    def __init__(self, native: _native.Results) -> None:
        import pandas as pd  # slow to import, and an Evaluator needs none of it

        self._native = native
        self.folder: Path = native.folder
        self.is_complete: bool = native.is_complete
        self.generations: pd.DataFrame = pd.DataFrame(native.table("generations"))
        self.runs: pd.DataFrame = pd.DataFrame(native.table("runs"))
        self.pareto: pd.DataFrame = pd.DataFrame(native.table("pareto"))
        self.elites: pd.DataFrame = pd.DataFrame(native.table("elites"))
        self.champions: tuple[Champion, ...] = tuple(Champion(*fields) for fields in native.champions())

    def best(self, species: str = "") -> Champion:
        """The champion with the best `heldout`. A species must be named if several have evolved."""
        return self.champions[self._native.best(species)]

    def __reduce__(self) -> tuple[Callable[[Path], Results], tuple[Path]]:
        return load, (self.folder,)

    def __repr__(self) -> str:
        return f"shoal.load({str(self.folder)!r})"


def load(folder: PathLike) -> Results:
    """Reads a results folder. It may have come from anyone: nothing in it is compiled."""
    return Results(_native.Results(folder))


def run(
    experiment: PathLike | Keys,
    out: PathLike | None = None,
    *,
    overrides: Keys | None = None,
    progress: Callable[[Progress], object] | None = None,
    device: str = "auto",
    threads: int = 0,
    device_memory: int = 0,
) -> Results:
    """Evolves every setting and seed, or goes on from the folder's checkpoint, as `shoal run` does.

    Ctrl-C, or an exception from `progress`, is raised once the work so far has been checkpointed.

    Args:
        experiment: A YAML file, or a dict with the same keys.
        out: The results folder. By default `results/<the file's name>`, or `results/experiment` for a dict.
        overrides: Values by dotted key, as `--set` takes them.
        progress: Called about once a second; `print` will do.
        device: As `--device` takes it.
        threads: Of the CPU; 0 takes all.
        device_memory: A cap in bytes; 0 takes what suits the device.

    Raises:
        InputError: For a mistake in the experiment, its model or an argument.
        RuntimeError: If the work fails, or a run has no valid fitness. The other runs are then saved.
    """
    return Results(
        _native.run(
            experiment_of(experiment, overrides),
            out,
            _native.Options(device, threads, device_memory),
            lambda *fields: progress and progress(Progress(*fields)),
        )
    )
