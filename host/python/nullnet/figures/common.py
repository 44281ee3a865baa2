"""What all panels share: the look, and the result's numbers by ensemble and column."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from .._core import Key, Statistic
from .._outcome import Floats, Outcome

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"]
INK = "#1A1A1A"
FAINT = "#B0B0B0"

STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.labelsize": 8,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.limits": (-4, 5),
    "axes.formatter.use_mathtext": True,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "savefig.dpi": 300,
    # Journals refuse the default Type 3 fonts.
    "pdf.fonttype": 42,
    "ps.fonttype": 42,
}


@dataclass
class Panel:
    draw: Callable[[Axes], None]
    across: int = 2  # How many like it fit the width of a page.
    height: float = 2.4


@dataclass
class Model:
    index: int
    label: str
    colour: str
    summary: dict[str, Floats]  # The summary table's columns.

    def significant(self, columns: Sequence[int]) -> NDArray[np.bool_]:
        """Where the adjusted p, or in a small group the plain one, is 0.05 or less."""
        adjusted, p = (self.summary[key][columns] for key in ("p_adjusted", "p"))
        return np.where(np.isnan(adjusted), p, adjusted) <= 0.05


class Data:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.ensembles = outcome.ensembles
        self.indices = range(len(outcome.names))
        self.observed: Floats | None = None
        if outcome.result.measured:
            self.observed = np.array(outcome.result.observed(), float)
        self.groups: dict[str, list[int]] = {}
        for c in self.indices:
            self.groups.setdefault(outcome.statistic(c).group, []).append(c)
        self.models = list(self._models())

    def _models(self) -> Iterator[Model]:
        for e, ensemble in enumerate(self.ensembles):
            summary = {k: np.array(v, float) for k, v in self.outcome.result.summary(e).items()}
            label = plain(("" if self.observed is None else "null: ") + ensemble.model)
            yield Model(e, label, COLOURS[e % len(COLOURS)], summary)

    def name(self, column: int) -> str:
        return self.outcome.names[column]

    def statistic(self, column: int) -> Statistic:
        return self.outcome.statistic(column)

    def positions(self, columns: Sequence[int]) -> list[int]:
        """The columns' places among their statistic's values."""
        return [self.outcome.places[c][1] for c in columns]

    def keys(self, columns: Sequence[int]) -> list[Key]:
        """The classes or bins of one statistic's columns."""
        keys = self.statistic(columns[0]).keys
        return [keys[i] for i in self.positions(columns)]

    def samples(self, model: Model, column: int) -> Floats:
        values = self.outcome.reals(model.index, column)
        finite: Floats = values[np.isfinite(values)]
        return finite

    def varies(self, column: int) -> bool:
        values = [m.summary[end][column] for m in self.models for end in ("min", "max")]
        if self.observed is not None:
            values.append(self.observed[column])
        return len({value for value in values if np.isfinite(value)}) > 1


def mark_significant(ax: Axes, model: Model, columns: Sequence[int], x: Floats, y: Floats) -> None:
    """Rings the points whose columns are significant."""
    chosen = model.significant(columns)
    if chosen.any():
        label = "adjusted $p \\leq 0.05$"
        ax.scatter(x[chosen], y[chosen], 55, "none", edgecolors=INK, linewidths=0.6, label=label)


def plain(text: str) -> str:
    """The user's text, kept from being read as mathematics."""
    return text.replace("$", r"\$")


def signed(number: float, digits: int) -> str:
    return f"{number:.{digits}f}".replace("-", "\N{MINUS SIGN}")
