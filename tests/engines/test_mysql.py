"""What bites on MySQL alone: collations, silent limits, warnings and its planner."""

import json
from urllib.parse import quote

import pytest

import sqlsplit
from tests.support import assert_rows, run
from tests.test_typed_pieces import EDGES, TYPES, cast

LONG = "é" * 300_000


@pytest.fixture
def mysql(started):
    return started("mysql")


def rows(mysql, function, table, *arguments, **options):
    return run(mysql, function(table, "s", *arguments, keep="none", **options))[1]


@pytest.mark.parametrize("size", ["varchar(40)", "longtext"])
@pytest.mark.parametrize(
    "collation", ["utf8mb4_0900_ai_ci", "utf8mb4_bin", "utf8mb3_general_ci", "latin1_swedish_ci"]
)
def test_case_accents_and_trailing_spaces_count(mysql, size, collation):
    pieces = ["E=1", "é=%C3%A9é", "e =3", "e=x", "e=X", "e=x ", " "]
    table = mysql.load(["s"], [["&".join(pieces)]])
    mysql.run(f"alter table {table} modify s {size} collate {collation}")
    found = rows(mysql, sqlsplit.split_rows, table, "&", distinct=True, empty="drop")
    assert_rows(mysql, found, [[piece] for piece in pieces])
    assert rows(mysql, sqlsplit.split_query, table, decode="form") == [("1", "éé", "3", "x")]
    flags = rows(mysql, sqlsplit.split_flags, table, "&", values=["e=1", "E=1", "E=1 ", "é=X"])
    assert flags == [(False, True, False, False)]
    found = rows(mysql, sqlsplit.split_columns, table, "X", count=3, empty="null")
    assert found == [("E=1&é=%C3%A9é&e =3&e=x&e=", "&e=x & ", None)]


def test_long_pieces_come_back_whole(mysql):
    pieces = [f"{LONG}a", f"{LONG}b", f"{LONG}a"]
    table = mysql.load(["id", "s"], [[1, " ;\t".join(pieces)]])
    options = {"trim": True, "position": "n", "order_by": "id"}
    found = rows(mysql, sqlsplit.split_rows, table, ";", distinct=True, **options)
    assert found == [(pieces[0], 1), (pieces[1], 2)]
    found = rows(mysql, sqlsplit.split_columns, table, " ;\t", count=2, from_end=True)
    assert found == [(" ;\t".join(pieces[:2]), pieces[2])]
    table = mysql.load(["s"], [[json.dumps([*pieces, 1.0], ensure_ascii=False)]])
    assert rows(mysql, sqlsplit.split_columns, table, syntax="json", count=4) == [(*pieces, "1.0")]
    table = mysql.load(["s"], [[f"a={LONG}{quote(LONG[:5000])}"]])
    assert rows(mysql, sqlsplit.split_query, table, decode="form") == [(LONG + LONG[:5000],)]


def test_many_pieces_come_back_in_order(mysql):
    table = mysql.load(["id", "s"], [[1, ", ,".join(map(str, range(30_000)))]])
    options = {"trim": True, "empty": "drop", "position": "n", "order_by": "id"}
    found = rows(mysql, sqlsplit.split_rows, table, **options)
    assert found == [(str(n), 2 * n + 1) for n in range(30_000)]
    found = rows(mysql, sqlsplit.split_columns, table, count=2, trim=True, empty="drop")
    assert found == [("0", ",".join(map(str, range(1, 30_000))))]


@pytest.mark.parametrize("kind", TYPES)
def test_text_that_does_not_fit_can_be_stored_as_null(mysql, kind):
    """A warning from a cast would end a CREATE TABLE."""
    table = mysql.load(["s"], [[text] for text in EDGES])
    split = sqlsplit.split_rows(table, "s", "|", into="typed", types=kind, invalid="null")
    mysql.run(f"create table {table}_typed as {split.sql('mysql')}")
    found = dict(mysql.run(f"select s, typed from {table}_typed")[1])
    assert found == {text: cast(text, kind) for text in EDGES}


def test_each_cell_keeps_its_own_pieces_in_a_view(mysql):
    table = mysql.load(["id", "s"], [[1, "a,b,a"], [2, "a,b,a"], [3, None], [4, "c, b"]])
    split = sqlsplit.split_rows(table, "s", distinct=True, trim=True, keep=["id"])
    mysql.run(f"create view {table}_view as {split.sql('mysql')}")
    expected = [(1, "a"), (1, "b"), (2, "a"), (2, "b"), (3, None), (4, "c"), (4, "b")]
    assert_rows(mysql, mysql.run(f"select * from {table}_view")[1], expected)


@pytest.mark.parametrize("expression", ["count(*)", "row_number() over ()"])
def test_an_aggregate_that_a_subquery_would_capture_fails(mysql, expression):
    table = mysql.load(["s"], [["a"], ["b"]])
    value = sqlsplit.split_piece(expression, ",", 1, empty="drop", trim=True, dialect="mysql")
    with pytest.raises(Exception, match="Can't group on"):
        mysql.run(f"select {value} from {table}")


def test_its_own_keywords_and_odd_keys_can_be_columns_of_a_table(mysql):
    reserved = mysql.run("select lower(word) from information_schema.keywords where reserved")[1]
    keys = [*(word for (word,) in reserved), "_latin1", " a", "a ", "😀", "é" * 80]
    table = mysql.load(["s"], [["&".join(f"{key}={key}" for key in keys)]])
    for start in range(0, len(keys), 100):
        some = keys[start : start + 100]
        sql = sqlsplit.split_query(table, "s", keys=some, keep="none").sql("mysql")
        mysql.run(f"create table {table}_{start} as {sql}")
        assert mysql.run(f"select * from {table}_{start}")[1] == [tuple(some)]


def test_the_connection_shows_the_dialect(mysql):
    split = sqlsplit.split_rows(mysql.load(["s"], [["a,b"]]), "s")
    assert_rows(mysql, mysql.run(split.sql(connection=mysql.connection))[1], [["a"], ["b"]])


def test_a_cell_too_long_for_its_json_fails_and_is_not_taken_for_null(mysql):
    split = sqlsplit.split_rows("select repeat(',', 25000000) as s", "s")
    with pytest.raises(Exception, match="sqlsplit: a cell of over 6 MB"):
        mysql.run(split.sql("mysql"))
    piece = sqlsplit.split_piece("s", ",", -1, dialect="mysql")
    with pytest.raises(Exception, match="sqlsplit: a cell of over 6 MB"):
        mysql.run(f"select {piece} from (select repeat(',', 25000000) as s) as t")
