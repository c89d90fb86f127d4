"""Each mistake gets a SplitError with the option, the rule, the value and the way out."""

import pytest

from sqlsplit import (
    SplitError,
    query_value,
    split_columns,
    split_flags,
    split_pairs,
    split_piece,
    split_query,
    split_rows,
)

T = "select id, tags, url from t"

MISTAKES = [
    (split_rows, {"delimiter": ""}, "delimiter must be text that is not empty.*got ''"),
    (split_rows, {"delimiter": []}, "delimiter must be"),
    (split_rows, {"delimiter": [",", None]}, r"got \[',', None\]"),
    (split_rows, {"delimiter": 5}, "delimiter must be.*got 5"),
    (split_rows, {"column": "tgas"}, "column must name a column.*Did you mean 'tags'"),
    (split_rows, {"column": None}, "column must be"),
    (split_rows, {"trmi": True}, "no option 'trmi'.*Did you mean 'trim'"),
    (split_rows, {"trim": "yes"}, "trim must be true or false; got 'yes'"),
    (split_rows, {"empty": None}, r"empty must be one of \['keep', 'null', 'drop'\]; got None"),
    (split_rows, {"keep": "id"}, "keep must be 'all', 'others', 'none' or a list"),
    (split_rows, {"keep": ["id", "ID"]}, "keep must not name a column twice"),
    (split_rows, {"keep": ["idd"]}, "keep must name a column.*Did you mean 'id'"),
    (split_rows, {"order_by": ["no"]}, "order_by must name a column"),
    (split_rows, {"into": "URL"}, "'URL' clashes with an input column. Change into"),
    (split_rows, {"into": "x", "position": "X"}, "another new column. Change position"),
    (split_rows, {"into": ["a", "b"]}, "into must give one name for each column"),
    (split_rows, {"into": "x" * 256}, "must fit the limit of 255"),
    (split_rows, {"column": ["tags", "url"], "distinct": True}, "would misalign"),
    (split_rows, {"column": ["tags", "url"], "empty": "drop"}, "would misalign"),
    (split_rows, {"quote": "''"}, "quote must be one character"),
    (split_rows, {"quote": ","}, "quote must not be part of a delimiter"),
    (split_rows, {"quote": " ", "trim": True}, "quote must not be white space"),
    (split_columns, {}, "cannot discover the count: .*no connection.*Pass count or into"),
    (split_columns, {"count": 0}, "count must be a whole number from 1 to 1000; got 0"),
    (split_columns, {"count": True}, "count must be a whole number"),
    (split_columns, {"count": 1001}, "count must be a whole number"),
    (split_columns, {"count": 3, "into": ["a"]}, "count must equal the number of names"),
    (split_columns, {"into": ["a"], "prefix": "p"}, "prefix and suffix do not apply"),
    (split_columns, {"column": ["tags"], "count": 1}, "column must be one name"),
    (split_query, {}, "Pass keys"),
    (split_query, {"keys": ["id"]}, "'id' clashes with an input column. Change prefix"),
    (split_query, {"keys": "id"}, "keys must be a list"),
    (split_query, {"keys": {"a": 1}}, "keys must be a list"),
    (split_query, {"keys": ["a"], "trim": True}, "no option 'trim'"),
    (split_query, {"keys": ["a"], "position": "n"}, "position does not apply with to='columns'"),
    (split_query, {"to": "rows", "duplicates": "last"}, "duplicates does not apply"),
    (split_query, {"to": "rows", "into": ["k"]}, "into must be two names"),
    (split_query, {"to": "rows", "keys": {"a": "b"}}, "keys must be a list with to='rows'"),
    (split_pairs, {"separator": ","}, "separator must not hold the delimiter"),
    (split_pairs, {"separator": " = ", "quote": "'", "trim": True}, "white space.*Pass '='"),
    (split_flags, {}, "Pass values"),
]


@pytest.mark.parametrize(("split", "options", "message"), MISTAKES)
def test_a_wrong_option(split, options, message):
    with pytest.raises(SplitError, match=message):
        split(T, **{"column": "tags", **options}).sql("duckdb")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "It is empty"),
        ("select 1 as s; select 2", "more than one statement"),
        ("delete from t", "table name or one SELECT"),
        ("drop table t", "table name or one SELECT"),
        ("with x as (delete from t returning s) select s from x", "would change the database"),
        ("select s into u from t", "would change the database"),
        ("t where s = 1", "table name or one SELECT"),
        ("t as u", "near 'as'"),
        ("select s from (", "does not read as postgres"),
        ("select 'open", "does not read as postgres"),
        ("data/orders.csv", "Run the split instead"),
        (5, "got a value of type int"),
    ],
)
def test_a_wrong_source(source, message):
    with pytest.raises(SplitError, match=message):
        split_rows(source, "s", into="x").sql("postgres")


@pytest.mark.parametrize("dialect", ["postgres", "trino"])
def test_a_missing_column_list_names_the_way_out(dialect):
    with pytest.raises(SplitError, match="column list.*keep.*into"):
        split_rows("t", "s").sql(dialect)
    with pytest.raises(SplitError, match="keep='others'.*List the columns in keep"):
        split_columns("t", "s", count=1, keep="others").sql(dialect)


def test_other_wrong_calls():
    split = split_rows("t", "s")
    for call, message in [
        (lambda: split.sql("snowflak"), "Did you mean 'snowflake'"),
        (lambda: split.sql("oracle"), "dialect must be one of"),
        (lambda: split.sql("duckdb", read="x"), "read must be one of"),
        (lambda: split.sql("duckdb", connection="dsn"), "connection must be a DB-API"),
        (lambda: split.run("dsn"), "connection must be a DuckDB connection"),
        (lambda: split_rows("no_such_table", "s").run(), "no_such_table does not exist"),
        (lambda: split_rows("no_such.csv", "s").run(), "no_such.csv"),
        (lambda: split_rows(object(), "s").run(), "source must be a table name, a SELECT, a file"),
        (lambda: split_rows("t", "s", into="${x}").sql("databricks"), "cannot hold"),
        (lambda: split_rows("t", "s", "\0", into="x").sql("postgres"), "cannot hold a NUL"),
        (lambda: split_piece("s", ",", 0, dialect="duckdb"), "1 is the first piece"),
        (lambda: query_value("s", None, dialect="duckdb"), "key must be text"),
    ]:
        with pytest.raises(SplitError, match=message):
            call()


def test_a_name_that_needs_quotes_is_suggested_with_them():
    with pytest.raises(SplitError, match="""Did you mean '"a"'"""):
        split_rows('select "a" from t', "a").sql("snowflake")
