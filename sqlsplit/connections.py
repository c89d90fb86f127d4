"""Looking at the source through whatever connection the caller has."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from sqlsplit.errors import DataError, SplitError

Row = Sequence[Any]

_DIALECT_OF_PACKAGE = {
    "_duckdb": "duckdb",
    "duckdb": "duckdb",
    "databricks.sql": "databricks",
    "pyspark": "spark",
    "snowflake": "snowflake",
    "psycopg": "postgres",
    "psycopg2": "postgres",
    "pg8000": "postgres",
    "google.cloud.bigquery": "bigquery",
    "trino": "trino",
    "pyathena": "athena",
    "chdb": "clickhouse",
    "clickhouse_connect": "clickhouse",
    "clickhouse_driver": "clickhouse",
    "redshift_connector": "redshift",
    "pymysql": "mysql",
    "MySQLdb": "mysql",
    "mysql.connector": "mysql",
}
# Where SQLAlchemy's name for a dialect is not ours.
_SQLALCHEMY_NAMES = {"postgresql": "postgres", "awsathena": "athena", "clickhousedb": "clickhouse"}
# The codes of MySQL's protocol (enum_field_types), which all of its drivers pass on.
_MYSQL_TYPES = {
    **{0: "decimal", 1: "tinyint", 2: "smallint", 3: "int", 4: "float", 5: "double", 6: "null"},
    **{7: "timestamp", 8: "bigint", 9: "mediumint", 10: "date", 11: "time", 12: "datetime"},
    **{13: "year", 14: "date", 16: "bit", 242: "vector", 245: "json", 246: "decimal"},
    **{247: "enum", 248: "set", 255: "geometry"},
}
# Each of these codes stands for a text type and for its binary twin.
_MYSQL_STRINGS = {
    **dict.fromkeys([15, 253], ("varchar", "varbinary")),
    **dict.fromkeys([249, 250, 251, 252], ("text", "blob")),
    254: ("char", "binary"),
}


class Column(NamedTuple):
    """A column's name as the engine stores it, and the engine's name for its type, or ''."""

    name: str
    type: str = ""


@dataclass(frozen=True)
class Reader:
    """Runs a query for its columns or its rows."""

    describe: Callable[[str], list[Column]]
    fetch: Callable[[str], list[Row]]

    def columns(self, query: str) -> list[Column]:
        """A session only plans `query`, but DB-API must run it, so it should have no rows."""
        with engine_errors():
            return self.describe(query)

    def rows(self, query: str) -> list[Row]:
        with engine_errors():
            return self.fetch(query)


@contextmanager
def engine_errors() -> Iterator[None]:
    try:
        yield
    except SplitError:
        raise
    except Exception as error:  # Drivers share no base class.
        raise DataError(f"cannot read the source: {error}") from error


def comes_from(value: object, *packages: str) -> bool:
    """Whether the value's class, or a base of it, is from one of the packages. Imports none."""
    return any(
        f"{base.__module__}.".startswith(f"{package}.")
        for base in type(value).__mro__
        for package in packages
    )


def dialect_of(connection: Any) -> str:
    if _is_sqlalchemy(connection):
        name: str = connection.dialect.name
        return _SQLALCHEMY_NAMES.get(name, name)
    if comes_from(connection, "pyspark") and "DATABRICKS_RUNTIME_VERSION" in os.environ:
        return "databricks"
    for package, dialect in _DIALECT_OF_PACKAGE.items():
        if comes_from(connection, package):
            return dialect
    reason = "there is no connection to show it"
    if connection is not None:
        reason = f"a {type(connection).__name__} does not show it"
    raise SplitError(f"sql() needs a dialect, as {reason}. Name one, as in sql('snowflake').")


def reader_for(connection: Any) -> Reader | None:
    return None if connection is None else _reader(connection)


def _reader(connection: Any) -> Reader:
    if _is_sqlalchemy(connection):
        return _sqlalchemy_reader(connection)
    # DuckDB has both, and its cursor() is another session, without the caller's temporary tables.
    if hasattr(connection, "sql"):
        return session_reader(connection.sql)
    if not hasattr(connection, "cursor"):
        raise SplitError(
            "connection must be a DB-API connection, a SQLAlchemy engine or connection, or a "
            f"Spark or Snowpark session; got a {type(connection).__name__}."
        )
    return Reader(partial(_cursor_columns, connection), partial(_cursor_rows, connection))


def _is_sqlalchemy(connection: object) -> bool:
    return comes_from(connection, "sqlalchemy.engine")


def _sqlalchemy_reader(bind: Any) -> Reader:
    """Goes to the driver itself, as SQLAlchemy would take `:name` or `%` for a parameter."""

    @contextmanager
    def driver() -> Iterator[Reader]:
        is_engine = hasattr(bind, "raw_connection")
        with bind.connect() if is_engine else nullcontext(bind) as connection:
            yield _reader(connection.connection.dbapi_connection)

    def describe(query: str) -> list[Column]:
        with driver() as reader:
            return reader.describe(query)

    def fetch(query: str) -> list[Row]:
        with driver() as reader:
            return reader.fetch(query)

    return Reader(describe, fetch)


def session_reader(sql: Callable[[str], Any]) -> Reader:
    """For a function that gives a lazy DuckDB relation, or a Spark or Snowpark DataFrame."""

    def fetch(query: str) -> list[Row]:
        result = sql(query)
        rows = result.fetchall() if hasattr(type(result), "fetchall") else result.collect()
        return [tuple(row) for row in rows]

    return Reader(lambda query: _frame_columns(sql(query)), fetch)


def _frame_columns(frame: Any) -> list[Column]:
    if comes_from(frame, "snowflake.snowpark"):
        return [
            Column(_unquoted(field.name), field.datatype.simple_string().upper())
            for field in frame.schema.fields
        ]
    # Spark gives (name, type) pairs, and DuckDB gives only the types.
    if comes_from(frame, "pyspark"):
        return [Column(*pair) for pair in frame.dtypes]
    return [Column(name, str(kind)) for name, kind in zip(frame.columns, frame.types, strict=True)]


def _unquoted(name: str) -> str:
    """Snowpark gives names as SQL would write them: ID, but "tags"."""
    return name[1:-1].replace('""', '"') if name.startswith('"') else name


@contextmanager
def _executed(connection: Any, query: str) -> Iterator[Any]:
    if comes_from(connection, "google.cloud.bigquery"):
        query = query.replace("%", "%%")  # This driver halves %% even when given no parameters.
    with closing(connection.cursor()) as cursor:
        cursor.execute(query)
        yield cursor


def _cursor_rows(connection: Any, query: str) -> list[Row]:
    with _executed(connection, query) as cursor:
        rows = cursor.fetchall()
    # A connection can be set to give each row as a dict.
    return [tuple(row.values() if isinstance(row, Mapping) else row) for row in rows]


def _cursor_columns(connection: Any, query: str) -> list[Column]:
    with _executed(connection, query) as cursor:
        cursor.fetchall()  # Some drivers will not go on while a result, even an empty one, is open.
        names = [column[0] for column in cursor.description]
        codes = [column[1] if len(column) > 1 else None for column in cursor.description]
        types = _type_names(connection, cursor, query, codes)
    return [Column(*pair) for pair in zip(names, types, strict=True)]


def _type_names(connection: Any, cursor: Any, query: str, codes: list[Any]) -> list[str]:
    """DB-API leaves the meaning of a type code to each driver."""
    if codes and comes_from(connection, "psycopg", "psycopg2", "pg8000"):
        return _postgres_types(connection, codes)
    if comes_from(connection, "pymysql", "MySQLdb", "mysql.connector"):
        return _mysql_types(connection, query, codes)
    if comes_from(connection, "redshift_connector"):
        from redshift_connector.utils.oids import RedshiftOID

        by_oid = {kind.value: kind.name for kind in RedshiftOID}
        return [by_oid.get(code, "") for code in codes]
    if comes_from(connection, "snowflake.connector"):
        from snowflake.connector.constants import FIELD_ID_TO_NAME

        return [FIELD_ID_TO_NAME.get(code, "") for code in codes]
    if comes_from(connection, "google.cloud.bigquery"):
        # The description gives an array the type of its elements. Only the schema has the mode.
        return [
            f"ARRAY<{field.field_type}>" if field.mode == "REPEATED" else field.field_type
            for field in cursor._query_rows.schema
        ]
    # Trino, Athena, ClickHouse and Databricks give the name itself.
    return [code if isinstance(code, str) else "" for code in codes]


def _postgres_types(connection: Any, oids: list[int]) -> list[str]:
    """Only the server knows the types that its users made. The name of an enum does not say so."""
    lookup = (
        "select oid, case typtype when 'e' then 'enum' when 'c' then 'record' "
        "else format_type(oid, null) end as name from pg_catalog.pg_type "
        f"where oid in ({', '.join(str(int(oid)) for oid in oids)})"
    )
    by_oid = {row[0]: row[1] for row in _cursor_rows(connection, lookup)}
    return [by_oid.get(oid, "") for oid in oids]


def _mysql_types(connection: Any, query: str, codes: list[int]) -> list[str]:
    """Only its character set tells text from binary, and not every driver shows that."""
    names = [f"c{place}" for place in range(len(codes))]
    tests = ", ".join(f"charset({name}) = 'binary'" for name in names)
    one_row = f"(select 1) as one left join ({query}) as probe ({', '.join(names)}) on false"
    (are_binary,) = _cursor_rows(connection, f"select {tests} from {one_row}")
    return [
        _MYSQL_STRINGS[code][is_binary] if code in _MYSQL_STRINGS else _MYSQL_TYPES.get(code, "")
        for code, is_binary in zip(codes, are_binary, strict=True)
    ]
