"""Parquet files and DuckDB databases, which say themselves what their columns are."""

import hashlib
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from sqlsplit.errors import DataError, SplitError, suggestion
from sqlsplit.files.finding import Input
from sqlsplit.files.names import IsSplit, column_names, find_column, listing
from sqlsplit.files.quoting import exact_paths, identifier, literal
from sqlsplit.files.read_options import ReadOptions
from sqlsplit.files.stacking import Part

_MAX_PRECISION = 38
_Schema = list[list[Any]]


def select_parquet(
    options: ReadOptions,
    inputs: list[Input],
    connection: DuckDBPyConnection,
    wanted: Sequence[str],
    is_split: IsSplit,
) -> list[Part]:
    """One part for each run of files with one schema. DuckDB's own union rounds to fit."""
    schemas, parts = _parquet_schemas({one.path for one in inputs}, connection), []
    for schema, run in groupby(inputs, key=lambda source: schemas[source.path.absolute()]):
        alike = list(run)
        # The names come from the schema, as DuckDB silently renames the second of `a` and `A`.
        names = column_names(_top_level_names(schema, alike[0].name), wanted, alike[0].name)
        rows = f"read_parquet({exact_paths(one.path for one in alike)}, hive_partitioning = false)"
        numbered = ", ".join(f"c{place}" for place in range(len(names)))  # None is file_index.
        parts.append(Part(f"select *, file_index from {rows} as file({numbered})", names, alike))
    return parts


def select_table(
    options: ReadOptions,
    inputs: list[Input],
    connection: DuckDBPyConnection,
    wanted: Sequence[str],
    is_split: IsSplit,
) -> list[Part]:
    parts = []
    for source in inputs:
        table = _table(options.table, source, _attach(source, connection), connection)
        names = column_names(connection.sql(f"from {table}").columns, wanted, source.name)
        parts.append(Part(f"select *, 0 from {table}", names, [source]))
    return parts


def _parquet_schemas(paths: set[Path], connection: DuckDBPyConnection) -> dict[Path, _Schema]:
    fields = connection.execute(
        "select file_name, name, num_children, precision, type, type_length, converted_type, "
        f"logical_type, scale, repetition_type from parquet_schema({exact_paths(paths)})"
    )
    schemas: dict[Path, _Schema] = {}
    for path, *field in fields.fetchall():
        schemas.setdefault(Path(path), []).append(field)
    return schemas


def _top_level_names(schema: _Schema, file_name: str) -> list[str]:
    """The schema lists a tree, each parent before its children."""
    names, descendants = [], 0
    for name, children, precision, *_ in schema[1:]:
        if descendants:
            descendants -= 1
        else:
            names.append(name)
        descendants += children or 0
        if (precision or 0) > _MAX_PRECISION:
            raise DataError(
                f"Column {names[-1]!r} of {file_name} is a decimal of {precision} digits, which "
                f"DuckDB would round. Save it with at most {_MAX_PRECISION} digits, or as text."
            )
    return names


def _attach(source: Input, connection: DuckDBPyConnection) -> str:
    """The database's name on this connection, which may have it open already."""
    if source.head(12)[8:] != b"DUCK":  # Given a SQLite file, DuckDB would fetch an extension.
        raise DataError(f"{source.name} is not a DuckDB database.")
    path = str(source.path.resolve())
    attached = f"select database_name from duckdb_databases() where path = {literal(path)}"
    for (name,) in connection.sql(attached).fetchall():
        return str(name)
    alias = f"file_{hashlib.sha256(path.encode()).hexdigest()[:12]}"
    connection.execute(f"attach {literal(path)} as {alias} (read_only)")
    return alias


def _table(asked: str | None, source: Input, database: str, connection: DuckDBPyConnection) -> str:
    tables = connection.sql(
        "select table_schema, table_name from information_schema.tables "
        f"where table_catalog = {literal(database)} order by all"
    ).fetchall()
    if not tables:
        raise DataError(f"{source.name} holds no table.")
    full_names = [f"{schema}.{table}" for schema, table in tables]
    names = [name.removeprefix("main.") for name in full_names]
    if asked is None:
        place = 0 if len(tables) == 1 else None
        problem = f"{source.name} holds several tables. Name one with File(..., table=...)."
    else:
        place = find_column(asked, names + full_names)
        problem = f"{source.name} has no table {asked!r}.{suggestion(asked, names)}"
    if place is None:
        raise SplitError(f"{problem} Its tables are {listing([repr(name) for name in names])}.")
    return ".".join(map(identifier, (database, *tables[place % len(tables)])))
