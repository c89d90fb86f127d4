"""Arrays and lists written as JSON, Python or PostgreSQL text, against each one's own parser."""

import functools
import json
import re

import pytest

import sqlsplit
from sqlsplit.compiler import macros_for

from . import judges, model, worlds
from .refusals import refuses
from .support import assert_rows, run

WORDS = [
    *["a", "a", "a", "b", "", "", " ", " a", "a\t", "é", "😀", "a,b", ", ", "it's", '5"', "'\""],
    *["\\", "\\\\", "\\n", "\n", "\r", '","', "', '", "[", "]", "{}", "(", "null", "NULL", "None"],
    *["7", "~c", "\\u00e9", "a/b", "a\xa0", "\\xa0"],
]
POSTGRES_ELEMENTS = [
    *["NULL", "null", " NuLl ", '"NULL"', "NULLa", "\\NULL", "a", "a", "b", " a b ", "é"],
    *["a\\,b", "a\\ ", '\\"', "\\\\", "\\a", "it's", ' "a" ', '"\\a"', "[", "\xa0a", "a;b"],
]
READERS = {"json": judges.json_value, "python": judges.python_value}
ODD = {
    "json": [
        *[' [ "a" ,\n"b" ] ', "[ ]", '["\\/", "\\ud83d\\ude00", "\\u0022", "\\b\\f"]'],
        *["[4.10, 1.0, -0, 12345678.9]", "[12345678901234.5678, 1.2345678901234e-05, 1E+999]"],
        *["[4.1, 0.001, -9999999.999]", "[999999999999999999]", "[99999999999999999999]"],
        *['["4.10", "a\\"1.0", 1e3, ""]', '["\\\\u0000", "\\\\ud83d", "\\ufffd", "\\uD7FF"]'],
    ],
    "python": [
        *["['a',]", "[ 'a' , \"b\" ]", " ['a'] ", "[ ]", "()", "set()", "('a',)", "['a','b']"],
        *["{'b', 'a', 'b'}", "[nan, inf, -inf, 1e-05, -1.50]", "['a',\n 'b']", "['\\\"']"],
        *[repr(["\u3000\u200d\x01\x7f\xad", "a\U000e0067\U0010ffffb"]), "['\\U000000e9', 'a\tb']"],
        *[repr(["\\x00", "\\U0", "\\ud83d"]), "['\\d\\/', '\\\\\\d']", "[+1, .5, 5., 4.10]"],
        *["['True', 'None', '(1)', '{a}', '[,]', 'null', '1:', \"'\", '\"', None]", "{'a',}"],
    ],
    "postgres": ["{ }", " {a} ", "{\ta\n}"],
}
BAD = {
    "json": [
        *['["a",]', "['a']", '["a"] x', '{"a": 1}', '"a"', "7", "null", "a,b", '["a"', "[a]"],
        *['["a" "b"]', "[,]", '["a",,"b"]', '["a"]["b"]', " ", "[1],[2]", "[1],[2]]", "[1]]"],
        *['["C:\\data"]', "[0x10]", "[True]", "[007]", "[undefined]", "[{a:1}]", "[{1:2}]"],
        *["[NaN]", "[-Infinity]", "[.5]", "[5.]", "[+1]", "[1.2.3]", "[1 2]", "[-]", "[1,\f2]"],
        *['["\\ud83d"]', '["\\ude00\\ud83d"]', '["\\u0000"]', '["\\u12"]', '["a\tb"]', "[1/**/]"],
        *['["\ufdd0"]', '["\\uFDD1"]', '["a":1]', '[{"a"}]', "[{1}]", "[[1}]", '[{"a":1,}]'],
        *['[{"a":1,2}]', '[{"a":"b":"c"}]', "[[[1]]", "[1],", "[1.0"],
    ],
    "python": [
        *["['a' 'b']", "[a]", "{'a': 1}", "['a'", "['a')", "['a]", "a,b"],
        *["['a'] x", "'a'", "[,]", "['a',,'b']", "[1 2]", "[null]", "None", " ", "{}"],
        *[
            "('a')",
            "[('a', 1]]",
            "[['a'])",
            "[true]",
            "[{1: 'a'}]",
            "['a\nb']",
            "[', \"]",
            "['a\\']",
        ],
        *["['\\x00']", "['\\ud83d']", "['\\ud83d\\ude00']", "['\\U0000d800']", "['\\U00110000']"],
        *["['\\x4']", "['\\U1']", "[b'a']", "['\ufdd1']", "['\\ufdd0']", "[None None]"],
    ],
    "postgres": [
        *["{{a},{b}}", "[1:2]={a,b}", "{a", "a,b", '{"a}', "{a,}", "{,a}", "{a,,b}", '{"a"b}'],
        *['{a"b"}', '{"a" "b"}', "{a} x", "{a}}", "{a{b}", "{a\\}", " "],
    ],
}

NESTED = {
    "json": '[{"k": [12345678901234.5678, "a,b", null, "1.0"]}, [[-2e-7], "]", true], {}, 1.50]',
    "python": "[{'k': (12345678901234.5678, \"it's\", None, {'1.0'})}, [(True,), nan, set()], {}]",
}


def written(rng, syntax):
    extras = {"array": [], "json": [7, -12, True, False], "python": [7, -1.5, True, False]}
    items = rng.choices([*WORDS, None, None, None, *extras.get(syntax, [])], k=rng.randint(0, 5))
    if syntax == "array":
        return items
    if syntax == "json":
        separators = rng.choice([(",", ":"), (", ", ": ")])
        return json.dumps(items, ensure_ascii=rng.random() < 0.5, separators=separators)
    if syntax == "python":
        return repr(rng.choice([list, list, tuple])(items))
    quoted = ['"' + re.sub(r'["\\]', r"\\\g<0>", item or "") + '"' for item in items]
    return "{" + ",".join(rng.choice([one, rng.choice(POSTGRES_ELEMENTS)]) for one in quoted) + "}"


@functools.cache
def world_for(engine, syntax, invalid, started):
    def cells(rng, _):
        made = [written(rng, syntax) for _ in range(60)]
        if syntax == "array":
            return [["a", None, "", None], None, [], *made]
        return [None, "", *made, *ODD[syntax], *BAD[syntax] * (invalid == "null")]

    if syntax == "array":
        return worlds.World(engine, syntax, [], cells)
    judge = functools.partial(judges.elements, judge_for(syntax, started))
    return worlds.World(engine, syntax, [], cells, judge)


def judge_for(syntax, started):
    if syntax == "postgres":
        return functools.partial(judges.postgres_list, started("postgres"))
    return functools.partial(judges.listed, READERS[syntax])


def check_flags(world, options):
    worlds.check_flags(world, ["a", "", " a", "a,b", "7", "null", "None", "\\"], options)


@pytest.mark.parametrize("syntax", ["array", *BAD])
@pytest.mark.parametrize(
    "check", [worlds.check_drawn_rows, worlds.check_columns, check_flags, worlds.check_pieces]
)
def test_lists(engine, started, request, syntax, check):
    if refuses(engine.dialect, {"syntax": syntax}):
        split = sqlsplit.split_rows("t", "s", syntax=syntax, keep="none")
        pytest.raises(sqlsplit.SplitError, split.sql, engine.dialect)
        return
    # The cells that are not lists come first, so that an engine with one draw meets them.
    for number in world_for(engine, syntax, "null", started).draws:
        invalid = "error" if number % 2 else "null"
        world = world_for(engine, syntax, invalid, started)
        world.rng.seed(f"{worlds.SEED} {request.node.name} {number}")
        options = {"syntax": syntax, "delimiter": world.rng.choice([",", ["; ", "|"]])}
        if syntax != "array":
            options["invalid"] = invalid
        check(world, options | world.draw(trim=[True], empty=["null", "drop"]))


@pytest.mark.parametrize("syntax", BAD)
def test_the_judges_reject_the_bad_cells_and_no_others(started, syntax):
    judge = judge_for(syntax, started)
    cells = ODD[syntax] + BAD[syntax]
    assert [cell for cell in cells if judges.elements(judge, cell) is None] == BAD[syntax]


def failure(engine, split):
    with pytest.raises(Exception, match="sqlsplit:") as caught:
        run(engine, split)
    # Some drivers quote the query, which would hold the words that are looked for.
    assert not isinstance(caught.value, sqlsplit.SplitError)
    return str(caught.value)


def usable(engine, syntaxes):
    return [syntax for syntax in syntaxes if not refuses(engine.dialect, {"syntax": syntax})]


def test_a_cell_that_is_no_list_fails_and_is_shown(engine):
    table = engine.load(["s"], [[None], [""], ["oak and elm"]])
    calls = {
        "json": sqlsplit.split_rows,
        "python": functools.partial(sqlsplit.split_columns, count=2),
        "postgres": functools.partial(sqlsplit.split_flags, values=["a"]),
    }
    for syntax in usable(engine, calls):
        assert "oak and elm" in failure(engine, calls[syntax](table, "s", syntax=syntax))


def test_a_constant_cell_is_judged_like_any_other(engine):
    for syntax in usable(engine, ["json"]):
        first = functools.partial(sqlsplit.split_piece, syntax=syntax, dialect=engine.dialect)
        good, bad = first("'[7]'", ",", 1), first("'[7'", ",", 1, invalid="null")
        assert engine.run(f"select {good} as good, {bad} as bad")[1] == [("7", None)]


@pytest.mark.parametrize("syntax", NESTED)
def test_a_nested_value_is_json_with_its_exact_numbers(engine, syntax):
    cell, read = NESTED[syntax], READERS[syntax]
    for _ in usable(engine, [syntax]):
        table = engine.load(["s"], [[cell]])
        split = sqlsplit.split_rows(table, "s", syntax=syntax, position="n", keep="none")
        found = {n: judges.meaning(piece) for piece, n in run(engine, split)[1]}
        assert found == dict(enumerate(judges.listed(read, cell), 1))


def test_an_object_in_a_json_list_may_repeat_a_key(engine):
    table = engine.load(["s"], [['["a", {"k": 1, "k": 1}]']])
    for syntax in usable(engine, ["json"]):
        split = sqlsplit.split_columns(table, "s", syntax=syntax, count=2, keep="none")
        [(first, second)] = run(engine, split)[1]
        assert (first, json.loads(second)) == ("a", {"k": 1})


def test_a_json_column_becomes_text_on_bigquery(started):
    cells = {"json '[\"a\"]'": '["a"]', "json 'null'": None, "cast(null as json)": None}
    texts = [macros_for("bigquery").nested_as_text(cell, "json") for cell in cells]
    named = ", ".join(f"{text} as c{n}" for n, text in enumerate(texts))
    assert started("bigquery-reference").run(f"select {named}")[1] == [tuple(cells.values())]


def test_an_array_needs_no_option_where_its_type_is_known(started):
    engine = started("duckdb")
    table = engine.load(["s"], [[["a,b", None]], [[]]])
    assert_rows(engine, run(engine, sqlsplit.split_rows(table, "s"))[1], [["a,b"], [None], [None]])


def test_an_empty_list_has_too_few_pieces(engine):
    table = engine.load(["s"], [['["a"]'], [None], ["[]"]])
    for syntax in usable(engine, ["json"]):
        split = sqlsplit.split_columns(table, "s", syntax=syntax, count=1, too_few="error")
        assert "too_few" in failure(engine, split)


@pytest.mark.parametrize("cells", [("oak,elm", "17,18,19"), ("oak", None)], ids=["short", "null"])
def test_parallel_lists_of_different_lengths_fail_and_are_shown(engine, cells):
    pytest.raises(model.Fails, model.rows, cells, model.Options(too_few="error"))
    table = engine.load(["a", "b"], [["x,y", "1,2"], [None, None], cells])
    message = failure(engine, sqlsplit.split_rows(table, ["a", "b"], too_few="error"))
    assert all(text in message for text in ["too_few", *filter(None, cells)])
