"""Hands a pandas DataFrame to DuckDB with nothing lost.

DuckDB drops the index. It also types an object column from 1,000 of its cells and forces the
rest to fit, so that a lone 2.75 among whole numbers becomes 3.
"""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from importlib.util import find_spec
from typing import Any
from uuid import UUID

import duckdb
import pandas as pd  # type: ignore[import-untyped]

from sqlsplit.errors import SplitError
from sqlsplit.files.names import IsSplit
from sqlsplit.running.python_cells import of_one_type

# DuckDB gives every value of these the same type, so a sample is enough.
_SAFE_TO_SAMPLE = {str, bool, float, bytes, date, datetime, time, timedelta, UUID}


def with_named_index(frame: Any) -> Any:
    """The levels of the index become the first columns, unless they only number the rows."""
    levels: dict[Any, Any] = {}
    for level, name in enumerate(frame.index.names):
        values = frame.index.get_level_values(level)
        if name is None and values.inferred_type in ("integer", "empty"):
            continue
        if name is None or name in levels:
            levels[_free_name([*frame.columns, *frame.index.names, *levels])] = values
        elif name not in frame.columns:
            levels[name] = values
        elif not values.equals(pd.Index(frame[name])):
            raise SplitError(
                f"The DataFrame has an index and a column named {name!r}, with different values. "
                "Rename one, or drop the index with reset_index(drop=True)."
            )
    if not levels:
        return frame
    frame = frame.copy(deep=False)
    frame.columns = frame.columns.to_flat_index()  # Or the new name would be padded to a tuple.
    for name, values in reversed(levels.items()):  # reset_index would retype a level of objects.
        frame.insert(0, name, pd.Series(values, index=frame.index, dtype=values.dtype))
    return frame


def _free_name(names: Sequence[object]) -> str:
    taken = {str(name).lower() for name in names}
    choices = ["index", *(f"index_{number}" for number in range(2, len(taken) + 2))]
    return next(name for name in choices if name not in taken)


def exactly_typed(
    frame: Any, is_split: IsSplit, own: duckdb.DuckDBPyConnection | None
) -> tuple[Any, list[int]]:
    """The same rows, typed from every cell, and the places of the columns that are now JSON text.

    `own` is the result's connection, if it is ours.
    """
    frame = frame.copy(deep=False)
    frame.index = pd.RangeIndex(len(frame))
    sample_will_do, as_json = True, []
    for place, name in enumerate(frame.columns):
        column = frame.iloc[:, place]
        if column.dtype == "category" and _holds_objects(column.cat.categories):
            column = column.astype(object)
        if column.dtype != object or pd.api.types.infer_dtype(column) == "string":
            continue
        cells, is_json = of_one_type(column.tolist(), str(name), is_split(str(name)))
        as_json += [place] * is_json
        frame.isetitem(place, pd.Series(cells, dtype=object))
        kinds = {type(cell) for cell in cells if cell is not None}
        sample_will_do &= len(kinds) < 2 and kinds <= _SAFE_TO_SAMPLE
    return frame if sample_will_do else _typed_from_every_row(frame, own), as_json


def _holds_objects(categories: Any) -> bool:
    return bool(categories.inferred_type.startswith(("mixed", "bytes")))


def _typed_from_every_row(frame: Any, own: duckdb.DuckDBPyConnection | None) -> Any:
    """The size of the sample is a setting of the whole database, so the caller's is not used."""
    if own is None and not find_spec("pyarrow"):
        raise SplitError(
            "An object column of this DataFrame needs pyarrow to reach your connection unchanged. "
            "Install it, give the column a dtype, or call run() without a connection."
        )
    connection = own or duckdb.connect(config={"arrow_lossless_conversion": True})
    connection.execute(f"set pandas_analyze_sample = {len(frame)}")
    relation = connection.from_df(frame)
    if own is None:
        import pyarrow  # type: ignore[import-untyped]

        return pyarrow.table(relation)
    relation.create("sqlsplit_typed")  # Otherwise each query would look at every cell again.
    return connection.table("sqlsplit_typed")
