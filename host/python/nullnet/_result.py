"""The engine's result as pandas tables. Every number in them is the engine's own."""

from __future__ import annotations

import os
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import InputError
from ._graph import Graph, Graphs, Nodes, in_chunks
from ._inputs import Input
from ._outcome import Outcome

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Result:
    """What `compare`, `sample`, `measure` and `load` return. It prints as the command's report.

    With several models, the tables have `model` as the first level of their index. A result can
    be pickled.

    Attributes:
        models: The models, as they were written.
        directory: The run directory, if there is one.
    """

    def __init__(
        self, outcome: Outcome, nodes: Nodes | None = None, directory: Path | None = None
    ) -> None:
        self._outcome = outcome
        self._nodes = nodes
        self._first = 0 if directory is None else _core.RunDirectory(directory).first
        self.models = [ensemble.model for ensemble in self._ensembles]
        self.directory = directory

    def __getstate__(self) -> dict[str, Any]:
        """Without the tables, which are made again when they are asked for."""
        return {key: value for key, value in vars(self).items() if not hasattr(Result, key)}

    @property
    def _result(self) -> _core.Result:
        return self._outcome.result

    @property
    def _ensembles(self) -> list[_core.Ensemble]:
        return self._outcome.ensembles

    def __repr__(self) -> str:
        return self._result.to_table()

    @property
    def seed(self) -> int | None:
        """The seed that gives these samples again; None after `measure`."""
        return self._ensembles[0].seed if self._ensembles else None

    @property
    def notes(self) -> str:
        """How the network was read, the back end, the seed, how the chains mixed, and warnings."""
        return self._result.to_notes()

    @cached_property
    def network(self) -> Graph | None:
        """The network as it was analysed, if there is one."""
        network = self._result.network
        if network is None:
            return None
        return Input(network, self._nodes or tuple(network.labels())).graph()

    @cached_property
    def observed(self) -> pd.Series[Any]:
        """The network's statistics; empty after `sample`.

        The values are floats, unless a count is too large for one: then counts are Python ints.
        """
        import pandas as pd

        values = self._result.observed()
        return pd.Series(_exact(values), self._names()[: len(values)], name="observed")

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each statistic: observed, mean, sd, z, p and the rest of `--format csv`."""
        if not self._ensembles:
            return self.observed.to_frame()
        return self._by_model([self._summary(e) for e in range(len(self.models))])

    @cached_property
    def samples(self) -> pd.DataFrame:
        """A row for each sample, and a column for each statistic. Counts are exact integers."""
        import pandas as pd

        if not self._ensembles:
            return pd.DataFrame(columns=self._names())
        ensembles = range(len(self.models))
        table = {}
        for c, name in enumerate(self._outcome.names):
            if self._outcome.statistic(c).quotient_of:
                continue  # It depends on the other samples, through their means.
            parts = zip(*(self._outcome.values(e, c) for e in ensembles), strict=True)
            values, missing = map(np.concatenate, parts)
            table[name] = _counts(values, missing) if values.dtype.kind == "u" else values
        stubs = [pd.DataFrame(index=self._indices(e)) for e in ensembles]
        return pd.DataFrame(table, self._by_model(stubs).index, copy=False)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """A row for each pair of nodes under a statistic of pairs, with the columns of `--pairs`.

        If there are several such statistics or several models, `model` and `statistic` come first.
        """
        import pandas as pd

        found = [
            s for s, one in enumerate(self._outcome.statistics) if one.axis is _core.Axis.pairs
        ]
        if not found or self.network is None:
            raise InputError("the result has no statistic of pairs; list_statistics() shows them")
        tables = []
        labels = np.fromiter(self.network.nodes, object)
        for e, model in enumerate(self.models or [""]):
            for s in found:
                arrays, statistic = self._result.pairs(s, e), self._outcome.statistics[s]
                sources, targets = arrays.pop("pair").view(np.uint32).reshape(-1, 2).T
                table: dict[str, Any] = {"source": labels[sources], "target": labels[targets]}
                if len(found) > 1 or len(self.models) > 1:
                    table = {
                        "model": model,
                        "statistic": statistic.name + statistic.arguments,
                    } | table
                table |= {name: array.view(float) for name, array in arrays.items()}
                tables.append(pd.DataFrame(table, copy=False).infer_objects())
        return tables[0] if len(tables) == 1 else pd.concat(tables, ignore_index=True)

    @cached_property
    def ensembles(self) -> pd.DataFrame:
        """A row for each model: samples, nodes, backend, disconnected_share and small_world."""
        import pandas as pd

        names = ["model", "samples", "nodes", "backend", "disconnected_share", "small_world"]
        rows = [[getattr(ensemble, name) for name in names] for ensemble in self._ensembles]
        return pd.DataFrame(rows, columns=names).set_index("model")

    @cached_property
    def mixing(self) -> pd.DataFrame:
        """A row for each chain: model, step, sweeps, acceptance, overlap, mixed and frozen."""
        import pandas as pd

        names = ["step", "sweeps", "acceptance", "overlap", "mixed", "frozen"]
        rows = [
            [ensemble.model, *(getattr(chain, name) for name in names)]
            for ensemble in self._ensembles
            for chain in ensemble.mixing
        ]
        return pd.DataFrame(rows, columns=["model", *names])

    def graphs(self, model: str | int | None = None) -> Graphs:
        """The graphs that a run with `out=` and `graphs=True` stored.

        Args:
            model: One of `models`, or its position; needed only if there are several.
        """
        if self.directory is None:
            raise InputError(
                "no graphs were kept: pass out= and graphs=True, or use nullnet.graphs"
            )
        if model is None and len(self.models) == 1:
            model = 0
        e = self.models.index(model) if isinstance(model, str) and model in self.models else model
        if not isinstance(e, int) or e not in range(len(self.models)):
            raise InputError(f"choose one of the run's models: {self.models}")
        stored, ensemble = _core.RunDirectory(self.directory), self._ensembles[e]
        stored.read_graphs(e, self._first, 0)  # Fails now if there are none.
        shared = self.network.nodes if self.network and stored.labelled(e) else None
        nodes = ensemble.labels or shared or range(ensemble.nodes)
        indices = range(self._first, self._first + ensemble.samples)
        attributes = self.network.attributes if self.network else {}
        graphs = in_chunks(partial(stored.read_graphs, e), indices, ensemble, nodes, attributes)
        return Graphs(graphs, len(indices), ensemble.seed, self.notes)

    def plot(
        self, *names: str, path: str | os.PathLike[str] | None = None, axes: Any = None
    ) -> Figure:
        """Draws the result with matplotlib, and returns the figure.

        Args:
            names: Statistics or their groups, such as "triangles", "motif4" or "rich_club", and
                "mixing" for the pilot's trace. Without any, every statistic is drawn.
            path: Also save the figure here, in the format that the suffix names.
            axes: Draw on these axes, one for each panel, instead of on a new figure.
        """
        from .figures import plot

        return plot(self._outcome, names, path, axes)

    def to_json(self) -> str:
        """The text of `--format json`."""
        return self._result.to_json()

    def to_csv(self) -> str:
        """The text of `--format csv`."""
        return self._result.to_csv()

    def _names(self) -> pd.Index[str]:
        import pandas as pd

        return pd.Index(self._outcome.names, name="statistic")

    def _indices(self, ensemble: int) -> pd.RangeIndex:
        import pandas as pd

        stop = self._first + self._ensembles[ensemble].samples
        return pd.RangeIndex(self._first, stop, name="sample")

    def _summary(self, ensemble: int) -> pd.DataFrame:
        import pandas as pd

        figures: dict[str, Any] = self._result.summary(ensemble)
        if self._result.measured:
            figures["observed"] = _exact(figures["observed"])
            figures = dict.fromkeys(["observed", "mean", "sd", "z", "p"]) | figures
        return pd.DataFrame(figures, self._names())

    def _by_model(self, tables: list[pd.DataFrame]) -> pd.DataFrame:
        import pandas as pd

        if len(tables) == 1:
            return tables[0]
        return pd.concat(tables, keys=self.models, names=["model"])


def _exact(values: list[float]) -> NDArray[Any]:
    """Floats, unless a count is too large for one."""
    rounded = any(isinstance(value, int) and float(value) != value for value in values)
    return np.array(values, object if rounded else float)


def _counts(values: NDArray[np.uint64], missing: NDArray[np.bool_]) -> Any:
    """As int64, or uint64 if that is too small; of pandas' nullable kind if any is undefined."""
    import pandas as pd

    counts = np.where(missing, 0, values)
    if counts.max(initial=0) < 2**63:
        counts = counts.astype(np.int64)
    return pd.arrays.IntegerArray(counts, missing) if missing.any() else counts
