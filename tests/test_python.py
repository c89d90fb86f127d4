"""The Python interface: sources, connections and the shape of the SQL."""

import dataclasses
import re
import subprocess
import sys

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import sqlsplit
from sqlsplit import selftest
from sqlsplit.compiler import DIALECTS, option_names
from sqlsplit.macros import macro_sources

from .support import PUBLIC_MACROS, ROOT

DATA = {"id": [1, 2], "tags": ["a;b", None]}
ROWS = [(1, "a"), (1, "b"), (2, None)]
SELECT = "select * from (values (1, 'a;b'), (2, null)) as t (id, tags)"


@pytest.mark.parametrize(
    "make",
    [
        pd.DataFrame,
        pl.DataFrame,
        pl.LazyFrame,
        pa.table,
        lambda _: duckdb.sql(SELECT),
        lambda _: SELECT,
        lambda _: f"-- orders\n{SELECT}; -- done",
        lambda _: f"({SELECT})",
        lambda _: SELECT.replace("select ", "SELECT\n" + " " * 30),
        lambda _: "from (values (1, 'a;b'), (2, null)) as t (id, tags)",
    ],
)
def test_run_on_each_kind_of_source(make):
    source = make(DATA)
    assert sqlsplit.split_rows(source, "tags", ";").run().fetchall() == ROWS
    discovered = sqlsplit.split_columns(source, "tags", ";", keep="none").run()
    assert discovered.fetchall() == [("a", "b"), (None, None)]


def test_run_on_files_and_globs(tmp_path):
    for name in "ab":
        pl.DataFrame(DATA).write_parquet(tmp_path / f"{name}.parquet")
    assert sqlsplit.split_rows(tmp_path / "a.parquet", "tags", ";").run().fetchall() == ROWS
    assert sqlsplit.split_rows(f"{tmp_path}/*.parquet", "tags", ";").run().fetchall() == ROWS * 2


def test_results_are_lazy_and_independent():
    connection = duckdb.connect()
    connection.sql("create temporary table orders (id int, tags text)")
    from_table = sqlsplit.split_rows("orders", "tags", ";").run(connection)
    first = sqlsplit.split_rows(pa.table(DATA), "tags", ";").run(connection)
    second = sqlsplit.split_rows(pa.table({"tags": ["z"]}), "tags").run(connection)
    connection.sql("insert into orders values (7, 'x')")
    assert (from_table.fetchall(), first.fetchall()) == ([(7, "x")], ROWS)
    assert second.fetchall() == [("z",)]


def test_input_order_survives_many_threads():
    source = "select range as id, id || ';x' as tags from range(400000)"
    table = duckdb.connect(config={"threads": 4})
    table.sql(f"create table t as {source}")
    rows = sqlsplit.split_rows("t", "tags", ";", empty="drop", position="n").run(table).fetchall()
    assert rows == [(n, *rest) for n in range(400000) for rest in [(str(n), 1), ("x", 2)]]


def test_a_split_is_immutable():
    keys = ["a"]
    split = sqlsplit.split_query("t", "url", keys=keys)
    before = split.sql("duckdb")
    keys.append("b")
    assert split.sql("duckdb") == before
    with pytest.raises(dataclasses.FrozenInstanceError):
        split.kind = "rows"


def test_a_select_is_embedded_as_written_or_translated():
    source = "select 'a\n b' as s,  1+1"
    assert sqlsplit.split_rows(source, "s", "\n").run().fetchall() == [("a", 2), (" b", 2)]
    sql = sqlsplit.split_rows("select iff(true, 'a,b', '') as s", "s").sql(
        "duckdb", read="snowflake"
    )
    assert duckdb.sql(sql).fetchall() == [("a",), ("b",)]


def test_plain_names_fold_and_quoted_ones_are_exact():
    sql = sqlsplit.split_columns("db.order", '"Tags"', count=1, keep=["Id", "group"]).sql(
        "snowflake"
    )
    assert re.search(r'select\s+id,\s+"GROUP",.* as "Tags_1"', sql, re.DOTALL)
    assert 'from db."ORDER"' in sql


@pytest.mark.parametrize("macro", PUBLIC_MACROS)
def test_typed_options_are_the_macros_arguments(macro):
    signature = macro_sources()[macro].partition(") %}")[0].partition("(")[2]
    arguments = {re.match(r"\s*(\w+)", part)[1] for part in signature.replace("','", "").split(",")}
    assert arguments - {"source"} == set(option_names(macro))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_sql_reads_the_source_once_and_is_repeatable(dialect):
    for case in selftest.cases_for(dialect):
        source = f"select {', '.join(case['input'][0])} from the_table"
        sql = selftest.case_sql(case, source, dialect)
        assert sql.count("the_table") == 1
        assert sql == selftest.case_sql(case, source, dialect)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_options_that_are_off_leave_no_trace(dialect):
    sql = sqlsplit.split_rows("t", "s", into="x").sql(dialect)
    sql += sqlsplit.split_query("t", "s", keys=["k"]).sql(dialect)
    traces = r"regex|trim|nullif\((?!position|strpos|instr|locate)|nulls last|ordinality|lower|hex"
    if dialect == "redshift":  # There every list is a text with marks, and NULL is a dummy piece.
        sql = sql.replace("nullif(cast(_split_element", "").replace("~", "")
    assert not re.search(f"{traces}|decode|~", sql)


def test_templates_name_no_engine():
    for path in (ROOT / "templates").rglob("*.sql"):
        code = re.sub(r"\{#.*?#\}", "", path.read_text("utf-8"), flags=re.DOTALL)
        code = re.sub("'postgres'|postgres_branch", "", code)  # It is also the name of a syntax.
        assert not re.search("|".join(DIALECTS), code), path


def test_sql_for_a_table_loads_neither_duckdb_nor_sqlglot():
    split = "sqlsplit.split_rows('a.b', 'c').sql('snowflake')"
    code = f"import sys, sqlsplit; {split}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "jinja2" in loaded and not {"duckdb", "sqlglot"} & set(loaded)
