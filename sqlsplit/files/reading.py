"""Opens a File with the reader for its format."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.errors import DataError, SplitError
from sqlsplit.files.delimited import select_delimited
from sqlsplit.files.failures import plain_errors
from sqlsplit.files.file import File
from sqlsplit.files.formats import TEXT_FORMATS, input_format
from sqlsplit.files.inputs import Input, find_inputs
from sqlsplit.files.json_lines import select_json
from sqlsplit.files.names import require_columns
from sqlsplit.files.tables import select_parquet, select_table
from sqlsplit.files.workbook import select_sheet

Reader = Callable[[File, list[Input], DuckDBPyConnection, Sequence[str]], list[str]]

_READERS: dict[str, Reader] = {
    "csv": partial(select_delimited, usual_delimiter=","),
    "tsv": partial(select_delimited, usual_delimiter="\t"),
    "jsonl": select_json,
    "parquet": select_parquet,
    "xlsx": select_sheet,
    "duckdb": select_table,
}
_FORMATS_OF_OPTION = {
    "encoding": TEXT_FORMATS,
    "delimiter": ("csv", "tsv"),
    "ragged": ("csv", "tsv"),
    "sheet": ("xlsx",),
    "table": ("duckdb",),
}


def read_file(
    file: File, connection: DuckDBPyConnection, wanted: Sequence[str]
) -> DuckDBPyRelation:
    pattern = os.fspath(file.path)
    with plain_errors(f"Cannot read {pattern}"):
        inputs = find_inputs(pattern, connection)
        reader = _READERS[file_format(file, [source.name for source in inputs])]
        selects = reader(file, inputs, connection, wanted)
        relation = connection.sql(_stacked(selects))
    require_columns(relation.columns, wanted, pattern)
    return relation


def file_format(file: File, names: list[str]) -> str:
    found, *others = sorted({file.format or input_format(name) or "csv" for name in names})
    if others:
        raise DataError(f"{file.path} matches both {found} and {others[0]} files. Narrow it.")
    for option, formats in _FORMATS_OF_OPTION.items():
        if getattr(file, option) and found not in formats:
            raise SplitError(
                f"The file option {option} is for {' or '.join(formats)} input, "
                f"but {file.path} is read as {found}."
            )
    return found


def _stacked(selects: list[str]) -> str:
    """One after another, matched by column name. Halving keeps the query's depth small."""
    if len(selects) == 1:
        return selects[0]
    half = len(selects) // 2
    return f"({_stacked(selects[:half])}) union all by name ({_stacked(selects[half:])})"
