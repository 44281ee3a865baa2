"""A result survives pickling whole, and has its pairs and its sigma as tables."""

import io
import pickle

import networkx as nx
import pandas as pd
import pytest

import nullnet

STATS = ["small_world", "attack.degree", "knn", "node.triangles", "cooccurrence"]


def test_a_pickled_result_is_the_same_result():
    graph = nx.les_miserables_graph()
    nx.set_node_attributes(graph, dict(graph.degree), "links")
    result = nullnet.compare(graph, ["degree", "er"], stats=STATS, samples=30, seed=1)
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy.to_json()) == (repr(result), result.to_json())
    for table in ("summary", "samples", "pairs", "mixing", "ensembles"):
        pd.testing.assert_frame_equal(getattr(copy, table), getattr(result, table))
    assert copy.network.nodes == result.network.nodes
    assert copy.network.weights.sum() == graph.size("weight")
    assert copy.network.attributes["links"].max() == 36
    assert copy.plot("small_world").axes[0].get_xlabel() == "small-world sigma"


def test_pairs_are_those_of_the_command(karate, command, tmp_path):
    result = nullnet.compare(karate, stats="cooccurrence", samples=50, seed=1)
    file = tmp_path / "pairs.csv"
    command("compare", karate, "--stats=cooccurrence", "--samples=50", "--seed=1", "--pairs", file)
    text = {"source": str, "target": str}
    written = pd.read_csv(file, dtype=text)
    pd.testing.assert_frame_equal(result.pairs, written, check_dtype=False)
    graph = result.network.to_networkx()
    for row in result.pairs.itertuples():
        assert row.observed == len(set(graph[row.source]) & set(graph[row.target]))


def test_sigma_is_a_row_against_each_null(karate):
    result = nullnet.compare(karate, ["degree", "er"], samples=50, seed=1)
    table = pd.read_csv(io.StringIO(result.to_csv())).set_index(["model", "statistic"])
    for model in result.models:
        ratio = result.summary.loc[model, "ratio"]
        sigma = pytest.approx(ratio["clustering"] / ratio["path_length"])
        assert result.summary.loc[(model, "small_world"), "observed"] == sigma
        assert table.loc[(model, "small_world"), "observed"] == sigma
        assert result.ensembles.loc[model, "small_world"] == sigma
