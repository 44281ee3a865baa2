"""How igraph and NetworKit do each piece of work, by their fastest calls, on a graph already built.

Each function gives the alternatives, of which the fastest counts. A share of an all-pairs statistic
is a random subset of sources, of a chain fewer attempts, and of a census a random share of the
subgraphs.
"""

import math
import random
from collections.abc import Callable, Iterable
from functools import cache
from statistics import fmean

import igraph as ig
import networkit as nk
import numpy as np

from . import motifs
from .graphs import Subject
from .timing import Call

Columns = dict[str, float]


def one(name: str) -> Callable[[float], Columns]:
    return lambda value: {name: value}


def by_key(group: str, values: Iterable[float], first: int = 1) -> Columns:
    """Nodes are labelled from 1, as in a subject's file."""
    return {f"{group}.{key}": value for key, value in enumerate(values, first)}


def by_sources(graph: ig.Graph, search: Callable[[list[int]], object]) -> Callable[[float], float]:
    def part(share: float) -> float:
        nodes: int = graph.vcount()
        count = math.ceil(share * nodes)
        search(random.sample(range(nodes), count))
        return count / nodes

    return part


def scalable(name: str, work: Callable[[float], object]) -> Call:
    def part(share: float) -> float:
        work(share)
        return share

    return Call(name, lambda: work(1), part)


@cache
def switching(subject: Subject, sweeps: int) -> list[Call]:
    """In place, so the peers are spared the copy of the start graph that each sample needs."""
    graph, other = subject.switchable.igraph, subject.switchable.networkit
    attempts = sweeps * graph.ecount()
    chain = nk.randomization.EdgeSwitchingInPlace
    return [
        scalable("igraph rewire", lambda share: graph.rewire(math.ceil(share * attempts))),
        scalable("NetworKit EdgeSwitching", lambda share: chain(other, share * sweeps).run()),
    ]


def from_degrees(subject: Subject, method: str) -> list[Call]:
    degrees = subject.igraph.degree()
    name = f"igraph Degree_Sequence {method}"
    return [Call(name, lambda: ig.Graph.Degree_Sequence(degrees, method=method))]


def stubs(subject: Subject) -> list[Call]:
    degrees = subject.igraph.degree()
    return [Call("igraph Degree_Sequence", lambda: ig.Graph.Degree_Sequence(degrees).simplify())]


def realise(subject: Subject) -> list[Call]:
    degrees = subject.igraph.degree()
    return [
        Call("igraph Realize_Degree_Sequence", lambda: ig.Graph.Realize_Degree_Sequence(degrees)),
        Call(
            "NetworKit HavelHakimi", lambda: nk.generators.HavelHakimiGenerator(degrees).generate()
        ),
    ]


def pa(nodes: int, links: int) -> list[Call]:
    generator = nk.generators.BarabasiAlbertGenerator
    return [
        Call("igraph Barabasi", lambda: ig.Graph.Barabasi(nodes, links)),
        Call("NetworKit BarabasiAlbert", lambda: generator(links, nodes).generate()),
    ]


def price(nodes: int, links: int) -> list[Call]:
    return [Call("igraph Barabasi", lambda: ig.Graph.Barabasi(nodes, links, directed=True))]


def er(nodes: int, p: float, directed: bool = False) -> list[Call]:
    generator = nk.generators.ErdosRenyiGenerator
    return [
        Call("igraph Erdos_Renyi", lambda: ig.Graph.Erdos_Renyi(nodes, p, directed=directed)),
        Call("NetworKit ErdosRenyi", lambda: generator(nodes, p, directed).generate()),
    ]


def ws(nodes: int, k: int, p: float) -> list[Call]:
    generator = nk.generators.WattsStrogatzGenerator
    return [
        Call("igraph Watts_Strogatz", lambda: ig.Graph.Watts_Strogatz(1, nodes, k // 2, p)),
        Call("NetworKit WattsStrogatz", lambda: generator(nodes, k // 2, p).generate()),
    ]


def degree(subject: Subject) -> list[Call]:
    graph = subject.underlying.igraph

    def summary() -> Columns:
        degrees = np.array(graph.degree())
        median = float(np.median(degrees))
        return {"degree.max": degrees.max(), "degree.mean": degrees.mean(), "degree.median": median}

    return [Call("igraph degree", summary, values=dict)]


def degree_histogram(subject: Subject) -> list[Call]:
    graph = subject.underlying.igraph
    return [
        Call(
            "igraph degree",
            lambda: np.bincount(graph.degree()),
            values=lambda counts: by_key("degree_histogram", counts, 0),
        )
    ]


def knn(subject: Subject) -> list[Call]:
    return [
        Call(
            "igraph knn",
            subject.underlying.igraph.knn,
            values=lambda found: by_key("knn", found[1]),
        )
    ]


def components(subject: Subject) -> list[Call]:
    # igraph remembers that a graph is connected. With one more node it searches, as for a sample.
    graph, other = subject.igraph + 1, subject.networkit
    weak = nk.components.WeaklyConnectedComponents
    search = weak if subject.directed else nk.components.ConnectedComponents
    return [
        Call(
            "igraph connected_components",
            lambda: ig.GraphBase.connected_components(graph, "weak"),
            values=lambda members: {
                "components": max(members),
                "giant": np.bincount(members).max() / (len(members) - 1),
            },
        ),
        Call(
            "NetworKit components",
            lambda: search(other).run().numberOfComponents(),
            values=one("components"),
        ),
    ]


def transitivity(subject: Subject) -> list[Call]:
    graph, other = subject.underlying.igraph, subject.underlying.networkit

    def columns(share: float) -> Columns:
        triples = sum(math.comb(k, 2) for k in graph.degree())
        return {"transitivity": share, "triangles": share * triples / 3 if triples else 0}

    return [
        Call("igraph transitivity", graph.transitivity_undirected, values=columns),
        Call("NetworKit exactGlobal", lambda: nk.globals.ClusteringCoefficient.exactGlobal(other)),
    ]


def clustering(subject: Subject) -> list[Call]:
    """The local coefficients, from which triangles and transitivity follow at no cost."""
    graph, other = subject.underlying.igraph, subject.underlying.networkit
    local = nk.centrality.LocalClusteringCoefficient

    def columns(mean: float) -> Columns:
        shares = graph.transitivity_local_undirected(mode="zero")
        counts = (c * math.comb(k, 2) for c, k in zip(shares, graph.degree(), strict=True))
        return (
            {"clustering": mean}
            | by_key("node.clustering", shares)
            | by_key("node.triangles", counts)
        )

    return [
        Call(
            "igraph clustering",
            lambda: graph.transitivity_avglocal_undirected("zero"),
            None,
            columns,
        ),
        Call("NetworKit clustering", lambda: local(other, True).run()),
    ]


def assortativity(subject: Subject) -> list[Call]:
    return [
        Call(
            "igraph assortativity_degree",
            subject.switchable.igraph.assortativity_degree,
            values=one("assortativity"),
        )
    ]


def searches(graph: ig.Graph) -> Callable[[float], float]:
    return by_sources(graph, lambda sources: graph.closeness(sources, mode="out"))


def distances(subject: Subject) -> list[Call]:
    """The mean and the diameter from one pass."""
    graph = subject.igraph

    def summary(found: tuple[list[float], float]) -> Columns:
        pairs = np.array(found[0])
        return {
            "diameter": len(pairs),
            "path_length": pairs @ np.arange(1, len(pairs) + 1) / pairs.sum(),
        }

    name = "igraph path_length_hist"
    return [Call(name, lambda: ig.GraphBase.path_length_hist(graph), searches(graph), summary)]


def diameter(subject: Subject) -> list[Call]:
    graph, other = subject.igraph, subject.networkit
    calls = [Call("igraph diameter", graph.diameter, searches(graph), one("diameter"))]
    if not subject.directed:
        # With no error allowed the estimated range is exact, and it takes disconnected graphs.
        exact = nk.distance.DiameterAlgo.ESTIMATED_RANGE
        calls.append(
            Call(
                "NetworKit Diameter",
                lambda: nk.distance.Diameter(other, exact, 0.0).run().getDiameter()[0],
                values=one("diameter"),
            )
        )
    return calls


def efficiency(subject: Subject) -> list[Call]:
    graph = subject.igraph
    return [
        Call(
            "igraph harmonic_centrality",
            lambda: graph.harmonic_centrality(mode="out"),
            by_sources(graph, lambda sources: graph.harmonic_centrality(sources, mode="out")),
            lambda scores: {"efficiency": fmean(scores)},
        )
    ]


def betweenness(subject: Subject) -> list[Call]:
    graph, other = subject.igraph, subject.networkit
    part = by_sources(graph, lambda sources: graph.betweenness(sources=sources))
    return [
        Call(
            "igraph betweenness",
            graph.betweenness,
            part,
            lambda s: (
                {"betweenness.max": max(s), "betweenness.mean": fmean(s)}
                | by_key("node.betweenness", s)
            ),
        ),
        Call(
            "NetworKit Betweenness",
            lambda: nk.centrality.Betweenness(other).run(),
            by_sources(graph, lambda s: nk.centrality.EstimateBetweenness(other, len(s)).run()),
        ),
    ]


def census(graph: ig.Graph, size: int) -> list[Call]:
    """A share visits every subgraph and classifies some: pruning any higher is not uniform."""

    def part(share: float) -> float:
        graph.motifs_randesu(size, [0] * (size - 1) + [1 - share])
        return share

    def columns(counts: list[float]) -> Columns:
        connected = ((i, count) for i, count in enumerate(counts) if not math.isnan(count))
        return {motifs.column_of(size, i, graph.is_directed()): count for i, count in connected}

    return [Call("igraph motifs_randesu", lambda: graph.motifs_randesu(size), part, columns)]


def motif4(subject: Subject) -> list[Call]:
    return dmotif4(subject.underlying)


def dmotif4(subject: Subject) -> list[Call]:
    return census(subject.igraph, 4)


def triads(subject: Subject) -> list[Call]:
    """igraph's triad_census is this call and a count of the disconnected triads."""
    return census(subject.igraph, 3)


def attack(subject: Subject, score: str, removals: float) -> list[Call]:
    """The loop that a user writes. A share of it makes as many removals as nullnet found."""

    def loop() -> float:
        graph = subject.igraph.copy()
        while graph.vcount() > 1 and graph.is_connected("weak"):
            graph.delete_vertices(int(np.argmax(getattr(graph, score)())))
        return float(subject.igraph.vcount() - graph.vcount()) or math.nan

    def part(share: float) -> float:
        graph = subject.igraph.copy()
        count: int = math.ceil(share * graph.vcount())
        for _ in range(int(removals)):
            graph.is_connected("weak")
            scores = graph.betweenness(sources=random.sample(range(graph.vcount()), count))
            graph.delete_vertices(int(np.argmax(scores)))
        return count / int(subject.igraph.vcount())

    divisible = score == "betweenness" and removals > 0
    return [
        Call(f"igraph loop of {score}", loop, part if divisible else None, one(f"attack.{score}"))
    ]


STATISTICS: dict[str, Callable[[Subject], list[Call]]] = {
    "degree": degree,
    "degree_histogram": degree_histogram,
    "knn": knn,
    "components": components,
    "transitivity": transitivity,
    "clustering": clustering,
    "assortativity": assortativity,
    "diameter": diameter,
    "diameter,path_length": distances,
    "efficiency": efficiency,
    "betweenness": betweenness,
    "motif4": motif4,
    "triads": triads,
    "dmotif4": dmotif4,
}

# Statistics for which a peer makes the same call as for another.
SAME_WORK = {
    "giant": "components",
    "triangles": "transitivity",
    "triangles,transitivity,clustering": "clustering",
    "node.clustering": "clustering",
    "node.triangles": "clustering",
    "node.betweenness": "betweenness",
}


@cache
def statistic(subject: Subject, name: str) -> list[Call]:
    """Empty if neither peer has it."""
    calls = STATISTICS.get(SAME_WORK.get(name, name))
    return calls(subject) if calls else []
