"""The suite `breadth`: every model and statistic, on graphs that nothing was tuned on."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import graphs, peers
from .graphs import Subject
from .ours import Request
from .rows import (
    Bound,
    Race,
    comparing,
    default_statistics,
    generating,
    measuring,
    relative,
    switching,
)

LOCAL = ["degree", "components", "assortativity", "transitivity", "clustering"]
ALL_PAIRS = ["diameter", "diameter,path_length", "betweenness"]
# These share their kernels with those above, or have no peer, so fewer graphs serve.
OTHER_LOCAL = ["edges", "giant", "triangles", "degree_histogram", "knn", "rich_club", "profile"]
OTHER_LOCAL += ["node.clustering", "node.triangles", "attack.degree", "attack.degree_static"]
OTHER_LOCAL += ["robustness.degree", "robustness.random:orders=1"]
OTHER_ALL_PAIRS = ["efficiency", "hierarchy", "node.betweenness", "attack.betweenness"]
OTHER_ALL_PAIRS += ["attack.betweenness_static"]

STEPS = ["joint", "blocks:file={groups}", "bias:triangles=max", "bias:assortativity=min"]
STEPS += ["bias:profile=1"]
RESHAPES = ["club", "dehub", "hubify"]
DIRECTED_STEPS = ["mutual", "triads", "joint"]


def subjects(folder: Path | None) -> list[Subject]:
    return [
        graphs.er(30, 70),
        graphs.er(5000, 9000),
        graphs.er(300, 22_000),
        graphs.sf(3000, 2.1, 2),
        graphs.lattice(60),
        graphs.tree(5000),
        graphs.islands(1000),
        graphs.er(2000, 12_000, directed=True),
        graphs.citations(5000),
        graphs.bipartite(300, 2000, 9000),
        *graphs.real(folder, "Internet", "power grid", "Minnesota roads", "network science"),
        *graphs.real(folder, "E. coli", "political blogs"),
    ]


def statistics(folder: Path | None) -> Iterator[Race]:
    for subject in subjects(folder):
        yield switching(subject, 10)
        names = LOCAL[:3] if subject.left else LOCAL
        for name in names + ALL_PAIRS + (["triads", "dmotif4"] if subject.directed else ["motif4"]):
            yield measuring(subject, name)
    for name in OTHER_LOCAL + OTHER_ALL_PAIRS:
        yield measuring(graphs.sf(3000, 2.1, 2), name)
        yield measuring(graphs.small_world(300), name)
    for name in ("diameter", "components"):
        yield measuring(graphs.lattice(200), name)
        yield measuring(graphs.pa(50_000, 2), name)
    huge = graphs.er(1_000_000, 2_000_000)
    yield switching(huge, 5)
    for name in ("components", "assortativity", "clustering", "motif4"):
        yield measuring(huge, name)


def models() -> Iterator[Race]:
    for nodes in (30, 3000, 300_000):
        p = round(4 / nodes, 8)
        yield generating(f"pa:n={nodes},m=2", partial(peers.pa, nodes, 2))
        yield generating(f"price:n={nodes},m=4", partial(peers.price, nodes, 4))
        yield generating(f"er:n={nodes},p={p:.8f}", partial(peers.er, nodes, p))
        yield generating(f"ws:n={nodes},k=4,p=0.2", partial(peers.ws, nodes, 4, 0.2))
    yield generating("pa:n=2000,m=50", partial(peers.pa, 2000, 50))
    yield generating("er:n=500,p=0.6", partial(peers.er, 500, 0.6))
    yield generating("er:n=3000,p=0.002,directed=1", partial(peers.er, 3000, 0.002, True))

    hubs = graphs.sf(3000, 2.1, 2)
    for subject in (graphs.small_world(30), hubs, graphs.lattice(60), graphs.tree(5000)):
        viger_latapy = partial(peers.from_degrees, subject, "vl")
        yield generating("connected", viger_latapy, subject)
        yield generating("degrees", partial(peers.realise, subject), subject, sweeps=0)
        yield generating("stubs", partial(peers.stubs, subject), subject)

    # The peers cannot draw the sequence, so theirs is one from the same law.
    for model in ("sf:n=3000,gamma=2.1,m=2", "me"):
        yield generating(model, partial(peers.from_degrees, hubs, "vl"), hubs)
    yield generating("yule:n=3000,gamma=2.5,m=2")
    for subject in (hubs, graphs.lattice(60)):
        for step in STEPS:
            yield generating(step, subject=subject, sweeps=10)
        for step in RESHAPES:
            yield generating(step, subject=subject)
    for subject in (graphs.er(2000, 12_000, directed=True), graphs.citations(5000)):
        for step in DIRECTED_STEPS:
            yield generating(step, subject=subject, sweeps=10)


def jobs() -> Iterator[Race]:
    for through in ("command", "python"):
        job = partial(comparing, "compare", through=through, sweeps=10)
        for subject, samples in (
            (graphs.karate(), 1000),
            (graphs.er(300, 22_000), 100),
            (graphs.lattice(60), 100),
            (graphs.islands(1000), 50),
            (graphs.citations(5000), 50),
        ):
            yield job(subject, default_statistics(subject), samples)
        yield job(graphs.er(30, 70), ["assortativity"], 1_000_000, sweeps=5)
        yield job(graphs.er(1_000_000, 2_000_000), ["assortativity", "components"], 1)


def races(folder: Path | None) -> Iterator[Race]:
    yield from statistics(folder)
    yield from models()
    yield from jobs()


def bounds(_: Path | None) -> Iterator[Bound]:
    """The cost at ten times the size. Caches and logarithms are allowed a factor of two."""

    def growth(work: str, small: Request, large: Request, nodes: int, need: float) -> Bound:
        sizes = f"{nodes:,} to {10 * nodes:,} nodes"
        return Bound(f"growth of {work}", sizes, relative(large, small), "x", 2 * need)

    for model in ("pa:m=3", "price:m=3", "ws:k=6,p=0.1", "sf:gamma=3,m=3", "stubs:gamma=3,m=3"):
        small, large = (Request(None, f"{model},n={n}", sweeps=5) for n in (3000, 30_000))
        yield growth(model, small, large, 3000, 10)
    for model in ["degree", "connected", "er", "degrees", "joint", "bias:triangles=max", *RESHAPES]:
        small, large = (Request(graphs.pa(n), model, sweeps=5) for n in (2000, 20_000))
        # A club is a share of the nodes, and all its pairs are linked.
        yield growth(model, small, large, 2000, 100 if model == "club" else 10)
    for model in DIRECTED_STEPS[:2]:
        small, large = (Request(graphs.er(n, 5 * n, True), model, sweeps=5) for n in (2000, 20_000))
        yield growth(f"the step {model}", small, large, 2000, 10)
    for names, nodes, need in (
        ([*LOCAL[:4], "motif4", "knn", "attack.degree", "robustness.random:orders=1"], 2000, 10),
        (["path_length", "hierarchy", "betweenness"], 500, 100),
    ):
        for name in names:
            small, large = (
                Request(graphs.pa(n), stats=name, sweeps=0) for n in (nodes, 10 * nodes)
            )
            yield growth(f"the statistic {name}", small, large, nodes, need)
    for name in ("triads", "dmotif4"):
        small, large = (
            Request(graphs.er(n, 5 * n, True), stats=name, sweeps=0) for n in (2000, 20_000)
        )
        yield growth(f"the statistic {name}", small, large, 2000, 10)
