import datetime
import io
from decimal import Decimal

import openpyxl
import pytest

from sqlsplit.errors import DataError
from sqlsplit.files.formats import OUTPUT_FORMATS, output_format
from sqlsplit.files.writing import write_file, write_stream

TEXTS = ["007", "=1+1", 'a,"b"\tc\r\nd', " é ", "#x", None, "<r>a&b</r>", "_x0041_", "\x1b"]
FAILS_LATE = "select if(i < 300000, i, error('sqlsplit: too many')) as n from range(300001) t(i)"


def texts(connection):
    rows = [(str(number), text) for number, text in enumerate(TEXTS)]
    connection.execute("create table texts (id varchar, tags varchar)")
    connection.executemany("insert into texts values (?, ?)", rows)
    return connection.table("texts"), [("id", "tags"), *rows]


@pytest.mark.parametrize("extension", [*OUTPUT_FORMATS, "csv.gz"])
def test_text_comes_back_from_a_file(connection, table_of, tmp_path, extension):
    relation, table = texts(connection)
    path = str(tmp_path / f"it's [1].{extension}")
    assert write_file(connection, relation, path, output_format(path)) == len(TEXTS)
    assert table_of(path, "tags") == table
    assert len(list(tmp_path.iterdir())) == 1


def test_long_rows_get_short_parquet_row_groups(connection, tmp_path):
    rows = connection.sql("select repeat('x', 2000) || i as text from range(100000) t(i)")
    write_file(connection, rows, path := str(tmp_path / "out.parquet"), "parquet")
    groups = connection.sql(f"select row_group_num_rows from parquet_metadata('{path}')")
    assert max(groups.fetchall())[0] * 2000 < 50e6


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_text_comes_back_from_a_stream(connection, read, format):
    relation, table = texts(connection)
    stream = io.BytesIO()
    write_stream(connection, relation, stream, format)
    assert read(stream.getvalue(), "tags", format=format) == table


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_a_failure_leaves_the_old_file(connection, tmp_path, format):
    (path := tmp_path / "out").write_text("old")
    with pytest.raises(DataError, match="^too many$"):
        write_file(connection, connection.sql(FAILS_LATE), str(path), format)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_replaced_file_keeps_its_mode_and_its_link(connection, tmp_path):
    (real := tmp_path / "real.csv").touch(mode=0o600)
    (link := tmp_path / "link.csv").symlink_to(real)
    write_file(connection, connection.sql("select 1 as a"), str(link), "csv")
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("a\n1\n", 0o600)


def test_a_missing_folder(connection, tmp_path):
    with pytest.raises(DataError, match="Cannot write .*No such file or directory"):
        write_file(connection, connection.sql("select 1"), str(tmp_path / "no/out.csv"), "csv")


def test_a_sheet_has_no_formulas_and_loses_no_digits(connection, tmp_path):
    cells = {
        "'=1+1'": ("=1+1", "s"),
        "'https://a.example'": ("https://a.example", "s"),
        "12": (12, "n"),
        "1.5::decimal(38, 18)": (Decimal("1.5"), "n"),
        "1234567890123456789": ("1234567890123456789", "s"),
        "'nan'::double": ("nan", "s"),
        "true": (True, "b"),
        "date '2024-02-29'": (datetime.datetime(2024, 2, 29), "d"),
        "date '1850-01-01'": ("1850-01-01", "s"),
        "[1, 2]": ("[1, 2]", "s"),
    }
    row = connection.sql("select " + ", ".join(f'{sql} as "={n}"' for n, sql in enumerate(cells)))
    write_file(connection, row, str(tmp_path / "out.xlsx"), "xlsx")
    header, written = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    assert {cell.data_type for cell in header} == {"s"}
    assert [(cell.value, cell.data_type) for cell in written] == list(cells.values())


@pytest.mark.parametrize(
    ("query", "message"),
    [("from range(1048576)", "1,048,575 rows"), ("select repeat('x', 32768)", "32,767")],
)
def test_what_a_sheet_cannot_hold_is_refused(connection, tmp_path, query, message):
    with pytest.raises(DataError, match=message):
        write_file(connection, connection.sql(query), str(tmp_path / "out.xlsx"), "xlsx")
    assert not list(tmp_path.iterdir())
