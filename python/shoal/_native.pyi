from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float32]
_Path: TypeAlias = str | PathLike[str]
_Cast: TypeAlias = Mapping[str, Sequence[_Floats]]
_Fields: TypeAlias = dict[str, NDArray[Any]]

version: str

class InputError(ValueError): ...

class Options:
    def __init__(self, device: str, threads: int, device_memory: int, /) -> None: ...

class Experiment:
    @staticmethod
    def load(file: _Path, overrides: list[str], /) -> Experiment: ...
    @staticmethod
    def parse(text: str, overrides: list[str], /) -> Experiment: ...

class Results:
    def __init__(self, folder: _Path, /) -> None: ...
    @property
    def folder(self) -> Path: ...
    @property
    def is_complete(self) -> bool: ...
    def table(self, name: str, /) -> dict[str, NDArray[Any] | list[str]]: ...
    def best(self, species: str, /) -> int: ...
    def champions(self) -> list[tuple[str, int, int, str, float, _Floats]]: ...

class Stage:
    __members__: ClassVar[dict[str, Stage]]

class Evaluator:
    def __init__(self, experiment: Experiment, species: str, setting: int | None, options: Options, /) -> None: ...
    def evaluate(
        self,
        genes: _Floats,
        ends: NDArray[np.int64],
        stage: Stage,
        generation: int,
        seed: int | None,
        opponents: _Cast,
        /,
    ) -> tuple[_Floats, list[_Floats]]: ...
    def genes(self) -> int: ...
    def score_names(self) -> list[str]: ...
    def device(self) -> str: ...
    def maximises(self) -> bool: ...
    def bounds(self) -> list[tuple[float, float]]: ...

def run(
    experiment: Experiment,
    folder: _Path | None,
    options: Options,
    progress: Callable[[int, int, float, float, float], object],
    /,
) -> Results: ...
def simulate(
    experiment: Experiment,
    genomes: _Cast,
    setting: int | None,
    seed: int | None,
    episode: int,
    start: _Path | None,
    options: Options,
    /,
) -> tuple[dict[str, float], dict[str, _Fields], _Fields]: ...
