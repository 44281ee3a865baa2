"""A graph as an array of edges and a list of nodes, and a lazy series of them."""

from __future__ import annotations

import math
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
Attributes = dict[str, NDArray[Any]]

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
        weights: One for each edge, NaN where it has none; or None.
        attributes: For each name, an array in the order of `nodes`. It holds floats, with NaN for
            missing values, or else text, with None. A sample on the network's nodes has them too.
    """

    edges: NDArray[np.int64]
    nodes: Nodes
    kind: str = "undirected"
    left: int = 0
    sample: int | None = None
    weights: NDArray[np.float64] | None = None
    attributes: Attributes = field(default_factory=dict)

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

    def to_networkx(self, *, weights: bool = True) -> Any:
        """A NetworkX Graph or DiGraph on `nodes`, with their attributes and the edges' `weight`.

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
        for name, values in self.attributes.items():
            for node, value in zip(nodes, values.tolist(), strict=True):
                if _is_known(value):
                    graph.nodes[node].setdefault(name, value)
        columns = _objects(nodes)[self.edges.T].tolist()
        if weights and self.weights is not None:
            columns.append([{"weight": w} if _is_known(w) else {} for w in self.weights.tolist()])
        graph.add_edges_from(zip(*columns, strict=True))
        return graph

    def to_igraph(self, *, weights: bool = True) -> Any:
        """An igraph Graph, with the labels as `name` and a bipartite graph's sides as `type`.

        Names are text. Other labels are also kept as `_nx_name`, as igraph itself does. The
        nodes have their attributes, and the edges their `weight`.
        """
        import igraph

        graph = igraph.Graph(len(self.nodes), self.edges, directed=self.directed)
        for name, values in self.attributes.items():
            graph.vs[name] = values.tolist()
        if weights and self.weights is not None:
            graph.es["weight"] = self.weights.tolist()
        if not isinstance(self.nodes, range):
            graph.vs["name"] = [str(node) for node in self.nodes]
            if not all(isinstance(node, str) for node in self.nodes):
                graph.vs["_nx_name"] = list(self.nodes)
        if self.kind == "bipartite":
            graph.vs["type"] = [v >= self.left for v in range(len(self.nodes))]
        return graph

    def to_scipy(self, *, weights: bool = True) -> Any:
        """As `to_numpy`, but a SciPy `csr_array`."""
        from scipy.sparse import csr_array

        values, cells, shape = self._cells(weights)
        return csr_array((values, cells), shape)

    def to_numpy(self, *, weights: bool = True) -> NDArray[Any]:
        """The adjacency matrix in the order of `nodes`; if bipartite, one side by the other.

        It holds the weights, or integer ones if there are none or they are not wanted.
        """
        values, cells, shape = self._cells(weights)
        matrix = np.zeros(shape, values.dtype)
        matrix[cells] = values
        return matrix

    def to_pandas(self, *, weights: bool = True, nodes: bool = False) -> pd.DataFrame:
        """A table of the edges, with labels in the columns `source` and `target`, and `weight`.

        With `nodes=True`, a table of the nodes' attributes instead, indexed by their labels.
        """
        import pandas as pd

        if nodes:
            return pd.DataFrame(self.attributes, pd.Index(list(self.nodes), tupleize_cols=False))
        ends = self.edges if isinstance(self.nodes, range) else _objects(self.nodes)[self.edges]
        table = pd.DataFrame(ends, columns=["source", "target"], copy=True).infer_objects()
        if weights and self.weights is not None:
            table["weight"] = self.weights.copy()
        return table

    def _cells(
        self, weights: bool
    ) -> tuple[NDArray[Any], tuple[NDArray[np.int64], NDArray[np.int64]], tuple[int, int]]:
        sources, targets = self.edges.T
        size = len(self.nodes)
        values: NDArray[Any] = np.ones(len(sources), np.int64)
        if weights and self.weights is not None:
            values = self.weights
        if self.kind == "bipartite":
            return values, (sources, targets - self.left), (self.left, size - self.left)
        if not self.directed:
            sources, targets = np.r_[sources, targets], np.r_[targets, sources]
            values = np.r_[values, values]
        return values, (sources, targets), (size, size)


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
    shape: _core.Graph | _core.Ensemble,
    nodes: Nodes,
    edges: Bytes,
    weights: Bytes | None,
    attributes: Attributes,
    sample: int | None = None,
) -> Graph:
    pairs = edges.view(np.uint32).astype(np.int64).reshape(-1, 2)
    reals = weights.view(np.float64) if weights is not None and len(weights) else None
    # Copies, so that what a caller does to one graph does not reach the next.
    own = {name: values.copy() for name, values in attributes.items()}
    return Graph(pairs, nodes, shape.kind.name, shape.left, sample, reals, own)


def in_chunks(
    draw: Callable[[int, int], list[tuple[Bytes, Bytes | None]]],
    indices: range,
    shape: _core.Ensemble,
    nodes: Nodes,
    attributes: Attributes,
) -> Iterator[Graph]:
    """Chunks grow, so the first graph comes at once and later ones keep every core busy.

    `attributes` are the network's, and go to the graphs that are on its nodes.

    A generator cannot run twice at once, which also keeps two threads out of one Study.
    """
    attributes = attributes if shape.keeps_nodes else {}
    first, size, cores = indices.start, 1, len(os.sched_getaffinity(0))
    while first < indices.stop:
        began = time.monotonic()
        chunk = draw(first, min(size, indices.stop - first))
        slow = time.monotonic() - began > _CHUNK_SECONDS and size >= 8 * cores
        # A small array's own overhead is about 256 bytes.
        large = (
            sum(len(part) for both in chunk for part in both if part is not None) + 256 * size
            > _CHUNK_BYTES
        )
        if not slow and not large:
            size *= 2
        for sample, (edges, weights) in enumerate(chunk, first):
            yield graph_of(shape, nodes, edges, weights, attributes, sample)
        first += len(chunk)


def _is_known(value: Any) -> bool:
    return value is not None and not (isinstance(value, float) and math.isnan(value))


def _objects(nodes: Nodes) -> NDArray[np.object_]:
    # np.array would take tuples for rows.
    return np.fromiter(nodes, object, len(nodes))
