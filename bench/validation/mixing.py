"""Checks on hard cases that the default chains agree with far longer ones.

Every column of every statistic is compared, and so is the number of edges left in place. The
largest difference of means is ranked among those of samples dealt at random to the two sets, so a
right pilot fails a case once in 2,000 seeds. A chain that is reported as not mixed fails as well,
unless the case is known to be beyond the pilot's budget.

    PYTHONPATH=bench python -m validation.mixing
"""

import argparse
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import nullnet
from validation.hard_cases import Case, cases

DEALS = 1999
NOT_FOR = {
    "undirected": {"triads", "dmotif4"},
    "directed": set(),
    "bipartite": {"triads", "dmotif4", "triangles", "transitivity", "clustering"},
}


def statistics(kind: str) -> list[str]:
    left_out = NOT_FOR[kind] | {"small_world", "erased"}
    return [
        name
        for name in nullnet.list_statistics().index
        if name.removeprefix("node.") not in left_out
    ]


def largest_difference(one: pd.DataFrame, other: pd.DataFrame) -> tuple[str, float, float]:
    """Its column, its size in standard deviations, and its p-value among all columns."""
    both = pd.concat([one, other]).astype(float)
    both = both.loc[:, both.std() > 1e-9 * both.abs().max()]
    if both.empty:
        return "none varies", 0, 1
    scores = ((both - both.mean()) / both.std()).fillna(0).to_numpy()
    weights = np.repeat([1 / len(one), -1 / len(other)], [len(one), len(other)])
    dealt = np.random.default_rng(1).permuted(np.tile(weights, (DEALS, 1)), axis=1)
    found = np.abs(weights @ scores)
    as_large = np.sum(np.abs(dealt @ scores).max(axis=1) >= found.max())
    return both.columns[found.argmax()], found.max(), (1 + as_large) / (1 + DEALS)


def check(case: Case, args: argparse.Namespace, folder: Path) -> bool:
    network = nullnet.read(
        sorted(case.edges), directed=case.kind == "directed", bipartite=case.kind == "bipartite"
    )
    groups = folder / "groups.csv"
    groups.write_text("".join(f"{v},g{case.groups.get(v, 0)}\n" for v in network.nodes))
    start = np.zeros((len(network.nodes),) * 2, dtype=bool)
    start[tuple(network.edges.T)] = True

    def edges_kept(graph: nullnet.Graph) -> float:
        return float(start[tuple(graph.edges.T)].sum())

    def run(**options: Any) -> nullnet.Result:
        stats: list[Any] = [*statistics(case.kind), edges_kept]
        return nullnet.sample(
            case.model.format(groups), network, stats=stats, threads=args.threads, **options
        )

    default = run(samples=args.samples, seed=args.seed, sweeps=args.sweeps)
    sweeps, mixed = default.mixing.iloc[-1][["sweeps", "mixed"]]
    if case.beyond_budget and not mixed:
        print(f"| {case.name} | {sweeps} | | | | reported as not mixed |", flush=True)
        return True
    longer = run(samples=args.long_samples, seed=args.seed + 1, sweeps=args.factor * int(sweeps))
    column, size, p = largest_difference(default.samples, longer.samples)
    verdict = "DISAGREES" if p * (1 + DEALS) < 1.5 else "agrees" if mixed else "NOT MIXED"
    print(f"| {case.name} | {sweeps} | {column} | {size:.2f} | {p:.3f} | {verdict} |", flush=True)
    return verdict == "agrees"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run the cases whose names contain one of these")
    parser.add_argument("--factor", type=int, default=50, help="how much longer the chains are")
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--long-samples", type=int, default=1000)
    parser.add_argument("--sweeps", type=int, help="instead of the default, to see a case fail")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()

    warnings.simplefilter("ignore", nullnet.RunWarning)
    print("| case | sweeps | largest difference | in sd | p | |", "|---" * 6 + "|", sep="\n")
    chosen = [case for case in cases() if any(word in case.name for word in args.only or [""])]
    with tempfile.TemporaryDirectory() as folder:
        failures = sum(not check(case, args, Path(folder)) for case in chosen)
    sys.exit(f"{failures} of {len(chosen)} cases failed" if failures or not chosen else 0)


if __name__ == "__main__":
    main()
