"""Every type of network goes in, by the rules for files, and comes back with its labels."""

import random

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import nullnet


def edge_set(graph):
    pairs = [(graph.nodes[u], graph.nodes[v]) for u, v in graph.edges]
    return set(pairs if graph.directed else map(frozenset, pairs))


def oddly_labelled(seed, directed):
    labels = [1, "1", (0, 1), ("a", dict), frozenset({2}), 2.5, "é $x", "a\0", "NA", -7, ""]
    random.Random(seed).shuffle(labels)
    graph = nx.gnm_random_graph(len(labels), 18, seed, directed)
    return nx.relabel_nodes(graph, dict(enumerate(labels)))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_any_hashable_label_survives_sampling(seed, directed):
    original = oddly_labelled(seed, directed)
    assert nx.utils.graphs_equal(nullnet.read(original).to_networkx(), original)
    for sample in nullnet.graphs("degree", original, samples=3, seed=seed):
        again = sample.to_networkx()
        assert list(again) == list(original)
        assert dict(again.degree) == dict(original.degree)
        assert set(again.edges) != set(original.edges)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_every_conversion_reads_back(seed, directed):
    graph = nullnet.read(oddly_labelled(seed, directed))
    for labelled in (graph, graph.to_networkx(), graph.to_igraph(), graph.to_pandas()):
        assert edge_set(nullnet.read(labelled, directed=directed)) == edge_set(graph)
    for matrix in (graph.to_numpy(), graph.to_scipy(), scipy.sparse.coo_matrix(graph.to_scipy())):
        again = nullnet.read(matrix)
        assert again.kind == graph.kind
        assert np.array_equal(again.edges, graph.edges)


def test_types_give_the_same_samples_as_the_file(karate):
    edges = np.loadtxt(karate, dtype=int)
    graph = nullnet.read(karate)
    frame = pd.DataFrame({"id": range(len(edges)), "Target": edges[:, 1], "Source": edges[:, 0]})
    matrix = pd.DataFrame(graph.to_numpy(), graph.nodes, graph.nodes)
    expected = nullnet.compare(karate, samples=20, seed=1).samples
    for source in (
        edges,
        edges.astype(float),
        [tuple(edge) for edge in edges.tolist()],
        frame,
        pd.DataFrame(edges),
        pd.DataFrame(edges, index=range(5, 5 + len(edges))),
        frame.astype({"Source": "Int64", "Target": "uint8"}),
        matrix.iloc[:, ::-1],
        graph.to_networkx(),
        graph.to_igraph(),
        graph.to_scipy(),
    ):
        pd.testing.assert_frame_equal(nullnet.compare(source, samples=20, seed=1).samples, expected)


def test_sides_are_kept_and_can_be_ignored():
    davis = nx.davis_southern_women_graph()
    mixed = nx.Graph()
    mixed.add_nodes_from(sorted(davis.nodes(data=True)))
    mixed.add_edges_from(davis.edges)
    sample = next(nullnet.graphs("degree", mixed, seed=1))
    assert (sample.kind, sample.left, sample.to_numpy().shape) == ("bipartite", 18, (18, 14))
    again = sample.to_networkx()
    assert dict(again.nodes(data="bipartite")) == dict(davis.nodes(data="bipartite"))
    assert dict(again.degree) == dict(davis.degree)
    assert nullnet.read(sample.to_igraph()).left == 18
    assert nullnet.read(mixed, bipartite=False).kind == "undirected"
    assert nullnet.read(nx.DiGraph([(0, 1)]), bipartite=False).kind == "directed"


def test_sides_may_number_their_nodes_alike():
    graph = nullnet.read(np.array([[0, 0], [0, 1], [2, 1]]), bipartite=True)
    assert (graph.nodes, graph.left) == ((0, 2, 0, 1), 2)
    assert set(graph.to_networkx().edges) == {((0, 0), (1, 0)), ((0, 0), (1, 1)), ((0, 2), (1, 1))}
    table = pd.DataFrame([[1, 0, 2, 0], [0, 3, 1, 1]], ["bee", "fly"], list("wxyz"))
    assert nullnet.read(table).nodes == ("bee", "fly", *"wxyz")


def test_labels_follow_the_largest_component():
    graph = nx.Graph([((9,), 8), (1, "b"), ("b", (3, 3))])
    assert nullnet.read(graph, largest_component=True).nodes == (1, "b", (3, 3))
    matrix = nx.to_numpy_array(graph)
    assert nullnet.read(matrix, largest_component=True).nodes == (2, 3, 4)


def test_repeated_names_stay_separate_nodes():
    graph = igraph.Graph([(0, 1), (1, 2)], vertex_attrs={"name": ["a", "b", "a"]})
    assert list(nullnet.read(graph).to_networkx().edges) == [("a", "b"), ("b", "a (2)")]


def test_large_ids_stay_apart_in_columns_of_different_types():
    big = 2**60
    frame = pd.DataFrame({"a": np.array([big], "u8"), "b": np.array([big + 1], "i8"), "w": [0.5]})
    assert nullnet.read(frame).nodes == (big, big + 1)


def test_loops_and_repeats_are_reported():
    result = nullnet.measure(nx.MultiGraph([(0, 1), (1, 0), (1, 1), (1, 2)]), stats="edges")
    assert result.observed["edges"] == 2
    assert "1 self-loop dropped, 1 repeated edge merged" in result.notes


def test_an_undirected_edge_read_as_directed_goes_both_ways():
    assert edge_set(nullnet.read(nx.path_graph(2), directed=True)) == {(0, 1), (1, 0)}
    assert edge_set(nullnet.read([(0, 1)], directed=True)) == {(0, 1)}


def test_weights_choose_the_edges():
    rows = [("a", "b", 0.9), ("b", "c", -0.5), ("c", "d", 0.2)]
    graph = nx.Graph()
    graph.add_weighted_edges_from(rows)
    frame = pd.DataFrame(rows, columns=["x", "y", "r"])
    for source in (rows, graph, igraph.Graph.from_networkx(graph), frame):
        with pytest.raises(nullnet.InputError, match="negative weight"):
            nullnet.read(source)
        assert edge_set(nullnet.read(source, threshold=0.5)) == {frozenset("ab")}
        assert len(nullnet.read(source, weight=None).edges) == 3
    reverse = nullnet.read(frame, columns=["y", 1, 3], threshold=0.5, directed=True)
    assert edge_set(reverse) == {("b", "a")}


def test_a_correlation_matrix_needs_a_choice():
    matrix = np.abs(np.corrcoef(np.random.default_rng(1).normal(size=(20, 50))))
    with pytest.raises(nullnet.InputError, match="complete graph"):
        nullnet.read(matrix)
    assert len(nullnet.read(matrix, density=0.1).edges) == 19


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.array([[0, 1], [1, 2]]), "could be a list of edges or a matrix"),
        (np.array([[0, 1, 2, 3], [1, 2, 3, 4]]), "could be a list of edges or a matrix"),
        (np.array([[0, 1, 5], [1, 2, 5], [2, 3, 5], [3, 4, 5]]), "could be a list of edges"),
        (pd.DataFrame({"a": [1, 2, 3], "b": [2, 3, 4]}, list("xyz")), "could be a list of edges"),
        (np.array([[0, 1], [1, 2], [2, np.nan]]), "whole numbers"),
        (np.zeros(3), "2 dimensions"),
        (np.eye(4) * 1j, "complex"),
        (pd.DataFrame({"id": [1, 2], "a": [3, 4], "b": [5, 6]}), "columns="),
        (pd.DataFrame({"source": ["a", None], "target": ["b", "c"]}), "row 1 .* lacks a node"),
        (pd.DataFrame(np.eye(4), list("abcd"), list("wxyz")), "different labels"),
        (nx.Graph([(0, 1, {"weight": "heavy"})]), "weights must be numbers"),
        (nx.Graph(), "empty"),
        (nullnet.Graph(np.array([[0, 2**32 + 1]]), range(2)), "positions"),
        (pd.DataFrame({"source": [1, 2, 3], "target": ["2", "3", "1"]}), "number and as text"),
        (pd.DataFrame({"source": [1, 2, "1"], "target": [2, "2", 3]}), "number and as text"),
        (pd.DataFrame({"userId": [1, 1, 2], "movieId": [1, 2, 2]}), "bipartite=True"),
        (np.tril(np.arange(16).reshape(4, 4) % 5 + 0.5, -1), "directed=False"),
        ("no such file", "no such file"),
    ],
)
def test_doubtful_input_is_refused(source, message):
    with pytest.raises(nullnet.InputError, match=message):
        nullnet.read(source)


def test_the_user_can_settle_the_doubt():
    columns = np.array([[0, 1, 2, 3], [1, 2, 3, 4]])
    assert nullnet.read(columns, input_format="edges").edges.T.tolist() == columns.tolist()
    assert nullnet.read(columns, input_format="matrix").kind == "bipartite"


def test_a_list_whose_columns_share_no_label_is_bipartite():
    rows = [(f"plant {i}", f"bee {j}") for i in range(4) for j in range(5) if i != j]
    graph = nullnet.read(rows)
    assert (graph.kind, graph.left) == ("bipartite", 4)
    assert nullnet.read(rows, bipartite=False).kind == "undirected"


def test_a_guessed_weight_deletes_no_edge():
    frame = pd.DataFrame({"x": list("abc"), "y": list("bcd"), "pvalue": [0, 0.01, 0.5]})
    assert nullnet.read(frame).weights.tolist() == [0, 0.01, 0.5]
    assert nullnet.read(frame, weight="pvalue").weights.tolist() == [0.01, 0.5]


def test_a_density_that_cannot_be_reached_warns():
    with pytest.warns(nullnet.RunWarning, match="density is 0.3333, not 0.9") as caught:
        nullnet.measure([("a", "b", 2), ("c", "d", 1)], density=0.9, stats="edges")
    assert caught[0].filename == __file__


def test_the_layout_of_a_file_can_be_given(tmp_path):
    path = tmp_path / "edges.txt"
    path.write_text("my list\nfrom to\na b\n")
    assert nullnet.read(path, skip=1, header=False).nodes == ("from", "to", "a", "b")
    assert nullnet.read(path, skip=1, header=True).nodes == ("a", "b")
    path.write_text('*Vertices 3\n*Arcs :1 "likes"\n1 2\n*Arcs :2 "fears"\n2 3\n')
    with pytest.raises(nullnet.InputError, match="which="):
        nullnet.read(path)
    assert edge_set(nullnet.read(path, which="fears")) == edge_set(nullnet.read(path, which=2))
    assert edge_set(nullnet.read(path, which=2)) == {("2", "3")}


def test_weights_and_attributes_follow_edges_and_nodes():
    original = nx.Graph()
    original.add_node("alone", age=1)
    original.add_node("c", age=5, club="y", other=[1])
    original.add_weighted_edges_from([("b", "a", 2.5), ("c", "b", 4)])
    original.nodes["a"].update(age=3.5, club="x")
    for source in (original, igraph.Graph.from_networkx(original), nullnet.read(original)):
        graph = nullnet.read(source, largest_component=True)
        assert graph.nodes == ("c", "b", "a")
        assert graph.weights.tolist() == [4, 2.5]
        assert sorted(graph.attributes) == ["age", "club"]
        np.testing.assert_array_equal(graph.attributes["age"], [5, np.nan, 3.5])
        assert graph.attributes["club"].tolist() == ["y", None, "x"]
    for matrix in (nx.to_numpy_array(original), nx.to_scipy_sparse_array(original)):
        assert nullnet.read(matrix).weights.tolist() == [4, 2.5]
    assert nullnet.read(nx.path_graph(3)).weights is None
    placed = nx.random_geometric_graph(5, 1, seed=1)
    assert nullnet.read(placed).attributes["y"].tolist() == [p[1] for _, p in placed.nodes("pos")]


def test_a_table_of_nodes_is_matched_by_label(tmp_path):
    table = pd.DataFrame({"club": ["y", "x", "x"], "who": ["#c", "a", "b"]})
    path = tmp_path / "chosen.txt"
    path.write_text("b\n")
    for nodes in (table, table.set_index("who")["club"]):
        graph = nullnet.read([("a", "b"), ("b", "#c")], nodes=[nodes, path])
        assert graph.attributes["club"].tolist() == ["x", "x", "y"]
        assert graph.attributes["chosen"].tolist() == [0, 1, 0]
