import gc
import io
import sys
import tempfile
import zipfile

import duckdb
import pytest

from sqlsplit.errors import DataError, SplitError
from sqlsplit.files import File, is_file_path


@pytest.mark.parametrize(
    "text",
    [
        "a.csv",
        "A.TSV.GZ",
        "a.csv.zip",
        "a.xls",
        "my orders.xlsx",
        "logs/today",
        "part-*",
        "-",
        "selection.csv",
    ],
)
def test_text_that_means_a_file(text):
    assert is_file_path(text)


@pytest.mark.parametrize(
    "text",
    [
        "orders",
        "shop.orders",
        "geo.zip",
        '"a/b".orders',
        "select a/2 from t",
        "(SELECT * FROM raw.csv)",
    ]
    + ["with t as (select 1) select * from t", "-- all\nselect * from t", "/*x*/ select 1"],
)
def test_text_that_means_a_table_or_a_query(text):
    assert not is_file_path(text)


def test_a_glob_is_read_in_name_order_and_by_column_name(tmp_path, table_of):
    (tmp_path / "c.csv").write_text("id,tags\n4,d\n")
    (tmp_path / "b.csv").write_text("TAGS;id;note\nc;3;x\n")
    (tmp_path / "a1.csv").write_text("id,tags\n1,a\n")
    (tmp_path / "a2.csv").write_text("id,tags\n \n2,b\n")
    assert table_of(tmp_path / "*.csv", "tags") == [
        ("id", "tags", "note"),
        *[("1", "a", None), ("2", "b", None), ("3", "c", "x"), ("4", "d", None)],
    ]


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_partition_folders_are_columns(tmp_path, connection, table_of, format):
    rows = "from (values ('007', 'a'), ('a/b', 'b'), (null, 'c')) t(year, tags)"
    connection.execute(f"copy ({rows}) to '{tmp_path}/t' (format {format}, partition_by year)")
    header, *found = table_of(tmp_path / "t/*/*", "tags")
    assert (header, sorted(found)) == (("tags", "year"), [("a", "007"), ("b", "a/b"), ("c", None)])


@pytest.mark.parametrize("name", ["n", "file_index"])
@pytest.mark.parametrize("format", ["csv", "parquet", "json"])
def test_each_file_gets_its_own_folders(tmp_path, connection, table_of, format, name):
    for number, folder in enumerate(["a=1", "a=2/b=x", "c/A=3", "d"]):
        (tmp_path / folder).mkdir(parents=True)
        row = f"select '{9 - number}' as {name}"
        connection.execute(f"copy ({row}) to '{tmp_path / folder}/in.{format}'")
    assert table_of(tmp_path / "**/in.*", "a") == [
        (name, "a", "b"),
        *[("9", "1", None), ("8", "2", "x"), ("7", "3", None), ("6", None, None)],
    ]


@pytest.mark.parametrize(
    ("number", "values"), [(7, [7.0, 0.5]), (2**53 + 1, ["9007199254740993", "0.5"])]
)
def test_a_glob_of_integers_and_doubles_rounds_none(tmp_path, connection, table_of, number, values):
    connection.execute(f"copy (select {number}::bigint as n) to '{tmp_path}/a.parquet'")
    connection.execute(f"copy (select 0.5::double as N) to '{tmp_path}/b.parquet'")
    assert [n for (n,) in table_of(tmp_path / "*.parquet")[1:]] == values


@pytest.mark.newest_only
def test_a_glob_of_many_unlike_files_keeps_its_order(tmp_path, table_of):
    for number in range(1100):
        (tmp_path / f"{number:04}.csv").write_text(f"tags,c{number % 2}\n{number},x\n")
    assert [row[0] for row in table_of(tmp_path / "*.csv", "tags")[1:]] == [*map(str, range(1100))]


def test_a_zip_archive_must_hold_one_file(tmp_path, table_of):
    with zipfile.ZipFile(path := tmp_path / "in.zip", "w") as archive:
        archive.writestr("data/in.jsonl", '{"tags": "a"}')
        archive.writestr("__MACOSX/data/._in.jsonl", "")
    assert table_of(path, "tags") == [("tags",), ("a",)]
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("other.csv", "")
    with pytest.raises(DataError, match="zip archive of 2 files"):
        table_of(path, "tags")


def test_a_name_that_looks_like_a_glob_is_that_file(tmp_path, read):
    (tmp_path / "it's 1.csv").write_text("tags\nwrong\n")
    assert read(b"tags\nright\n", "tags", name="it's [1].csv")[1:] == [("right",)]


def test_standard_input_can_be_opened_twice(monkeypatch, table_of):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"id,tags\n1,a\n")))
    assert table_of("-", "tags") == table_of("-", "tags") == [("id", "tags"), ("1", "a")]


@pytest.mark.newest_only  # Before 2.0, a relation does not keep its connection open.
def test_a_temporary_copy_lasts_as_long_as_the_connection(tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_bytes(b"id,tags\n1,a\r\n2,b\n")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    relation = File(tmp_path / "in.csv").open(duckdb.connect(), ["tags"]).project("tags")
    gc.collect()
    assert relation.fetchall() == [("a",), ("b",)] and list(scratch.iterdir())
    del relation
    gc.collect()
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ordres.csv", "no file .*Did you mean .*orders.csv"),
        ("*.tsv", "No file matches"),
        ("orders.*", "both csv and parquet"),
        (".", "is a folder"),
    ],
)
def test_a_source_that_is_no_file(tmp_path, table_of, name, message):
    (tmp_path / "orders.csv").touch()
    (tmp_path / "orders.parquet").touch()
    with pytest.raises(DataError, match=message):
        table_of(tmp_path / name, "tags")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": "klingon"}, "Unknown encoding"),
        ({"encoding": "hex"}, "Unknown encoding"),
        ({"delimiter": "||"}, "one ASCII character"),
        ({"delimiter": '"'}, "one ASCII character"),
        ({"format": "parquett"}, "Did you mean 'parquet'"),
        ({"sheet": 0}, "sheet must be the name"),
        ({"null": [1]}, "null=.* must be text"),
        ({"header": "no"}, "header must be True or False"),
        ({"header": False, "format": "parquet"}, "header=False. is for csv or tsv or xlsx"),
        ({"sheet": "one"}, "is for xlsx input"),
    ],
)
def test_a_wrong_read_option(read, options, message):
    with pytest.raises(SplitError, match=message):
        read(b"tags\na\n", "tags", **options)
