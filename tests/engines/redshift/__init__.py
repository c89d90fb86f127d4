"""Redshift, emulated: DuckDB joins and groups the rows, and Python works out every function.

Each function is defined from Redshift's documentation, and one that is not is an error. So is
what the documentation leaves open. This checks the SQL against that reading. It is not Redshift.
"""

import pytest

from .. import Engine, is_plain
from ..duckdb import DuckDB
from .functions import FUNCTIONS, SUPER, callable_from_sql, for_tests, to_super
from .rewriting import folded, rewritten

# What a comparison or a GROUP BY sees of a value.
COMPARED = "create macro rs__compared(x varchar) as rtrim(x, ' '), (x) as x"
TYPE_NAMES = {"BOOLEAN": "boolean", "STRUCT(super VARCHAR)": "super"}


class Redshift(Engine):
    """A column of lists is SUPER."""

    def __init__(self):
        self.duckdb = DuckDB()
        self.database = self.duckdb.database
        self.duckdb.emulate("rs_", FUNCTIONS, lambda name, returns, f: callable_from_sql(f))
        self.database.execute(COMPARED)

    def stored(self, name):
        return name.lower() if is_plain(name) else folded(name)

    def create(self, table, columns, types, rows):
        rows = [[to_super(v) if isinstance(v, list) else v for v in row] for row in rows]
        self.duckdb.create(table, columns, types, rows, {list: SUPER})

    def described(self, sql):
        result = self.database.execute(rewritten(sql))
        columns = [(c[0], TYPE_NAMES.get(str(c[1]), "")) for c in result.description]
        return columns, [tuple(map(for_tests, row)) for row in result.fetchall()]

    def run(self, sql):
        columns, rows = self.described(sql)
        return [name for name, _ in columns], rows


def start(folder):
    pytest.importorskip("numpy")  # DuckDB needs it to call Python.
    pytest.importorskip("re2")
    yield Redshift()
