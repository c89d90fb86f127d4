"""pandas, Polars and Arrow tables reach DuckDB with nothing lost or left behind."""

import copy
import gc
import pickle
import weakref
from collections import deque
from datetime import UTC, date, datetime
from decimal import Decimal
from types import SimpleNamespace

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from sqlsplit import (
    SplitError,
    SplitWarning,
    split_columns,
    split_pairs,
    split_piece,
    split_query,
    split_rows,
)

DATA = {"id": [1, 2], "tags": ["a,b", None]}
ROWS = [(1, "a"), (1, "b"), (2, None)]
FRAMES = [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table]


@pytest.fixture(params=["own", "given"])
def connection(request):
    return duckdb.connect() if request.param == "given" else None


def among(usual, odd):
    """The odd cell is second, where DuckDB's sample of every fifth cell misses it."""
    return pd.Series([usual, odd, *[usual] * 5000], dtype=object)


@pytest.mark.parametrize(
    ("usual", "odd", "expected"),
    [
        (1, 2.75, [1.0, 2.75]),
        (1, "007", ["1", "007"]),
        (1, 2**62 + 1, [1, 2**62 + 1]),
        (1, 10**40 + 1, ["1", str(10**40 + 1)]),
        (0.5, 2**60 + 1, ["0.5", str(2**60 + 1)]),
        (np.int64(1), np.float32(2.75), [1.0, 2.75]),
        (True, 2, ["True", "2"]),
        (1, pd.NA, [1, None]),
        (None, 2.75, [None, 2.75]),
        (None, "x", [None, "x"]),
        (1, Decimal("1.255"), [1, Decimal("1.255")]),
        (Decimal("1.5"), Decimal("1.255"), [Decimal("1.5"), Decimal("1.255")]),
        (Decimal("1.5"), Decimal("0." + "1" * 40), ["1.5", "0." + "1" * 40]),
        (date(2024, 1, 2), datetime(2024, 1, 2, 3), [datetime(2024, 1, 2, h) for h in (0, 3)]),
        (
            datetime(2024, 1, 2),
            datetime(2024, 1, 2, tzinfo=UTC),
            ["2024-01-02 00:00:00", "2024-01-02 00:00:00+00:00"],
        ),
        ([], ["a", None], [[], ["a", None]]),
        ([1], [2.75], [[1.0], [2.75]]),
        ((1,), ["007"], [["1"], ["007"]]),
        (np.array(["a"]), np.nan, [["a"], None]),
        ({"n": 1}, {"n": 2.75}, [{"n": 1.0}, {"n": 2.75}]),
        ({"n": 0.5}, {"n": 2**60 + 1}, [{"n": "0.5"}, {"n": str(2**60 + 1)}]),
        ({"n": 1}, {"m": True, "M": 2.5}, ['{"n":1}', '{"m":true,"M":2.5}']),
        ({"b", "a"}, frozenset(), [["a", "b"], []]),
        (b"\xff", b"a", [b"\xff", b"a"]),
    ],
    ids=str,
)
def test_one_odd_cell_in_an_object_column_is_kept(usual, odd, expected, connection):
    frame = pd.DataFrame({"carried": among(usual, odd), "tags": "x"})
    rows = split_rows(frame, "tags").run(connection).fetchall()
    assert [row[0] for row in rows[:2]] == expected
    assert frame["carried"][0] is usual


@pytest.mark.parametrize(("odd", "pieces"), [("40,42", ["40", "42"]), (2.5, ["2.5"])])
@pytest.mark.parametrize("dtype", [object, "category"])
def test_numbers_in_the_split_column_are_split_as_written(odd, pieces, dtype, connection):
    sizes = pd.Categorical.from_codes([0, 1], pd.Index([38, odd], dtype=object))
    frame = pd.DataFrame({"sizes": among(38, odd) if dtype is object else sizes})
    rows = split_rows(frame, "sizes").run(connection).limit(1 + len(pieces)).fetchall()
    assert [piece for (piece,) in rows] == ["38", *pieces]


def test_an_integer_past_64_bits_keeps_its_digits(connection):
    frame = pd.DataFrame({"carried": among(1, 2**70 + 1), "tags": "x"})
    assert str(split_rows(frame, "tags").run(connection).fetchall()[1][0]) == str(2**70 + 1)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([["a", "b"], "c"], "both lists and other values, such as 'c'"),
        ([{"a"}, ""], "both lists and other values, such as ''"),
        ([{"a": 1}, "c"], "both dicts and other values, such as 'c'"),
        ([b"caf\xe9", b"a"], "bytes that are not UTF-8 text"),
        ([SimpleNamespace(a=1, b=2)], "a value of type SimpleNamespace"),
    ],
)
def test_cells_whose_text_would_be_cut_are_refused(cells, message):
    with pytest.raises(SplitError, match=f"'tags' holds {message}"):
        split_rows(pd.DataFrame({"tags": cells}), "tags").run()


@pytest.mark.parametrize(
    ("cells", "pieces"),
    [
        ([{"b,c", "a"}, frozenset({10, 9}), set(), None], ["a", "b,c", "9", "10", None, None]),
        ([deque(["b", "a"]), range(2), ("x,y",)], ["b", "a", "0", "1", "x,y"]),
        (["café,b".encode(), None], ["café", "b", None]),
        ([bytearray("é,b".encode()), "c,d"], ["é", "b", "c", "d"]),
        (pd.Categorical(["é,b".encode()]), ["é", "b"]),
        ([["é,b".encode()]], ["é,b"]),
        ([[["a", "b"], "c"], [{"k": "v"}]], ['["a","b"]', "c", '{"k":"v"}']),
    ],
    ids=["sets", "others", "bytes", "bytes and text", "category", "inner bytes", "nested"],
)
def test_collections_are_lists_and_bytes_are_text(cells, pieces, connection):
    rows = split_rows(pd.DataFrame({"tags": cells}), "tags").run(connection).fetchall()
    assert [piece for (piece,) in rows] == pieces


def test_dicts_are_pairs_whatever_their_keys_and_values(connection):
    odd = {"n": 2.5, "big": 2**80, "exact": Decimal("4.10"), "in": {"ids": {np.int64(1)}}}
    odd |= {7: "é".encode(), "day": date(2024, 1, 2), "gap": np.nan}
    frame = pd.DataFrame({"d": [{"n": 1, "ok": True}, odd, np.nan]})
    rows = split_pairs(frame, "d", to="rows", keep="none").run(connection).fetchall()
    assert set(rows) == {
        *[("n", "1"), ("ok", "true"), ("n", "2.5"), ("big", str(2**80)), ("exact", "4.10")],
        *[("in", '{"ids":[1]}'), ("7", "é"), ("day", "2024-01-02"), ("gap", None), (None, None)],
    }


def test_lists_of_dicts_have_fields(connection):
    frame = pd.DataFrame({"d": [[{"n": 1}, {"n": 2.5, "m": "x"}], np.array([{"n": "007"}]), []]})
    rows = split_rows(frame, "d", fields=["n", "m"]).run(connection).fetchall()
    assert rows == [("1", None), ("2.5", "x"), ("007", None), (None, None)]


@pytest.mark.parametrize("make", [*FRAMES, lambda data: pa.table(data).to_pandas()])
def test_list_columns_arrive_as_lists(make, connection):
    frame = make({"sizes": [["s", "m,l"], None, []], "tags": ["x", "y", "z"]})
    result = split_rows(frame, "tags").run(connection)
    assert str(result.types[0]) == "VARCHAR[]"
    assert [row[0] for row in result.fetchall()] == [["s", "m,l"], None, []]


def test_the_index_of_a_frame_with_two_rows_of_headers():
    totals = pd.DataFrame(DATA).groupby("tags").agg({"id": ["min", "max"]})
    assert split_rows(totals, "tags").run().fetchall() == [("a", 1, 1), ("b", 1, 1)]


def test_a_column_with_no_name_beside_two_spellings():
    frame = pd.DataFrame({"": [1], "Tags": ["A"], "tags": ["b"]})
    with pytest.warns(SplitWarning):
        assert split_rows(frame, "tags").run().fetchall() == [(1, "A", "b")]


def test_a_named_index_is_kept():
    frame = pd.DataFrame(DATA)
    for indexed in frame.set_index("id"), frame.set_index("id", drop=False), frame[::-1][::-1]:
        result = split_rows(indexed, "tags").run()
        assert (result.columns, result.fetchall()) == (["id", "tags"], ROWS)
    assert split_rows(frame.set_index(["id", "tags"]), "tags").run().fetchall() == ROWS
    repeated = pd.DataFrame({"id": [7, 7], "tags": [1, "b"]}).set_index("id")
    assert split_rows(repeated, "tags").run().fetchall() == [(7, "1"), (7, "b")]
    with pytest.raises(SplitError, match="an index and a column named 'id'"):
        split_rows(frame.rename_axis("id"), "tags").run()


@pytest.mark.parametrize(
    "make", [*FRAMES, lambda _: duckdb.sql("select 'A,B' as \"Tags\", 'c,d' as tags, 0 as tags_1")]
)
def test_of_two_spellings_the_one_asked_for_is_split(make):
    frame = make({"Tags": ["A,B"], "tags": ["c,d"], "tags_1": [0]})
    with pytest.warns(SplitWarning, match="column 1 of the source is now 'Tags_2'"):
        result = split_rows(frame, "tags").run()
    assert result.columns == ["Tags_2", "tags", "tags_1"]
    assert result.fetchall() == [("A,B", "c", 0), ("A,B", "d", 0)]
    for split in split_rows(frame, "TAGS"), split_rows(frame, "tags", keep=["Tags"]):
        with pytest.raises(SplitError, match=r"\['Tags', 'tags'\].*Rename one"):
            split.run()


@pytest.mark.parametrize("make", FRAMES)
def test_nothing_is_left_on_the_callers_connection(make):
    connection, frame = duckdb.connect(), make(DATA)
    result, held = split_rows(frame, "tags").run(connection), weakref.ref(frame)
    del frame
    gc.collect()
    assert result.limit(5).fetchall() == ROWS
    assert connection.sql("show all tables").fetchall() == []
    del result
    gc.collect()
    assert held() is None


@pytest.mark.parametrize("make", FRAMES)
@pytest.mark.parametrize("setting", ["enable_external_access", "python_enable_replacements"])
def test_a_connection_that_is_locked_down(make, setting):
    connection = duckdb.connect()
    connection.execute(f"set {setting} = false")
    assert split_rows(make(DATA), "tags").run(connection).fetchall() == ROWS


def test_a_result_outlives_the_call_that_made_it():
    result = split_rows(pd.DataFrame(DATA), "tags").run()
    gc.collect()
    assert result.fetchall() == ROWS


def test_discovery_does_not_use_up_an_arrow_stream():
    result = split_columns(pa.table(DATA).to_reader(), "tags", keep="none").run()
    assert result.fetchall() == [("a", "b"), (None, None)]


@pytest.mark.parametrize(
    "listed",
    [pd.Index, pd.Series, np.array, pl.Series, pa.array, iter, lambda names: {names[0]: 0}.keys()],
)
def test_options_can_come_from_a_frame(listed):
    split = split_columns(
        pd.DataFrame(DATA), np.str_("tags"), count=np.int64(1), keep=listed(["id"])
    )
    assert split.run().fetchall() == [(1, "a,b"), (2, None)]


def test_every_column_can_be_kept_by_name():
    frame = pd.DataFrame(DATA)
    assert split_rows(frame, "tags", keep=frame.columns).run().fetchall() == ROWS


def test_a_numpy_position():
    piece = split_piece("'a,b'", ",", np.int32(2), dialect="duckdb")
    assert duckdb.sql(f"select {piece}").fetchall() == [("b",)]


@pytest.mark.parametrize("source", [None, 5, [{"tags": "a"}]])
def test_a_source_that_is_no_table(source):
    split = split_rows(source, "tags")
    for call in split.run, lambda: split.sql("duckdb"):
        with pytest.raises(SplitError, match="source must be a table name.*; got (None|a value)"):
            call()


def test_a_split_can_be_pickled_and_copied():
    hits = split_query(pd.DataFrame({"url": ["/?t=a,b"]}), "url", keys={"tags": "t"}, keep="none")
    split = split_rows(hits, "tags")
    for twin in pickle.loads(pickle.dumps(split)), copy.deepcopy(split):
        assert twin.run().fetchall() == [("a",), ("b",)]
