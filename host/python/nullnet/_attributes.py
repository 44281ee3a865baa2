"""The attributes of nodes, between Python's values and the engine's text."""

from __future__ import annotations

import csv
import numbers
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core


def to_engine(columns: Mapping[Any, Sequence[Any]]) -> list[_core.Attribute]:
    """Takes text, numbers and booleans, and pairs or triples of coordinates called `pos`."""
    columns = dict(columns)
    places = columns.get("pos", ())
    if len(places) and all(_is_point(place) for place in places):
        for axis, values in zip("xyz", zip(*places, strict=False), strict=False):
            columns.setdefault(axis, values)
    return [
        _core.Attribute(_text(str(name)), [_text(value) for value in values])
        for name, values in columns.items()
    ]


def from_engine(network: _core.Network) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {}
    for attribute in network.attributes:
        values = attribute.numbers().view(np.float64)
        texts = () if len(values) else attribute.values()
        arrays[attribute.name] = np.array([t or None for t in texts], object) if texts else values
    return arrays


@contextmanager
def as_files(tables: Any) -> Iterator[list[str]]:
    """The paths of `nodes=`. A table in memory is written out, to be matched as a file is."""
    if not isinstance(tables, list | tuple):
        tables = [] if tables is None else [tables]
    if all(isinstance(table, str | os.PathLike) for table in tables):
        yield [os.fsdecode(table) for table in tables]
        return
    with TemporaryDirectory() as folder:
        paths = []
        for i, table in enumerate(tables):
            path = table
            if hasattr(table, "to_csv"):
                path = Path(folder, f"nodes{i + 1}.csv")
                table.to_csv(path, quoting=csv.QUOTE_ALL)  # Or a leading # would start a comment.
            elif not isinstance(table, str | os.PathLike):
                raise TypeError("nodes= takes paths, DataFrames or Series, or a list of them")
            paths.append(os.fsdecode(path))
        yield paths


def _is_point(value: Any) -> bool:
    return isinstance(value, tuple | list | np.ndarray) and np.size(value) in (2, 3)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    if isinstance(value, bool | np.bool_ | numbers.Integral):
        return str(value)
    if isinstance(value, numbers.Real) and not np.isnan(float(value)):
        return repr(float(value)).removesuffix(".0")
    return ""
