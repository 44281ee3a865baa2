"""Figures show the result's own numbers, and every kind of result can be drawn."""

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import nullnet
from nullnet._plot_command import main
from nullnet.figures.motifs import arcs_of

GROUPS = "triangles,motif4,profile,knn,rich_club,degree_histogram,robustness.degree"


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def line(ax, label):
    return next(found for found in ax.lines if found.get_label() == label)


def test_a_distribution_holds_every_sample_and_marks_the_network(karate):
    result = nullnet.compare(karate, ["degree", "er"], samples=300, seed=1)
    for name in ("triangles", "transitivity", "clustering"):
        (ax,) = result.plot(name).axes
        assert line(ax, "observed").get_xdata()[0] == result.observed[name]
        for model, patch in zip(result.models, ax.patches, strict=True):
            shares, edges, _ = patch.get_data()
            counts = np.histogram(result.samples.loc[model, name], edges)[0]
            assert counts.sum() == 300
            assert np.allclose(shares * 300, counts)


def test_curves_and_maps_show_the_summary(karate):
    result = nullnet.compare(karate, stats=GROUPS, samples=50, seed=1)
    summary, degrees = result.summary, result.network.degrees()
    names = "motif4", "rich_club", "degree_histogram", "profile"
    motifs, club, histogram, _, scores = result.plot(*names).axes
    expected = summary.loc["motif4.star":"motif4.clique", "significance"]
    np.testing.assert_array_equal(line(motifs, "null: degree").get_ydata(), expected)
    expected = summary.filter(like="rich_club", axis=0)["ratio"]
    np.testing.assert_array_equal(line(club, "observed").get_ydata(), expected)
    for k, share in line(histogram, "observed").get_xydata():
        assert share == pytest.approx((degrees >= k).mean())
    assert scores.collections[0].get_array().reshape(3, 3)[2, 1] == summary.loc["profile.3_10", "z"]


@pytest.mark.parametrize("group", ["motif4", "triads", "dmotif4"])
def test_each_motif_is_drawn_as_what_it_counts(group):
    empty = nx.Graph if group == "motif4" else nx.DiGraph
    for key in nullnet.measure(empty([(0, 1)]), stats=group)._outcome.statistics[0].keys:
        name = f"{group}.{key.name}"
        assert nullnet.measure(empty(arcs_of(key.motif)), stats=name).observed[name] == 1


def test_every_kind_of_result_can_be_drawn(karate):
    arcs = nx.relabel_nodes(nx.gnm_random_graph(20, 60, 1, True), lambda v: f"$_{v}_$")
    with pytest.warns(nullnet.RunWarning):
        frozen = nullnet.compare(nx.complete_graph(5), stats=GROUPS + ",assortativity", samples=1)
    for figure in (
        nullnet.measure(karate, stats=GROUPS).plot(),
        nullnet.sample(["pa:n=50,m=2", "er:n=9,p=0"], stats=GROUPS, samples=9, seed=1).plot(),
        nullnet.compare(arcs, stats="dmotif4,node.betweenness", samples=9, seed=1).plot(),
        frozen.plot(),
        frozen.plot("triangles", "assortativity"),
    ):
        figure.draw_without_rendering()
        assert all(ax.get_xlabel() or ax.get_ylabel() for ax in figure.axes)


def test_figures_go_on_the_users_axes_and_leave_the_style_alone(karate):
    before = dict(plt.rcParams)
    figure, axes = plt.subplots(1, 2)
    result = nullnet.compare(karate, samples=20, seed=1)
    assert result.plot("triangles", "diameter", axes=axes) is figure
    assert [ax.get_xlabel() for ax in axes] == ["triangles", "diameter"]
    assert dict(plt.rcParams) == before


def test_settings_made_by_the_first_figure_survive(karate, monkeypatch):
    # As a notebook's back end does when it is loaded.
    def figure(**keywords):
        plt.rcParams["interactive"] = True
        return plt.Figure(**keywords)

    monkeypatch.setattr(plt, "figure", figure)
    with plt.rc_context():
        nullnet.compare(karate, samples=5, seed=1).plot("triangles")
        assert plt.isinteractive()


def test_the_command_draws_a_run_directory(karate, command, tmp_path, capsys):
    command("compare", karate, "--samples=20", "--out", tmp_path / "run")
    picture = tmp_path / "figure.pdf"
    assert main([str(tmp_path / "run"), "-o", str(picture), "triangles", "mixing"]) == 0
    assert picture.read_bytes().startswith(b"%PDF")
    assert b"/Type3" not in picture.read_bytes()
    assert main([str(tmp_path / "run"), "knn", "-o", str(picture)]) == 2
    assert "has no 'knn'" in capsys.readouterr().err
