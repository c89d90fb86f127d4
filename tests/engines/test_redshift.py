"""The Redshift emulator bites where Redshift would, and the dialect's SQL is not bitten."""

import itertools
import re
from types import SimpleNamespace

import pytest

import sqlsplit
from sqlsplit import SplitError, selftest
from sqlsplit.compiler import macros_for

from .. import model
from ..support import assert_rows, run
from ..worlds import World, check_columns, check_flags, check_keyed, check_pieces, check_rows


@pytest.fixture
def redshift(started):
    return started("redshift-emulated")


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("' ' = ''", True),
        ("regexp_substr('a=1;b=2', '(?<=;)b=([^;]*)', 1, 1, 'pe')", "2"),
        ("regexp_substr('ab', 'b', 1, 1, 'pe')", "b"),
        ("regexp_replace('a1b1', '1(?=b)', '-', 1, 'p')", "a-b1"),
        (
            "lower(left('ABC', 2)) || right('abc', 1) || right('abc', 0) || rtrim('dxy', 'yx')",
            "abcd",
        ),
        ("split_to_array('a,b', ',')", ["a", "b"]),
        ("get_array_length(split_to_array('a,b', ','))", 2),
        ("'a ' <> 'a'", False),
        ("'a' || ' ' in ('b', 'a')", True),
        ("nullif(' ', '')", None),
        ("'a ' like 'a'", False),
        ("length('a ')", 2),
        ("count(*) from (select s from (select 'a' as s union all select 'a ') group by 1)", 1),
        ("length(cast(repeat('é', 200) as varchar))", 128),
        ("length('\\\\')", 1),
        ("chr(160)", None),
        ("split_part('a', ',', 2)", ""),
        ("regexp_count('a' || chr(10) || 'a', '^a$')", 2),
        ("cast(split_to_array('a', ',') as varchar)", None),
    ],
)
def test_what_the_emulator_answers(redshift, sql, expected):
    assert redshift.run(f"select {sql}")[1] == [(expected,)]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("string_to_array('a', ',')", "the function string_to_array"),
        ("transform(array('a'), p -> p)", "the operator ->"),
        ("1 from t, lateral (select 1) as x", "the function lateral"),
        ("1 from t as a left join a.s as e on true", "reserved"),
        ("1 from t, t.s as e", "other than by an alias"),
        ("*, 1 as n exclude (s) from t", "after more than a star"),
        ("split_part('a', ',', -1)", "greater than zero"),
        ("split_to_array('a,,b', ',')", "an empty piece"),
        ("length(array('a'))", "expected text"),
        ("length(repeat('é', 40000))", "65,535 bytes"),
        ("cast(true as varchar)", "cannot cast"),
        ("cast('true' as boolean)", "cannot cast"),
        ("regexp_replace('a', '(a)', '\\\\1')", "a group in a replacement"),
        ("regexp_count('a', 'a' || 'b')", "not a literal"),
        ("'\\d'", "the escape"),
        ("1 as tag", "reserved"),
    ],
)
def test_what_the_emulator_rejects(redshift, sql, message):
    with pytest.raises(Exception, match=message):
        redshift.run(f"select {sql}")


def test_quoted_names_fold_and_are_cut(redshift):
    assert redshift.run(f'select 1 as "É A", 2 as "{"é" * 70}"')[0] == ["É a", "é" * 63]


def test_sqlfluff_parses_the_sql():
    sqlfluff = pytest.importorskip("sqlfluff.core")
    linter = sqlfluff.Linter(dialect="redshift")
    queries = [sqlsplit.split_rows("t", "s", into="x", empty="drop", position="n").sql("redshift")]
    for case in selftest.cases_for("redshift"):
        source = "select " + ", ".join(f'"{name}"' for name in case["input"][0]) + " from t"
        queries.append(selftest.case_sql(case, source, "redshift"))
    for sql in queries:
        assert not linter.parse_string(sql + "\n").violations, sql
    assert linter.parse_string("select a,, b from\n").violations


def test_the_self_test_casts_its_texts_and_parallel_lists_their_index():
    """The emulator takes both uncast, and Redshift does not."""
    bare = re.compile(r"(?m)^\s*(?:union all )?select (?:-?\d+(?: as \w+)?, )*'")
    assert bare.search(selftest.script("duckdb"))
    assert bare.findall(re.sub(r"select \d+ as n, .*", "", selftest.script("redshift"))) == []
    parallel = sqlsplit.split_rows("t", ["a", "b"], keep="none").sql("redshift")
    assert parallel.count("cast(_split_index as integer) + 2") == 2


def test_an_operation_that_redshift_lacks_is_refused():
    with pytest.raises(SplitError, match="needs an array or a lambda"):
        macros_for("redshift").list_map("pieces", "p")


def test_trailing_spaces_count(redshift):
    table = redshift.load(["s"], [["a=1,a =2,b= , "]])

    def rows(make, **options):
        return run(redshift, make(table, "s", keep="none", **options))[1]

    assert rows(sqlsplit.split_pairs, empty="null") == [("1", "2", " ")]
    assert rows(sqlsplit.split_pairs, to="rows", keys=["a"]) == [("a", "1")]
    assert rows(sqlsplit.split_pairs, to="rows", keys=["b"], empty="drop") == [("b", " ")]
    assert (" ", 4) in rows(sqlsplit.split_rows, empty="drop", position="n")
    table = redshift.load(["s"], [["a"], ["a "], [" "]])
    assert sorted(rows(sqlsplit.split_flags)) == [(0, 0, 1), (0, 1, 0), (1, 0, 0)]
    table = redshift.load(["s"], [["http://h:80 "]])
    assert rows(sqlsplit.split_url, parts=["port"]) == [(None,)]


@pytest.mark.parametrize(
    "keys", [["a b", "A b"], ["é" * 70 + "a", "é" * 70 + "b"]], ids=["case", "cut"]
)
def test_names_that_redshift_would_confuse_are_told_apart(redshift, keys):
    table = redshift.load(["s"], [[f"{keys[0]}=1,{keys[1]}=2"]])
    columns, rows = run(redshift, sqlsplit.split_pairs(table, "s", keep="none"))
    assert len(set(columns)) == 2 and rows == [("1", "2")]


def test_the_driver_shows_the_dialect_and_the_types():
    driver = pytest.importorskip("redshift_connector")
    described = SimpleNamespace(description=[("b", 16), ("s", 4000)], fetchall=list, close=list)
    described.execute = len
    connection = driver.Connection.__new__(driver.Connection)
    connection.cursor = lambda: described
    assert "when true then 'true'" in sqlsplit.split_rows("t", "b").sql(connection=connection)
    with pytest.raises(SplitError, match="SUPER"):
        sqlsplit.split_rows("t", "s").sql(connection=connection)


@pytest.mark.parametrize("delimiter", ["t", "b", "|", "~", "~t", ["tb", "bt"], "{\x01"], ids=str)
@pytest.mark.parametrize("separator", ["=", "t", "|", "s"])
def test_the_marks_of_a_list_can_be_in_any_text(redshift, delimiter, separator):
    fragments = [*"~|tbs=. a", "~t", "~b", "~s", *[delimiter[0], delimiter[-1], separator] * 2]
    world = World(redshift, f"{delimiter} {separator}", [*fragments, "".join(delimiter)])
    options = {"delimiter": delimiter, **world.draw(trim=[True], empty=["null", "drop"])}
    if separator != delimiter:
        keys = ["~", "|", "a", "t", "b", "", "{\x01"]
        paired = options | {"separator": separator}
        check_keyed(world, sqlsplit.split_pairs, paired, keys, world.cells)
    if separator == "=":
        check_rows(world, ["s"], options | {"position": "n"})
        check_columns(world, options)
        check_flags(world, ["~", "|", "~b", "~t", "."], options)
        check_pieces(world, options)


@pytest.mark.parametrize(("count", "from_end"), [*itertools.product([1, 2, 3], [False, True])])
def test_a_rest_keeps_its_delimiters(redshift, count, from_end):
    world = World(redshift, "rest", ["ab", "ba", "a", "b", "x", "|"])
    options = {"delimiter": ["ab", "ba"], "count": count, "from_end": from_end}
    world.check(
        sqlsplit.split_columns(world.table, "s", keep=["id"], **options),
        lambda n: [model.columns(world.cells[n], model.Options(**options))],
    )


def test_long_cells_and_pieces_are_not_cut(redshift):
    pieces = ["é" * 20000, *map(str, range(300))]
    split = sqlsplit.split_rows(redshift.load(["s"], [[",".join(pieces)]]), "s")
    assert_rows(redshift, run(redshift, split)[1], [(piece,) for piece in pieces])


def test_a_collation_that_ignores_case_is_set_aside(redshift):
    table = redshift.load(["s"], [["ID=1&id=2"]])
    source = f"select collate(s, 'case_insensitive') as s from {table}"
    assert run(redshift, sqlsplit.split_query(source, "s", keep="none"))[1] == [("1", "2")]


def test_a_super_column_is_refused_and_not_taken_for_null(redshift):
    table = redshift.load(["s"], [[["a", "b"]]])
    with pytest.raises(SplitError, match="SUPER.*syntax='delimited'"):
        run(redshift, sqlsplit.split_rows(table, "s"))


def test_no_column_list_is_needed_to_add_or_leave_out_columns(redshift):
    table = redshift.load(["id", "s"], [[1, "b,,a"]])
    options = {"into": "x", "position": "n", "empty": "drop", "order_by": "id"}
    sql = sqlsplit.split_rows(table, "s", keep="others", **options).sql("redshift")
    assert redshift.run(sql) == (["id", "x", "n"], [(1, "b", 1), (1, "a", 3)])
    with pytest.raises(SplitError, match="column list"):
        sqlsplit.split_rows(table, "s", keep="others").sql("redshift")


def test_a_super_array_fails_where_its_type_is_not_known(redshift):
    table = redshift.load(["s"], [[["a", "b"]]])
    with pytest.raises(Exception, match="sqlsplit: cannot split a SUPER array"):
        redshift.run(sqlsplit.split_rows(table, "s", keep="none").sql("redshift"))
    piece = sqlsplit.split_piece("s", ",", 1, dialect="redshift")
    with pytest.raises(Exception, match="sqlsplit: cannot split a SUPER array"):
        redshift.run(f"select {piece} as piece from {table}")
