"""Significance profiles (Milo et al. 2004), or counts, with each motif drawn below its place."""

from __future__ import annotations

import math
from functools import partial
from itertools import permutations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.offsetbox import AnnotationBbox, DrawingArea, TextArea, VPacker
from matplotlib.patches import Circle, FancyArrowPatch

from .._core import Motif, Significance
from .common import FAINT, INK, Data, Panel, mark_significant

_MOST_SHOWN = 14
_SIZE = 25  # Of a drawing, in points.
_CORNERS: dict[int, list[tuple[float, float]]] = {
    3: [(0.5, 0.87), (0, 0), (1, 0)],
    4: [(0, 1), (1, 1), (1, 0), (0, 0)],
}


def drawable(data: Data, columns: list[int]) -> list[int]:
    """The columns that count a motif."""
    return [c for c in columns if data.keys([c])[0].motif.nodes > 0]


def panel(data: Data, columns: list[int]) -> Panel:
    return Panel(partial(_draw, data, columns), across=1, height=2.7)


def arcs_of(motif: Motif) -> list[tuple[int, int]]:
    return [divmod(bit, motif.nodes) for bit in range(motif.nodes**2) if motif.arcs >> bit & 1]


def _draw(data: Data, columns: list[int], ax: Axes) -> None:
    compared = data.observed is not None and bool(data.models)
    if len(columns) > _MOST_SHOWN:
        columns = _choose(data, columns, compared, ax)
    if compared:
        _profile(data, columns, ax)
        by_z = data.statistic(columns[0]).significance is Significance.z
        ax.set_ylabel("normalised $z$-score" if by_z else "normalised abundance")
    else:
        _counts(data, columns, ax)
    ax.set(xlim=(-0.6, len(columns) - 0.4), xticks=range(len(columns)), xticklabels=[])
    for x, key in enumerate(data.keys(columns)):
        drawing = _drawing(key.motif.nodes, arcs_of(key.motif), key.motif.directed)
        caption = TextArea(key.name, textprops={"fontsize": 7})
        box = AnnotationBbox(
            VPacker(children=[drawing, caption], align="center", pad=0, sep=3),
            (x, 0),
            (0, -7),
            xycoords=("data", "axes fraction"),
            boxcoords="offset points",
            box_alignment=(0.5, 1),
            frameon=False,
            pad=0,
            annotation_clip=False,
        )
        ax.add_artist(box)


def _choose(data: Data, columns: list[int], compared: bool, ax: Axes) -> list[int]:
    """The classes at both ends of the profile, or the most common ones, in falling order."""
    rows = [model.summary["significance" if compared else "mean"] for model in data.models]
    if not compared and data.observed is not None:
        rows.append(data.observed)
    weights = np.nan_to_num(rows).mean(axis=0)
    ranked = sorted(columns, key=lambda c: -weights[c])
    half = _MOST_SHOWN // 2
    which = "most over- and under-represented" if compared else "most common"
    ax.set_title(f"the {_MOST_SHOWN} {which} of {len(columns)} classes", loc="right")
    return ranked[:half] + ranked[-half:] if compared else ranked[:_MOST_SHOWN]


def _profile(data: Data, columns: list[int], ax: Axes) -> None:
    ax.axhline(0, color=FAINT, linewidth=0.6)
    x = np.arange(len(columns))
    for model in data.models:
        y = model.summary["significance"][columns]
        ax.plot(x, y, "o-", color=model.colour, markersize=4.5, label=model.label, clip_on=False)
        mark_significant(ax, model, columns, x.astype(float), y)
        # Where no sample varies there is no z, though the network may differ from them all.
        beyond = np.isnan(y) & (model.summary["unseen"][columns] > 0)
        if data.observed is not None and beyond.any():
            signs = np.sign(data.observed - model.summary["mean"])[columns]
            label = "differs from a constant null"
            ax.plot(x[beyond], signs[beyond], "*", color=model.colour, markersize=8, label=label)
    reach = 1.12 * max(0.1, *np.nan_to_num(np.abs(ax.dataLim.intervaly), posinf=0))
    ax.set_ylim(-reach, reach)


def _counts(data: Data, columns: list[int], ax: Axes) -> None:
    x = np.arange(len(columns))
    for model in data.models:
        low, mean, high = (model.summary[key][columns] for key in ("q025", "mean", "q975"))
        shifted = x + (model.index - (len(data.models) - 1) / 2) * 0.12
        ax.vlines(shifted, low, high, color=model.colour)
        ax.plot(shifted, mean, "o", color=model.colour, markersize=4.5, label=model.label)
    if data.observed is not None:
        ax.plot(x, data.observed[columns], "o", color=INK, markersize=4.5, label="observed")
    ax.set_yscale("symlog", linthresh=1, linscale=0.4)
    ax.set(ylabel="count", ylim=(-0.4, 2 * max(1, ax.dataLim.ymax)))


def _drawing(size: int, edges: list[tuple[int, int]], directed: bool) -> DrawingArea:
    area = DrawingArea(_SIZE, _SIZE)
    radius = 1.9
    span = _SIZE - 2 * radius
    pairs = {(min(edge), max(edge)) for edge in edges}
    # Of the ways to put the nodes on the corners, the one with the shortest edges crosses least.
    corners = min(
        permutations(_CORNERS[size]),
        key=lambda at: round(sum(math.dist(at[u], at[v]) for u, v in pairs), 1),
    )
    places = [(radius + span * x, radius + span * y) for x, y in corners]
    for u, v in edges:
        mutual = (v, u) in edges
        if mutual and u > v:
            continue
        style = "-" if not directed else "<|-|>" if mutual else "-|>"
        (x0, y0), (x1, y1) = places[u], places[v]
        gap = radius / math.dist(places[u], places[v])
        start, end = ((x0 + t * (x1 - x0), y0 + t * (y1 - y0)) for t in (gap, 1 - gap))
        arrow = FancyArrowPatch(
            start, end, arrowstyle=style, mutation_scale=7, shrinkA=0, shrinkB=0, color=INK, lw=0.7
        )
        area.add_artist(arrow)
    for place in places:
        area.add_artist(Circle(place, radius, facecolor="white", edgecolor=INK, linewidth=0.7))
    return area
