"""A cohort's figure: a panel for each statistic, with its ratio to the null against density."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._core import Axis, InputError
from .._outcome import Outcome
from . import _add_legend, _new_figure, _page
from .common import COLOURS, FAINT, STYLE, Panel, plain

if TYPE_CHECKING:
    import pandas as pd


def plot(
    table: pd.DataFrame,
    outcomes: Sequence[Outcome],
    names: Sequence[str],
    path: str | os.PathLike[str] | None,
) -> Figure:
    """See Cohort.plot."""
    statistics = {name: o.statistic(c) for o in outcomes for c, name in enumerate(o.names)}
    scalars = [name for name, statistic in statistics.items() if statistic.axis is Axis.scalar]
    chosen = [] if names else scalars
    for name in names:
        found = (
            [name] if name in statistics else [s for s in scalars if statistics[s].group == name]
        )
        if not found:
            raise InputError(f"the cohort has no single column '{name}' to draw; see its summary")
        chosen += found
    if not chosen:
        raise InputError("name the columns to draw, as they are in the cohort's summary")
    models = list(table["model"].unique()) if "model" in table else []
    panels = [Panel(partial(_draw, table[table["statistic"] == c], c, models), 3) for c in chosen]
    figure = _new_figure()
    with plt.rc_context(STYLE):
        places = _page(figure, panels)
        for panel, ax in zip(panels, places, strict=True):
            panel.draw(ax)
        _add_legend(figure, places)
        if path is not None:
            figure.savefig(path)
    return figure


def _draw(rows: pd.DataFrame, name: str, models: list[str], ax: Axes) -> None:
    """Without several densities, the networks stand side by side."""
    value = "ratio" if models else "observed"
    rows = rows.astype({value: float})
    curves = rows["density"].nunique() > 1
    places = {network: i + 1 for i, network in enumerate(rows["network"].unique())}
    for m, model in enumerate(models or [""]):
        own = rows[rows["model"] == model] if models else rows
        colour, label = COLOURS[m % len(COLOURS)], plain(f"null: {model}") if models else "observed"
        if not curves:
            ax.plot(own["network"].map(places), own[value], "o", color=colour, label=label)
            continue
        lines = own.pivot_table(value, "density", "network")
        ax.plot(lines.index, lines.to_numpy(), color=colour, alpha=0.25, linewidth=0.5)
        ax.plot(lines.index, lines.mean(axis=1), marker="o", color=colour, label=label)
    if models:
        ax.axhline(1, color=FAINT, linewidth=0.6, zorder=0)
    ax.locator_params("x", nbins=5, integer=not curves)
    ax.set(
        xlabel="density" if curves else "network",
        ylabel="observed / mean" if models else "observed",
        title=plain(textwrap.fill(name, 36)),
    )
