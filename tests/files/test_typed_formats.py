import datetime
import gzip
import json
import sqlite3
import sys
import zipfile
from decimal import Decimal

import duckdb
import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import pyxlsbwriter
import xlsxwriter
import xlwt

from sqlsplit import split_rows
from sqlsplit.errors import DataError, SplitError, SplitWarning

pytestmark = pytest.mark.filterwarnings("error::sqlsplit.errors.SplitWarning")

DAY = datetime.date(2024, 2, 29)


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "in.xlsx")
        return tmp_path / "in.xlsx"

    return save


def test_a_sheet_keeps_its_types_and_a_mixed_column_is_text(workbook, table_of):
    header = ("id", "size", "price", "day", "paid", "code")
    rows = [header, (1, 38, 2, DAY, True, "007"), (), (2, "40;42", 2.5, None, False, "#N/A")]
    assert table_of(workbook(one=rows), "size") == [
        header,
        (1, "38", 2.0, DAY, True, "007"),
        (2, "40;42", 2.5, None, False, "#N/A"),
    ]


def test_numbers_to_split_are_spelt_as_excel_shows_them(workbook, table_of):
    path = workbook(one=[["size"], [38], [None], [40.5], [0.00001]])
    assert table_of(path, "size")[1:] == [("38",), (None,), ("40.5",), ("0.00001",)]


def test_a_title_above_a_sheets_header(workbook, table_of):
    path = workbook(one=[["Orders"], [], ["id", " Tags "], [1, 'a"\nb']])
    with pytest.warns(SplitWarning, match="Skipped 2 lines"):
        assert table_of(path, "tags") == [("id", "Tags"), (1, 'a"\nb')]


def test_the_sheet_is_the_one_named_or_the_first_with_the_column(workbook, table_of):
    path = workbook(notes=[["about"]], may=[["tags"], ["a"]], june=[["tags"], ["b"]])
    assert table_of(path, "tags", sheet="June")[1:] == [("b",)]
    with pytest.warns(SplitWarning, match="Reading sheet 'may'"):
        assert table_of(path, "tags")[1:] == [("a",)]
    with pytest.raises(SplitError, match="Did you mean 'june'"):
        table_of(path, "tags", sheet="juin")


def test_a_sheet_with_no_header(workbook, table_of):
    table = table_of(workbook(one=[[1, "a"], [2, "b"]]), "column_2", header=False)
    assert table == [("column_1", "column_2"), (1, "a"), (2, "b")]


def test_a_formula_needs_a_saved_result(workbook, table_of, tmp_path):
    path = workbook(plain=[["tags"], ["a"]], sums=[["tags", "n"], ["a", "=1+1"]])
    assert table_of(path, "tags", sheet="plain")[1:] == [("a",)]
    with pytest.raises(DataError, match="Cell B2 of sheet 'sums' .* no saved result"):
        table_of(path, "tags", sheet="sums")
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "tags")
        sheet.write_formula("A2", '="a"&"b"', None, "ab")
    assert table_of(path, "tags")[1:] == [("ab",)]
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_column("A1", ["tags", 0, "=1+1"])
    with pytest.raises(DataError, match="Cell A3 .* no saved result"):
        table_of(path, "tags")


def test_an_ods_workbook(tmp_path, table_of):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(t)}</table:table-row>" for t in ("tags", "a;b"))
    with zipfile.ZipFile(tmp_path / "in.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="one">{rows}</table:table>')
    assert table_of(tmp_path / "in.ods", "tags") == [("tags",), ("a;b",)]


def test_an_xls_workbook(tmp_path, table_of):
    book = xlwt.Workbook()
    sheet = book.add_sheet("one")
    rows = [("id", "size", "price", "day"), (1, 38, 2.5, DAY), (2, "40;é", None, None)]
    for number, row in enumerate(rows):
        for place, cell in enumerate(row):
            style = xlwt.easyxf(num_format_str="yyyy-mm-dd" if cell == DAY else "General")
            sheet.write(number, place, cell, style)
    book.save(tmp_path / "in.xls")
    assert table_of(tmp_path / "in.xls", "size") == [rows[0], (1, "38", 2.5, DAY), rows[2]]


def test_an_xlsb_workbook(tmp_path, table_of):
    rows = [("id", "size", "price"), (1, 38, 2.5), (2, "40;é", None)]
    with pyxlsbwriter.XlsbWriter(str(tmp_path / "in.xlsb")) as book:
        book.add_sheet("one")
        book.write_sheet(list(map(list, rows)))
    assert table_of(tmp_path / "in.xlsb", "size") == [rows[0], (1, "38", 2.5), rows[2]]


def test_a_missing_excel_library_is_named(workbook, table_of, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(SplitError, match="pip install python-calamine xlsxwriter"):
        table_of(workbook(one=[["tags"]]), "tags")


def test_json_strings_stay_as_written_and_other_types_are_kept(read):
    data = (
        b'{"id": 1, "at": "2024-02-29T10:00:00Z", "tags": 38, "ok": true, "o": {"a": [1]}}\n\n'
        b'{"id": 2, "tags": "40;42", "x": 0.5, "a/~b": 12345678901234567890123}\r\n'
    )
    assert read(data, "tags", name="in.jsonl") == [
        ("id", "at", "tags", "ok", "o", "x", "a/~b"),
        (1, "2024-02-29T10:00:00Z", "38", True, '{"a":[1]}', None, None),
        (2, None, "40;42", None, None, 0.5, "12345678901234567890123"),
    ]


def test_a_json_key_that_comes_late_is_kept(read):
    table = read(b'{"tags":"a"}\n' * 30_000 + b'{"late":1}\n', "tags", name="in.jsonl")
    assert (table[0], table[-1]) == (("tags", "late"), (None, 1))


def test_json_keys_that_come_late_keep_their_order(read):
    data = b'{"tags":"a"}\n' * 3000 + b'{"z":1,"b":2}\n{"m":3}\n'
    assert read(data, "tags", name="in.jsonl")[0] == ("tags", "z", "b", "m")


def test_a_json_object_of_30_mb_after_small_ones(read):
    cell = "x" * 30_000_000
    data = b'{"tags":"a"}\n' * 3000 + b'{"tags":"%b"}\n' % cell.encode() * 2
    assert read(data, "tags", name="in.jsonl")[3000:] == [("a",), (cell,), (cell,)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("in.jsonl", b'\xef\xbb\xbf{"tags": "a"}\n'),
        ("in.jsonl", b'  {"tags": "a"}  '),
        ("in.ndjson.gz", gzip.compress(b'{"tags": "a"}\n')),
        ("unpacked.ndjson.gz", b'{"tags": "a"}\n'),
        ("in.json", b'[\n  {\n    "tags": "a"\n  }\n]\n'),
    ],
)
def test_json_as_it_is_saved(read, name, data):
    assert read(data, "tags", name=name) == [("tags",), ("a",)]


def test_json_keys_may_be_any_text(read):
    keys = [
        "tags",
        "a.b",
        'say "hi"',
        "it's",
        "é",
        "$",
        "*",
        "fields",
        "renamed",
        "json",
        " x/~ ",
        "",
    ]
    data = json.dumps({key: f"<{key}>" for key in keys}).encode()
    with pytest.warns(SplitWarning, match="column_12"):
        table = read(data, "tags", name="in.jsonl")
    assert table == [(*keys[:-2], "x/~", "column_12"), tuple(f"<{key}>" for key in keys)]


def test_json_numbers_that_no_type_holds_stay_text(read):
    data = (
        b'{"tags": "a", "whole": 9223372036854775807, "past": 9223372036854775808, "mixed": 0.5}\n'
        b'{"whole": -1, "past": 1, "mixed": 9007199254740993}\n'
    )
    assert read(data, "tags", name="in.jsonl")[1:] == [
        ("a", 2**63 - 1, str(2**63), "0.5"),
        (None, -1, "1", str(2**53 + 1)),
    ]


@pytest.mark.parametrize(
    ("late", "row"),
    [
        (b'{"n":1.5,"tags":"a"}', (1.5, "a")),
        (b'{"n":"x","tags":4.10}', ("x", "4.10")),
        (b'{"n":99999999999999999999,"tags":null}', ("99999999999999999999", None)),
    ],
)
def test_a_json_value_that_comes_late_settles_the_type(read, late, row):
    assert read(b'{"n":1,"tags":"a"}\n' * 3000 + late, "tags", name="in.jsonl")[-1] == row


def test_json_numbers_keep_their_digits(read):
    data = rb"""{"v": 4.10, "long": 12345678901234.5678, "mixed": 4.10, "x": 0.30000000000000004}
        {"v": 1e3, "mixed": "a \" :1.50,", "x": 2.50, "in": [1.10, {"k": -12345678901234.5678}]}
        {"v": 2.5, "long": 1e400, "mixed": true, "x": 1e-7, "in": ["1.0", 7]}"""
    assert read(data, "v", name="in.jsonl")[1:] == [
        ("4.10", "12345678901234.5678", "4.10", 0.30000000000000004, None),
        ("1e3", None, 'a " :1.50,', 2.5, '[1.10,{"k":-12345678901234.5678}]'),
        ("2.5", "1e400", "true", 1e-7, '["1.0",7]'),
    ]


def test_a_decimal_that_would_be_rounded_is_refused(tmp_path, table_of):
    wide = pyarrow.array([Decimal("1" * 45)], pyarrow.decimal256(50, 0))
    pyarrow.parquet.write_table(pyarrow.table({"n": wide}), tmp_path / "in.parquet")
    with pytest.raises(DataError, match="Column 'n' .* 50 digits"):
        table_of(tmp_path / "in.parquet")


def test_json_keys_that_differ_in_case_are_both_kept(read):
    with pytest.warns(SplitWarning, match="Tags_2"):
        table = read(b'{"Tags": "a", "tags": "b"}\n', "tags", name="in.jsonl")
    assert table == [("Tags_2", "tags"), ("a", "b")]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("in.jsonl", b'{"tags": "a"}\n{"tags": \n{"tags": "a"}\n', "Malformed JSON"),
        ("in.jsonl", b'{"tags": "a"}\n[1]\n', "must hold JSON objects"),
        ("in.jsonl", b'{"tags": "a"}\nnull\n', "must hold JSON objects"),
        ("in.jsonl", b'{"tags": "a", "tags": "b"}\n', "same key twice"),
        ("in.jsonl", b"", "must hold JSON objects"),
        ("in.jsonl", b'{"tags": "\xe9"}\n', "encoding="),
        ("in.jsonl", '{"tags": "a"}\n'.encode("utf-16"), "encoding="),
        ("in.parquet", b"tags\na\n", "Cannot read"),
        ("in.xlsx", b"", "is empty"),
        ("in.xlsx", b"tags\na\n", "cannot be read as a workbook"),
    ],
)
def test_a_damaged_file(read, name, data, message):
    with pytest.raises(DataError, match=message):
        read(data, "tags", name=name)


def test_parquet_keeps_types_and_both_of_two_like_names(tmp_path, table_of):
    folder = tmp_path / "id=9"
    folder.mkdir()
    columns = {"id": [{"a": [1]}], "Tags": [DAY], "tags": ["a;b"]}
    pyarrow.parquet.write_table(pyarrow.table(columns), folder / "in.parquet")
    with pytest.warns(SplitWarning, match="Tags_2"):
        table = table_of(folder / "in.parquet", "tags")
    assert table == [("id", "Tags_2", "tags"), ({"a": [1]}, DAY, "a;b")]


def test_a_table_of_a_database(tmp_path, table_of):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as database:
        database.execute("""create table "my.orders" as select 1 as id, 'a' as tags""")
        database.execute("create schema old; create view old.orders as select 'b' as tags")
    before = path.read_bytes()
    assert table_of(path, "tags", table="my.orders") == [("id", "tags"), (1, "a")]
    assert table_of(path, "tags", table="OLD.orders") == [("tags",), ("b",)]
    with pytest.raises(SplitError, match="table=.* Its tables are 'my.orders', 'old.orders'"):
        table_of(path, "tags")
    assert path.read_bytes() == before


def test_a_sqlite_file_is_refused(tmp_path, table_of):
    sqlite3.connect(tmp_path / "in.db").execute("create table t (tags)").connection.close()
    with pytest.raises(DataError, match="not a DuckDB database"):
        table_of(tmp_path / "in.db", "tags")


@pytest.mark.parametrize("key", ["tags", " tags"])
def test_a_single_value_among_json_arrays_is_one_piece(tmp_path, key):
    cells = ['["a,b", "c"]', '""', '"d,e"', '"[f]"', "4.10", "null", "[]"]
    (tmp_path / "in.jsonl").write_text("".join(f'{{"n":"1","{key}":{c}}}\n' for c in cells))
    pieces = ["a,b", "c", "", "d,e", "[f]", "4.10", None, None]
    for source in tmp_path / "in.jsonl", split_rows(tmp_path / "in.jsonl", "n"):
        rows = split_rows(source, "tags", keep="none").run().fetchall()
        assert [piece for (piece,) in rows][:5] == pieces[:5] and len(rows) == len(pieces)


def test_nested_json_is_read_with_every_number_as_written(read):
    numbers = "4.10 1.0 -0 -0.0 1e3 1E+2 0.0000001 0.00001 1e400 12345678901234.5678 0.1 1.5"
    numbers += (
        " 123456789012345678901234567890 0.30000000000000004 1234567890123.45 100000000000000"
    )
    for number in numbers.split():
        nested = f'{{"a":{number},"b":[{number},{{"c":"2.50"}}]}}'
        alone = read(f'{{"t":"x","o":{nested}}}'.encode(), "t", name="in.jsonl")
        assert alone[1] == ("x", nested)


def parquet_files(folder, *columns):
    for place, cells in enumerate(columns):
        pyarrow.parquet.write_table(pyarrow.table({"t": cells}), folder / f"{place}.parquet")
    return folder / "*.parquet"


@pytest.mark.parametrize(
    ("columns", "pieces"),
    [
        (([["a,b", "c"]], ["d,e", "[f, g]", None]), ["a,b", "c", "d,e", "[f, g]", None]),
        ((["[1, 2]"], [[3]], [4]), ["[1, 2]", "3", "4"]),
        (([[2**60 + 1]], [[0.5]]), [str(2**60 + 1), "0.5"]),
    ],
)
def test_a_glob_of_lists_and_single_values(tmp_path, columns, pieces):
    rows = split_rows(parquet_files(tmp_path, *columns), "t").run().fetchall()
    assert [piece for (piece,) in rows] == pieces


def test_a_glob_of_objects_and_text_is_refused(tmp_path):
    with pytest.raises(DataError, match=r"STRUCT.* in .*0.parquet, but VARCHAR in .*1.parquet"):
        split_rows(parquet_files(tmp_path, [[{"a": 1}]], ["x"]), "t").run()
