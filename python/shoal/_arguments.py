"""Puts Python's values into the forms that the C++ library takes. The library judges them."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shoal import _native

Floats: TypeAlias = NDArray[np.float32]
PathLike: TypeAlias = str | os.PathLike[str]
Keys: TypeAlias = Mapping[str, Any]


def _for_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"an experiment cannot hold a {type(value).__name__}")


def _yaml(value: object) -> str:
    return json.dumps(value, default=_for_json, ensure_ascii=False)  # JSON is YAML


def plain(value: object) -> Any:  # noqa: ANN401
    """A copy that holds only strings, numbers, lists and dicts."""
    return json.loads(_yaml(value))


def experiment_of(experiment: PathLike | Keys, overrides: Keys | None) -> _native.Experiment:
    sets = [f"{key}={_yaml(value)}" for key, value in (overrides or {}).items()]
    if isinstance(experiment, Mapping):
        return _native.Experiment.parse(_yaml(experiment), sets)
    return _native.Experiment.load(os.fspath(experiment), sets)


def floats_of(numbers: ArrayLike) -> Floats:
    """Rounds to 32 bits. What is too large for that becomes infinite, which the library refuses."""
    with np.errstate(over="ignore"):
        return np.asarray(numbers).astype(np.float32, order="C", casting="same_kind", copy=False)


def rows_of(genomes: Iterable[ArrayLike]) -> list[Floats]:
    """Genomes that may differ in length."""
    rows = [floats_of(genome) for genome in genomes]
    for number, row in enumerate(rows):
        if row.ndim != 1:
            raise _native.InputError(f"genome {number}: expected a row of genes, got the shape {row.shape}")
    return rows


def cast_of(genomes: Mapping[str, Any] | None) -> dict[str, list[Floats]]:
    """Each species has one genome, or several."""
    return {
        species: rows_of([own] if np.ndim(next(iter(own), [])) == 0 else own)
        for species, own in (genomes or {}).items()
    }
