"""Opens a file or a glob with the reader for its format."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.errors import DataError
from sqlsplit.files.csv_reading import select_delimited
from sqlsplit.files.failures import plain_errors
from sqlsplit.files.finding import Input, find_inputs
from sqlsplit.files.formats import FORMATS_WITH_HEADER, input_format
from sqlsplit.files.json_reading import select_json
from sqlsplit.files.names import IsSplit, UnknownColumnError, find_column, require_columns
from sqlsplit.files.read_options import ReadOptions
from sqlsplit.files.stacking import Part, stacked
from sqlsplit.files.table_reading import select_parquet, select_table
from sqlsplit.files.unpacking import decompressed
from sqlsplit.files.workbook_reading import select_sheet

Reader = Callable[
    [ReadOptions, list[Input], DuckDBPyConnection, Sequence[str], IsSplit], list[Part]
]

_READERS: dict[str, Reader] = {
    "csv": partial(select_delimited, usual_delimiter=","),
    "tsv": partial(select_delimited, usual_delimiter="\t"),
    "jsonl": select_json,
    "parquet": select_parquet,
    "xlsx": select_sheet,
    "duckdb": select_table,
}


def read_file(
    pattern: str,
    options: ReadOptions,
    connection: DuckDBPyConnection,
    wanted: Sequence[str],
    expressions: Sequence[str],
    is_split: IsSplit,
) -> DuckDBPyRelation:
    with plain_errors(f"Cannot read {pattern}"):
        inputs = [decompressed(source, connection) for source in find_inputs(pattern, connection)]
        format = _format(pattern, options, inputs)
        in_folders = list({key for source in inputs for key in source.folders})

        def read(columns: Sequence[str]) -> DuckDBPyRelation:
            in_files = [name for name in columns if find_column(name, in_folders) is None]
            parts = _READERS[format](options, inputs, connection, in_files, is_split)
            table = stacked(parts, connection, is_split)
            require_columns(table.columns, columns, pattern)
            return table

        if expressions and format in FORMATS_WITH_HEADER:
            with suppress(UnknownColumnError):  # DuckDB will say what is wrong with the expression.
                return read(_columns_read_by(expressions))
        return read(() if expressions else wanted)


def _columns_read_by(expressions: Sequence[str]) -> list[str]:
    import sqlglot  # Slow to import.

    try:
        trees = [sqlglot.parse_one(str(expression), "duckdb") for expression in expressions]
    except sqlglot.errors.SqlglotError:
        return []
    return [column.parts[0].name for tree in trees for column in tree.find_all(sqlglot.exp.Column)]


def _format(pattern: str, options: ReadOptions, inputs: list[Input]) -> str:
    found, *others = sorted({options.format or input_format(one.name) or "csv" for one in inputs})
    if others:
        raise DataError(f"{pattern} matches both {found} and {others[0]} files. Narrow it.")
    options.require_use_for(found, pattern)
    return found
