"""The results of many networks, and the loop that gets them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from ._inputs import Input
from ._members import Members, naming
from ._result import Result

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Key = tuple[str, float | None]
Report = Callable[[str, int, int, int, float, float | None], None]
Answer = Callable[[Input, _core.Options, _core.RunOptions, Report], Result]


class Cohort(Mapping[Key, Result]):
    """What `compare`, `measure` and `load` return for several networks or densities.

    It prints as a summary over the networks, and maps each (network, density) to that member's own
    `Result`. Networks are named by text, and the density is None if none was given.

    Attributes:
        directory: The cohort's directory, if there is one.
    """

    def __init__(self, results: Mapping[Key, Result], directory: Path | None = None) -> None:
        self._results = dict(results)
        self.directory = directory

    def __getitem__(self, key: Key) -> Result:
        return self._results[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return _core.cohort_table(self._members())

    @property
    def seed(self) -> int | None:
        """The seed that gives these samples again; None after `measure`."""
        return next(iter(self.values())).seed

    @property
    def notes(self) -> str:
        """How the networks were read, the back end, the seed, and warnings."""
        return _core.cohort_notes(self._members())

    @cached_property
    def summary(self) -> pd.DataFrame:
        """The table of `--format csv`: a row for each network, density, model and statistic."""
        import pandas as pd

        tables = []
        for (network, density), result in self.items():
            table = result.summary.reset_index()
            if len(result.models) == 1:
                table.insert(0, "model", result.models[0])
            table.insert(0, "density", float("nan") if density is None else density)
            table.insert(0, "network", network)
            tables.append(table)
        return pd.concat(tables, ignore_index=True)

    def plot(self, *names: str, path: str | os.PathLike[str] | None = None) -> Figure:
        """Draws observed / mean against density: a line for each network, and their mean.

        After `measure` it draws the observed values.

        Args:
            names: Statistics, such as "clustering". Without any, all that are single numbers.
            path: Also save the figure here, in the format that the suffix names.
        """
        from .figures.cohorts import plot

        return plot(self.summary, [result._outcome for result in self.values()], names, path)

    def to_json(self) -> str:
        """The text of `--format json`."""
        return _core.cohort_json(self._members())

    def to_csv(self) -> str:
        """The text of `--format csv`."""
        return _core.cohort_csv(self._members())

    def _members(self) -> list[_core.MemberResult]:
        return [_core.MemberResult(_core.MemberName(*key), r._result) for key, r in self.items()]


def run_members(
    members: Members,
    settings: _core.Options,
    files: _core.RunOptions,
    progress: Report,
    answer: Answer,
) -> dict[Key, Result]:
    """Calls `answer` for each member, with what the engine gives it, and counts over them all."""
    results: dict[Key, Result] = {}
    before = each = 0

    def report(stage: str, done: int, total: int, *position: Any) -> None:
        left = (total or each) * (len(members) - len(results))
        progress("sampling" if before else stage, before + done, before + left, *position)

    def run(index: int, own: _core.Options, own_files: _core.RunOptions) -> _core.Result:
        nonlocal before, each
        name, source = members[index]
        with naming(name):
            result = answer(source, own, own_files, report)
        results[name.network, name.density] = result
        each = sum(ensemble.samples for ensemble in result._ensembles)
        before += each
        return result._result

    _core.run_cohort([name for name, _ in members], settings, files, run)
    return results
