"""A graph as an array of edges and a list of nodes, and a lazy series of them."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core

if TYPE_CHECKING:
    import pandas as pd

Nodes = Sequence[Hashable]
Bytes = NDArray[np.uint8]

_CHUNK_BYTES = 1 << 25
_CHUNK_SECONDS = 0.5


@dataclass(eq=False, repr=False)
class Graph:
    """A simple graph: a network as it was read, or a sample.

    Attributes:
        edges: An int64 array with a row for each edge, of positions in `nodes`.
        nodes: The user's labels; a range where nodes have none.
        kind: "undirected", "directed" or "bipartite".
        left: In a bipartite graph, the first `left` nodes are one side, and edges start there.
        sample: A sample's index in its ensemble.
        weights: Of a network as it was read: one for each edge, NaN where it has none; or None.
        attributes: Of a network as it was read: for each name, an array in the order of `nodes`.
            It holds floats, with NaN for missing values, or else text, with None.
    """

    edges: NDArray[np.int64]
    nodes: Nodes
    kind: str = "undirected"
    left: int = 0
    sample: int | None = None
    weights: NDArray[np.float64] | None = None
    attributes: dict[str, NDArray[Any]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<nullnet.Graph: {len(self.nodes):,} nodes, {len(self.edges):,} edges, {self.kind}>"

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise AttributeError(
                f"nullnet.Graph has no '{name}'; for another library's functions, call "
                "to_networkx() or to_igraph() first"
            )

    @property
    def directed(self) -> bool:
        """Whether the edges are arcs, from the first column to the second."""
        return self.kind == "directed"

    def degrees(self) -> NDArray[np.intp]:
        """The degree of each of `nodes`; in a directed graph, in plus out."""
        return np.bincount(self.edges.ravel(), minlength=len(self.nodes))

    def to_networkx(self) -> Any:
        """A NetworkX Graph or DiGraph on `nodes`.

        A bipartite graph's nodes get the attribute `bipartite`, and if its sides share labels,
        the nodes are pairs (side, label).
        """
        import networkx as nx

        graph = nx.DiGraph() if self.directed else nx.Graph()
        nodes = self.nodes
        if self.kind == "bipartite":
            if len(set(nodes)) < len(nodes):
                nodes = [(int(v >= self.left), node) for v, node in enumerate(nodes)]
            graph.add_nodes_from(
                (n, {"bipartite": int(v >= self.left)}) for v, n in enumerate(nodes)
            )
        else:
            graph.add_nodes_from((node, {}) for node in nodes)
        graph.add_edges_from(zip(*_objects(nodes)[self.edges.T].tolist(), strict=True))
        return graph

    def to_igraph(self) -> Any:
        """An igraph Graph, with the labels as `name` and a bipartite graph's sides as `type`.

        Names are text. Other labels are also kept as `_nx_name`, as igraph itself does.
        """
        import igraph

        graph = igraph.Graph(len(self.nodes), self.edges, directed=self.directed)
        if not isinstance(self.nodes, range):
            graph.vs["name"] = [str(node) for node in self.nodes]
            if not all(isinstance(node, str) for node in self.nodes):
                graph.vs["_nx_name"] = list(self.nodes)
        if self.kind == "bipartite":
            graph.vs["type"] = [v >= self.left for v in range(len(self.nodes))]
        return graph

    def to_scipy(self) -> Any:
        """As `to_numpy`, but a SciPy `csr_array`."""
        from scipy.sparse import csr_array

        cells, shape = self._cells()
        return csr_array((np.ones(len(cells[0]), np.int64), cells), shape)

    def to_numpy(self) -> NDArray[np.int64]:
        """The adjacency matrix in the order of `nodes`; if bipartite, one side by the other."""
        cells, shape = self._cells()
        matrix = np.zeros(shape, np.int64)
        matrix[cells] = 1
        return matrix

    def to_pandas(self) -> pd.DataFrame:
        """A table of the edges, with labels in the columns `source` and `target`."""
        import pandas as pd

        ends = self.edges if isinstance(self.nodes, range) else _objects(self.nodes)[self.edges]
        return pd.DataFrame(ends, columns=["source", "target"], copy=True).infer_objects()

    def _cells(self) -> tuple[tuple[NDArray[np.int64], NDArray[np.int64]], tuple[int, int]]:
        sources, targets = self.edges.T
        size = len(self.nodes)
        if self.kind == "bipartite":
            return (sources, targets - self.left), (self.left, size - self.left)
        if not self.directed:
            sources, targets = np.r_[sources, targets], np.r_[targets, sources]
        return (sources, targets), (size, size)


class Graphs:
    """An iterator over an ensemble's graphs, which holds only a few of them at a time.

    Attributes:
        seed: The ensemble's seed, which gives the same graphs again.
        notes: How the network was read, the back end, and how the chains mixed.
    """

    def __init__(self, graphs: Iterator[Graph], count: int, seed: int, notes: str) -> None:
        self._graphs = graphs
        self._count = count
        self.seed = seed
        self.notes = notes

    def __iter__(self) -> Graphs:
        return self

    def __next__(self) -> Graph:
        graph = next(self._graphs)
        self._count -= 1
        return graph

    def __len__(self) -> int:
        """The number of graphs still to come."""
        return self._count


def graph_of(
    shape: _core.Graph | _core.Ensemble, nodes: Nodes, edges: Bytes, sample: int | None = None
) -> Graph:
    pairs = edges.view(np.uint32).astype(np.int64).reshape(-1, 2)
    return Graph(pairs, nodes, shape.kind.name, shape.left, sample)


def in_chunks(
    draw: Callable[[int, int], list[Bytes]], indices: range, shape: _core.Ensemble, nodes: Nodes
) -> Iterator[Graph]:
    """Chunks grow, so the first graph comes at once and later ones keep every core busy.

    A generator cannot run twice at once, which also keeps two threads out of one Study.
    """
    first, size, cores = indices.start, 1, len(os.sched_getaffinity(0))
    while first < indices.stop:
        began = time.monotonic()
        chunk = draw(first, min(size, indices.stop - first))
        slow = time.monotonic() - began > _CHUNK_SECONDS and size >= 8 * cores
        # A small array's own overhead is about 256 bytes.
        large = sum(map(len, chunk)) + 256 * size > _CHUNK_BYTES
        if not slow and not large:
            size *= 2
        for sample, edges in enumerate(chunk, first):
            yield graph_of(shape, nodes, edges, sample)
        first += len(chunk)


def _objects(nodes: Nodes) -> NDArray[np.object_]:
    # np.array would take tuples for rows.
    return np.fromiter(nodes, object, len(nodes))
