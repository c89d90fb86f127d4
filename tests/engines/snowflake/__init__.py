"""Snowflake, emulated: DuckDB joins and groups the rows, and Python works out every function.

Each function is defined from answers recorded on Snowflake (answers.tsv) and from its
documentation. What they leave open raises NotModelledError, and what Snowflake refuses raises
RefusedError. This checks the SQL against that reading. It is not Snowflake.

`load` makes columns of NUMBER, BOOLEAN, VARCHAR, ARRAY and VARIANT. For any other type, cast in
`create table ... as select`: `::float`, `::date`, `::object`, `::array(varchar)`,
`::map(varchar, int)`, `::object(a varchar)` or `to_binary(s, 'utf-8')`.
"""

from collections import namedtuple

import duckdb
import pytest

from .. import Engine, is_plain
from ..duckdb import DuckDB
from . import values
from .checking import check_types
from .errors import NotModelledError, RefusedError
from .functions import FUNCTIONS, callable_from_sql
from .rewriting import case_sensitive, original_name, rewritten

FLATTEN = """create macro sf_flatten(a, keeps, expands) as table
    select hash(a) as "SEQ", element.k as "KEY", null as "PATH", null as "THIS",
        element.i as "INDEX", element.v as "VALUE"
    from (select unnest(sf__flattened(a, keeps, expands)) as element)"""

# The connector's ResultMetadata, and its type codes by how DuckDB's type begins. 0 is FIXED.
Column = namedtuple(
    "Column",
    "name type_code display_size internal_size precision scale is_nullable",
    defaults=[None, None, None, None, True],
)
TYPE_CODES = {
    "DOUBLE": 1,
    "VARCHAR": 2,
    "DATE": 3,
    "STRUCT(as_variant": 5,
    "STRUCT(as_object": 9,
    "STRUCT(as_structured_object": 9,
    "STRUCT(as_array": 10,
    "STRUCT(as_structured_array": 10,
    "BLOB": 11,
    "BOOLEAN": 13,
    "STRUCT(as_map": 17,
    '"NULL"': 2,
}


def type_code(kind):
    return next((code for start, code in TYPE_CODES.items() if str(kind).startswith(start)), 0)


class Connection:
    """Passes for the connector's, so that its type codes are read as such."""

    __module__ = "snowflake.connector.connection"

    def __init__(self, cursor):
        self.cursor = cursor


class Snowflake(Engine):
    """A column of lists is an ARRAY, and one of dicts a VARIANT. Only ARRAYs come back parsed."""

    def __init__(self):
        self.duckdb = DuckDB()
        self.database = self.duckdb.database
        self.duckdb.emulate("sf_", FUNCTIONS, callable_from_sql)
        self.database.execute(FLATTEN)

    @property
    def connection(self):
        return Connection(super().connection.cursor)

    def stored(self, name):
        return name.upper() if is_plain(name) else name

    def create(self, table, columns, types, rows):
        wrapped = {list: values.ARRAY, dict: values.VARIANT}
        rows = [
            [values.to_sql(v, wrapped.get(kind)) for v, kind in zip(row, types, strict=True)]
            for row in rows
        ]
        self.duckdb.create(table, list(map(case_sensitive, columns)), types, rows, wrapped)

    def described(self, sql):
        sql = rewritten(sql)
        check_types(self.database, sql)
        try:
            result = self.database.execute(sql)
            columns = [Column(original_name(c[0]), type_code(c[1])) for c in result.description]
            return columns, [tuple(map(values.for_tests, row)) for row in result.fetchall()]
        except duckdb.Error as error:
            # DuckDB keeps only the text of what a function raised.
            for kind in (NotModelledError, RefusedError):
                if message := str(error).partition(f"{kind.__name__}: ")[2]:
                    raise kind(message.partition("\n\nAt:")[0]) from None
            raise

    def run(self, sql):
        columns, rows = self.described(sql)
        return [column.name for column in columns], rows


def start(folder):
    pytest.importorskip("numpy")  # DuckDB needs it to call Python.
    pytest.importorskip("re2")
    pytest.importorskip("snowflake.connector")  # It names the type codes.
    yield Snowflake()
