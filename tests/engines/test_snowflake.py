"""The emulator gives Snowflake's recorded and documented answers, and refuses what it should."""

import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from sqlsplit.connections import _cursor_columns

from .snowflake.errors import NotModelledError, RefusedError
from .snowflake.rewriting import RESERVED

LINES = (Path(__file__).parent / "snowflake" / "answers.tsv").read_text("utf-8").splitlines()
RECORDED = dict([line.split("\t")[:2] for line in LINES if not line.startswith("#")][1:])
RECORDED_BUT_NOT_MODELLED = [
    "collation(try_cast(collate('q', 'en-ci') as varchar))",
    "collation(collate('q', 'en-ci') || '')",
]
ANSWERS = {
    "get(split('a,b', ','), 1)": '"b"',
    "split('a,b', ',') [1] -- note\n :: varchar": "b",
    "get(array_construct(), 0)": None,
    "parse_json('null')": "null",
    "parse_json('null')::varchar": None,
    "parse_json(' ')": None,
    "try_parse_json('[1,FALSE,]')": "[1,false,undefined]",
    "try_parse_json('[1')": None,
    "check_json('[1') is distinct from check_json('[1]')": True,
    "typeof(parse_json('null')) || typeof(to_variant('[]'))": "NULL_VALUEVARCHAR",
    "is_array('[]'::variant)": False,
    "as_array(parse_json('1'))": None,
    "parse_json('\"a\"')::array": ["a"],
    "to_array(parse_json('null'))": None,
    "array_remove(array_construct('a', null, 'b'), 'a'::variant)": [None, "b"],
    "array_compact(array_construct('a', null, parse_json('null')))": ["a"],
    "array_contains(null, ['a', parse_json('null')])": None,
    "array_to_string(['a', null, 1], ',')": "a,,1",
    "transform(['a', ''], p\nvarchar\n-> nullif(p, ''))::variant": '["a",undefined]',
    "transform([null], p -> coalesce(p, parse_json('null')))::variant": "[null]",
    "filter(transform(['a', 'b'], p -> upper(p)), p varchar -> p in ('B'))": ["B"],
    "regexp_substr_all('a1b2', '[a-z](\\\\d)')": ["a1", "b2"],
    "regexp_substr_all('a1b2', '([a-z])([[:digit:]])', 1, 1, 'e', 2)": ["1", "2"],
    "regexp_like('ab', 'a') or regexp_like('a\\n', 'a$')": False,
    "regexp_replace(regexp_replace('a(?b', '[(?]'), '(.)', '\\\\1\\\\1')": "aabb",
    f"try_cast('{'9' * 38}' as bigint)": 10**38 - 1,
    f"try_to_number('{'9' * 39}')": None,
    "'1.5'::bigint": 2,
    "try_to_number('1.005', 5, 2)": Decimal("1.01"),
    "try_cast('1000' as decimal(5, 2))": None,
    "try_to_double('1e3')": 1000.0,
    "try_cast('Yes' as boolean)": True,
    "try_to_date('2024-02-29', 'YYYY-MM-DD')": date(2024, 2, 29),
    "try_to_date('2023-02-29', 'YYYY-MM-DD')": None,
    "least(1, null)": None,
    "iff(abs(-1) = 1, right(ltrim('00ab', '0'), 1) || chr(38), '')": "b&",
    "case when true then 1 end::varchar": "1",
    "('a' collate 'en-ci') = 'A'": True,
    "collate(cast('a' collate 'en-ci' as varchar), '') = 'A'": False,
    'parse_json(\'{"a":{"b":[5]}}\'):a.b[0]::int': 5,
    "get_path(parse_json('{\"a\":{\"b\":[5]}}'), 'a.b[0]')::int": 5,
    "object_construct('a', 1, 'b', null, null, 2)": '{"a":1}',
    "object_construct_keep_null('b', null, 'a', object_construct())": '{"a":{},"b":null}',
    "object_construct('a b', 'x')['a' || ' b']::varchar": "x",
    "is_double(parse_json('1')) and is_object(parse_json('{}')) and is_varchar('a'::variant)": True,
    "as_object(parse_json('[]'))": None,
    "as_varchar(parse_json('1'))": None,
    "strip_null_value(parse_json('null'))": None,
    "typeof(to_variant('2024-02-29'::date))": "DATE",
    f"typeof(parse_json('{'9' * 38}')) || typeof(parse_json('{'9' * 39}'))": "INTEGERDOUBLE",
    "parse_json('[3.0000000000000004e-1]')[0]::float": 0.30000000000000004,
    "parse_json('1.2345678901234e-05')::varchar": "1.23456789e-05",
    "parse_json('\"\\\\ud83d\\\\ude00\"')::varchar": "\U0001f600",
    "to_varchar(1234, 'FM9d999EE')": "1.234E3",
    "to_varchar(-0.015::float, '9.000eeee')": "-1.500e-02",
    "to_varchar(to_binary('é', 'utf-8'), 'utf-8') || hex_encode(x'0a')": "é0A",
    "array_remove([1, 5, 5::float, '5', true], 5)::varchar": '[1,"5",true]',
    "array_contains(1, [true])": False,
    "array_sort([20, parse_json('null'), 0, null], false)::varchar": "[undefined,null,20,0]",
    "array_sort(array_except(['a', 'b', 'b', 'c'], ['b']))": ["a", "b", "c"],
    "arrays_overlap(['a', null], [null]) and not arrays_overlap(['a'], ['b'])": True,
    "reduce([1, 2, 3], 0, (total, n int) -> total + n)": 6,
    "reduce(['a', 'b'], '>', (total, p) -> total || p)": ">ab",
    "reduce([], 'x', (total, p) -> total || p)": "x",
    "regexp_instr('éab', 'a(b)', 1, 1, 0, 'e')": 3,
    "regexp_replace('éaéa', 'a', 'x', 1, 2)": "éaéx",
    "regexp_substr_all('é', 'x*')": ["", ""],
    "regexp_like('A', 'a', 'ci') and not regexp_like('A', 'a', 'ic')": True,
    "nvl(null, 'a') || ifnull('b', 'c')": "ab",
}
REFUSALS = {
    "try_cast(get(['1'], 0) as bigint)": "VARIANT",
    "is_array(['a']::array(varchar))": "STRUCTURED_ARRAY",
    "contains(x'42', 'q')": "BINARY",
    "regexp_like(null::array, 'a')": "ARRAY",
    "collate(n, '') from (select 1 as n) where false": "NUMBER",
    "transform([], p array -> upper(p))": "ARRAY",
    "regexp_like('a', 'a(?=b)')": "Invalid regular expression",
    "object_construct('a', 1, 'a', 2)": "Duplicate",
    "to_varchar(x'ff', 'utf-8')": "UTF8",
    "1 / 0": "zero",
}
NOT_MODELLED = {
    "split('a' collate 'en-ci', 'A')": "collated",
    "transform([[1]], a -> filter(a, b -> true))": "inside a lambda",
    "* from (with t as (select 1 as s) select transform([1], a -> s) from t)": "with CTEs",
    "regexp_substr('b', '(a)|b', 1, 1, 'e')": "took no part",
    "regexp_replace('b', '(a)|b', '\\\\1')": "took no part",
    "regexp_substr('ab', 'a|ab')": "the longest",
    "to_varchar(1.5::float, 'TME')": "format",
    "get(['a']::array(varchar), 0)": "STRUCTURED_ARRAY",
    "strpos('a', 'a')": "the function",
}


@pytest.fixture
def snowflake(started):
    return started("snowflake-emulated")


def in_any_order(array):
    return sorted(array.strip("[]").split(",") if isinstance(array, str) else array)


@pytest.mark.parametrize("expression", RECORDED)
def test_recorded_answer(snowflake, expression):
    select, answer = f"select {expression}", RECORDED[expression]
    if expression in RECORDED_BUT_NOT_MODELLED:
        with pytest.raises(NotModelledError):
            snowflake.run(select)
    elif answer.startswith("ERROR"):
        with pytest.raises(RefusedError, match=answer.removeprefix("ERROR ")):
            snowflake.run(select)
    else:
        [(value,)] = snowflake.run(select)[1]
        expected = None if answer == "NULL" else json.loads(answer)
        if "array_distinct" in expression:  # The emulator scrambles an order that is not promised.
            value, expected = in_any_order(value), in_any_order(expected)
        assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize("expression", NOT_MODELLED)
def test_what_is_not_known_is_not_guessed(snowflake, expression):
    with pytest.raises(NotModelledError, match=NOT_MODELLED[expression]):
        snowflake.run(f"select {expression}")


@pytest.mark.parametrize("expression", ANSWERS)
def test_answer(snowflake, expression):
    assert repr(snowflake.run(f"select {expression}")[1]) == repr([(ANSWERS[expression],)])


@pytest.mark.parametrize("expression", REFUSALS)
def test_refusal(snowflake, expression):
    with pytest.raises(RefusedError, match=REFUSALS[expression]):
        snowflake.run(f"select {expression}")


def test_flatten_skips_undefined_but_not_json_null(snowflake):
    select = "select f.index, f.value from lateral flatten(input => {}, outer => true) as f"
    assert snowflake.run(select.format("parse_json('[1,,null]')"))[1] == [(0, "1"), (2, "null")]
    assert snowflake.run(select.format("[null]"))[1] == [(None, None)]


def test_flatten_over_an_object(snowflake):
    select = "select f.key, f.index, f.value from lateral flatten(input => {}, mode => '{}') as f"
    members = "parse_json('{b:null,a:1}')"
    assert snowflake.run(select.format(members, "object"))[1] == [
        ("a", None, "1"),
        ("b", None, "null"),
    ]
    assert snowflake.run(select.format(members, "array"))[1] == []
    assert snowflake.run(select.format("[1]", "object"))[1] == []


def test_a_column_of_each_type_is_reported_as_the_connector_would(snowflake):
    types = {
        "parse_json('1')": "VARIANT",
        "object_construct('a', 1)": "OBJECT",
        "object_construct('a', 1)::map(varchar, number(5, 2))": "MAP",
        "['a']::array(varchar)": "ARRAY",
        "x'42'": "BINARY",
        "1.5::number(5, 2)": "FIXED",
        "1.5::float": "REAL",
        "'2024-02-29'::date": "DATE",
    }
    columns = ", ".join(f"{value} as c{n}" for n, value in enumerate(types))
    snowflake.run(f"create table of_each_type as select {columns}")
    found = _cursor_columns(snowflake.connection, "select * from of_each_type")
    assert [kind for _, kind in found] == list(types.values())


def test_a_reserved_word_is_no_name(snowflake):
    for word in RESERVED:
        with pytest.raises(Exception, match="reserved|syntax error"):
            snowflake.run(f"select 1 as {word}")


def test_paths_and_type_codes(snowflake):
    table = snowflake.load(["n", "tags", "payload"], [[1, ["a"], {"page": {"url": "/x"}}]])
    cursor = snowflake.connection.cursor()
    cursor.execute(f"select n, tags, payload:page.url, t.payload:page.url::text from {table} as t")
    assert [column.type_code for column in cursor.description] == [0, 10, 5, 2]
    assert cursor.fetchall() == [(1, ["a"], '"/x"', "/x")]
