"""Resuming with functions that have, or have not, changed."""

import random

import pytest

import nullnet

RING = [(f"n{i}", f"n{(i + step) % 12}") for i in range(12) for step in (1, 2)]
SETTINGS = {"scale": 1}


def span(graph):
    return SETTINGS["scale"] * abs(graph.edges[:, 0] - graph.edges[:, 1]).sum()


def extend(out, function, samples, models="degree"):
    stats = {"own": function}
    return nullnet.sample(models, RING, stats=stats, samples=samples, out=out, resume=True)


def test_a_changed_global_is_refused_and_a_rewrite_is_not(tmp_path, monkeypatch):
    extend(tmp_path, span, 10)
    monkeypatch.setitem(SETTINGS, "scale", 2)
    with pytest.raises(nullnet.InputError, match="'own' now gives"):
        extend(tmp_path, span, 20)
    assert len(extend(tmp_path, lambda graph: span(graph) / 2, 20).samples) == 20


def test_a_random_function_goes_by_its_code_and_closure(tmp_path):
    def noisy(scale):
        return lambda graph: scale * random.random()

    extend(tmp_path, noisy(1), 10)
    assert len(extend(tmp_path, noisy(1), 20).samples) == 20
    with pytest.raises(nullnet.InputError, match="it is random"):
        extend(tmp_path, noisy(2), 30)


def test_the_check_gives_each_model_its_own_nodes(tmp_path):
    for samples in (3, 5):
        result = extend(tmp_path, lambda g: len(g.nodes), samples, ["er:n=30,edges=40", "degree"])
    assert list(result.samples["own"]) == [30] * 5 + [12] * 5


def test_messages_escape_control_characters(tmp_path):
    with pytest.raises(nullnet.InputError, match=r"a\\u001b\[2J\\u202e"):
        nullnet.load(tmp_path / "a\x1b[2J\u202e")
