"""nullnet's names for igraph's isomorphism classes."""

from itertools import permutations

import igraph as ig

BY_DEGREES = {"1113": "star", "1122": "path", "1223": "paw", "2222": "cycle"}
BY_DEGREES |= {"2233": "diamond", "3333": "clique"}
TRIADS = {6: "021D", 36: "021U", 12: "021C", 74: "111D", 14: "111U", 38: "030T", 98: "030C"}
TRIADS |= {78: "201", 108: "120D", 46: "120U", 102: "120C", 110: "210", 238: "300"}


def column_of(size: int, isoclass: int, directed: bool) -> str:
    """Of a connected class."""
    graph = ig.Graph.Isoclass(size, isoclass, directed)
    if not directed:
        return "motif4." + BY_DEGREES["".join(map(str, sorted(graph.degree())))]
    mfinder_id = min(
        sum(1 << size * order[u] + order[v] for u, v in graph.get_edgelist())
        for order in permutations(range(size))
    )
    return f"triads.{TRIADS[mfinder_id]}" if size == 3 else f"dmotif4.{mfinder_id}"
