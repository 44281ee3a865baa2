"""Takes Python's graph types apart into arrays; the engine then reads those as it reads files."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _attributes, _core, _tables
from ._core import InputError, Kind
from ._graph import Graph, Nodes, graph_of
from ._warnings import warn

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

# What the engine refuses in a label, because a file could not hold it.
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class ReadKeywords(TypedDict, total=False):
    directed: bool | None
    bipartite: bool | None
    columns: Sequence[Hashable] | None
    weight: Hashable | None
    threshold: float | None
    density: float | Sequence[float] | None
    input_format: str | None
    largest_component: bool
    header: bool | None
    skip: int | None
    which: int | str | None
    nodes: Any
    signed: bool


@dataclass
class Input:
    """A network in the engine's hands, and the user's own object for each of its nodes."""

    network: _core.Network
    nodes: Nodes

    def graph(self) -> Graph:
        shape, attributes = self.network.graph, _attributes.from_engine(self.network)
        return graph_of(shape, self.nodes, shape.edges(), self.network.weights(), attributes)


def read(network: Any, **reading: Unpack[ReadKeywords]) -> Graph:
    """The simple graph that nullnet analyses when it is given `network`.

    Args:
        network: A path, a NetworkX or igraph graph, a SciPy sparse matrix, a NumPy matrix or array
            of edges, a pandas edge list or matrix, a list of pairs, or a `Graph`.
        directed, bipartite: True or False, to overrule what the input declares.
        columns: An edge list's source, target and optionally weight: names, or numbers from 1.
        weight: The attribute or column in memory that holds weights ("weight"); None for none.
        threshold: Keep the weights above this.
        density: Keep the strongest pairs, this share of all pairs. `compare` and `measure` take a
            list of them too.
        signed: Keep negative weights; a threshold or density then goes by a weight's size.
        input_format: A file's format; "edges" or "matrix" for an array that could be either.
        largest_component: Keep only the largest (weakly) connected component.
        header: Whether a file's first row names its columns. By default it is detected.
        skip: Lines to skip at the top of a file.
        which: One of a file's several networks or relations: its name, or its number from 1.
            Of a MATLAB file: a variable, or one matrix of its stack, as in "W:3".
        nodes: Attributes of the nodes: a file with a table or a list of labels, a DataFrame or a
            Series, or a list of these.
    """
    return Reader(**reading).read(network).graph()


@dataclass
class Reader:
    directed: bool | None = None
    bipartite: bool | None = None
    columns: Sequence[Hashable] | None = None
    weight: Hashable | None = "weight"
    threshold: float | None = None
    density: Any = None
    input_format: str | None = None
    largest_component: bool = False
    header: bool | None = None
    skip: int | None = None
    which: int | str | None = None
    nodes: Any = None
    signed: bool = False

    @classmethod
    def keywords(cls) -> list[str]:
        return [field.name for field in fields(cls)]

    def read(self, source: Any) -> Input:
        with _attributes.as_files(self.nodes) as paths:
            reader = replace(self, nodes=paths)
            found = reader._any(source)
            if self.bipartite is False and found.network.graph.kind == Kind.bipartite:
                found = replace(reader, directed=False)._any(source)
        for message in found.network.warnings():
            warn(message)
        return found

    def read_file(self, path: str, densities: list[float]) -> list[tuple[_core.MemberName, Input]]:
        """As `read`, for each network of a file at each density."""
        with _attributes.as_files(self.nodes) as paths:
            options = replace(self, nodes=paths, density=None)._file_options()
            members = _core.read_cohort([path], options, densities)
        found = [(member.name, _labelled(member.network())) for member in members]
        sided = any(one.network.graph.kind == Kind.bipartite for _, one in found)
        if self.bipartite is False and sided:
            return replace(self, directed=False, bipartite=None).read_file(path, densities)
        for name, one in found:
            for message in one.network.warnings():
                warn(message if len(found) == 1 else f"{name}: {message}")
        return found

    def __post_init__(self) -> None:
        if isinstance(self.columns, str):
            self.columns = self.columns.split(",")

    def _any(self, source: Any) -> Input:
        if isinstance(source, str | os.PathLike):
            return _labelled(_core.read_network(os.fsdecode(source), self._file_options()))
        if (self.header, self.skip, self.which) != (None, None, None):
            raise InputError("header=, skip= and which= are for files")
        if self.input_format not in (None, "edges", "matrix"):
            raise InputError("for data in memory, input_format is 'edges' or 'matrix'")
        if _is(source, "pandas", "DataFrame"):
            return self._frame(source)
        if self.columns is not None:
            raise InputError("columns= is for edge lists in files and DataFrames")
        if isinstance(source, Graph):
            return self._graph(source)
        if _is(source, "networkx", "Graph"):
            return self._networkx(source)
        if _is(source, "igraph", "Graph"):
            return self._igraph(source)
        if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(source):
            cells = source.tocoo(copy=True)
            cells.sum_duplicates()
            return self._matrix(cells.shape, np.c_[cells.row, cells.col], cells.data)
        if isinstance(source, list) and source and all(isinstance(row, tuple) for row in source):
            return self._rows(source)
        if isinstance(source, np.ndarray | list):
            return self._array(np.ma.filled(source, 0))
        raise TypeError(f"cannot read a network from {type(source).__name__}; see nullnet.read")

    def _kind(self) -> Kind | None:
        if self.directed and self.bipartite:
            raise InputError("a network cannot be both directed and bipartite")
        if self.directed or self.bipartite:
            return Kind.directed if self.directed else Kind.bipartite
        return None if self.directed is None else Kind.undirected

    def _options(self) -> _core.ReadOptions:
        options = _core.ReadOptions()
        options.kind = self._kind()
        options.columns = [str(column) for column in self.columns or ()]
        options.threshold = None if self.threshold is None else float(self.threshold)
        options.density = None if self.density is None else float(self.density)
        options.largest_component = bool(self.largest_component)
        options.nodes = self.nodes
        options.keep_signs = bool(self.signed)
        return options

    def _file_options(self) -> _core.ReadOptions:
        if self.weight != "weight":
            raise InputError("weight= is for data in memory; a file's is the third of columns=")
        if not isinstance(self.header, bool | None):
            raise InputError("header= is True or False; skip= passes over the lines above it")
        if self.skip is not None and not (isinstance(self.skip, int) and 0 <= self.skip < 2**32):
            raise InputError(f"skip= takes a number of lines, not {self.skip!r}")
        options = self._options()
        options.format = self.input_format or ""
        options.header, options.skip = self.header, self.skip
        options.network = "" if self.which is None else str(self.which)
        return options

    def _graph(self, graph: Graph) -> Input:
        sides = np.arange(len(graph.nodes)) >= graph.left if graph.kind == "bipartite" else ()
        edges = np.asarray(graph.edges)
        if edges.size and not (edges.min() >= 0 and edges.max() < len(graph.nodes)):
            raise InputError("a Graph's edges must hold positions in its nodes")
        weights = () if graph.weights is None or self.weight is None else graph.weights
        attributes = {name: list(values) for name, values in graph.attributes.items()}
        return self._edges(graph.nodes, Kind[graph.kind], edges, weights, sides, attributes)

    def _networkx(self, graph: Any) -> Input:
        index = {node: v for v, node in enumerate(graph)}
        edges = [(index[u], index[v], a.get(self.weight)) for u, v, a in graph.edges(data=True)]
        pairs = np.array([edge[:2] for edge in edges], np.int64).reshape(-1, 2)
        sides = _sides([side for _, side in graph.nodes(data="bipartite")], pairs)
        kind = Kind.bipartite if len(sides) else Kind.undirected
        if graph.is_directed():
            kind = Kind.directed
        data = [attributes for _, attributes in graph.nodes(data=True)]
        keys = dict.fromkeys(key for attributes in data for key in attributes)
        columns = {key: [attributes.get(key) for attributes in data] for key in keys}
        return self._edges(list(index), kind, pairs, [edge[2] for edge in edges], sides, columns)

    def _igraph(self, graph: Any) -> Input:
        attributes = graph.vs.attributes()
        names = [graph.vs[key] for key in ("_nx_name", "name") if key in attributes]
        nodes: Nodes = range(graph.vcount())
        if names:
            nodes = [v if name is None else name for v, name in enumerate(names[0])]
        pairs = np.array(graph.get_edgelist(), np.int64).reshape(-1, 2)
        weights = graph.es[self.weight] if self.weight in graph.es.attributes() else ()
        sides = _sides(graph.vs["type"] if "type" in attributes else [], pairs)
        kind = Kind.bipartite if len(sides) else Kind.undirected
        if graph.is_directed():
            kind = Kind.directed
        columns = {key: graph.vs[key] for key in attributes if key not in ("_nx_name", "name")}
        return self._edges(nodes, kind, pairs, weights, sides, columns)

    def _array(self, array: NDArray[Any]) -> Input:
        if array.ndim != 2:
            raise InputError(f"a network needs an array of 2 dimensions, not {array.ndim}")
        form = self.input_format or _tables.form_of(array)
        if form == "matrix":
            return self._dense(array)
        if array.shape[0] == 2 and array.shape[1] > 3:  # An edge in each column.
            array = array.T
        if array.dtype.kind == "f" and not _tables.are_ids(array[:, :2]):
            raise InputError("an array of edges needs whole numbers from 0 as its nodes")
        return self._rows(array)

    def _rows(self, rows: Any) -> Input:
        import pandas as pd

        frame = pd.DataFrame(rows)
        if frame.shape[1] not in (2, 3):
            raise InputError("each edge is a source, a target and optionally a weight")
        weighted = frame.shape[1] == 3 and self.weight is not None
        return self._edge_list(frame[0], frame[1], frame[2] if weighted else None)

    def _frame(self, frame: pd.DataFrame) -> Input:
        if self.columns is not None:
            columns = _tables.chosen_columns(frame, self.columns)
        elif _tables.is_bare(frame):
            form = self.input_format or _tables.form_of(frame.to_numpy())
            # By columns, so that real weights do not turn large integer ids into floats.
            by_column = form == "edges" and frame.shape[1] <= 3
            return self._rows(frame) if by_column else self._array(frame.to_numpy())
        elif ends := _tables.end_columns(frame, self.input_format, self.weight):
            columns = ends
        else:
            return self._labelled_matrix(frame)
        source, target, *rest = columns
        weight = rest[0] if rest else _tables.weight_column(frame, columns, self.weight)
        unasked = self.columns is not None and weight == "weight"
        guessed = not rest and (weight != self.weight or unasked)
        values = None if weight is None else frame[weight]
        return self._edge_list(frame[source], frame[target], values, guessed)

    def _labelled_matrix(self, frame: pd.DataFrame) -> Input:
        rows, columns = frame.index.tolist(), frame.columns.tolist()
        # read_csv leaves a header as text, and makes numbers of the same labels in the index.
        place = {str(label): i for i, label in enumerate(columns)}
        same = len(place) == len(columns) and sorted(place) == sorted(map(str, rows))
        if same and not self.bipartite:
            return self._dense(frame.iloc[:, [place[str(row)] for row in rows]], rows)
        if len(rows) == len(columns) and not self.bipartite:
            raise InputError(
                "this square table's rows and columns have different labels; pass bipartite=True "
                "if they are two sides, or its .to_numpy() if they are the same nodes"
            )
        return self._dense(frame, rows + columns)

    def _edge_list(
        self,
        sources: pd.Series[Any],
        targets: pd.Series[Any],
        weights: pd.Series[Any] | None,
        guessed: bool = False,
    ) -> Input:
        """Orders the nodes as in a file: integers ascending, anything else as it first appears."""
        import pandas as pd

        missing = sources.isna().to_numpy() | targets.isna().to_numpy()
        if missing.any():
            raise InputError(f"row {sources.index[missing][0]} of the edge list lacks a node")
        unlike = sources.dtype != targets.dtype
        if unlike:  # Their common type may be a float, which merges ids.
            sources, targets = sources.astype(object), targets.astype(object)
        joined = pd.concat([sources, targets]).infer_objects()
        both = joined.to_numpy(None if joined.dtype.kind in "iuf" else object)
        if both.dtype.kind == "f" and _tables.are_ids(both) and both.max(initial=0) <= 2**53:
            both = both.astype(np.int64)
        ends, integers = both.reshape(2, -1), both.dtype.kind in "iu"
        codes, labels = pd.factorize(ends.T.ravel(), sort=integers)
        nodes = labels.tolist()
        if both.dtype == object:
            _tables.refuse_mixed_ids(nodes, unlike)
        source, target, weight = (_tables.name_of(c) for c in (sources, targets, weights))
        table = _core.EdgeTable(source, target, weight and f"'{weight}'", guessed, integers)
        texts = _texts(nodes)
        values = _weights(() if weights is None else weights)
        network = _core.network_from_table(
            len(nodes), _pairs(codes), values, texts, table, self._options()
        )
        return _with_nodes(network, nodes, texts)

    def _edges(
        self,
        nodes: Nodes,
        kind: Kind,
        pairs: ArrayLike,
        weights: Any,
        sides: ArrayLike,
        attributes: Mapping[Any, Sequence[Any]],
    ) -> Input:
        values = _weights(weights)
        if kind != Kind.directed and self.directed:  # An edge without direction goes both ways.
            pairs = np.reshape(pairs, (-1, 2))
            pairs, values = np.r_[pairs, pairs[:, ::-1]], np.r_[values, values]
        texts, tables = _texts(nodes), _attributes.to_engine(attributes)
        network = _core.network_from_edges(
            len(nodes),
            kind,
            _pairs(pairs),
            values,
            texts,
            self._options(),
            np.array(sides, "u1"),
            tables,
        )
        return _with_nodes(network, nodes, texts)

    def _dense(self, matrix: Any, nodes: Nodes | None = None) -> Input:
        values = _numbers(matrix)
        return self._matrix(values.shape, np.argwhere(values), values[values != 0], nodes)

    def _matrix(
        self, shape: tuple[int, ...], cells: ArrayLike, weights: Any, nodes: Nodes | None = None
    ) -> Input:
        if len(shape) != 2 or max(shape) >> 32:
            raise InputError(f"a matrix of shape {shape} cannot be read as a network")
        rows, columns = shape
        texts = [] if nodes is None else _texts(nodes)
        network = _core.network_from_matrix(
            rows, columns, _pairs(cells), _numbers(weights), texts, self._options()
        )
        return _with_nodes(network, nodes or (), texts)


def _labelled(network: _core.Network) -> Input:
    return Input(network, tuple(network.labels()))


def _is(value: Any, module: str, name: str) -> bool:
    """Whether it is a `module.name`, without importing what the user has not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _numbers(values: Any) -> NDArray[np.float64]:
    if np.iscomplexobj(values):
        raise InputError("weights must be real numbers, and these are complex")
    try:
        # Only pandas itself can make NaN of its missing values.
        return np.ascontiguousarray(
            values.astype(float) if hasattr(values, "isna") else values, float
        )
    except (TypeError, ValueError) as error:
        raise InputError(f"weights must be numbers: {error}") from None


def _weights(values: Any) -> NDArray[np.float64]:
    numbers = _numbers(values)
    return numbers[:0] if np.isnan(numbers).all() else numbers


def _pairs(pairs: ArrayLike) -> NDArray[np.uint32]:
    return np.ascontiguousarray(pairs, np.uint32).reshape(-1, 2)


def _sides(values: Sequence[Any], pairs: NDArray[np.int64]) -> NDArray[np.uint8]:
    """A node attribute as sides, if it is 0 or 1 everywhere and every edge joins the two."""
    none = np.zeros(0, np.uint8)
    if not values or not all(np.isscalar(value) and value in (0, 1) for value in values):
        return none
    sides = np.array(values, np.uint8)
    divides = sides.min() < sides.max() and (sides[pairs[:, 0]] != sides[pairs[:, 1]]).all()
    return sides if divides else none


def _texts(nodes: Nodes) -> list[str]:
    """The labels as the engine's reports show them. Nodes that differ, as 1 and "1", stay apart."""
    if nodes == range(len(nodes)):
        return []
    distinct = len(set(nodes))
    for spell in (str, repr):
        texts = [ascii(text) if _UNPRINTABLE.search(text) else text for text in map(spell, nodes)]
        if len(set(texts)) >= distinct:
            return texts
    return [f"{text} [{v}]" for v, text in enumerate(texts)]


def _with_nodes(network: _core.Network, nodes: Nodes, texts: list[str]) -> Input:
    """Finds the user's nodes again: the engine may have reordered them, or dropped some."""
    labels = network.labels()
    kept: tuple[Hashable, ...]
    if texts:
        original = dict(zip(texts, nodes, strict=True))
        kept = tuple(original.get(label, label) for label in labels)
    else:
        kept = tuple(map(int, labels))
    plain = all(type(node) is int and node == v for v, node in enumerate(kept))
    return Input(network, range(len(kept)) if plain else kept)
