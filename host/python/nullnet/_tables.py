"""Whether an array or a DataFrame holds edges or a matrix. Where it could be either, or its
columns could be read in two ways, the user has to say."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError, is_weight_name

if TYPE_CHECKING:
    import pandas as pd

_END_NAMES = [("source", "target"), ("from", "to"), ("src", "dst")]


def are_ids(values: NDArray[Any]) -> bool:
    values = values.astype(float)
    return bool(np.all((values >= 0) & (values == np.floor(values)) & np.isfinite(values)))


def form_of(array: NDArray[Any]) -> str:
    """Gives "edges" or "matrix"."""
    rows, columns = array.shape
    if array.dtype.kind not in "biuf":
        return "edges" if columns in (2, 3) else "matrix"
    ends = array[:, :2] if columns in (2, 3) else array if rows == 2 else array[:0]
    if ends.size == 0 or ends.max() <= 1 or (array.dtype.kind == "f" and not are_ids(ends)):
        # Two columns with a gap in them are more likely edges, and then an error.
        return "edges" if columns == 2 and rows > 2 and np.isnan(ends).any() else "matrix"
    if columns == 2 and rows != 2:
        return "edges"
    if rows == columns and not array.diagonal().any():
        return "matrix"
    raise _ambiguous(f"this {rows} by {columns} array")


def is_bare(frame: pd.DataFrame) -> bool:
    """Whether it says no more than its array does, as after read_csv(header=None)."""
    rows, columns = (axis.tolist() == list(range(len(axis))) for axis in frame.axes)
    return columns and (rows or (frame.shape[1] <= 3 and frame.index.dtype.kind in "iu"))


def chosen_columns(frame: pd.DataFrame, columns: Sequence[Hashable]) -> list[Hashable]:
    names: list[Hashable] = list(frame.columns)
    by_number: dict[Hashable, Hashable] = dict(enumerate(names, 1))
    chosen = [column if column in names else by_number.get(column) for column in columns]
    if None in chosen or len(set(chosen)) != len(chosen) or len(chosen) not in (2, 3):
        raise InputError(f"columns= takes a source, a target and maybe a weight, of {names}")
    return chosen


def end_columns(frame: pd.DataFrame, form: str | None, weight: Hashable) -> list[Hashable] | None:
    """An edge list's source and target, or None for a matrix."""
    if form == "matrix":
        return None
    names: list[Hashable] = list(frame.columns)
    folded = {str(name).lower(): name for name in names}
    for source, target in _END_NAMES:
        if source in folded and target in folded:
            return [folded[source], folded[target]]
    if form is None and all(dtype.kind in "biuf" for dtype in frame.dtypes):
        if set(map(str, frame.index)) == set(map(str, names)):
            return None
        if frame.index.dtype.kind not in "iu":
            if len(names) <= 3 and frame.size and form_of(frame.to_numpy(float)) == "edges":
                raise _ambiguous("this table")
            return None
    third = len(names) == 3 and names[2] in (weight, weight_column(frame, names[:2], "weight"))
    if len(names) == 2 or third:
        return names[:2]
    raise InputError(
        "name this table's source and target with columns=, or pass input_format='matrix'"
    )


def weight_column(frame: pd.DataFrame, ends: Sequence[Hashable], weight: Hashable) -> Hashable:
    """By default it is one with a name that files use for weights, or the only other, if real."""
    if weight is None or weight in frame.columns:
        return weight
    if weight != "weight":
        raise InputError(f"the table has no column {weight!r} for weight=")
    kinds = {name: dtype.kind for name, dtype in frame.dtypes.items() if name not in ends}
    for name, kind in kinds.items():
        if (kind in "iuf" and is_weight_name(str(name))) or (kind == "f" and len(kinds) == 1):
            return name
    return None


def name_of(column: pd.Series[Any] | None) -> str:
    name = None if column is None else column.name
    return name.encode(errors="backslashreplace").decode() if isinstance(name, str) else ""


def refuse_mixed_ids(nodes: Sequence[Hashable], unlike_columns: bool) -> None:
    """read_csv can give one id as a number in one column or chunk, and as text in another."""
    texts = {node for node in nodes if isinstance(node, str)}
    twins = [
        node
        for node in nodes
        if isinstance(node, int | float)
        and not texts.isdisjoint((str(node), str(node).removesuffix(".0")))
    ]
    if len(twins) > (0 if unlike_columns else 1):
        raise InputError(
            f"the edge list has {twins[0]!r} both as a number and as text, which would be two "
            "nodes; give both columns one type, as with astype(str)"
        )


def _ambiguous(what: str) -> InputError:
    return InputError(
        f"{what} could be a list of edges or a matrix; "
        "pass input_format='edges' or input_format='matrix'"
    )
