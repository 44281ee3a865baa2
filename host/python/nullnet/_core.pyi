"""The C++ API of include/nullnet, which documents it. Arrays come back as bytes."""

import enum
import os
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]

class Error(RuntimeError): ...
class InputError(Error, ValueError): ...

class Kind(enum.Enum):
    undirected = 0
    directed = 1
    bipartite = 2

class Backend(enum.Enum):
    auto = 0
    cuda = 1
    cpu = 2
    reference = 3

class ReadOptions:
    kind: Kind | None
    columns: Sequence[str]
    threshold: float | None
    density: float | None
    format: str
    largest_component: bool
    header: bool | None
    skip: int | None
    network: str
    keep_signs: bool
    nodes: Sequence[str]

class Attribute:
    name: str
    def __init__(self, name: str, values: Sequence[str], /) -> None: ...
    def values(self) -> list[str]: ...
    def numbers(self) -> _Bytes: ...

class EdgeTable:
    def __init__(
        self, source: str, target: str, weight: str, weights_guessed: bool, integers: bool, /
    ) -> None: ...

class Graph:
    kind: Kind
    nodes: int
    left: int
    def edges(self) -> _Bytes: ...

class Network:
    graph: Graph
    attributes: list[Attribute]
    def labels(self) -> list[str]: ...
    def weights(self) -> _Bytes: ...
    def warnings(self) -> list[str]: ...

def is_weight_name(name: str, /) -> bool: ...
def read_network(path: str, options: ReadOptions, /) -> Network: ...
def network_from_matrix(
    rows: int,
    columns: int,
    cells: NDArray[np.uint32],
    weights: NDArray[np.float64],
    labels: Sequence[str],
    options: ReadOptions,
    /,
) -> Network: ...
def network_from_edges(
    nodes: int,
    declared: Kind,
    edges: NDArray[np.uint32],
    weights: NDArray[np.float64],
    labels: Sequence[str],
    options: ReadOptions,
    sides: NDArray[np.uint8],
    attributes: Sequence[Attribute],
    /,
) -> Network: ...
def network_from_table(
    nodes: int,
    edges: NDArray[np.uint32],
    weights: NDArray[np.float64],
    labels: Sequence[str],
    table: EdgeTable,
    options: ReadOptions,
    /,
) -> Network: ...

class Axis(enum.Enum):
    scalar = 0
    classes = 1
    bins = 2
    grid = 3
    nodes = 4
    pairs = 5

class Scale(enum.Enum):
    linear = 0
    logarithmic = 1
    share = 2

class Significance(enum.Enum):
    none = 0
    z = 1
    abundance = 2

class Motif:
    nodes: int
    arcs: int
    directed: bool

class Key:
    name: str
    low: float
    high: float
    motif: Motif

class Statistic:
    name: str
    group: str
    title: str
    arguments: str
    counts: bool
    axis: Axis
    significance: Significance
    quotient_of: list[str]
    keys: list[Key]
    column_keys: list[Key]
    key_title: str
    column_title: str
    key_scale: Scale
    value_scale: Scale
    as_ratio: bool
    cumulative: bool
    def key(self, index: int, /) -> str: ...

probe_titles: dict[str, str]

class TracePoint:
    """It also has an attribute for each of `probe_titles`."""

    sweeps: int

class Mixing:
    step: str
    sweeps: int
    acceptance: float
    overlap: float
    mixed: bool
    frozen: bool
    trace: list[TracePoint]

class Ensemble:
    model: str
    kind: Kind
    nodes: int
    left: int
    keeps_nodes: bool
    labels: list[str]
    seed: int
    backend: str
    mixing: list[Mixing]
    samples: int
    disconnected_share: float
    small_world: float

class Result:
    network: Network | None
    measured: bool
    statistics: list[Statistic]
    ensembles: list[Ensemble]
    def places(self) -> _Bytes: ...
    def names(self) -> list[str]: ...
    def observed(self) -> list[float]: ...
    def summary(self, ensemble: int, /) -> dict[str, list[float]]: ...
    def pairs(self, statistic: int, ensemble: int, /) -> dict[str, _Bytes]: ...
    def to_table(self) -> str: ...
    def to_notes(self) -> str: ...
    def to_json(self) -> str: ...
    def to_csv(self) -> str: ...

class Question:
    def __init__(self, network: Network | None, models: Sequence[str], observe: bool) -> None: ...

class Options:
    samples: int
    stats: list[str]
    seed: int | None
    sweeps: int | None
    backend: Backend
    threads: int
    devices: list[int]

class Shard:
    def __init__(self, index: int, count: int, /) -> None: ...

class RunOptions:
    directory: os.PathLike[str]
    graphs: bool
    resume: bool
    samples_as_recorded: bool
    shard: Shard

def run(
    question: Question,
    options: Options,
    run_options: RunOptions,
    custom: Mapping[str, tuple[Callable[[int | None, Graph, _Bytes], float], str]],
    on_outline: Callable[[Result], None],
    progress: Callable[[str, int, int, int, float, float | None], None],
    limit: int,
    /,
) -> tuple[Result, list[tuple[_Bytes, _Bytes]] | None]: ...

class MemberName:
    network: str
    density: float | None
    def __init__(self, network: str, density: float | None) -> None: ...

class Member:
    name: MemberName
    def network(self) -> Network: ...

class MemberResult:
    def __init__(self, name: MemberName, result: Result, /) -> None: ...

class StoredMember:
    name: MemberName
    directory: os.PathLike[str]
    begun: bool

def read_cohort(
    paths: Sequence[str], options: ReadOptions, densities: Sequence[float], /
) -> list[Member]: ...
def run_cohort(
    names: Sequence[MemberName],
    options: Options,
    run_options: RunOptions,
    runner: Callable[[int, Options, RunOptions], Result],
    /,
) -> None: ...
def holds_cohort(directory: os.PathLike[str], /) -> bool: ...
def stored_members(directory: os.PathLike[str], /) -> list[StoredMember]: ...
def cohort_table(members: Sequence[MemberResult], /) -> str: ...
def cohort_notes(members: Sequence[MemberResult], /) -> str: ...
def cohort_csv(members: Sequence[MemberResult], /) -> str: ...
def cohort_json(members: Sequence[MemberResult], /) -> str: ...

class Study:
    outline: Result
    def __init__(self, question: Question, options: Options, /) -> None: ...
    def draw(self, first: int, count: int, /) -> list[tuple[_Bytes, _Bytes | None]]: ...

class RunDirectory:
    complete: bool
    first: int
    def __init__(self, path: os.PathLike[str], /) -> None: ...
    def summarise(self, limit: int, /) -> tuple[Result, list[tuple[_Bytes, _Bytes]] | None]: ...
    def labelled(self, ensemble: int, /) -> bool: ...
    def read_graphs(
        self, ensemble: int, first: int, count: int, /
    ) -> list[tuple[_Bytes, _Bytes | None]]: ...

class CatalogEntry:
    name: str
    parameters: str
    summary: str

def list_generators() -> list[CatalogEntry]: ...
def list_steps() -> list[CatalogEntry]: ...
def list_statistics() -> list[CatalogEntry]: ...
def default_nulls(network: Network, /) -> list[str]: ...
def files_of_model(model: str, /) -> list[str]: ...
def printable(text: str, /) -> str: ...
def version() -> str: ...
def cuda_device_count() -> int: ...
