"""Zhang, Small and Judd (2015): preferential attachment against exactly scale-free ensembles."""

import numpy as np
import pandas as pd

import nullnet

from .common import Settings, print_table, require, spread

FOUR = ["diameter", "transitivity", "clustering", "assortativity"]
SHARES = ["motif4.moderate", "motif4.dense"]

# Each is a start, a step, and the ensemble that the step should approach.
CHANGES = [
    ("pa", "dehub", "sf"),
    ("pa", "dehub", "yule"),
    ("sf", "hubify", "pa"),
    ("yule", "hubify", "pa"),
]
VARIANTS = [("pa", "dehub:poor=0.5-0.8", "sf"), ("sf", "hubify:strength=0.4", "pa")]


def fitted_exponent(settings: Settings, n: int, m: int) -> float:
    """The likeliest gamma of a pure power law on m to n - 1, given the degrees of PA graphs."""
    graphs = nullnet.graphs(f"pa:n={n},m={m}", samples=settings.samples(1000), seed=settings.seed)
    mean_log = np.mean([np.log(graph.degrees()).mean() for graph in graphs])
    gammas = np.arange(2, 3, 0.001)
    totals = (np.arange(m, n) ** -gammas[:, None]).sum(axis=1)
    return float(gammas[np.argmin(gammas * mean_log + np.log(totals))])


def ensembles(settings: Settings, m: int) -> dict[str, str]:
    n = settings.nodes(1000)
    gamma = f"{fitted_exponent(settings, n, m):.3f}"
    models = {
        "pa": f"pa:n={n},m={m}",
        "sf": f"sf:n={n},m={m},gamma=3",
        "yule": f"yule:n={n},m={m},gamma=3",
        f"sf, γ = {gamma}": f"sf:n={n},m={m},gamma={gamma}",
    }
    if m == 1:
        del models["sf"]  # Its law has too few edges for a connected graph.
    return models


def distance(one: "pd.Series[float]", other: "pd.Series[float]") -> float:
    """Kolmogorov and Smirnov's: 0 for equal distributions, and 1 for disjoint ones."""
    points = np.concatenate([one, other])
    below = [np.searchsorted(np.sort(x), points, side="right") / len(x) for x in (one, other)]
    return float(np.abs(below[0] - below[1]).max())


def run(settings: Settings) -> None:
    statistics, motifs, modified = [], [], []
    for m in (1, 2, 3, 4):
        models = ensembles(settings, m)
        changes = [
            (start, step, aim)
            for start, step, aim in CHANGES + (VARIANTS if m == 3 else [])
            if start in models and aim in models
        ]
        result = settings.draw(
            list(models.values()), ["edges", *FOUR, *SHARES, "attack.degree"], 1000
        )
        found = {name: result.samples.loc[[model]] for name, model in models.items()}
        if m == 3:
            excess = found["pa"][FOUR].mean() - found["sf"][FOUR].mean()
            require(excess["assortativity"] < 0, "PA is more disassortative than sf at gamma = 3")
            require(excess["transitivity"] > 0, "PA is more clustered than sf at gamma = 3")
        if m == 3 and settings.figures:
            settings.save(result.plot(*FOUR), "scale-free.png")
        for name, model in models.items():
            attacks = settings.draw([model], ["attack.betweenness"], 100).samples
            statistics.append([m, name, *(spread(found[name][s]) for s in ["edges", *FOUR])])
            motifs.append(
                [m, name]
                + [spread(100 * found[name][share]) for share in SHARES]
                + [spread(found[name]["attack.degree"]), spread(attacks["attack.betweenness"])]
            )
        for start, step, aim in changes:
            name = f"{start}+{step}"
            if name not in found:
                found[name] = settings.draw([f"{models[start]}+{step}"], FOUR, 1000).samples
            row = [m, name, aim]
            for s in FOUR:
                before, after = (distance(found[x][s], found[aim][s]) for x in (start, name))
                row.append(f"{found[name][s].mean():.3g} ({before:.2f} → {after:.2f})")
            modified.append(row)

    print_table("The four statistics", ["m", "ensemble", "edges", *FOUR], statistics)
    print_table(
        "Motifs and attacks",
        ["m", "ensemble", "moderate, %", "dense, %", "attack.degree", "attack.betweenness"],
        motifs,
    )
    print_table("The two modifications", ["m", "ensemble", "against", *FOUR], modified)
