"""Times the weighted statistics beside SciPy, igraph and bctpy, and checks that the values agree.

All figures are the CPU time of one thread. A peer gets the graph in its own form, with the lengths
ready. nullnet's time is that of a sample whose chain has no sweeps, so it includes copying the
graph and shuffling its weights. The graphs' weights are in random order to begin with.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import bct
import igraph
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.io import mmwrite
from scipy.sparse.csgraph import shortest_path
from threadpoolctl import threadpool_limits

Peers = dict[str, Callable[[], float]]

# For connectomes, and for the sparse graph.
TARGETS = {
    "weighted.path_length": (15, 3),
    "weighted.betweenness.max": (8, 3),
    "weighted.clustering": (30, None),
    "weighted.local_efficiency": (30, None),
}


def connectome(nodes: int, random: np.random.Generator) -> sparse.coo_array:
    """Points in a cube, whose strongest pairs are linked. Weights are log-normal."""
    points = random.random((nodes, 3))
    rows, columns = np.triu_indices(nodes, 1)
    apart = np.linalg.norm(points[rows] - points[columns], axis=1)
    kept = np.argsort(6 * apart + random.normal(size=len(apart)))[: int(5 * nodes**1.2)]
    weights = random.lognormal(sigma=1.5, size=len(kept))
    return sparse.coo_array((weights, (rows[kept], columns[kept])), shape=(nodes, nodes))


def sparse_graph(nodes: int, random: np.random.Generator) -> sparse.coo_array:
    """Each node is linked to three earlier ones."""
    pairs = {(int(u), v) for v in range(1, nodes) for u in random.integers(v, size=3)}
    rows, columns = np.array(sorted(pairs)).T
    weights = random.lognormal(size=len(rows))
    return sparse.coo_array((weights, (rows, columns)), shape=(nodes, nodes))


def peers_of(upper: sparse.coo_array, statistic: str) -> Peers:
    graph = igraph.Graph(upper.shape[0], np.column_stack([upper.row, upper.col]).tolist())
    lengths = (1 / upper.data).tolist()
    if statistic == "weighted.betweenness.max":
        return {"igraph": lambda: max(graph.betweenness(weights=lengths))}
    if statistic == "weighted.path_length":
        matrix = sparse.csr_array(upper + upper.T)
        matrix.data = 1 / matrix.data

        def mean(distances: NDArray[np.float64]) -> float:
            reached = np.isfinite(distances)
            return float(distances.sum(where=reached) / (reached.sum() - len(distances)))

        peers: Peers = {
            "igraph": lambda: graph.average_path_length(weights=lengths),
            "SciPy, Dijkstra": lambda: mean(shortest_path(matrix, "D")),
        }
        if upper.shape[0] <= 500:
            peers["SciPy, Floyd-Warshall"] = lambda: mean(shortest_path(matrix, "FW"))
        return peers
    dense = (upper + upper.T).toarray() / upper.data.max()
    if statistic == "weighted.clustering":
        return {"bctpy": lambda: bct.clustering_coef_wu(dense).mean()}
    return {"bctpy": lambda: bct.efficiency_wei(dense, local=True).mean()}


def timed(call: Callable[[], float], budget: float) -> tuple[float, float]:
    """The least seconds of as many calls as the budget allows, and the value."""
    times: list[float] = []
    while not times or sum(times) < budget:
        start = time.process_time()
        value = call()
        times.append(time.process_time() - start)
    return min(times), value


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timer", default="build/bench/bench_time")
    parser.add_argument("--connectomes", type=int, nargs="*", default=[70, 219, 1000])
    parser.add_argument("--sparse", type=int, nargs="*", default=[10_000])
    parser.add_argument("--stats", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=0.3, help="for each timing")
    args = parser.parse_args()

    random = np.random.default_rng(1)
    graphs = [(0, connectome(nodes, random)) for nodes in args.connectomes]
    graphs += [(1, sparse_graph(nodes, random)) for nodes in args.sparse]
    print("| nodes | edges | statistic | nullnet, ms | fastest peer | ms | ratio | target |")
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        path = Path(folder) / "graph.mtx"
        for kind, upper in graphs:
            mmwrite(path, upper + upper.T, symmetry="symmetric")
            for statistic in args.stats:
                if (target := TARGETS[statistic][kind]) is None:
                    continue
                request = ["--graph", path, "--stats", statistic, "--seconds", args.seconds]
                ours = json.loads(output_of(args.timer, *request, "--sweeps", 0, "--observe"))
                theirs = {}
                for name, call in peers_of(upper, statistic).items():
                    theirs[name], value = timed(call, args.seconds)
                    np.testing.assert_allclose(ours["observed"][statistic], value, rtol=1e-9)
                best = min(theirs, key=theirs.__getitem__)
                print(
                    f"| {upper.shape[0]:,} | {upper.nnz:,} | `{statistic}` "
                    f"| {1e3 * ours['sample_seconds']:.3g} | {best} | {1e3 * theirs[best]:.3g} "
                    f"| {theirs[best] / ours['sample_seconds']:.1f}x | {target}x |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
