"""Objects and lists of objects, against json.loads and ast.literal_eval."""

import functools
import json
import random
from decimal import Decimal

import pytest

import sqlsplit
from sqlsplit import SplitError

from . import judges, worlds
from .engines import ENGINES
from .refusals import refuses
from .support import assert_rows, run
from .test_lists import READERS, WORDS, failure

READING = [
    name for name, (dialect, *_) in ENGINES.items() if not refuses(dialect, {"syntax": "json"})
]
KEYS = [
    *["a", "a", "A", "n", "a.b", "$", "$.a", "it's", 'q"', '"a.b"', "\\", "a/b", "~0", "*", "0"],
    *["", " n", "é", "😀", "[0]", "k=v,w", "a\nb"],
]
SCALARS = [None, None, True, False, 7, -12, 4.1, 12345678.9, 1.2345678901234e-05, 2**70, "{}"]
ODD = {
    "json": [' { "a" : 4.10 ,\n"n" : [ 12345678901234.5678 ] } ', "{ }", '{"\\u0061": 1.0}'],
    "python": [
        "{'a': (1,), 'n': {'x'},}",
        " { 'a' : nan, \"n\": 4.10 } ",
        "{'a': '\\u3000'}",
        "{'a': True, 'n': {'x': False, 'y': None}}",
        "{'a': ': True', 'n': [': None']}",
    ],
}
BAD = {
    "json": [
        *['["a"]', "[]", "7", "null", '"{}"', "a=1", " ", "{'a': 1}", "{a: 1}", "{1: 2}"],
        *['{"a": 1,}', '{"a"}', '{"a": NaN}', '{"a": 1}}', '{"a": 1},{"n": 2}', '{"a": [1}}'],
        *['{"a": 1', '{"a": "\\ud83d"}', '{"\\u0000": 1}', '{"a": 1} x', '{"a": 1, 2}'],
    ],
    "python": [
        *["{'a'}", "['a']", "set()", "None", "{1: 2}", "{None: 1}", "{'a': null}", "{'a': b}"],
        *["{'a': 1", "{'a': 1, 'b'}", "{'a': '\\x00'}", "{,}", "{('a', 'b'): 1}"],
    ],
}


def drawn_object(rng):
    inner = [{"n": 9, "a": [1.5, "it's"]}, [], {}, [None, {"a": True}]]
    values = [*WORDS[:20], *SCALARS, *inner]
    return {key: rng.choice(values) for key in rng.choices(KEYS, k=rng.randint(0, 5))}


def drawn_list(rng):
    others = [None, 7, 1.5, "a", "", "null", '{"a": 1}', [{"a": 1}]]
    return [
        drawn_object(rng) if rng.random() < 0.7 else rng.choice(others)
        for _ in range(rng.randint(0, 3))
    ]


def written(rng, syntax, value):
    return repr(value) if syntax == "python" else json.dumps(value, ensure_ascii=rng.random() < 0.5)


@functools.cache
def table_of(engine, syntax, draw):
    """The table, and what each of its cells holds: None if it is NULL or invalid."""
    rng = random.Random(f"{worlds.SEED} {syntax} {engine.dialect}")
    cells = [None, "", *ODD[syntax], *BAD[syntax]]
    cells += [written(rng, syntax, draw(rng)) for _ in range(40)]
    held = [judges.or_null(READERS[syntax], cell) if cell else None for cell in cells]
    return engine.load(["id", "s"], list(enumerate(cells))), held


def pairs_of(engine, syntax):
    table, held = table_of(engine, syntax, drawn_object)
    return table, [judges.or_null(judges.paired, one) or {} for one in held]


def check(engine, rows, expected):
    """Each row ends in values, where a nested one may be respelt."""
    rows = [[judges.meaning(one) if isinstance(one, str) else one for one in row] for row in rows]
    assert_rows(engine, rows, expected)


@pytest.fixture(scope="session", params=READING)
def engine(request, started):
    return started(request.param)


@pytest.mark.parametrize("syntax", READERS)
def test_the_judges_reject_the_bad_cells_and_no_others(syntax):
    def judge(cell):
        return judges.paired(READERS[syntax](cell))

    cells = ODD[syntax] + BAD[syntax]
    assert [cell for cell in cells if judges.or_null(judge, cell) is None] == BAD[syntax]


@pytest.mark.parametrize("syntax", READERS)
def test_keys_to_columns(engine, syntax):
    table, objects = pairs_of(engine, syntax)
    keys = {f"c{n}": key for n, key in enumerate(KEYS[1:]) if key}
    split = sqlsplit.split_pairs(table, "s", syntax=syntax, keys=keys, keep=["id"], invalid="null")
    expected = [[n, *map(one.get, keys.values())] for n, one in enumerate(objects)]
    check(engine, run(engine, split)[1], expected)


@pytest.mark.parametrize("syntax", READERS)
def test_one_key_as_a_single_value(engine, syntax):
    table, objects = pairs_of(engine, syntax)
    for key in "n", "a.b", "":
        value = sqlsplit.pair_value("s", key, syntax=syntax, invalid="null", dialect=engine.dialect)
        rows = engine.run(f"select id, {value} as v from {table}")[1]
        check(engine, rows, [[n, one.get(key)] for n, one in enumerate(objects)])


@pytest.mark.parametrize("syntax", READERS)
def test_pairs_to_rows(engine, syntax):
    table, objects = pairs_of(engine, syntax)
    split = sqlsplit.split_pairs(table, "s", syntax=syntax, to="rows", keep=["id"], invalid="null")
    expected = [[n, *pair] for n, one in enumerate(objects) for pair in one.items() or [[None] * 2]]
    found = [(n, key, judges.meaning(value)) for n, key, value in run(engine, split)[1]]
    assert sorted(found, key=repr) == sorted(map(tuple, expected), key=repr)


@pytest.mark.parametrize("syntax", READERS)
def test_fields(engine, syntax):
    table, lists = table_of(engine, syntax, drawn_list)
    fields = {f"c{n}": key for n, key in enumerate(KEYS[1:12])}
    split = sqlsplit.split_rows(
        table, "s", syntax=syntax, fields=fields, position="n", invalid="null"
    )
    expected = [
        [n, *map((judges.or_null(judges.paired, one) or {}).get, fields.values()), place]
        for n, held in enumerate(lists)
        for place, one in (enumerate(held, 1) if isinstance(held, list) and held else [[None] * 2])
    ]
    columns, rows = run(engine, split)
    assert columns == [engine.stored(name) for name in ["id", *fields, "n"]]
    check(engine, rows, expected)


def test_keys_are_discovered_by_code_point_and_cleaned_like_any_pairs(engine):
    cells = ['{"b": " x", "Zone": null, "dim": {"inner": 1}}', '{" a": 1.50, "B": ""}', "{}", ""]
    table = engine.load(["s"], [[cell] for cell in cells])
    split = sqlsplit.split_pairs(
        table, "s", syntax="json", keep="none", ignore_case=True, trim=True
    )
    columns, rows = run(engine, split)
    assert columns == [engine.stored(name) for name in ["a", "b", "dim", "zone"]]
    expected = [[None, "x", judges.meaning('{"inner": 1}'), None], ["1.50", "", None, None]]
    check(engine, rows, [*expected, [None] * 4, [None] * 4])


def test_a_chain_goes_deeper_and_keeps_numbers_exact(engine):
    table = engine.load(["s"], [["{'lines': [{'id': 16, 'price': 12345678901234.5678}]}"]])
    lines = sqlsplit.split_pairs(table, "s", syntax="python", keys=["lines"], keep="none")
    types = {"line_id": "integer", "line_price": "decimal(18,4)"}
    split = sqlsplit.split_rows(
        lines, "lines", syntax="json", fields=["id", "price"], prefix="line_", types=types
    )
    assert run(engine, split)[1] == [(16, Decimal("12345678901234.5678"))]


def test_a_key_that_is_written_twice_gives_one_of_its_values(engine):
    table = engine.load(["s"], [['{"a": 1, "b": 3, "a": 2}']])
    split = sqlsplit.split_pairs(table, "s", syntax="json", keys=["a", "b"], keep="none")
    assert run(engine, split)[1] in ([("1", "3")], [("2", "3")])


def test_what_is_no_object_fails_and_is_shown(engine):
    table = engine.load(["s"], [[None], [""], ['[{"a": 1}, null, "oak and elm"]']])
    cell = failure(engine, sqlsplit.split_pairs(table, "s", syntax="json", keys=["a"]))
    element = failure(engine, sqlsplit.split_rows(table, "s", syntax="json", fields=["a"]))
    assert "not a json object" in cell and "oak and elm" in cell
    assert "not an object" in element and "oak and elm" in element


def test_too_many_keys_to_discover(started):
    engine = started("duckdb")
    table = engine.load(["s"], [[json.dumps(dict.fromkeys(range(1001)))]])
    with pytest.raises(SplitError, match=r"over 1,000 keys.*to='rows'"):
        run(engine, sqlsplit.split_pairs(table, "s", syntax="json"))
