"""What can be seen of the warehouses with no account: their real adapters, and their limits."""

import re
import sys
from pathlib import Path

import pytest

import sqlsplit
from sqlsplit import selftest
from sqlsplit.compiler import compile_steps
from sqlsplit.connections import Column, Reader

from .project import TARGETS, Project

SOURCES = "sources: [{name: raw, schema: s, tables: [{name: Orders, quoting: {identifier: true}}]}]"


def catalog(adapter):
    """The same table, as a session would show it to Python."""
    types = {"device": "struct", "tags": "array", "note": "string"}
    columns = [Column(n.upper() if adapter == "snowflake" else n, t) for n, t in types.items()]
    return Reader(lambda _: columns, list)


@pytest.mark.parametrize("adapter", ["snowflake", "databricks", "bigquery", "athena"])
def test_a_mixed_case_source_with_a_struct_and_an_array(tmp_path, adapter):
    project = Project(tmp_path, {"type": adapter, **TARGETS[adapter]})
    project.program = [sys.executable, Path(__file__).with_name("mocked.py"), adapter]
    orders = "source('raw', 'Orders')"
    project.replace_models(
        name=f"{{{{ {orders} }}}}",
        array=f"{{{{ sqlsplit.split_rows({orders}, 'tags', keep=['device']) }}}}",
        text=f"{{{{ sqlsplit.split_rows({orders}, 'note', keep=['device']) }}}}",
        selected=f"{{{{ sqlsplit.split_rows('select * from ' ~ {orders}, 'tags', keep='none') }}}}",
    )
    project.write("models/sources.yml", SOURCES)
    project.dbt("compile", "--no-populate-cache")

    table = project.compiled("name")
    assert adapter != "snowflake" or table.endswith('."Orders"')
    for model, source, column, options in [
        ("array", table, "tags", {"keep": ["device"]}),
        ("text", table, "note", {"keep": ["device"]}),
        ("selected", f"select * from {table}", "tags", {"keep": "none"}),
    ]:
        python = compile_steps(
            [sqlsplit.split_rows(source, column, **options)], source, adapter, catalog(adapter)
        )
        assert without_comments(project.compiled(model)) == without_comments(python)


def without_comments(sql):
    return re.sub(r"(?m)^--.*\n", "", sql)


def test_athena_refuses_a_query_past_its_size_limit():
    def query(letter):
        return sqlsplit.split_flags("t", "s", values={"flag": letter * 100_000}).sql("athena")

    # The value is in the comment on top too. The limit counts bytes, not characters.
    assert 200_000 < len(query("a")) <= 262_144
    with pytest.raises(sqlsplit.SplitError, match=r"40\d{4} bytes, and Athena's limit is 262144"):
        query("é")


def test_an_athena_name_has_no_space_at_its_ends_on_trino(started):
    trino = started("trino")
    table = trino.load(["s"], [[" a b =1,c=2"]])
    sql = sqlsplit.split_pairs(table, "s", keep="none").sql("athena", connection=trino.connection)
    assert trino.run(sql) == (["_a b_", "c"], [("1", "2")])


def test_snowflake_never_reads_seq_which_stops_incremental_refresh():
    every = "\n".join(selftest.case_sql(case, "cells", "snowflake") for case in selftest.cases())
    assert "flatten(" in every and not re.search(r"(?i)\bseq\b", every)
