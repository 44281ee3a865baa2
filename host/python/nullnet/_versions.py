"""A text that changes when a function, or something that it refers to, does.

Runs do not rely on it where they can call the function again and compare. It tells them when to
compare every stored sample, and is all that they have to go by if the function is random.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_DEPTH = 12
_PLAIN = (str, bytes, int, float, complex, range, type(None), np.generic)


def version_of(function: Any) -> str:
    """A digest of the code, the constants, and the data and functions that it can reach."""
    digest = hashlib.sha256()
    target = function
    while isinstance(target, partial):
        target = target.func
    for fact in _facts(function, getattr(target, "__module__", None), {}, _DEPTH):
        digest.update(fact + b"\0")
    return digest.hexdigest()[:16]


def _facts(value: Any, home: str | None, seen: dict[int, Any], depth: int) -> Iterator[bytes]:
    if isinstance(value, _PLAIN):
        yield (hex(value) if isinstance(value, int) else ascii(value)).encode()
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        yield f"{value.dtype}{value.shape}".encode() + value.tobytes()
    elif isinstance(value, set | frozenset):
        # Their order changes from process to process.
        yield from sorted(b"".join(_facts(item, home, {}, depth - 1)) for item in value)
    elif depth > 0 and id(value) not in seen:
        seen[id(value)] = value
        yield type(value).__name__.encode()
        for part in _parts(value, home):
            yield from _facts(part, home, seen, depth - 1)


def _parts(value: Any, home: str | None) -> list[Any]:
    """Only the function's own module is looked into. What is from others counts by its name."""
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, *value.co_consts]
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        return [part for item in value.items() for part in item]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, ModuleType) or getattr(value, "__module__", None) != home:
        named = isinstance(value, ModuleType | FunctionType | type)
        return [value.__name__] if named else []
    if isinstance(value, FunctionType):
        reached = [value.__globals__.get(name) for name in _names(value.__code__)]
        cells = [_contents(cell) for cell in value.__closure__ or ()]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, *reached, *cells]
    return [type(value), *getattr(value, "__dict__", {}).values()]


def _names(code: CodeType) -> list[str]:
    inner = [_names(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return [*code.co_names, *(name for names in inner for name in names)]


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:  # The variable has no value yet.
        return None
