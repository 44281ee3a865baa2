import nullnet
from nullnet import _progress


def test_a_log_gets_a_line_each_minute(monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(_progress.time, "monotonic", lambda: now)
    shown, hidden = _progress.Progress(None), _progress.Progress(False)
    for now, *position in [  # noqa: B007
        (59, "pilot", 0, 0, 1, 0.1, None),
        (60, "pilot", 0, 0, 1, 0.25, 90),
        (120, "measuring", 0, 0, 2, 0.5, 30),
        (130, "sampling", 0, 4000, 1, 0, None),
        (190, "sampling", 1000, 4000, 1, 0, None),
    ]:
        shown(*position)
        hidden(*position)
    assert capsys.readouterr().err.splitlines() == [
        "nullnet: pilot, part 1: 25%, at most 01:30 left",
        "nullnet: measuring, part 2: 50%, 00:30 left",
        "nullnet: sampling 25%, 1,000 of 4,000, 03:00 left",
    ]


def test_functions_see_the_labels_of_each_ensemble(tmp_path):
    (tmp_path / "own.txt").write_text("x y\ny z\nz x\n")
    models = ["degree", "er", "er:n=4,p=0.5", f"{tmp_path / 'own.txt'}"]
    seen = []
    stats = {"look": lambda graph: seen.append("".join(map(str, graph.nodes)))}
    nullnet.sample(models, [("a", "b"), ("b", "c"), ("c", "d")], stats=stats, samples=1, seed=1)
    assert seen == ["abcd", "abcd", "0123", "xyz"]
