"""A message names an option as its reader would write it."""

import re
from pathlib import Path

import pytest

from sqlsplit import SplitError, load
from sqlsplit.cli.parameters import COMMAND_LINE
from sqlsplit.specs.spelling import SPEC_FILE

from ..support import ROOT


def test_each_caller_is_told_its_own_way_to_read_ragged_lines(sqlsplit, folder):
    (folder / "in.csv").write_text("id,tags\n1,a,b\n")
    Path("s.yml").write_text("{version: 1, source: in.csv, steps: [{split: rows, column: tags}]}")
    with pytest.raises(SplitError, match=re.escape("Pass File(..., ragged=True) to")):
        load("s.yml").run()
    assert "Pass --ragged to" in sqlsplit("rows in.csv tags").stderr
    assert "Pass source: {..., ragged: true} to" in sqlsplit("run s.yml").stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pairs in.csv tags --no-keep-rows", "--keep-rows does not apply with --to columns;"),
        ("columns t tags --sql duckdb", "Pass --count or --into."),
        ("rows t tags --sql duck", "--sql must be one of"),
        ("rows in.csv tags --into id", "Change --into, or leave that column out with --keep."),
        ("rows in.csv tags --types integer", "(--invalid is error): a;b"),
        ("rows in.csv tags --sheet x", "--sheet is for xlsx"),
        ("rows in.csv tags --file-delimiter ab", "--file-delimiter must be"),
        ("rows in.csv x", "pass --no-header."),
    ],
)
def test_the_command_line_is_told_flags(sqlsplit, line, message):
    assert message in sqlsplit(line).stderr


def test_a_spec_file_is_told_fields():
    message = "Pass keys, or use to='rows' or split_rows, or File(..., sheet=...)."
    told = "Pass keys, or use to: 'rows' or `split: rows`, or source: {..., sheet: ...}."
    assert SPEC_FILE.respelt(message) == told


@pytest.mark.parametrize(
    "message",
    [
        "The file's column \"to='rows'\" is in split_rows.csv, not 'Pass keys' or a/count=1.",
        "keys.csv has no column 'trim=True'. Pass --format.",
    ],
)
def test_the_users_own_text_is_not_respelt(message):
    assert COMMAND_LINE.respelt(message) == message
    assert COMMAND_LINE.respelt(f"(invalid is error): count=1 {message}").endswith(
        f": count=1 {message}"
    )


def test_no_reader_of_files_names_a_flag():
    for path in ROOT.glob("sqlsplit/files/*.py"):
        assert not re.search(r"--[a-z]", path.read_text("utf-8")), path.name
