"""The engines' own maps, structs, variants and JSON, with their types seen and unseen."""

import pytest

import sqlsplit

from . import judges
from .support import assert_rows, run
from .test_lists import failure

# An object of sku "it's", qty 2, dim {"n": 9} and a null, and then how to make a list of it.
STRUCTS = {
    "duckdb": ["{'sku': 'it''s', 'qty': 2, 'dim': {'n': 9}, 'gone': null}", "[{}]"],
    "spark": [
        "named_struct('sku', 'it\\'s', 'qty', 2, 'dim', map('n', 9), 'gone', int(null))",
        "array({})",
    ],
    "snowflake-emulated": [
        "object_construct_keep_null('sku', 'it''s', 'qty', 2,"
        " 'dim', object_construct('n', 9), 'gone', null)",
        "array_construct({})",
    ],
    "bigquery-reference": [
        "struct('it\\'s' as sku, 2 as qty, struct(9 as n) as dim, null as gone)",
        "[{}]",
    ],
    "postgres": [
        "jsonb_build_object('sku', 'it''s', 'qty', 2,"
        " 'dim', json_build_object('n', 9), 'gone', null)",
        "array[{}]",
    ],
    "trino": [
        "cast(row('it''s', 2, row(9), null)"
        " as row(sku varchar, qty int, dim row(n int), gone int))",
        "array[{}]",
    ],
    "clickhouse": [
        "cast(('it''s', 2, map('n', 9), null)"
        " as Tuple(sku String, qty Int64, dim Map(String, Int8), gone Nullable(Int8)))",
        "[{}]",
    ],
    "mysql": [
        "json_object('sku', 'it''s', 'qty', 2, 'dim', json_object('n', 9), 'gone', null)",
        "json_array({})",
    ],
}
# What makes a variant of a text, an array, an object, a number and NULL.
JSON = ['"a=1,b"', '["a,b", null, {"n": 9}]', '{"a": "x,y", "c": [7]}', "7", "null"]
VARIANTS = {
    "duckdb": [f"'{text}'::json::variant" for text in JSON],
    "spark": [f"parse_json('{text}')" for text in JSON],
    "snowflake-emulated": [f"parse_json('{text}')" for text in JSON],
    "clickhouse": [
        f"cast({value} as Dynamic)"
        for value in [
            "'a=1,b'",
            "['a,b'::Dynamic, null, map('n', 9)::Dynamic]",
            "cast(('x,y', [7]) as Tuple(a String, c Array(Int8)))",
            "7",
            "null",
        ]
    ],
}
JSON_TYPES = {
    "duckdb": "'{}'::json",
    "postgres": "'{}'::jsonb",
    "bigquery-reference": "json '{}'",
    "trino": "json '{}'",
    "mysql": "cast('{}' as json)",
}
NINE = judges.meaning('{"n": 9}')


def rows_of(engine, split, connected=True):
    sql = split.sql(engine.dialect, connection=engine.connection if connected else None)
    return [[judges.meaning(one) for one in row] for row in engine.run(sql)[1]]


def source_of(values):
    return " union all ".join(f"select {n} as id, {sql} as s" for n, sql in enumerate(values))


@pytest.mark.parametrize("name", STRUCTS)
def test_a_struct_and_an_array_of_them(started, name):
    engine, (struct, array) = started(name), STRUCTS[name]
    source = f"select {struct} as s, {array.format(struct)} as items"
    found = {"dim": NINE, "gone": None, "qty": "2", "sku": "it's"}

    pairs = sqlsplit.split_pairs(source, "s", to="rows", keep="none")
    assert dict(rows_of(engine, pairs)) == found
    unseen = sqlsplit.split_pairs(source, "s", syntax="object", keys=[*found], keep="none")
    assert rows_of(engine, unseen, connected=False) == [[*found.values()]]
    qty = sqlsplit.pair_value("s", "qty", syntax="object", type="integer", dialect=engine.dialect)
    assert engine.run(f"select {qty} as qty from ({source}) as t")[1] == [(2,)]
    lines = sqlsplit.split_rows(source, "items", fields=[*found], keep="none")
    assert rows_of(engine, lines) == [[*found.values()]]
    whole = judges.meaning('{"sku": "it\'s", "qty": 2, "dim": {"n": 9}, "gone": null}')
    assert rows_of(engine, sqlsplit.split_rows(source, "items", keep="none")) == [[whole]]


def test_a_map_keeps_its_numbers(started):
    source = "select map {'a.b': 12345678901234.5678, 'c': 4.1000} as s, {'x': 'nan'::double} as t"
    engine = started("duckdb")
    assert rows_of(engine, sqlsplit.split_pairs(source, "s", keep="none")) == [
        ["12345678901234.5678", "4.1000"]
    ]
    assert rows_of(engine, sqlsplit.split_pairs(source, "t", keep="none", keys=["y"])) == [[None]]


@pytest.mark.newest_only
@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_read_by_what_each_cell_holds(started, name):
    engine, source = started(name), source_of(VARIANTS[name])
    options = {"keep": ["id"], "invalid": "null"}
    assert_rows(
        engine,
        rows_of(engine, sqlsplit.split_rows(source, "s", **options)),
        [[0, "a=1"], [0, "b"], [1, "a,b"], [1, None], [1, NINE], [2, None], [3, "7"], [4, None]],
    )
    assert_rows(
        engine,
        rows_of(engine, sqlsplit.split_pairs(source, "s", keys=["a"], **options)),
        [[0, "1"], [1, None], [2, "x,y"], [3, None], [4, None]],
    )
    assert "x,y" in failure(engine, sqlsplit.split_rows(source, "s"))
    assert "quote" in failure(engine, sqlsplit.split_rows(source, "s", quote='"'))


@pytest.mark.newest_only
@pytest.mark.parametrize("name", {**VARIANTS, **JSON_TYPES})
def test_with_a_syntax_the_type_need_not_be_seen(started, name):
    engine = started(name)
    values = VARIANTS.get(name, [])[1:3], [JSON_TYPES.get(name, "").format(t) for t in JSON[1:3]]
    for cells in filter(lambda made: made and all(made), values):
        split = sqlsplit.split_pairs(
            source_of(cells), "s", syntax="json", keys=["a"], invalid="null", keep=["id"]
        )
        assert_rows(engine, rows_of(engine, split, connected=False), [[0, None], [1, "x,y"]])


def test_snowflake_reads_structured_types_and_keeps_the_digits_of_doubles(started):
    engine = started("snowflake-emulated")
    source = """select
        parse_json('[1.2345678901234e-05, 1.5e0]')::array(float) as floats,
        parse_json('{"a": 1.2345678901234e-05}')::map(varchar, float) as tags"""
    floats = sqlsplit.split_rows(source, "floats", types="float", keep="none")
    assert sorted(run(engine, floats)[1]) == [(1.2345678901234e-05,), (1.5,)]
    assert ("1.5",) in run(engine, sqlsplit.split_rows(source, "floats", keep="none"))[1]
    tags = sqlsplit.split_pairs(source, "tags", types="float", keep="none")
    assert run(engine, tags)[1] == [(1.2345678901234e-05,)]
