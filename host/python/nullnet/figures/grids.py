"""Groups with many columns: grids as heat maps, and the nodes against the null."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.ticker import FuncFormatter, NullLocator

from .._outcome import Floats
from .common import FAINT, INK, Data, Model, Panel, plain

_NAMED_NODES = 4


def heat_maps(data: Data, columns: list[int]) -> list[Panel]:
    """Ratio and z against each ensemble; without a comparison, the values themselves."""
    maps: list[tuple[str, str, Floats]] = []
    if data.observed is None:
        maps = [(model.label, "mean", model.summary["mean"]) for model in data.models]
    elif not data.models:
        maps = [("observed", "mean", data.observed)]
    else:
        maps = [(m.label, key, m.summary[key]) for m in data.models for key in ("ratio", "z")]
    return [Panel(partial(_heat_map, data, columns, *entry), height=2.8) for entry in maps]


def nodes(data: Data, columns: list[int]) -> list[Panel]:
    if data.observed is None:
        return []
    return [Panel(partial(_nodes, data, columns, model, data.observed)) for model in data.models]


def _heat_map(
    data: Data, columns: list[int], title: str, key: str, values: Floats, ax: Axes
) -> None:
    statistic = data.statistic(columns[0])
    cells = np.array([divmod(i, len(statistic.column_keys)) for i in data.positions(columns)])
    totals = [m.summary["mean"] for m in data.models]
    totals += [] if data.observed is None else [data.observed]
    used = np.nansum(totals, axis=0)[columns] > 0
    tails, heads = (np.unique(end) for end in (cells[used] if used.any() else cells).T)
    grid = np.full((len(heads), len(tails)), np.nan)
    at = np.searchsorted(heads, cells[used, 1]), np.searchsorted(tails, cells[used, 0])
    grid[at] = values[columns][used]

    known = grid[np.isfinite(grid)]
    norm: Normalize
    if key == "ratio":
        # A cell with a small count can have any ratio, so the scale stops at a factor of 4.
        reach = 2 if np.all((known >= 0.5) & (known <= 2)) else 4
        norm, label = LogNorm(1 / reach, reach), "observed / expected, $R$"
        grid = np.maximum(grid, 1e-9)
    elif key == "z":
        reach = max(3, math.ceil(np.abs(known).max(initial=0)))
        norm, label = Normalize(-reach, reach), "$z$-score"
    else:
        norm, label = LogNorm(1, max(10, known.max(initial=0))), statistic.title
        grid[grid == 0] = np.nan
    colours = colormaps["viridis" if key == "mean" else "RdBu_r"].with_extremes(bad="#D9D9D9")
    mesh = ax.pcolormesh(grid, norm=norm, cmap=colours, edgecolors="white", linewidth=0.5)
    extend = "both" if key == "ratio" else "neither"
    bar = ax.figure.colorbar(
        mesh, cax=ax.inset_axes((1.04, 0, 0.05, 1)), label=label, extend=extend
    )
    bar.ax.spines["outline"].set_visible(False)
    if key == "ratio":
        bar.set_ticks(np.geomspace(1 / reach, reach, reach + 1).tolist())
        bar.ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        bar.ax.yaxis.set_minor_locator(NullLocator())

    for axis, keys, shown in (
        (ax.xaxis, statistic.keys, tails),
        (ax.yaxis, statistic.column_keys, heads),
    ):
        if (
            keys[0].high > keys[0].low
        ):  # Bins are labelled at their edges; each holds its lower one.
            bounds = [*(keys[i].low for i in shown), keys[shown[-1]].high + 1]
            axis.set_ticks(range(len(bounds)), [f"{bound:.0f}" for bound in bounds])
        else:
            axis.set_ticks(np.arange(len(shown)) + 0.5, [plain(keys[i].name) for i in shown])
    if len(tails) > 5:
        ax.tick_params("x", labelrotation=90)
    ax.set(xlabel=statistic.key_title, ylabel=statistic.column_title)
    ax.set(box_aspect=1, title=title)
    ax.spines[:].set_visible(False)


def _nodes(data: Data, columns: list[int], model: Model, observed: Floats, ax: Axes) -> None:
    """Each node's value against what the null expects of it; the farthest outliers are named."""
    statistic = data.statistic(columns[0])
    low, mean, high, z = (model.summary[key][columns] for key in ("q025", "mean", "q975", "z"))
    observed, positions = observed[columns], data.positions(columns)
    many = len(columns) > 500
    ax.axline((0, 0), slope=1, color=FAINT, linewidth=0.6)
    ax.vlines(mean, low, high, model.colour, alpha=0.3, lw=1.5, rasterized=many, label=model.label)
    size = 1.5 if many else 2.5
    ax.plot(mean, observed, "o", color=INK, markersize=size, rasterized=many, label="observed")
    ax.margins(0.1)
    named: list[Floats] = []
    spans = np.array([np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim())])
    distances = np.where(np.abs(z) >= 2, np.abs(observed - mean), 0)
    for v in np.argsort(-distances)[:_NAMED_NODES]:
        place = np.array([mean[v], observed[v]]) / spans
        crowded = any(np.all(np.abs(place - other) < (0.15, 0.07)) for other in named)
        if crowded or distances[v] == 0:
            continue
        named.append(place)
        # Names go on the side away from the diagonal, where the other nodes are.
        side = 1 if observed[v] >= mean[v] else -1
        ax.annotate(
            plain(statistic.key(positions[v])),
            (mean[v], observed[v]),
            (0, 3 * side),
            textcoords="offset points",
            ha="center",
            va="bottom" if side > 0 else "top",
            fontsize=7,
        )
    ax.set(xlabel=f"expected {statistic.title}", ylabel=f"{statistic.title} of each node")
