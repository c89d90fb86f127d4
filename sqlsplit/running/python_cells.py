"""The Python objects in a column of a frame, in a form that DuckDB reads without changing any."""

import json
import math
from collections.abc import Collection, Mapping, Set
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from numbers import Number
from os import PathLike
from typing import Any
from uuid import UUID

import duckdb
import numpy as np
import pandas as pd  # type: ignore[import-untyped]

from sqlsplit.errors import SplitError

# The text of any other object is no list of its parts, so it is not split.
_SCALARS = (str, bytes, Number, date, time, timedelta, UUID, Enum, PathLike, np.generic)
_MOST_DIGITS = 38
# Past this, DuckDB makes an integer a float.
_INTEGER_LIMIT = 2**63 if duckdb.__version__.startswith("1.") else 2**127
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


class _NoCommonType(Exception):
    """Only JSON holds these dicts or lists."""


def of_one_type(cells: list[Any], name: str, is_split: bool) -> tuple[list[Any], bool]:
    """The cells as they are if one type holds them all, else as text; and whether that is JSON."""
    try:
        return _typed(cells, name, is_split), False
    except _NoCommonType:
        plain = map(_plain, cells)
        return [None if cell is None else _json(cell, name) for cell in plain], True


def _typed(cells: list[Any], name: str, is_split: bool, is_inner: bool = False) -> list[Any]:
    cells = list(map(_plain, cells))
    present = [cell for cell in cells if cell is not None]
    kinds = set(map(type, present))
    nested = kinds & {list, dict}
    if nested and is_inner and (is_split or len(kinds) > 1):
        raise _NoCommonType
    if kinds == {list}:
        items = iter(_typed([item for cell in present for item in cell], name, is_split, True))
        return [cell and [next(items) for _ in cell] for cell in cells]
    if kinds == {dict}:
        if is_split or not _make_a_struct(present):
            raise _NoCommonType
        fields = {
            key: iter(_typed([cell[key] for cell in present], name, False, True))
            for key in present[0]
        }
        return [cell and {key: next(values) for key, values in fields.items()} for cell in cells]
    if is_split:
        _require_single_values(present, kinds, name)
    # In a column that is split, 38 beside 2.5 must give the piece '38', not '38.0'.
    if not (is_split and (len(kinds) > 1 or bytes in kinds)) and _share_a_type(present, kinds):
        return cells
    return [None if cell is None else _text(cell, name, is_split) for cell in cells]


def _plain(cell: Any) -> Any:
    """Any collection as a list or a dict, and any missing value as None."""
    if cell is None or type(cell) in (str, list, dict, int, bool):
        return cell
    if type(cell) is float:
        return None if math.isnan(cell) else cell
    if isinstance(cell, bytes | bytearray | memoryview):
        return bytes(cell)
    if isinstance(cell, Mapping):
        return dict(cell)
    if isinstance(cell, Set):  # Its own order changes from one run to the next.
        return sorted(cell, key=lambda item: (1, str(item)) if _is_no_number(item) else (0, item))
    if isinstance(cell, Collection) and not isinstance(cell, _SCALARS):
        return list(cell)
    if pd.isna(cell) is True:
        return None
    return cell.item() if isinstance(cell, np.number | np.bool_ | np.str_) else cell


def _is_no_number(item: object) -> bool:
    return not isinstance(item, int | float | np.integer)


def _make_a_struct(dicts: list[dict[Any, Any]]) -> bool:
    """Otherwise DuckDB makes a map, which forces the values of all keys into one type."""
    keys = dicts[0].keys()
    names = {key.lower() for key in keys if type(key) is str and key}
    is_taken_for_a_map = names == {"key", "value"}
    return (
        0 < len(names) == len(keys)
        and not is_taken_for_a_map
        and all(cell.keys() == keys for cell in dicts)
    )


def _require_single_values(values: list[Any], kinds: set[type], name: str) -> None:
    if kinds & {list, dict}:
        kind = list if list in kinds else dict
        other = next(value for value in values if type(value) is not kind)
        raise SplitError(
            f"Column {name!r} holds both {kind.__name__}s and other values, such as {other!r}. "
            f"Make every cell a {kind.__name__}, or every cell text."
        )
    for found in kinds:
        if not issubclass(found, _SCALARS):
            raise SplitError(
                f"Column {name!r} holds a value of type {found.__name__}, which is not text, a "
                "list or a dict. To split its text, use astype(str) first."
            )


def _text(value: object, name: str, is_split: bool) -> str:
    if not isinstance(value, bytes):
        return str(value)
    try:
        return value.decode()
    except UnicodeDecodeError:
        if not is_split:
            return str(value)
        raise SplitError(
            f"Column {name!r} holds bytes that are not UTF-8 text: {value[:60]!r}. "
            "Decode them first, as with str.decode('cp1252')."
        ) from None


def _json(value: Any, name: str) -> str:
    """A Decimal keeps its digits, NaN is missing, and what else JSON lacks is its text."""
    try:
        return _encode(value)
    except (TypeError, ValueError):
        value = _plain(value)
    if isinstance(value, dict):
        keys = (_encode(_text(key, name, True)) for key in value)
        members = zip(keys, value.values(), strict=True)
        return "{" + ",".join(f"{key}:{_json(item, name)}" for key, item in members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(_json(item, name) for item in value) + "]"
    if isinstance(value, Decimal) and value.is_finite():
        return str(value)
    is_json = isinstance(value, int | None) or (isinstance(value, float) and math.isfinite(value))
    return _encode(value if is_json else _text(value, name, True))


def _share_a_type(values: list[Any], kinds: set[type]) -> bool:
    if kinds == {int}:
        return bool(max(map(abs, values)) < _INTEGER_LIMIT)
    if kinds == {int, float}:
        return all(isinstance(value, float) or abs(value) <= 2**53 for value in values)
    if kinds and kinds <= {int, Decimal}:
        numbers = [Decimal(value) for value in values]
        if not all(number.is_finite() for number in numbers):
            return False
        whole = max(max(number.adjusted() + 1, 0) for number in numbers)
        scale = max(max(-int(number.as_tuple().exponent), 0) for number in numbers)
        return whole + scale <= _MOST_DIGITS
    if all(issubclass(kind, date) for kind in kinds):
        return len({getattr(value, "tzinfo", None) is None for value in values}) < 2
    return len(kinds) < 2
