"""One statistic's distribution in each ensemble, with the observed value marked."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .._core import Axis
from .._outcome import Floats
from .common import INK, Data, Panel, plain, signed


def panel(data: Data, column: int) -> Panel:
    return Panel(partial(_draw, data, column), across=3, height=1.8)


def _draw(data: Data, column: int, ax: Axes) -> None:
    statistic = data.statistic(column)
    integer = statistic.counts
    samples = [data.samples(model, column) for model in data.models]
    everything = np.concatenate([np.zeros(0), *samples])
    for model, values in zip(data.models, samples, strict=True):
        if len(values) == 0:
            continue
        edges = _bins(everything, samples, integer)
        counts = np.histogram(values, edges)[0]
        low, high = np.flatnonzero(counts)[[0, -1]]
        ax.stairs(
            counts[low : high + 1] / len(values),
            edges[low : high + 2],
            fill=True,
            facecolor=to_rgba(model.colour, 0.35),
            edgecolor=model.colour,
            linewidth=0.8,
            label=model.label,
        )
    if len(everything) == 0:
        ax.text(0.5, 0.5, "no sample has a value", ha="center", transform=ax.transAxes)
    if data.observed is not None and np.isfinite(data.observed[column]):
        # A statistic that is relative to the null's means has a value against each null.
        for value in {data.observed[column], *(m.summary["observed"][column] for m in data.models)}:
            ax.axvline(value, color=INK, label="observed")
            ax.update_datalim([(value, 0)])
        ax.autoscale_view()
        _add_scores(data, column, ax)
    titled = statistic.axis is Axis.scalar and not statistic.arguments
    ax.set_xlabel(plain(statistic.title if titled else data.name(column)))
    ax.set_ylabel("samples")
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=integer, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))


def _bins(everything: Floats, samples: list[Floats], integer: bool) -> Floats:
    """Bins that all ensembles share."""
    low, high = everything.min(), everything.max()
    if high - low <= (0 if integer else 1e-9 * abs(high)):
        half = max(0.5, 1e-12 * abs(high)) if integer else 0.005 * (abs(high) or 1)
        return np.array([low - half, high + half])
    # Scott's rule, at its geometric mean over the ensembles.
    widths = [3.5 * values.std() / len(values) ** (1 / 3) for values in samples if len(values)]
    least = (high - low) / (40 * len(samples))
    width = float(np.exp(np.log(np.maximum(widths, least)).mean()))
    # Many statistics take evenly spaced values. Unless each bin holds equally many of those, the
    # histogram is a comb.
    gaps = np.diff(np.unique(everything))
    gaps = gaps[gaps > 1e-9 * max(abs(low), abs(high))]
    step = gaps.min() if len(gaps) and not integer else 1
    width = math.ceil(width / step) * step
    edges: Floats = low - step / 2 + width * np.arange((high - low + step / 2) // width + 2)
    return edges


def _add_scores(data: Data, column: int, ax: Axes) -> None:
    """z and the two-sided p above the panel, a line for each ensemble."""
    for line, model in enumerate(reversed(data.models)):
        z, p = model.summary["z"][column], model.summary["p"][column]
        drift = [model.summary[key][column] for key in model.summary if key.startswith("drift_")]
        drifts = bool(np.isfinite(drift).any())
        if math.isnan(p) and not drifts:
            continue
        # Beyond every sample, the number of samples is all that limits p.
        relation = "\N{LESS-THAN OR EQUAL TO}" if model.summary["unseen"][column] else "="
        digits = np.format_float_positional(p, 2, fractional=False, trim="-")
        parts = [] if math.isnan(z) else [f"$z$ = {signed(z, 1)}"]
        text = ",  ".join([*parts, f"$p$ {relation} {digits}"])
        ax.annotate(
            "unsettled null: from {:.4g} to {:.4g}".format(*drift) if drifts else text,
            (0.5, 1),
            (0, 4 + 9 * line),
            xycoords="axes fraction",
            textcoords="offset points",
            ha="center",
            fontsize=7,
            color=INK if len(data.models) == 1 else model.colour,
        )
