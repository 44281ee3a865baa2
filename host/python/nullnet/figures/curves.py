"""Curves over a statistic's bins, and over sweeps. A band holds 95% of an ensemble's samples."""

from __future__ import annotations

import textwrap
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, PercentFormatter

from .._core import InputError, Scale, probe_titles
from .._outcome import Floats
from .common import FAINT, INK, Data, Model, Panel, mark_significant


def panel(data: Data, columns: list[int]) -> Panel:
    keys = dict(zip(columns, data.keys(columns), strict=True))
    return Panel(partial(_draw, data, sorted(columns, key=lambda c: keys[c].low)))


def mixing(data: Data) -> list[Panel]:
    if not any(chain.trace for ensemble in data.ensembles for chain in ensemble.mixing):
        raise InputError("there is no mixing trace: no model of this result runs a chain")
    return [Panel(partial(_trace, data, *probe), 3, 2.0) for probe in probe_titles.items()]


def _draw(data: Data, columns: list[int], ax: Axes) -> None:
    statistic = data.statistic(columns[0])
    low, high = np.array([(key.low, key.high) for key in data.keys(columns)]).T
    logarithmic = statistic.key_scale is Scale.logarithmic
    x = np.sqrt(low * high) if logarithmic else (low + high) / 2
    label = statistic.title
    if statistic.cumulative:
        _cumulative(data, columns, low, ax)
        label = f"share of nodes with at least this {statistic.key_title}"
    elif statistic.as_ratio and data.observed is not None and data.models:
        _ratios(data, columns, x, ax)
        label += ", over the null's mean"
    else:
        _curves(data, columns, x, ax)
        if statistic.value_scale is Scale.logarithmic:
            _log_axis(ax, "y")
        elif statistic.value_scale is Scale.share:
            ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if logarithmic:
        _log_axis(ax, "x")
    ax.set(xlabel=statistic.key_title, ylabel=textwrap.fill(label, 36))


def _band(ax: Axes, model: Model, x: Floats, low: Floats, middle: Floats, high: Floats) -> None:
    known = np.isfinite(middle)
    x, low, middle, high = x[known], low[known], middle[known], high[known]
    ax.fill_between(x, low, high, color=model.colour, alpha=0.2, linewidth=0)
    marker = "o" if len(x) == 1 else ""
    ax.plot(x, middle, marker=marker, color=model.colour, label=model.label)


def _curves(data: Data, columns: list[int], x: Floats, ax: Axes) -> None:
    for model in data.models:
        _band(ax, model, x, *(model.summary[key][columns] for key in ("q025", "mean", "q975")))
    if data.observed is not None:
        ax.plot(x, data.observed[columns], "o", color=INK, markersize=2.5, label="observed")
        if len(data.models) == 1:
            mark_significant(ax, data.models[0], columns, x, data.observed[columns])


def _ratios(data: Data, columns: list[int], x: Floats, ax: Axes) -> None:
    ax.axhline(1, color=FAINT, linewidth=0.6)
    for model in data.models:
        mean = np.where(model.summary["mean"] > 0, model.summary["mean"], np.nan)[columns]
        low, high = (model.summary[key][columns] / mean for key in ("q025", "q975"))
        ax.fill_between(x, low, high, color=model.colour, alpha=0.2, lw=0, label=model.label)
        colour, label = (INK, "observed") if len(data.models) == 1 else (model.colour, None)
        ratio = model.summary["ratio"][columns]
        ax.plot(x, ratio, "o-", color=colour, markersize=2.5, linewidth=0.8, label=label)
        mark_significant(ax, model, columns, x, ratio)


def _log_axis(ax: Axes, which: str) -> None:
    """With plain numbers, and more of them over few decades. Within one, it stays linear."""
    ax.set(**{which + "scale": "log"})
    axis = getattr(ax, which + "axis")
    low, high = axis.get_view_interval()
    if high / low < 8:
        ax.set(**{which + "scale": "linear"})
        return
    steps = (1,) if high / low > 200 else (1, 2, 5)
    axis.set_major_locator(LogLocator(subs=steps, numticks=12))
    axis.set_minor_locator(LogLocator(subs=range(2, 10), numticks=12))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def _cumulative(data: Data, columns: list[int], low: Floats, ax: Axes) -> None:
    """Bins of unequal width and a sparse tail do not distort the share at or above each."""

    def at_or_above(counts: Floats, nodes: int) -> Floats:
        shares: Floats = np.cumsum(counts[..., ::-1], axis=-1)[..., ::-1] / nodes
        return shares

    sizes = []
    for model in data.models:
        sizes.append(data.ensembles[model.index].nodes)
        counts = np.column_stack([data.outcome.reals(model.index, c)[:100_000] for c in columns])
        if len(counts) == 0:
            continue
        shares = at_or_above(counts, sizes[-1])
        mean = at_or_above(model.summary["mean"][columns], sizes[-1])
        shown = (low > 0) & (counts.sum(axis=0) > 0)
        shown &= np.r_[True, mean[:-1] > 0.5 / sizes[-1]]
        bottom, top = np.quantile(shares[:, shown], [0.025, 0.975], axis=0)
        _band(ax, model, low[shown], np.maximum(bottom, 1e-3 / sizes[-1]), mean[shown], top)
    if data.observed is not None and (network := data.outcome.result.network):
        sizes.append(network.graph.nodes)
        counts = data.observed[columns]
        shown = (low > 0) & (counts > 0)
        shares = at_or_above(counts, sizes[-1])[shown]
        ax.plot(low[shown], shares, "o", color=INK, markersize=2.5, label="observed")
    ax.set(yscale="log", ylim=(0.5 / max(sizes), 1.3))


def _trace(data: Data, probe: str, label: str, ax: Axes) -> None:
    for model in data.models:
        chains = [chain for chain in data.ensembles[model.index].mixing if chain.trace]
        for i, chain in enumerate(chains):
            name = model.label if len(chains) == 1 else f"{model.label} ({chain.step})"
            sweeps = [point.sweeps for point in chain.trace]
            values = [getattr(point, probe) for point in chain.trace]
            line = ["-", "--", "-."][i % 3]
            ax.plot(sweeps, values, "o" + line, color=model.colour, markersize=2.5, label=name)
            ax.axvline(chain.sweeps, color=model.colour, linestyle=":", linewidth=0.9)
    ax.plot([], [], ":", color=INK, linewidth=0.9, label="sweeps per sample")
    last = max(1, ax.dataLim.xmax)
    ax.set_xscale("symlog", base=2, linthresh=1, linscale=0.5)
    ticks = [0, *(2**i for i in range(0, int(last).bit_length(), 1 + int(last).bit_length() // 7))]
    ax.set_xticks(ticks, map(str, ticks))
    ax.set(xlabel="sweeps", ylabel=label, xlim=(-0.3, 1.3 * last))
    if probe == "overlap":
        ax.set_ylim(0, 1.05)
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
