"""Figures of a result: picks a panel for each statistic, and lays the panels out on a page."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from .._core import Axis, InputError
from .._outcome import Outcome
from . import curves, distributions, grids, motifs
from .common import STYLE, Data, Panel

_PAGE_INCHES = 7.0
_COLUMN_INCHES = 3.4
_OF_ONE_NETWORK = (Axis.classes, Axis.bins, Axis.grid)


def plot(
    outcome: Outcome, names: Sequence[str], path: str | os.PathLike[str] | None, axes: Any
) -> Figure:
    """See Result.plot."""
    data = Data(outcome)
    panels = [panel for name in names for panel in _panels(data, name)]
    if not names:
        groups = [
            g
            for g, columns in data.groups.items()
            if data.models or data.statistic(columns[0]).axis in _OF_ONE_NETWORK
        ]
        panels = [panel for group in groups for panel in _of_group(data, group, everything=False)]
        panels.sort(key=lambda panel: -panel.across)
    if not panels:
        raise InputError("the result has nothing to draw; ask for other statistics with stats=")
    # The first figure turns on a notebook's display of figures, which leaving a style would undo.
    figure = _new_figure() if axes is None else np.ravel(axes)[0].figure.figure
    with plt.rc_context(STYLE):
        places = _page(figure, panels) if axes is None else list(np.ravel(axes))
        if len(places) != len(panels):
            raise InputError(f"there are {len(panels)} panels to draw, and {len(places)} axes")
        for panel, ax in zip(panels, places, strict=True):
            panel.draw(ax)
        _add_legend(figure if axes is None else None, places)
        if path is not None:
            figure.savefig(path)
    return figure


def _panels(data: Data, name: str) -> list[Panel]:
    if name == "mixing":
        return curves.mixing(data)
    if groups := [g for g in data.groups if g == name or g.startswith((name + ".", name + ":"))]:
        panels = [p for group in groups for p in _of_group(data, group, everything=True)]
    else:
        panels = [distributions.panel(data, c) for c in data.indices if data.name(c) == name]
    if not panels:
        raise InputError(f"the result has no '{name}' to draw; it has {', '.join(data.groups)}")
    return panels


def _of_group(data: Data, group: str, everything: bool) -> list[Panel]:
    columns = data.groups[group]
    axis = data.statistic(columns[0]).axis
    if axis is Axis.bins:
        return [curves.panel(data, columns)]
    if axis is Axis.classes and len(classes := motifs.drawable(data, columns)) > 1:
        return [motifs.panel(data, classes)]
    if axis is Axis.grid:
        return grids.heat_maps(data, columns)
    if axis is Axis.nodes and len(columns) > 6:
        return grids.nodes(data, columns)
    # A page of everything leaves out what is the same in the network and in every sample.
    varied = [c for c in columns if everything or len(data.indices) == 1 or data.varies(c)]
    return [distributions.panel(data, c) for c in varied]


def _new_figure() -> Figure:
    figure = plt.figure(layout=ConstrainedLayoutEngine(w_pad=0.07, h_pad=0.06))

    # A notebook shows a cell's value, and then its open figures: this one twice, unless closed.
    def close_when_shown(**_: Any) -> dict[str, Any]:
        plt.close(figure)
        return {}

    if "inline" in plt.get_backend():
        vars(figure)["_repr_mimebundle_"] = close_when_shown
    return figure


def _page(figure: Figure, panels: list[Panel]) -> list[Axes]:
    """One column of a journal for a lone panel, otherwise the width of its page."""
    small = sum(panel.across == 3 for panel in panels)
    if small in (1, 2, 4):  # Rows of three would leave gaps.
        panels = [replace(p, across=2, height=2.2) if p.across == 3 else p for p in panels]
    rows: list[list[Panel]] = []
    for panel in panels:
        if not rows or panel.across != rows[-1][0].across or len(rows[-1]) == panel.across:
            rows.append([])
        rows[-1].append(panel)
    alone = len(panels) == 1 and panels[0].across > 1
    width = _COLUMN_INCHES if alone else _PAGE_INCHES
    heights = [max(panel.height for panel in row) for row in rows]
    figure.set_size_inches(width, sum(heights) + 0.3)
    # Subfigures, so that one row's colour bars and long labels take no room from the others.
    bands = figure.subfigures(len(rows), 1, height_ratios=heights, squeeze=False)[:, 0]
    places: list[Axes] = []
    for band, row in zip(bands, rows, strict=True):
        grid = band.add_gridspec(1, 1 if alone else row[0].across)
        places += [band.add_subplot(grid[0, i]) for i in range(len(row))]
    return places


def _add_legend(figure: Figure | None, places: list[Axes]) -> None:
    entries: dict[str, Any] = {}
    for ax in places:
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True):
            entries.setdefault(label, handle)
    if not entries.keys() - {"observed"}:
        return
    labels = sorted(entries, key=lambda label: label != "observed")
    handles = [entries[label] for label in labels]
    if figure is None:
        places[0].legend(handles, labels)
        return
    room = int(figure.get_figwidth() * 15 / (max(map(len, labels)) + 6))
    figure.legend(handles, labels, loc="outside upper center", ncols=max(1, min(room, len(labels))))
