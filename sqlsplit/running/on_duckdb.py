"""Runs splits on DuckDB, and gives a lazy relation."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.compiler import Step, compile_steps
from sqlsplit.connections import comes_from, engine_errors, session_reader
from sqlsplit.errors import DataError, SplitError, suggestion
from sqlsplit.files import File
from sqlsplit.files.names import IsSplit, among
from sqlsplit.files.quoting import identifier
from sqlsplit.locations import names_a_file, wrong_source
from sqlsplit.running.clashes import column_names, without_clashes

# The name in the SQL, and the function that runs SQL which uses it.
_Input = tuple[str, Callable[[str], Any]]

# Before DuckDB 2, a lazy result finds its input by name, so no two inputs may share one.
_INPUT_NUMBERS = count(1)
_MISSING_TABLE = re.compile(r'Table with name "?(.+?)"? does not exist')
_SESSIONS = {"pyspark": "run(spark) for Spark", "snowflake.snowpark": "run(session) for Snowpark"}


def run_on_duckdb(source: object, steps: Sequence[Step], connection: object) -> object:
    if not isinstance(connection, DuckDBPyConnection | None):
        raise SplitError(
            "connection must be a DuckDB connection, or a Spark or Snowpark session; "
            f"got a {type(connection).__name__}. For another engine, use sql()."
        )
    if connection is None and isinstance(source, str) and not names_a_file(source):
        with _default_connection_explained():
            return run_on_duckdb(source, steps, duckdb.default_connection())
    if connection is None and duckdb.__version__.startswith("1."):
        connection = duckdb.default_connection()  # There, a result does not keep a new one open.
    name, query = _input(source, steps, connection)
    sql = compile_steps(steps, name, "duckdb", session_reader(query))
    with engine_errors():
        return query(sql)


@contextmanager
def _default_connection_explained() -> Iterator[None]:
    """The table is most likely on another connection. DuckDB would suggest a system table."""
    try:
        yield
    except DataError as error:
        missing = _MISSING_TABLE.search(str(error))
        if missing is None:
            raise
        tables = duckdb.default_connection().sql("select name from (show all tables)").fetchall()
        ways = [way for library, way in _SESSIONS.items() if library in sys.modules]
        way_out = " or ".join([*ways, "run(connection) for another DuckDB connection"])
        raise DataError(
            f"The table {missing[1]} does not exist on DuckDB's default connection."
            f"{suggestion(missing[1], [name for (name,) in tables])} Say where it is: {way_out}. "
            "For any other engine, use sql()."
        ) from None


def _input(source: Any, steps: Sequence[Step], connection: DuckDBPyConnection | None) -> _Input:
    if isinstance(source, DuckDBPyRelation):
        return _relation_input(without_clashes(source, source.columns, _named(steps)))
    if names_a_file(source):
        file = source if isinstance(source, File) else File(os.fspath(source))
        wanted = _names(steps[0].arguments["column"])
        expression = steps[0].arguments.get("expression")
        connection = connection or _new_connection()
        return _relation_input(file.open(connection, wanted, expression, split_by(steps)))
    if isinstance(source, str):
        return source, (connection or duckdb.default_connection()).sql
    return _frame_input(source, steps, connection)


def _new_connection() -> DuckDBPyConnection:
    """A connection of its own lets go of the input when the result goes."""
    return duckdb.connect(config={"autoinstall_known_extensions": False})


def _relation_input(relation: DuckDBPyRelation) -> _Input:
    name = f"sqlsplit_input_{next(_INPUT_NUMBERS)}"
    return name, partial(relation.query, name)


def _frame_input(frame: Any, steps: Sequence[Step], given: DuckDBPyConnection | None) -> _Input:
    connection = given or _new_connection()
    as_json: list[int] = []
    if comes_from(frame, "pandas") and hasattr(type(frame), "columns"):
        from sqlsplit.running.pandas_frames import exactly_typed, with_named_index

        frame = with_named_index(frame)
        names = column_names(frame)
        with engine_errors():
            own = connection if given is None else None
            frame, as_json = exactly_typed(frame, split_by(steps), own)
    else:
        if comes_from(frame, "pyarrow") and hasattr(frame, "read_all"):
            frame = frame.read_all()  # A stream can be read once, and discovery would use it up.
        names = column_names(frame)

    by_variable = _finds_variables(connection)
    try:
        if by_variable:
            relation = _query_variable(connection, frame, "from _sqlsplit_frame")
        elif comes_from(frame, "pandas"):
            relation = connection.from_df(frame)
        else:
            is_lazy = hasattr(type(frame), "collect")
            relation = connection.from_arrow(frame.collect() if is_lazy else frame)
    except duckdb.Error as error:
        if names is not None:
            raise SplitError(f"DuckDB cannot read this {type(frame).__name__}: {error}") from error
        raise wrong_source(
            frame,
            "a table name, a SELECT, a file, a DataFrame, an Arrow table, a DuckDB relation or "
            "another split",
        ) from error
    relation = without_clashes(relation, names or relation.columns, _named(steps))
    if as_json:
        columns = (identifier(relation.columns[place]) for place in as_json)
        casts = ", ".join(f"cast({column} as json) as {column}" for column in columns)
        relation = relation.project(f"* replace ({casts})")
    if by_variable:
        return "_sqlsplit_frame", partial(_query_variable, connection, relation)
    return _relation_input(relation)


def _finds_variables(connection: DuckDBPyConnection) -> bool:
    settings = "current_setting('python_enable_replacements'), "
    settings += "current_setting('enable_external_access')"
    with engine_errors():
        return all(connection.sql(f"select {settings}").fetchall()[0])


def _query_variable(
    connection: DuckDBPyConnection, _sqlsplit_frame: object, sql: str
) -> DuckDBPyRelation:
    """DuckDB finds the frame by its variable's name. The result holds it, and no view is made."""
    return connection.sql(sql)


def split_by(steps: Iterable[Step]) -> IsSplit:
    """With an expression, a step's column only names the result."""
    plain = (step.arguments for step in steps if not step.arguments.get("expression"))
    return among([name for arguments in plain for name in _names(arguments["column"])])


def _names(option: object) -> list[str]:
    return [str(name) for name in option] if isinstance(option, tuple) else [str(option)]


def _named(steps: Iterable[Step]) -> list[str]:
    """The columns that the steps ask for by name."""
    names = []
    for step in steps:
        names += _names(step.arguments["column"])
        if isinstance(keep := step.arguments.get("keep"), tuple):
            names += _names(keep)
    return [name[1:-1].replace('""', '"') if name.startswith('"') else name for name in names]
