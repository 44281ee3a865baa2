"""Two curves: hierarchy against gamma (Trusina et al. 2004), and Watts and Strogatz's (1998)."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .common import Settings, print_table, require, spread

GAMMAS = [2, 2.25, 2.5, 2.75, 3, 3.5, 4]
CHANCES = [1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1]


def hierarchy(settings: Settings, axes: Axes) -> None:
    rows = []
    for law in ("m=1,connected=0", "m=2"):
        for n, samples in ((1000, 200), (10_000, 30)):
            name = f"n={settings.nodes(n)},{law}"
            found = [
                settings.draw([f"sf:{name},gamma={gamma}"], ["hierarchy"], samples).samples
                for gamma in GAMMAS
            ]
            rows.append([f"`sf:{name}`", *(spread(x["hierarchy"]) for x in found)])
            axes.plot(GAMMAS, [x["hierarchy"].mean() for x in found], "o-", label=name)
            means = dict(zip(GAMMAS, (x["hierarchy"].mean() for x in found), strict=True))
            require(law != "m=2" or means[2] > means[3] > means[4], "hierarchy falls with gamma")
    print_table("Hierarchy", ["ensemble", *(f"γ = {gamma}" for gamma in GAMMAS)], rows)
    axes.set(xlabel="γ", ylabel="hierarchy", title="Random scale-free graphs")


def small_world(settings: Settings, axes: Axes) -> None:
    n = settings.nodes(1000)
    stats = ["clustering", "path_length"]
    ring, *rewired = (
        settings.draw([f"ws:n={n},k=10,p={p}"], stats, 200).summary["mean"] for p in [0, *CHANCES]
    )
    clustering, length = ([means[s] / ring[s] for means in rewired] for s in stats)
    curves = {
        "C(p) / C(0)": clustering,
        "(1 - p)³": [(1 - p) ** 3 for p in CHANCES],
        "L(p) / L(0)": length,
    }
    print_table(
        f"Watts-Strogatz: C(0) = {ring['clustering']:.4f}, L(0) = {ring['path_length']:.4f}",
        ["p", *map(str, CHANCES)],
        [[name, *(f"{y:.3f}" for y in curve)] for name, curve in curves.items()],
    )
    require(np.isclose(ring["clustering"], 2 / 3), "the ring has a clustering of 2/3")
    require(np.allclose(clustering, curves["(1 - p)³"], atol=0.1), "C follows (1 - p)³")
    require(length[CHANCES.index(0.03)] < 0.5, "L falls long before C does")
    fine = np.geomspace(CHANCES[0], 1)
    axes.plot(fine, (1 - fine) ** 3, color="grey", linewidth=0.8, label="(1 - p)³")
    axes.plot(CHANCES, clustering, "s", label="C(p) / C(0)")
    axes.plot(CHANCES, length, "o", label="L(p) / L(0)")
    axes.set(xlabel="p", xscale="log", title=f"Watts-Strogatz, n = {n}, k = 10")


def run(settings: Settings) -> None:
    figure = Figure(figsize=(8, 3.6), layout="constrained")
    for panel, axes in zip((hierarchy, small_world), figure.subplots(1, 2), strict=True):
        panel(settings, axes)
        axes.set_ylim(0, 1.05)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(
            frameon=False, fontsize=8, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.2)
        )
    settings.save(figure, "curves.png")
