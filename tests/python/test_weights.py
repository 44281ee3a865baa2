"""Weights and attributes reach own statistics, drawn and stored graphs, and other libraries."""

import networkx as nx
import numpy as np
import pytest

import nullnet


@pytest.fixture
def club():
    return nx.karate_club_graph()


def test_own_statistics_get_weights_and_attributes(club):
    def within_clubs(g):
        sides = g.attributes["club"][g.edges]
        return g.weights[sides[:, 0] == sides[:, 1]].sum()

    result = nullnet.compare(club, "shuffle", stats=[within_clubs], samples=5, seed=1)
    side = nx.get_node_attributes(club, "club")
    expected = sum(w for u, v, w in club.edges(data="weight") if side[u] == side[v])
    assert result.observed["within_clubs"] == expected
    drawn = [within_clubs(g) for g in nullnet.graphs("shuffle", club, samples=5, seed=1)]
    assert len(set(drawn)) > 1
    assert result.samples["within_clubs"].tolist() == drawn


def test_stored_graphs_are_the_drawn_ones(club, tmp_path):
    nullnet.compare(club, stats="edges", samples=3, seed=1, out=tmp_path / "run", graphs=True)
    drawn = nullnet.graphs("degree", club, samples=3, seed=1)
    for stored, graph in zip(nullnet.load(tmp_path / "run").graphs(), drawn, strict=True):
        assert stored.weights.tolist() == graph.weights.tolist()
        assert stored.attributes["club"].tolist() == graph.attributes["club"].tolist()


def test_conversions_carry_both(club):
    graph = nullnet.read(club)
    assert nx.utils.edges_equal(graph.to_networkx().edges(data=True), club.edges(data=True))
    assert dict(graph.to_networkx().nodes(data=True)) == dict(club.nodes(data=True))
    assert graph.to_igraph().strength(weights="weight") == [
        s for _, s in club.degree(weight="weight")
    ]
    assert graph.to_igraph().vs["club"] == [side for _, side in club.nodes(data="club")]
    assert (graph.to_numpy() == nx.to_numpy_array(club)).all()
    assert (graph.to_scipy().toarray() == nx.to_numpy_array(club)).all()
    assert (graph.to_numpy(weights=False) == nx.to_numpy_array(club, weight=None)).all()
    assert graph.to_pandas()["weight"].sum() == club.size("weight")
    assert graph.to_pandas(nodes=True).loc[33, "club"] == "Officer"


def test_generated_graphs_of_another_size_have_neither(club):
    graph = next(nullnet.graphs("pa:n=20,m=2", club, seed=1))
    assert graph.weights is None
    assert not graph.attributes


def test_a_correlation_matrix_gets_both_nulls():
    matrix = np.corrcoef(np.random.default_rng(1).normal(size=(30, 50)))
    options = {"stats": "clustering", "samples": 5, "seed": 1, "density": 0.2}
    assert nullnet.compare(matrix, **options).models == ["degree", "correlation"]
    assert nullnet.compare(np.abs(matrix) * 9, **options).models == ["degree"]
