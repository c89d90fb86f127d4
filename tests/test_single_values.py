"""Single values inside a SELECT of the user's. Their answers are in the property tests."""

import re
from functools import partial

import pytest

import sqlsplit
from sqlsplit import SplitError

from .refusals import refuses
from .support import assert_rows

MAIN_DIALECTS = ["snowflake", "databricks", "duckdb", "bigquery"]
URL = "//h:7/a,b?n=3&x=%41"
# (call, arguments, options, its value for URL)
CALLS = [
    (sqlsplit.split_piece, ["/", -1], {"trim": True}, "a,b?n=3&x=%41"),
    (sqlsplit.split_piece, ["/", 1], {"through": -2}, "//h:7"),
    (sqlsplit.split_piece, [",", -1], {"quote": '"', "empty": "drop"}, "b?n=3&x=%41"),
    (sqlsplit.count_pieces, ["/"], {"empty": "drop"}, 2),
    (sqlsplit.has_piece, ["/", ["x", "h:7"]], {}, True),
    (sqlsplit.pair_value, ["x", "&"], {"trim": True}, "%41"),
    (sqlsplit.query_value, ["n"], {"type": "integer"}, 3),
    (sqlsplit.query_value, ["X"], {"decode": "form", "ignore_case": True}, "A"),
    (sqlsplit.url_part, ["port"], {"type": "integer"}, 7),
    (sqlsplit.url_without, [["n"]], {}, "//h:7/a,b?x=%41"),
    (sqlsplit.url_decode, [], {"decode": "percent"}, "//h:7/a,b?n=3&x=A"),
]


def calls_for(dialect):
    """[function of an expression, its value for URL]"""
    return [
        (lambda sql, call=call: call[0](sql, *call[1], **call[2], dialect=dialect), call[3])
        for call in CALLS
        if not refuses(dialect, call[2])
    ]


def size(sql):
    return len(re.sub(r"(?m)^ +", "", sql))


@pytest.mark.parametrize("dialect", MAIN_DIALECTS)
def test_the_commonest_calls_are_short(dialect):
    limits = [
        *[(partial(sqlsplit.split_piece, "email", "@", n), 80) for n in (1, 2, -1, -2)],
        *[(partial(sqlsplit.split_piece, "email", "@", n, trim=True), 140) for n in (2, -2)],
        (partial(sqlsplit.query_value, "url", "utm_source"), 300),
        (partial(sqlsplit.query_value, "url", "utm_source", decode="form"), 1000),
        *[
            (partial(sqlsplit.url_part, "url", part), 400)
            for part in ["scheme", "host", "port", "path", "query", "fragment"]
        ],
    ]
    for call, limit in limits:
        text = size(call(dialect=dialect))
        assert text <= limit, call
        assert size(call(dialect=dialect, type="integer")) <= text + 400, call


@pytest.mark.parametrize("dialect", [*MAIN_DIALECTS, "trino", "clickhouse"])
def test_an_input_that_is_no_column_is_written_once(dialect):
    for call, _ in calls_for(dialect):
        assert call("lower(url)").count("lower(url)") == 1, call("lower(url)")


def test_one_call_inside_another(engine):
    table = engine.load(["s"], [[f"GET {URL}"], [None]])
    inner = sqlsplit.split_piece("s", " ", 2, dialect=engine.dialect)
    calls = calls_for(engine.dialect)
    selected = ", ".join(f"{call(inner)} as c{n}" for n, (call, _) in enumerate(calls))
    rows = engine.run(f"select {selected} from {table}")[1]
    assert_rows(engine, rows, [[value for _, value in calls], [None] * len(calls)])


def test_in_where_join_and_group_by(engine):
    table = engine.load(["id", "s"], [[1, URL], [2, URL], [3, None]])
    calls = calls_for(engine.dialect)
    mine = [call("a.s") for call, _ in calls]
    selected = ", ".join(f"{sql} as c{n}" for n, sql in enumerate(mine))
    joined = " and ".join(f"{call('a.s')} = {call('b.s')}" for call, _ in calls)
    where = " and ".join(f"{sql} is not null" for sql in mine)
    places = ", ".join(str(n + 1) for n in range(len(mine)))
    sql = f"""select {selected}, count(*) as pairs from {table} as a join {table} as b on {joined}
        where {where} group by {places}"""
    assert engine.run(sql)[1] == [(*(value for _, value in calls), 4)]


@pytest.mark.parametrize(
    ("expression", "rows"),
    [("max(s)", 1), ("min(s) over (partition by id - id)", 3), ("count(1)", 1)],
)
def test_an_aggregate_or_a_window_is_right_or_fails(engine, expression, rows):
    """In a subquery it would see just that subquery's one row."""
    table = engine.load(["id", "s"], [[1, URL], [2, URL], [3, None]])
    if expression == "count(1)":
        expression = f"case when count(1) = 3 then '{URL}' end"
    written = [(call(expression), value) for call, value in calls_for(engine.dialect)]
    plain = [(sql, value) for sql, value in written if "select " not in sql]
    assert len(plain) == len(written) or engine.dialect in ("postgres", "mysql", "bigquery")
    selected = ", ".join(f"{sql} as c{n}" for n, (sql, _) in enumerate(plain))
    assert engine.run(f"select {selected} from {table}")[1] == [tuple(dict(plain).values())] * rows
    assert written[0] in plain
    for sql, value in written:
        if (sql, value) not in plain:
            try:
                assert engine.run(f"select {sql} from {table}")[1] == [(value,)] * rows
            except Exception as error:
                assert re.search("not allowed in|Can't group on", str(error)), sql


def test_a_random_input_is_drawn_once_for_each_row_or_refused(started):
    drawn = "case when random() < 0.5 then '?k=1&n=1' else '?n=2&k=2' end"
    engine = started("duckdb")
    value = sqlsplit.query_value(drawn, "k", type="integer", dialect="duckdb")
    assert set(engine.run(f"select {value} from range(200)")[1]) == {(1,), (2,)}
    for dialect in "postgres", "mysql":
        with pytest.raises(SplitError, match="same value each time.*Select it in a CTE"):
            sqlsplit.query_value(drawn, "k", dialect=dialect)


def test_a_place_past_32_bits(engine):
    table = engine.load(["s"], [["a,b"]])
    far = 2**40
    places = [(far, None), (-far, None), (2, far), (-far, 1), (-far, far), (2, 1)]
    piece = partial(sqlsplit.split_piece, "s", ",", dialect=engine.dialect)
    selected = [f"{piece(n, through=last)} as c{at}" for at, (n, last) in enumerate(places)]
    rows = engine.run(f"select {', '.join(selected)} from {table}")[1]
    assert rows == [(None, None, "b", "a", "a,b", None)]


def test_an_array_of_a_type(engine):
    table = engine.load(["s"], [["7, 07,x,7"]])
    options = {"trim": True, "type": "integer", "invalid": "null", "dialect": engine.dialect}
    if engine.dialect == "redshift":
        with pytest.raises(SplitError, match="not available on redshift"):
            sqlsplit.split_list("s", **options)
        return
    sql = sqlsplit.split_list("s", **options)
    assert engine.run(f"select {sql} from {table}")[1] == [([7, 7, None, 7],)]
    with pytest.raises(Exception, match="does not fit integer.*: x"):
        engine.run(
            f"select {sqlsplit.split_list('s', **options | {'invalid': 'error'})} from {table}"
        )
