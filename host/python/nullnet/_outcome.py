"""The engine's result and its samples' values, by ensemble and column, for tables and figures."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._graph import Bytes

Floats = NDArray[np.float64]


@dataclass
class Outcome:
    """`rows` has for each ensemble a 64-bit word for each value, and whether that is defined."""

    result: _core.Result
    rows: list[tuple[Bytes, Bytes]] | None

    def __reduce__(self) -> tuple[Any, ...]:
        return Outcome, (self.result, self.rows)

    @cached_property
    def ensembles(self) -> list[_core.Ensemble]:
        return self.result.ensembles

    @cached_property
    def statistics(self) -> list[_core.Statistic]:
        return self.result.statistics

    @cached_property
    def names(self) -> list[str]:
        return self.result.names()

    @cached_property
    def places(self) -> list[list[int]]:
        """Each column's statistic, and its index among that one's values."""
        places: list[list[int]] = self.result.places().view(np.uint32).reshape(-1, 2).tolist()
        return places

    def statistic(self, column: int) -> _core.Statistic:
        return self.statistics[self.places[column][0]]

    def values(self, ensemble: int, column: int) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """A column's counts or reals for each sample, and which of them are undefined."""
        if self.rows is None:
            raise _core.Error("the samples are too many to keep in memory; out= writes samples.csv")
        statistic = self.statistic(column)
        if statistic.quotient_of:
            operands = (self.names.index(n + statistic.arguments) for n in statistic.quotient_of)
            with np.errstate(all="ignore"):
                above, below = (_relative(self.reals(ensemble, c)) for c in operands)
                return above / below, ~np.isfinite(above / below)
        words, defined = self.rows[ensemble]
        every = slice(column, None, len(self.places))
        return words.view(np.uint64 if statistic.counts else float)[every], defined[every] == 0

    def reals(self, ensemble: int, column: int) -> Floats:
        """The same as floats, with NaN for undefined."""
        values, missing = self.values(ensemble, column)
        return np.where(missing, np.nan, values)


def _relative(values: Floats) -> Floats:
    known = np.isfinite(values)
    relative: Floats = values * (known.sum() / values[known].sum())
    return relative
