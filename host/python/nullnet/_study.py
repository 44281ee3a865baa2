"""compare, sample, measure, graphs and load: Python's arguments, turned into the engine's."""

from __future__ import annotations

import math
import numbers
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsFloat

from . import _attributes, _core
from ._cohort import Cohort, Report, run_members
from ._core import InputError
from ._graph import Attributes, Bytes, Graph, Graphs, Nodes, graph_of, in_chunks
from ._inputs import Input, Reader, ReadKeywords
from ._members import read_members
from ._outcome import Outcome
from ._progress import Progress
from ._result import Result
from ._versions import version_of
from ._warnings import warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

Function = Callable[[Graph], SupportsFloat | None]
Statistic = str | Function | Mapping[str, Function]
Statistics = Statistic | Iterable[Statistic] | None
Models = str | Sequence[str]
# A Cohort for several networks or densities. Only reading a file tells whether it holds several.
ResultOrCohort = Result | Any


class EngineKeywords(ReadKeywords, total=False):
    sweeps: int | str | None
    backend: str
    threads: int | None
    devices: Sequence[int] | None


class MeasureKeywords(EngineKeywords, total=False):
    seed: int | None
    progress: bool | None


class RunKeywords(EngineKeywords, total=False):
    progress: bool | None
    out: str | os.PathLike[str] | None
    graphs: bool
    resume: bool
    shard: tuple[int, int] | None


def compare(
    network: Any,
    null: Models | None = None,
    *,
    stats: Statistics = None,
    samples: int | None = None,
    seed: int | None = None,
    **options: Unpack[RunKeywords],
) -> ResultOrCohort:
    """Compares a network with one or more random ensembles.

    Several networks (a list, a dict that names them, or a stack of matrices in an array or a
    file), or a list of densities, give a `Cohort` in place of a `Result`.

    Args:
        network: A path, graph, matrix or edge list. `read` lists the types, and the keywords that
            say how to read them, such as `directed=True`; they apply here too.
        null: A model such as "degree" or "connected", or a list of them; see `list_models`.
            By default "degree", and for a correlation matrix "correlation" too.
        stats: Names from `list_statistics`, functions from a `Graph` to a number, and dicts that
            name such functions. By default, a quick set for the kind of network.
        samples: Graphs in each ensemble (1,000).
        seed: From 0 to 2**64 - 1. Random by default; the result records it.
        sweeps: Switch attempts per edge for each sample. By default a pilot run chooses.
        backend: "auto", "cuda", "cpu" or "reference". It does not change the samples.
        threads, devices: CPU threads, and a list of CUDA devices. By default, all.
        progress: Whether to show a bar. By default, in terminals and notebooks.
        out: A run directory to write.
        graphs: Keep the graphs in it too.
        resume: Finish or extend the run in `out`.
        shard: (K, N), to do only the K-th of N parts, from 0.

    Raises:
        InputError: The network or the request is not valid. It is also a ValueError.
    """
    models = None if null is None else _models(null)
    return _run(_given(network), models, True, stats, samples, seed, dict(options))


def sample(
    models: Models,
    network: Any = None,
    *,
    stats: Statistics = None,
    samples: int | None = None,
    seed: int | None = None,
    **options: Unpack[RunKeywords],
) -> Result:
    """Draws and measures ensembles side by side.

    Args:
        models: A model such as "pa:n=1000,m=3", or a list of them; see `list_models`.
        network: What models that begin with a rewiring step, such as "degree", start from.
        stats, samples, seed, options: As for `compare`.
    """
    return _run(network, _models(models), False, stats, samples, seed, dict(options))


def measure(
    network: Any, *, stats: Statistics = None, **options: Unpack[MeasureKeywords]
) -> ResultOrCohort:
    """Measures a network, or a cohort. The values are in the result's `observed`.

    The arguments are as for `compare`; `seed` matters only to statistics that are random.
    """
    rest: dict[str, Any] = dict(options)
    return _run(_given(network), [], True, stats, None, rest.pop("seed", None), rest)


def graphs(
    model: str,
    network: Any = None,
    *,
    samples: int | None = None,
    seed: int | None = None,
    **options: Unpack[EngineKeywords],
) -> Graphs:
    """Iterates over an ensemble's graphs, drawing them as they are needed.

    They are the graphs that `sample` and `compare` measure for the same seed.

    Args:
        model: A model such as "sf:n=1000,gamma=2.5,m=2", or "degree" with a network.
        network, samples, seed, options: As for `sample`, without the run directory.
    """
    if not isinstance(model, str):
        raise TypeError("graphs takes one model first, as in graphs('degree', network)")
    rest: dict[str, Any] = dict(options)
    reader = _reader(network, rest)
    settings = _settings(samples, seed, rest)
    settings.stats = ["none"]
    source = None if network is None else reader.read(network)
    study = _core.Study(
        _core.Question(source.network if source else None, [model], False), settings
    )
    ensemble = study.outline.ensembles[0]
    _warn_unless_mixed([ensemble])
    nodes = _nodes_of(study.outline, source)[0]
    series = in_chunks(
        study.draw, range(settings.samples), ensemble, nodes, _attributes_of(study.outline)
    )
    notes = study.outline.to_notes().replace(f"{model}: 0 samples", model)
    return Graphs(series, settings.samples, ensemble.seed, notes)


def load(directory: str | os.PathLike[str]) -> ResultOrCohort:
    """Opens a run directory; an unfinished one, up to its last checkpoint. Labels are text."""
    path = Path(directory).absolute()
    if _core.holds_cohort(path):
        members = _core.stored_members(path)
        limit = _memory_for_samples() // len(members)
        results = {
            (m.name.network, m.name.density): _load(m.directory, limit) for m in members if m.begun
        }
        if len(results) < len(members):
            message = f"the cohort in {os.fspath(directory)!r} is unfinished"
            if not results:
                raise InputError(f"{message}, and has no results yet")
            warn(f"{message}; it has {len(results)} of {len(members)} members so far")
        return Cohort(results, path)
    return _load(directory, _memory_for_samples())


def _load(directory: str | os.PathLike[str], limit: int) -> Result:
    path = Path(directory).absolute()
    stored = _core.RunDirectory(path)
    result = Result(Outcome(*stored.summarise(limit)), directory=path)
    if not stored.complete:
        count = sum(ensemble.samples for ensemble in result._ensembles)
        message = (
            f"the run in {os.fspath(directory)!r} is unfinished; it has {count:,} samples so far"
        )
        warn(message)
    _warn_unless_mixed(result._ensembles)
    return result


def _run(
    network: Any,
    models: list[str] | None,
    observe: bool,
    stats: Statistics,
    samples: int | None,
    seed: int | None,
    options: dict[str, Any],
) -> ResultOrCohort:
    reader = _reader(network, options)
    progress = Progress(options.pop("progress", None))
    directory, run_options = _files(options)
    run_options.samples_as_recorded = samples is None
    settings = _settings(samples, seed, options)
    settings.stats, functions = _split(stats)

    found = None
    if network is not None:
        found = read_members(network, reader) if observe else reader.read(network)
    limit = _memory_for_samples() // (len(found) if isinstance(found, list) else 1)

    def answer(
        source: Input | None, own: _core.Options, files: _core.RunOptions, report: Report
    ) -> Result:
        place = directory and Path(files.directory)
        return _answer(source, models, observe, functions, own, files, place, report, limit)

    with closing(progress):
        if isinstance(found, list):
            return Cohort(run_members(found, settings, run_options, progress, answer), directory)
        return answer(found, settings, run_options, progress)


def _answer(
    source: Input | None,
    models: list[str] | None,
    observe: bool,
    functions: dict[str, Function],
    settings: _core.Options,
    run_options: _core.RunOptions,
    directory: Path | None,
    progress: Report,
    limit: int,
) -> Result:
    own_nodes = source.nodes if source else None
    if models is None:
        models = _core.default_nulls(_given(source).network)
    labels: list[Nodes] = []
    attributes: dict[int | None, Attributes] = {}

    def note_labels(outline: _core.Result) -> None:
        labels[:] = _nodes_of(outline, source)
        attributes[None] = _attributes_of(outline)
        for e, ensemble in enumerate(outline.ensembles):
            attributes[e] = attributes[None] if ensemble.keeps_nodes else {}

    def call(name: str, ensemble: int | None, shape: _core.Graph, weights: Bytes) -> float:
        nodes = own_nodes if ensemble is None else labels[ensemble]
        graph = graph_of(
            shape, nodes or range(shape.nodes), shape.edges(), weights, attributes[ensemble]
        )
        value = functions[name](graph)
        if value is not None and not isinstance(value, SupportsFloat):
            raise TypeError(f"the statistic {name!r} returned {value!r}, not a number")
        return math.nan if value is None else float(value)

    custom = {
        name: (partial(call, name), version_of(function) if directory else "")
        for name, function in functions.items()
    }
    question = _core.Question(source.network if source else None, models, observe)
    outcome = _core.run(question, settings, run_options, custom, note_labels, progress, limit)
    result = Result(Outcome(*outcome), own_nodes, directory)
    _warn_unless_mixed(result._ensembles)
    return result


def _given(network: Any) -> Any:
    if network is None:
        raise TypeError("the network is None")
    return network


def _models(models: Models) -> list[str]:
    texts = list(models) if isinstance(models, list | tuple) else [models]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise TypeError("give a model as text, such as 'degree', or a list of them")
    return [str(text) for text in texts]


def _reader(network: Any, options: dict[str, Any]) -> Reader:
    """Takes the keywords for reading out of `options`."""
    reading = {name: options.pop(name) for name in Reader.keywords() if name in options}
    reader = Reader(**reading)
    if network is None and reader != Reader():
        raise InputError(f"{next(iter(reading))}= says how to read a network, and none is given")
    return reader


def _files(options: dict[str, Any]) -> tuple[Path | None, _core.RunOptions]:
    """Takes the keywords for the run directory out of `options`."""
    files = _core.RunOptions()
    out, shard = options.pop("out", None), options.pop("shard", None)
    directory = None if out is None else Path(out).absolute()
    if directory is not None:
        files.directory = directory
    files.graphs = bool(options.pop("graphs", False))
    if files.graphs and directory is None:
        raise InputError("graphs=True needs out=, a directory to keep them in; see nullnet.graphs")
    files.resume = bool(options.pop("resume", False))
    if shard is not None:
        index, count = (_whole("shard", number, 0, 2**32 - 1) for number in shard)
        files.shard = _core.Shard(index, count)
    return directory, files


def _settings(samples: int | None, seed: int | None, options: dict[str, Any]) -> _core.Options:
    """Takes the remaining keywords. What is not given keeps the engine's default."""
    settings = _core.Options()
    if samples is not None:
        settings.samples = _whole("samples", samples, 1, 2**48)
    if seed is not None:
        settings.seed = _whole("seed", seed, 0, 2**64 - 1)
    if (sweeps := options.pop("sweeps", None)) not in (None, "auto"):
        settings.sweeps = _whole("sweeps", sweeps, 0, 2**32 - 1)
    if (threads := options.pop("threads", None)) is not None:
        settings.threads = _whole("threads", threads, 1, 4096)
    settings.devices = [_whole("devices", d, 0, 1023) for d in options.pop("devices", None) or ()]
    backend, backends = options.pop("backend", "auto"), _core.Backend.__members__
    if backend not in backends:
        raise InputError(f"backend is one of {', '.join(backends)}, not {backend!r}")
    settings.backend = backends[backend]
    if options:
        raise TypeError(f"unexpected keyword argument {next(iter(options))!r}")
    return settings


def _whole(name: str, value: Any, least: int, most: int) -> int:
    whole = isinstance(value, numbers.Integral) or (isinstance(value, float) and value.is_integer())
    if not whole or not least <= int(value) <= most:
        raise InputError(f"{name} takes a whole number from {least} to {most}, not {value!r}")
    return int(value)


def _split(stats: Statistics) -> tuple[list[str], dict[str, Function]]:
    """The engine's own statistics, and the user's functions by name."""
    if stats is None:
        return [], {}
    items: Iterable[Any] = [stats]
    if isinstance(stats, str):
        items = stats.split(",")
    elif isinstance(stats, Iterable) and not isinstance(stats, Mapping):
        items = stats
    names: list[str] = []
    functions: dict[str, Function] = {}
    for item in items:
        if isinstance(item, str):
            names.append(item.strip())
            continue
        named = item if isinstance(item, Mapping) else {getattr(item, "__name__", "custom"): item}
        for name, function in named.items():
            if not callable(function) or not isinstance(name, str):
                raise TypeError(
                    f"a statistic is a name, a function or a dict of them, not {item!r}"
                )
            if name in functions:
                raise InputError(f"two statistics are called {name!r}; name them in a dict")
            functions[name] = function
    return names or ["none"], functions


def _nodes_of(outline: _core.Result, source: Input | None) -> list[Nodes]:
    """The nodes of each ensemble's graphs. Generated nodes have no labels."""
    shared: Nodes = ()
    if source:
        shared = source.nodes
    elif outline.network:
        shared = tuple(outline.network.labels())
    return [
        shared if ensemble.keeps_nodes else tuple(ensemble.labels) or range(ensemble.nodes)
        for ensemble in outline.ensembles
    ]


def _attributes_of(outline: _core.Result) -> Attributes:
    return _attributes.from_engine(outline.network) if outline.network else {}


def _warn_unless_mixed(ensembles: Sequence[_core.Ensemble]) -> None:
    for ensemble in ensembles:
        for chain in ensemble.mixing:
            if chain.mixed:
                continue
            problem = f"may not have mixed in {chain.sweeps} sweeps; give more with sweeps="
            if chain.frozen:
                problem = "accepted no switch, so each sample is its start graph"
            message = f"{ensemble.model}: the {chain.step} chain {problem}"
            warn(_core.printable(message))


def _memory_for_samples() -> int:
    """Growing the array, and later the table, takes a few times as much."""
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 8
