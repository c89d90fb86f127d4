"""The SQL is fit to commit. With SQLSPLIT_UPDATE=1, these tests rewrite examples/sql."""

import re
from functools import partial

import jinja2
import pytest

import sqlsplit
from sqlsplit import split_columns, split_flags, split_query, split_rows, split_url
from sqlsplit.compiler import DIALECTS

from .support import PUBLIC_MACROS, ROOT, assert_current, assert_rows, run

SHOWN = {"snowflake": "snowflake-emulated", "databricks": "spark", "duckdb": "duckdb"}
PROPS, ITEMS = '{"plan": "pro", "seats": 2, "price": 4.10}', '[{"sku": "TEA", "qty": 2}]'
FIVE_KEYS = {"syntax": "json", "keys": ["plan", "seats", "price", "country", "source"]}
ORDERS = [
    ["id", "tags", "name", "skus", "counts", "genres", "props", "items"],
    [1, 'gift; ;"a;b"', "Ana de Luz", "A|B", "2|5", '["oak", "elm"]', PROPS, ITEMS],
    [2, None, "Chen", None, None, "[]", "{}", None],
]
URL = "https://Shop.example/a?utm_source=caf%C3%A9+x&id=7#top"
HITS = [["id", "url", "cookies"], [1, URL, "xsid=1; sid=2"], [2, None, None]]
ORDER_VALUES = {
    "first_name": "split_piece('name', ' ', 1)",
    "surname": "split_piece('name', ' ', 2, through=-1)",
    "tag": "split_piece('tags', ';', 2, trim=True)",
    "second_count": "split_piece('counts', '|', 2, type='integer')",
    "tag_list": "split_list('tags', ';', trim=True, empty='drop')",
    "sku_count": "count_pieces('skus', '|')",
    "is_gift": "has_piece('tags', ';', 'gift')",
}
HIT_VALUES = {
    "source": "query_value('url', 'utm_source')",
    "decoded_source": "query_value('url', 'utm_source', decode='form')",
    "host": "url_part('url', 'host')",
    "page": "url_without('url', keys=['gclid'], prefixes=['utm_'])",
    "readable": "url_decode('url')",
    "session": "pair_value('cookies', 'sid', '; ')",
}


def everyday_sql(dialect, orders="orders", hits="hits"):
    items = split_rows(orders, "tags", ";", keep=["id"], into="tag")
    # With no column list, Databricks replaces a column by pipes, which sqlfluff cannot read.
    listed = f"select {', '.join(ORDERS[0])} from {orders}"
    splits = [
        split_rows(orders, "tags", ";", keep=["id"], into="tag"),
        split_rows(listed if dialect == "databricks" else orders, "tags", ";"),
        split_rows(orders, "tags", ";", keep=["id"], trim=True, empty="drop", position="n"),
        split_rows(orders, "tags", ";", keep=["id"], distinct=True),
        split_rows(orders, "tags", ";", keep=["id"], quote='"'),
        split_rows(orders, "genres", syntax="json", keep=["id"], into="genre"),
        split_rows(orders, ["skus", "counts"], "|", keep=["id"], types={"counts": "integer"}),
        split_columns(orders, "name", " ", into=["first", "last"]),
        sqlsplit.split_pairs(orders, "props", keep=["id"], **FIVE_KEYS),
        split_rows(
            orders,
            "items",
            syntax="json",
            keep=["id"],
            fields=["sku", "qty"],
            types={"qty": "integer"},
        ),
        split_flags(orders, "tags", ";", keep=["id"], values=["gift", "express"]),
        split_query(hits, "url", keep=["id"], keys=["utm_source", "gclid"]),
        split_query(hits, "url", keep=["id"], keys=["utm_source", "gclid"], decode="form"),
        split_url(hits, "url", keep=["id"], parts=["host", "path"]),
        split_columns(items, "tag", ":", keep=["id"], into=["kind", "size"], too_many="drop"),
    ]
    selects = [selected(ORDER_VALUES, orders, dialect), selected(HIT_VALUES, hits, dialect)]
    return [*selects, *(split.sql(dialect) for split in splits)]


def selected(calls, table, dialect):
    functions = {name: partial(getattr(sqlsplit, name), dialect=dialect) for name in PUBLIC_MACROS}
    entries = [
        f"    -- {call}\n    {eval(call, functions)} as {name}" for name, call in calls.items()
    ]
    return "select\n    id,\n\n" + ",\n\n".join(entries) + f"\nfrom {table}"


@pytest.mark.parametrize("dialect", SHOWN)
def test_the_examples_are_current_and_fit_their_lines(dialect):
    path, text = ROOT / f"examples/sql/{dialect}.sql", ";\n\n\n".join(everyday_sql(dialect)) + ";\n"
    assert_current(path, text)
    assert [line for line in text.splitlines() if len(line) > 100] == []


@pytest.mark.parametrize(
    "name", ["snowflake-emulated", pytest.param("spark", marks=pytest.mark.newest_only)]
)
def test_the_examples_give_the_same_rows(started, name):
    def results(engine):
        tables = [engine.load(table[0], table[1:]) for table in (ORDERS, HITS)]
        found = [engine.run(sql)[1] for sql in everyday_sql(engine.dialect, *tables)]
        return [
            [[str(v) if isinstance(v, list) else v for v in row] for row in rows] for rows in found
        ]

    expected = results(started("duckdb"))
    assert expected[0][1] == [2, "Chen", *[None] * 6]
    assert expected[1][0][2:5] == ["café x", "shop.example", "https://Shop.example/a?id=7#top"]
    for rows, wanted in zip(results(started(name)), expected, strict=True):
        assert_rows(started(name), rows, wanted)


@pytest.mark.parametrize("dialect", SHOWN)
def test_sqlfluff_parses_the_examples(dialect):
    sqlfluff = pytest.importorskip("sqlfluff.core")
    config = sqlfluff.FluffConfig(overrides={"dialect": dialect, "large_file_skip_byte_limit": 0})
    linter = sqlfluff.Linter(config=config)
    for sql in (ROOT / f"examples/sql/{dialect}.sql").read_text("utf-8").split(";\n\n\n"):
        parsed = linter.parse_string(sql)
        assert parsed.tree and not parsed.violations, sql
    assert linter.parse_string("select a,, b from\n").violations


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_chain_is_one_with(dialect):
    split = "t"
    for delimiter in ";|,":
        split = split_rows(split, "s", delimiter, keep=["s"], trim=True)
    sql = split.sql(dialect)
    assert len(re.findall(r"(?m)^\s*with\b", sql)) == 1
    assert len(re.findall(r"(?m)^-- sqlsplit: ", sql)) == 3


def test_no_cte_hides_a_table_of_the_source(started):
    engine = started("duckdb")
    engine.run("create table s_list as select 'a,b' as s")
    engine.run("create table s_source as select 'c' as s")
    split = split_rows(
        split_rows("select * from s_list union all select * from s_source", "s"), "s"
    )
    assert run(engine, split)[1] == [("a",), ("b",), ("c",)]


def test_a_literal_that_spans_lines_is_not_indented(started):
    source = "select\n'a\nb,c' as s,\n$$x\ny$$ as t"
    split = split_rows(split_rows(source, "s"), "t", expression="t || '\n'")
    assert run(started("duckdb"), split)[1] == [("a\nb", "x\ny\n"), ("c", "x\ny\n")]


@pytest.mark.parametrize("name", ["duckdb", "snowflake-emulated"])
def test_the_comment_pins_what_was_discovered(started, name):
    engine = started(name)
    keys = [
        "q",
        "q",
        "Q",
        "it's",
        "a\nb",
        "{{ x }}",
        "${y}",
        "end\\",
        *(f"key_{n}" for n in range(30)),
    ]
    table = engine.load(["s"], [["|".join(f"{key}={keys.index(key)}" for key in keys)]])
    sql = sqlsplit.split_pairs(table, "s", "|", keep="none").sql(
        connection=engine.connection, dialect=engine.dialect
    )
    comment = re.match(r"(--.*\n)+", sql)[0]
    call = re.sub(r"(?m)^-- (sqlsplit: )?", "", comment)
    pinned = jinja2.Environment().compile_expression(call)(**vars(sqlsplit))
    assert engine.run(pinned.sql(engine.dialect)) == engine.run(sql)
    assert len(engine.run(sql)[0]) == len(set(keys))
