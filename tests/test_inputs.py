"""What is split: its type, and the SQL that a user writes for it."""

import re

import pytest

import sqlsplit
from sqlsplit import SplitError
from sqlsplit.compiler import macros_for

from .support import assert_rows, run

# Values that hold a comma as text, and must never be cut at it.
NESTED = {
    "duckdb": ["['a', 'b']", "{'a': 1, 'b': 2}", "map(['a', 'b'], [1, 2])", "'[1, 2]'::json"],
    "databricks": ["array('a', 'b')", "named_struct('a', 1, 'b', 2)", "map('a', 1, 'b', 2)"],
    "snowflake": ["['a', 'b']", "object_construct('a', 1, 'b', 2)", "parse_json('[1, 2]')"],
    "postgres": ["array['a', 'b']", "'[1, 2]'::jsonb", "int4range(1, 5)", "point(1, 2)"],
    "bigquery": ["['a', 'b']", "struct(1, 2)", "json '[1, 2]'"],
    "trino": ["array['a', 'b']", "json '[1, 2]'", "map(array['a', 'b'], array[1, 2])"],
    "clickhouse": ["['a', 'b']", "(1, 2)", "map('a', 1, 'b', 2)", "cast(array(1, 2) as Dynamic)"],
    "mysql": ["json_array(1, 2)", "json_object('a', 1, 'b', 2)"],
    "redshift": ["array(1, 2)"],
}
NESTED["spark"] = NESTED["databricks"]
BYTES = {
    "duckdb": "encode('café,b')",
    "snowflake": "x'636166C3A92C62'",
    "postgres": "convert_to('café,b', 'UTF8')",
    "bigquery": "cast('café,b' as bytes)",
    **dict.fromkeys(["databricks", "spark", "mysql"], "x'636166C3A92C62'"),
}


def failure_of(engine, sql):
    """The engine's error for a query that it could parse."""
    with pytest.raises(Exception) as caught:
        engine.run(sql)
    assert not re.search("(?i)syntax error|parse_?exception|not modelled", repr(caught.value)), sql


def test_a_nested_value_of_unseen_type_is_never_cut(engine):
    values = NESTED[engine.dialect]
    if engine.dialect in ("databricks", "spark") and engine.session.version >= "4":
        values = [*values, "parse_json('[1, 2]')"]
    for value in ["'a,b'", *values]:
        source = f"select {value} as s from {engine.load(['id'], [[1]])}"
        piece = sqlsplit.split_piece("s", ",", 2, dialect=engine.dialect)
        queries = [
            f"select {piece} as s from ({source}) as t",
            sqlsplit.split_rows(source, "s", keep="none").sql(engine.dialect),
        ]
        for sql in queries:
            if value == "'a,b'":
                assert ("b",) in engine.run(sql)[1]
            else:
                failure_of(engine, sql)


def test_bytes_are_read_as_utf8_or_fail(engine):
    if engine.dialect in BYTES:
        source = f"select {BYTES[engine.dialect]} as s"
        split = sqlsplit.split_rows(source, "s", keep="none")
        assert_rows(engine, run(engine, split)[1], [("café",), ("b",)])
        if engine.dialect in ("duckdb", "snowflake", "postgres"):
            failure_of(engine, split.sql(engine.dialect))


def test_a_scalar_is_cast_where_its_type_is_seen(started):
    for name, source in {
        "duckdb": "select date '2024-01-05' as a, 'x-y'::enum('x-y') as b, -1.5 as c",
        "postgres": "select date '2024-01-05' as a, 'x-y'::char(9) as b, -1.5 as c",
    }.items():
        engine = started(name)
        split = sqlsplit.split_rows(source, ["a", "b", "c"], "-")
        expected = [("2024", "x", ""), ("01", "y", "1.5"), ("05", None, None)]
        assert_rows(engine, run(engine, split)[1], expected)


def test_citext_of_unseen_type_is_cut_exactly(started):
    engine = started("postgres")
    engine.run("create extension if not exists citext")
    piece = sqlsplit.split_piece("'1X2x3'::citext", "x", 2, dialect="postgres")
    assert engine.run(f"select {piece}")[1] == [("3",)]


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("snowflake-emulated", """parse_json('{"url": "//H/?k=1"}'):url"""),
        pytest.param("spark", """parse_json('"//H/?k=1"')""", marks=pytest.mark.newest_only),
        ("clickhouse", "cast('//H/?k=1' as Dynamic)"),
    ],
)
def test_the_calls_on_urls_take_a_variant_of_unseen_type(started, name, variant):
    engine = started(name)
    for url in "v", variant:
        key = sqlsplit.query_value(url, "k", dialect=engine.dialect)
        host = sqlsplit.url_part(url, "host", dialect=engine.dialect)
        sql = f"select {key} as k, {host} as host from (select {variant} as v) as t"
        assert engine.run(sql)[1] == [("1", "h")]


@pytest.mark.parametrize(
    ("kind", "types"),
    {
        "text": "VARCHAR|character varying(256)|LowCardinality(Nullable(String))|citext",
        "scalar": "double precision|TIMESTAMP_NTZ|Nullable(Int64)|Enum8('a' = 1)|DECIMAL(5,2)",
        "array": "STRUCT(a INTEGER)[]|array<string>|text[]|INTEGER[3]",
        "object": "STRUCT(a VARCHAR[])|map<string,array<int>>|Tuple(a String)",
        "unknown": "|int4range|point|UNION(a INTEGER)|timerange|textual",
    }.items(),
)
def test_only_listed_types_are_scalars(kind, types):
    assert {macros_for("duckdb").kind_of_type(name) for name in types.split("|")} == {kind}


def test_a_window_in_an_expression_sees_every_row(engine):
    table = engine.load(["id", "s"], [[1, "a,b"], [2, None]])
    filled = "coalesce(s, max(s) over (order by id))"
    split = sqlsplit.split_rows(table, "s", expression=filled, trim=True)
    assert_rows(engine, run(engine, split)[1], [(1, "a"), (1, "b"), (2, "a"), (2, "b")])
    split = sqlsplit.split_columns(table, "s", count=2, expression=filled)
    if engine.dialect in ("postgres", "mysql", "trino"):
        with pytest.raises(SplitError, match="column list to work out this expression.*keep"):
            split.sql(engine.dialect)
    elif engine.dialect != "spark" or engine.session.version >= "4":
        expected = [(1, "a,b", "a", "b"), (2, None, "a", "b")]
        assert_rows(engine, engine.run(split.sql(engine.dialect))[1], expected)


@pytest.mark.parametrize(
    ("name", "draw"),
    [("duckdb", "random()"), ("postgres", "random()"), ("mysql", "rand()"), ("trino", "rand()")],
)
def test_a_random_expression_is_drawn_once_for_each_row(started, name, draw):
    engine = started(name)
    table = engine.load(["id"], [[n] for n in range(100)])
    expression = f"case when {draw} < 0.5 then 'a,a' else 'b,b' end"
    split = sqlsplit.split_columns(table, "s", count=2, expression=expression, keep="none")
    assert set(run(engine, split)[1]) == {("a", "a"), ("b", "b")}


@pytest.mark.parametrize(
    ("source", "cell"),
    [
        ("select /* /* */ ' */ 'a\nb' as s -- '", "a\nb"),
        ("select * from (select 1) as t,\n(select $x$a\nb$x$ as s) as u", "a\nb"),
        ("select t.s from (select $x$a;--b$x$) as t (s) where s = $x$a;--b$x$", "a;--b"),
    ],
)
def test_a_source_is_never_altered(started, source, cell):
    for engine in started("duckdb"), started("postgres"):
        assert run(engine, sqlsplit.split_rows(source, "s", keep="none"))[1] == [(cell,)]


def test_an_expression_may_end_in_a_comment(engine):
    marks = {"mysql": "#", "bigquery": "#", "clickhouse": "#", "snowflake": "//"}
    expression = f"lower(s) {marks.get(engine.dialect, '--')} it's a note"
    table = engine.load(["s"], [["A,B"]])
    split = sqlsplit.split_columns(table, "s", count=2, expression=expression, keep="none")
    piece = sqlsplit.split_piece(expression, ",", 2, dialect=engine.dialect)
    assert run(engine, split)[1] == [("a", "b")]
    assert engine.run(f"select {piece} from {table}")[1] == [("b",)]
