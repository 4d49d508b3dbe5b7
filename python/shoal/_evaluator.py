from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shoal import _native
from shoal._arguments import Floats, Keys, PathLike, cast_of, experiment_of, floats_of, plain, rows_of

Stage: TypeAlias = Literal["training", "validation", "test"]


class Evaluator:
    """Scores batches of genomes on one device, for an optimiser of your own.

    Threads may share one, and take turns. A pickled one reads its experiment again when it is unpickled.

    Args:
        species: Whose genomes it scores, if several evolve.
        setting: A place in the sweep, from 0, if there is one.

    The other arguments are those of `run`.

    Attributes:
        genes: The length of a genome; 0 for a Markov brain, which is any number of bytes.
        bounds: The least and the greatest value of each gene, with the shape (2, genes). Infinite if there are none.
        maximises: Whether a higher fitness is better.
        device: The one chosen, such as "cuda:0".
    """

    def __init__(
        self,
        experiment: PathLike | Keys,
        *,
        species: str = "",
        setting: int | None = None,
        overrides: Keys | None = None,
        device: str = "auto",
        threads: int = 0,
        device_memory: int = 0,
    ) -> None:
        options = _native.Options(device, threads, device_memory)
        self._native = _native.Evaluator(experiment_of(experiment, overrides), species, setting, options)
        self._again = partial(
            Evaluator,
            plain(experiment),
            species=species,
            setting=setting,
            overrides=plain(overrides),
            device=device,
            threads=threads,
            device_memory=device_memory,
        )
        self.genes: int = self._native.genes()
        self.maximises: bool = self._native.maximises()
        self.device: str = self._native.device()
        pairs = self._native.bounds() or [(-np.inf, np.inf)] * self.genes
        self.bounds: NDArray[np.float64] = np.reshape(pairs, (self.genes, 2)).T

    def __call__(
        self,
        genomes: ArrayLike,
        *,
        generation: int = 0,
        seed: int | None = None,
        stage: Stage = "training",
        opponents: Mapping[str, ArrayLike] | None = None,
    ) -> Floats:
        """The fitness of each genome. The same arguments always give the same bits.

        Args:
            genomes: A row for each, with the shape (n, genes). They are rounded to 32 bits.
            generation: Each has training episodes of its own, so count up to keep from fitting one set.
            seed: By default the experiment's first.
            stage: The episodes that a run meets at this stage. "test" gives the `heldout` score.
            opponents: A genome or several for other species, in place of the experiment's `genome` or the default.
        """
        return self._evaluate(genomes, generation, seed, stage, opponents)[0]

    def scores(
        self,
        genomes: ArrayLike,
        *,
        generation: int = 0,
        seed: int | None = None,
        stage: Stage = "training",
        opponents: Mapping[str, ArrayLike] | None = None,
    ) -> dict[str, Floats]:
        """The model's `fitness` and its metrics, each as every genome's mean over the episodes that a call takes."""
        means = self._evaluate(genomes, generation, seed, stage, opponents)[1]
        return dict(zip(self._native.score_names(), means, strict=True))

    def __deepcopy__(self, memo: object) -> Self:
        return self  # no call changes what another returns

    def __reduce__(self) -> tuple[Callable[[], "Evaluator"], tuple[()]]:
        return self._again, ()

    def _evaluate(
        self, genomes: ArrayLike, generation: int, seed: int | None, stage: Stage, opponents: Mapping[str, Any] | None
    ) -> tuple[Floats, list[Floats]]:
        stages = _native.Stage.__members__
        if stage not in stages:
            raise _native.InputError(f"stage: expected one of {', '.join(stages)}, got {stage!r}")
        return self._native.evaluate(*self._end_to_end(genomes), stages[stage], generation, seed, cast_of(opponents))

    def _end_to_end(self, genomes: Any) -> tuple[Floats, NDArray[np.int64]]:  # noqa: ANN401
        if self.genes == 0:
            rows = rows_of(genomes)
            return np.concatenate([floats_of([]), *rows]), np.cumsum([len(row) for row in rows], dtype=np.int64)
        genes = floats_of(genomes)
        if genes.shape[1:] != (self.genes,):
            raise _native.InputError(f"genomes: expected the shape (n, {self.genes}), got {genes.shape}")
        return genes, np.arange(1, len(genes) + 1, dtype=np.int64) * self.genes
