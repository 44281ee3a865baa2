"""Two real networks against their nulls: E. coli's motifs, and the Internet's correlations."""

import sys
from pathlib import Path

import pandas as pd

import nullnet

from .common import Settings, agrees, print_table, require, spread

COLI = "coliInterNoAutoRegVec.txt"
INTERNET = "as20000102.txt"
HEADER = ["statistic", "observed", "null", "in the null", "z"]
BINS = [1, 3, 10, 30, 100, 300, 1000]


def path_of(settings: Settings, name: str) -> Path | None:
    if settings.networks is None:
        print(f"Skipped: {name} needs --networks.", file=sys.stderr)
        return None
    return settings.networks / name


def row(result: nullnet.Result, column: str, label: str) -> list[str]:
    observed, z = (result.summary[field][column] for field in ("observed", "z"))
    null = f"`{result.models[0]}`"
    in_null = spread(result.samples[column])
    return [label, f"{observed:,.4g}", null, in_null, "-" if pd.isna(z) else f"{z:+.1f}"]


def motifs(settings: Settings) -> None:
    """Milo et al. (2002)."""
    if (path := path_of(settings, COLI)) is None:
        return
    names = {"triads.030T": "feed-forward loops", "dmotif4.204": "bi-fans"}
    results = [
        nullnet.compare(
            path,
            null,
            directed=True,
            columns=[2, 1],  # The file lists each target before its regulator.
            stats=list(names),
            samples=settings.samples(1000),
            seed=settings.seed,
        )
        for null in ("degree", "mutual", "triads")
    ]
    rows = [row(result, *name) for name in names.items() for result in results]
    print_table("E. coli", HEADER, rows)
    degree, _, triads = (result.samples for result in results)
    require(results[0].observed["triads.030T"] == 40, "E. coli has 40 feed-forward loops")
    require(agrees(degree["triads.030T"], 7, 3), "its null has 7 ± 3")
    require(agrees(triads["dmotif4.204"], 47, 12), "with its triads kept, it has 47 ± 12 bi-fans")


def internet(settings: Settings) -> None:
    """Maslov, Sneppen and Zaliznyak (2004), and Trusina et al. (2004)."""
    if (path := path_of(settings, INTERNET)) is None:
        return
    degree, *correlated = (
        nullnet.compare(path, null, stats=stats, samples=settings.samples(n), seed=settings.seed)
        for null, stats, n in [
            ("degree", ["triangles", "hierarchy", "profile"], 300),
            ("bias:profile=1", ["triangles"], 100),
            ("joint", ["triangles"], 100),
        ]
    )
    ratio = degree.summary["ratio"]
    cells = [[ratio[f"profile.{a}_{b}"] for b in BINS] for a in BINS]
    print_table(
        "The Internet's correlation profile",
        ["degree from", *map(str, BINS)],
        [
            [low, *("-" if pd.isna(r) else f"{r:.2f}" for r in line)]
            for low, line in zip(BINS, cells, strict=True)
        ],
    )
    rows = [row(result, "triangles", "triangles") for result in (degree, *correlated)]
    rows.append(row(degree, "hierarchy", "hierarchy"))
    print_table("The Internet's triangles and hierarchy", HEADER, rows)
    require(agrees(degree.samples["triangles"], 8636, 224), "its null has 8,636 ± 224 triangles")
    suppressed = ratio["profile.1_1"] < 0.5 and ratio["profile.30_30"] < 0.7
    require(suppressed and ratio["profile.1_10"] > 1.3, "like degrees avoid each other")
    fewer = all(r.samples["triangles"].max() < r.observed["triangles"] for r in correlated)
    require(fewer, "it has more triangles than its profile predicts")
