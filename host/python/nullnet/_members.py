"""Which networks a call is about: one, or the members of a cohort."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from ._core import InputError, MemberName
from ._inputs import Input, Reader

Members = list[tuple[MemberName, Input]]


def read_members(source: Any, reader: Reader) -> Input | Members:
    """Reads every network, so that a bad one is named before any is run."""
    listed = np.ndim(reader.density) > 0
    densities = [] if reader.density is None else np.ravel(reader.density).astype(float).tolist()
    if listed and not densities:
        raise InputError("density= is an empty list")
    named = _named(source)
    members: Members = []
    for name, one in [(None, source)] if named is None else named:
        if isinstance(one, str | os.PathLike):
            path = os.fsdecode(one)
            for own, found in reader.read_file(path, densities):
                text = own.network if name is None else name + own.network.removeprefix(path)
                members.append((MemberName(text, own.density), found))
            continue
        for density in densities or [None]:
            with naming(name):
                found = replace(reader, density=density).read(one)
            members.append((MemberName("0" if name is None else name, density), found))
    return members if named is not None or listed or len(members) > 1 else members[0][1]


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Says which network an InputError is about."""
    try:
        yield
    except InputError as error:
        if name is None:
            raise
        raise InputError(f"network {name}: {error}") from None


def _named(source: Any) -> list[tuple[str | None, Any]] | None:
    """The networks of a dict, a list or a stack, or None for anything else. Files keep their paths
    as names, and other items of a list are named by their position from 0."""
    if isinstance(source, Mapping) and source and all(map(_is_network, source.values())):
        return [(str(name), item) for name, item in source.items()]
    if isinstance(source, np.ndarray) and source.ndim == 3:
        source = list(np.moveaxis(source, _stack_axis(source), 0))
    if not (isinstance(source, list | tuple) and source and all(map(_is_network, source))):
        return None
    return [
        (None if isinstance(item, str | os.PathLike) else str(i), item)
        for i, item in enumerate(source)
    ]


def _is_network(item: Any) -> bool:
    """As opposed to an edge, a matrix's row or a number, of which a single network is a list."""
    if isinstance(item, list):
        return bool(item) and isinstance(item[0], list | tuple)
    if hasattr(item, "ndim"):
        return bool(item.ndim >= 2)
    return isinstance(item, str | os.PathLike) or hasattr(item, "degree") or hasattr(item, "edges")


def _stack_axis(stack: np.ndarray[Any, Any]) -> int:
    """The first, unless only the last leaves the matrices square or, in a cube, symmetric."""
    first, middle, last = stack.shape
    if not first == middle == last:
        return 2 if first == middle else 0
    along_first, along_last = (
        np.allclose(stack, stack.swapaxes(1, other), 1e-6, 0, equal_nan=True) for other in (2, 0)
    )
    return 2 if along_last and not along_first else 0
