"""Small graphs on which some corner of a chain is slow, each with the model that makes it so."""

import itertools
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

Edges = set[tuple[int, int]]
RIGHT = 10_000  # The first node of a bipartite graph's second side.


@dataclass(frozen=True)
class Case:
    name: str
    kind: str
    model: str
    edges: Edges
    groups: dict[int, int] = field(default_factory=dict)  # For "blocks:file={}"; 0 if missing.
    beyond_budget: bool = False  # Then the right answer may be "not mixed".


def pairs(kind: str, nodes: Iterable[int]) -> list[tuple[int, int]]:
    nodes = list(nodes)
    if kind == "bipartite":
        return [(u, RIGHT + v) for u in nodes for v in nodes]
    return list(
        (itertools.permutations if kind == "directed" else itertools.combinations)(nodes, 2)
    )


def some(kind: str, nodes: Iterable[int], count: int) -> Edges:
    """So many random edges or, if negative, all but so many."""
    every = pairs(kind, nodes)
    return set(random.sample(every, count % len(every)))


def hubs(kind: str, count: int, nodes: int) -> Edges:
    """Hubs that miss only a few nodes of low degree, beside a crowd that has most of the edges."""
    side = RIGHT if kind == "bipartite" else 0
    crowd = range(count, nodes // 2)
    edges = some(kind, crowd, 4 * nodes)
    edges |= {(u, side + v) for v in range(nodes, nodes + 12) for u in random.sample(crowd, 2)}
    return edges | {(hub, side + v) for hub in range(count) for v in range(count, nodes)}


def nested(kind: str, size: int, flips: int) -> Edges:
    """A threshold graph or a nested matrix, with a few pairs changed near its boundary."""
    height = {(u, v): u + v % RIGHT - size for u, v in pairs(kind, range(size))}
    near = [pair for pair, above in height.items() if -4 <= above < 4]
    return {pair for pair, above in height.items() if above < 0} ^ set(random.sample(near, flips))


def near_clique(nodes: range) -> Edges:
    """All pairs but those of two triangles, which at random would mostly be one hexagon."""
    missing = pairs("undirected", nodes[:3]) + pairs("undirected", nodes[3:6])
    return set(pairs("undirected", nodes)) - set(missing)


def both_ways(edges: Edges) -> Edges:
    return edges | {(v, u) for u, v in edges}


def ring(nodes: int, reach: int = 1) -> Edges:
    return {(u, (u + step) % nodes) for u in range(nodes) for step in range(1, reach + 1)}


def caterpillar(nodes: int, cycles: int) -> Edges:
    """A path with leaves along it, and a few triangles at one end."""
    spine = nodes // 2
    edges = {(u, u + 1) for u in range(spine - 1)} | {(u, u + 2) for u in range(cycles)}
    return edges | {(random.randrange(spine), leaf) for leaf in range(spine, nodes)}


def twins(degree: int) -> Edges:
    """Two hubs of a rare degree, linked to nearly the same nodes, whose degrees are rare too."""
    edges = {(hub, 2 + v) for hub in (0, 1) for v in range(hub * 3, hub * 3 + degree)}
    crowd = range(100, 200)
    edges |= {(2 + v, w) for v in range(degree + 3) for w in random.sample(crowd, v)}
    return edges | some("undirected", crowd, 100)


def regulators(loops: int) -> Edges:
    """Feed-forward loops that share their regulators, among arcs that close no triangle."""
    edges = {(0, 1), (2, 3)} | {(v % 2 * 2 + w, 10 + v) for v in range(loops) for w in (0, 1)}
    return edges | {(random.randrange(10), target) for target in range(40, 100)}


def cases() -> Iterator[Case]:
    random.seed(1)
    for kind in ("undirected", "directed", "bipartite"):
        yield Case(f"hub, {kind}", kind, "degree", hubs(kind, 1, 160))
        yield Case(f"three hubs, {kind}", kind, "degree", hubs(kind, 3, 100))
        yield Case(f"nested, {kind}", kind, "degree", nested(kind, 20, 8))
        yield Case(f"dense, {kind}", kind, "degree", some(kind, range(16), -8))
        core = {v + side: 1 for v in range(12) for side in (0, RIGHT)}
        edges = some(kind, range(12), -6) | some(kind, range(12, 112), 250)
        yield Case(f"dense block, {kind}", kind, "blocks:file={}", edges, core)
        yield Case(f"nested under joint, {kind}", kind, "joint", nested(kind, 20, 20))

    kind = "undirected"
    sparse = some(kind, range(40, 240), 400)
    core = dict.fromkeys(range(20), 1)
    bridges = {(v, 40 + v) for v in range(0, 20, 4)}
    yield Case("core", kind, "degree", near_clique(range(20)) | sparse)
    yield Case("core as a block", kind, "blocks:file={}", near_clique(range(20)) | sparse, core)
    edges = near_clique(range(20)) | bridges | sparse
    yield Case("core with bridges", kind, "blocks:file={}", edges, core)
    edges = near_clique(range(20)) | some(kind, range(20, 40), -40) | sparse
    yield Case("two cores", kind, "blocks:file={}", edges, core | dict.fromkeys(range(20, 40), 2))
    yield Case("core as a degree class", kind, "joint", near_clique(range(20)) | sparse)
    yield Case("twin hubs", kind, "joint", twins(20))
    yield Case("connected hub", kind, "connected", hubs(kind, 1, 160))
    yield Case("near-tree under joint", kind, "joint+connected", caterpillar(100, 4))
    edges = near_clique(range(20)) | {(19, 40)} | {(40 + u, 40 + v) for u, v in ring(100, 2)}
    yield Case("connected core", kind, "blocks:file={}+connected", edges, core)
    yield Case("two cycles", kind, "connected", caterpillar(100, 2))
    yield Case("twelve cycles", kind, "connected", caterpillar(100, 12))
    yield Case("ring with chords", kind, "connected", ring(100) | {(u, u + 2) for u in range(25)})
    yield Case("few triangles", kind, "bias:triangles=min,beta=1", ring(40, 2))
    yield Case("some triangles", kind, "bias:triangles=20,beta=1", ring(40, 2))
    yield Case("assortative", kind, "bias:assortativity=max,beta=0.1", some(kind, range(40), 90))
    yield Case("profile", kind, "bias:profile=1", caterpillar(60, 12))

    kind = "directed"
    sparse = some(kind, range(120), 250)
    yield Case("directed near-tree", kind, "connected", caterpillar(80, 3))
    yield Case("few mutual pairs", kind, "mutual", both_ways(ring(3) | {(3, 4)}) | sparse)
    yield Case("mutual core", kind, "mutual", both_ways(near_clique(range(14))) | sparse)
    edges = both_ways(ring(6)) | caterpillar(80, 0)
    yield Case("mutual near-tree", kind, "mutual+connected", edges)
    yield Case("regulators", kind, "triads", regulators(12), beyond_budget=True)
    yield Case("random triads", kind, "triads", some(kind, range(30), 60))
