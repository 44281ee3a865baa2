"""Cohorts, stacks of matrices, MATLAB files and signed networks, here and on the command line."""

import io
import json
import pickle
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

import nullnet

QUICK = {"stats": ["clustering", "triangles"], "samples": 20, "seed": 5, "threads": 1}
FLAGS = ["--stats", "clustering,triangles", "--samples", 20, "--threads", 1, "--null", "degree"]


@pytest.fixture
def stack():
    halves = np.triu(np.random.default_rng(1).uniform(1, 2, (3, 16, 16)), 1)
    return halves + halves.transpose(0, 2, 1)


def matrix_of(source, **reading):
    graph = nullnet.read(source, **reading)
    matrix = np.zeros((len(graph.nodes),) * 2)
    matrix[tuple(graph.edges.T)] = 1 if graph.weights is None else graph.weights
    return matrix if graph.directed else matrix + matrix.T


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("form", [np.array, sparse.csc_matrix, np.float32, np.int16])
def test_matlab_matrices_keep_directions_and_weights(tmp_path, form, packed):
    arcs = np.array([[0, 2, 0, 0], [0, 0, 3, 0], [4, 0, 0, 5], [0, 0, 0, 0.0]])
    path = tmp_path / "a.mat"
    savemat(path, {"n": 4, "W": form(arcs), "who": "x", "ages": [1, 2]}, do_compression=packed)
    assert (matrix_of(path) == arcs).all()
    assert list(nullnet.read(path).nodes) == ["1", "2", "3", "4"]


@pytest.mark.parametrize("packed", [False, True])
def test_a_matlab_file_that_is_cut_short_is_refused(tmp_path, stack, packed):
    path = tmp_path / "a.mat"
    savemat(path, {"W": stack[0]}, do_compression=packed)
    whole = path.read_bytes()
    for size in range(20, len(whole), 97):
        path.write_bytes(whole[:size])
        with pytest.raises(nullnet.InputError, match=r"a\.mat"):
            nullnet.read(path, threshold=0)


def test_a_matlab_header_cannot_ask_for_any_amount_of_memory(tmp_path):
    path = tmp_path / "a.mat"
    savemat(path, {"W": np.eye(5)})
    sides = [np.array([side, side], "<i4").tobytes() for side in (5, 50_000)]
    path.write_bytes(path.read_bytes().replace(*sides))
    with pytest.raises(nullnet.InputError, match="past the limit"):
        nullnet.read(path)


def test_variables_and_layers_are_chosen_by_name_and_number(tmp_path, stack):
    path, cells = tmp_path / "a.mat", np.empty(3, object)
    cells[:] = [sparse.csc_matrix(matrix) for matrix in stack]
    savemat(path, {"W": np.moveaxis(stack, 0, 2), "C": cells, "Z": stack[0] * 1j})
    for which, message in [
        (None, "1 'W', 2 'C'"),
        ("W", "stack of 3.*W:1"),
        ("W:4", "from 1 to 3"),
        ("Z", "complex"),
    ]:
        with pytest.raises(nullnet.InputError, match=message):
            nullnet.read(path, which=which, threshold=0)
    for which in ("W:2", "C:2"):
        assert (matrix_of(path, which=which, threshold=0) == stack[1]).all()


@pytest.mark.parametrize("layers", [3, 16])
@pytest.mark.parametrize("axis", [0, 2])
@pytest.mark.parametrize("order", "CF")
def test_a_stack_is_cut_along_the_right_axis(tmp_path, stack, layers, axis, order):
    matrices = np.array([stack[i % 3] * (i + 1) for i in range(layers)])
    array = np.array(np.moveaxis(matrices, 0, axis), order=order)
    np.save(tmp_path / "a.npy", array)
    for source in (tmp_path / "a.npy", array):
        cohort = nullnet.measure(source, stats="triangles", threshold=0, threads=1)
        sums = [result.network.weights.sum() for result in cohort.values()]
        assert sums == pytest.approx(matrices.sum((1, 2)) / 2)


def test_signs_are_kept_and_selection_goes_by_size():
    edges = [("a", "b", -3), ("b", "c", 1), ("c", "d", -1), ("a", "c", 2), ("b", "a", -2)]
    assert list(nullnet.read(edges, signed=True).weights) == [-3, 2, 1, -1]
    assert list(nullnet.read(edges, signed=True, threshold=1).weights) == [-3, 2]
    signs = np.array([[0, 1, -1], [1, 0, -1], [-1, -1, 0]])
    assert (matrix_of(signs, signed=True) == signs).all()
    assert (matrix_of(signs, signed=True, density=1) == signs).all()
    with pytest.raises(nullnet.InputError, match="both a positive and a negative"):
        nullnet.read([*edges, ("c", "a", -1)], signed=True)
    with pytest.raises(nullnet.InputError, match="needs weights"):
        nullnet.read([edge[:2] for edge in edges], signed=True)


def test_a_member_is_as_it_would_be_alone(stack):
    cohort = nullnet.compare(stack, "degree", density=[0.2, 0.3], **QUICK)
    assert list(cohort) == [(name, density) for name in "012" for density in (0.2, 0.3)]
    for (name, density), result in cohort.items():
        alone = nullnet.compare(stack[int(name)], "degree", density=density, **QUICK)
        pd.testing.assert_frame_equal(result.samples, alone.samples)
    assert pickle.loads(pickle.dumps(cohort)).to_csv() == cohort.to_csv()
    assert "3 networks at density 0.2, 0.3" in repr(cohort)
    mean = cohort.plot("clustering").axes[0].lines[3].get_ydata()
    rows = cohort.summary.query("statistic == 'clustering'")
    assert list(mean) == pytest.approx(list(rows.groupby("density").ratio.mean()))


def test_every_front_end_gives_one_tidy_table(tmp_path, stack, command):
    np.save(path := tmp_path / "a.npy", stack)
    cohort = nullnet.compare(path, "degree", density=[0.2, 0.3], **QUICK)
    line = ["compare", path, "--density", "0.2,0.3", "--seed", 5, *FLAGS, "--format"]
    assert command(*line, "csv") == cohort.to_csv()
    table = pd.read_csv(io.StringIO(cohort.to_csv()))
    assert list(table.network.unique()) == [f"{path}:{i}" for i in (1, 2, 3)]
    columns = ["network", "density", "model", "statistic", "observed", "mean", "ratio"]
    for other in (cohort.summary, pd.DataFrame(json.loads(command(*line, "json"))["table"])):
        pd.testing.assert_frame_equal(other[columns], table[columns], check_dtype=False)


def test_a_bad_network_is_named_before_any_work(tmp_path, karate):
    seen = []
    with pytest.raises(nullnet.InputError, match=r"absent\.txt"):
        nullnet.compare([karate, tmp_path / "absent.txt"], stats=seen.append, out=tmp_path / "r")
    with pytest.raises(nullnet.InputError, match="twice"):
        nullnet.compare([karate, karate], stats=seen.append)
    with pytest.raises(nullnet.InputError, match="nonesuch"):
        nullnet.compare([karate], stats="nonesuch", out=tmp_path / "r")
    assert not seen
    assert not (tmp_path / "r").exists()


def test_an_interrupted_cohort_resumes_with_its_own_settings(tmp_path, stack):
    out, given = tmp_path / "r", {"density": 0.3, "threads": 1, "null": "degree"}
    calls, limit = [], [40]

    def edges(graph):
        calls.append(1)
        if len(calls) == limit[0]:
            raise KeyboardInterrupt
        return len(graph.edges)

    stats = ["triangles", edges]
    with pytest.raises(KeyboardInterrupt):
        nullnet.compare(stack, stats=stats, samples=30, sweeps=40, out=out, **given)
    with pytest.warns(nullnet.RunWarning, match="unfinished"):
        assert len(nullnet.load(out)) < 3
    with pytest.raises(nullnet.InputError, match="holds a cohort"):
        nullnet.compare(stack, stats=stats, out=out, **given)
    with pytest.raises(nullnet.InputError, match="another cohort"):
        nullnet.compare(stack[:2], stats=stats, out=out, resume=True, **given)
    resumed = nullnet.compare(stack, stats=stats, out=out, resume=True, **given)
    whole = nullnet.compare(stack, stats=stats, samples=30, sweeps=40, seed=resumed.seed, **given)
    assert resumed.to_csv() == whole.to_csv() == nullnet.load(out).to_csv()


def test_shards_merge_into_the_whole(tmp_path, stack, command):
    np.save(path := tmp_path / "a.npy", stack)
    line = ["compare", path, "--density", 0.3, "--seed", 5, *FLAGS, "--format", "csv"]
    shards = [tmp_path / "s0", tmp_path / "s1"]
    for k, shard in enumerate(shards):
        command(*line, "--shard", f"{k}/2", "--out", shard)
    with pytest.raises(subprocess.CalledProcessError):
        command("merge", shards[0], "--out", tmp_path / "all")
    assert command("merge", *shards, "--out", tmp_path / "all", "--format", "csv") == command(*line)
