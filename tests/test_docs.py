"""The examples and tables in the documentation are true."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest

import sqlsplit
from sqlsplit.compiler import DIALECTS
from sqlsplit.options import OPTIONS

from .engines import ENGINES
from .support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def table_rows(text, header):
    for table in re.findall(rf"^\| {header} \|.*\n.*\n((?:\|.*\n)+)", text, re.M):
        for line in table.splitlines():
            yield [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]


def split_examples():
    """(function, cells, options, what the table shows, result). A heading can name the function."""
    pages = [(ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("splits", "lists", "objects")]
    for section in "\n## ".join(pages).split("\n## "):
        heading = f"`{section.split()[0]}`"
        rows = [[heading, *row] for row in table_rows(section, "Cells")]
        rows += table_rows(section, r"Split \| Cells")
        shows = "columns" if "| Options | Columns |" in section else "rows"
        for function, cells, options, result in rows:
            yield function[1:-1], cells[1:-1], eval(f"dict({options[1:-1]})"), shows, result


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_code_and_links(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("dbt"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for block in blocks(page, "console"):
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            assert subprocess.check_output(["bash", "-c", command], text=True) == expected
    for block in blocks(page, "python"):
        exec(block, {})
    session = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, "", "", 0)
    assert not doctest.DocTestRunner().run(session).failed
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / link if link else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (link, anchor)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


@pytest.mark.parametrize(("function", "cells", "options", "shows", "result"), [*split_examples()])
def test_split_example(function, cells, options, shows, result):
    pairs = [cell if isinstance(cell, tuple) else (cell, "") for cell in eval(f"[{cells}]")]
    table = pa.table(list(zip(*pairs, strict=True)), ["cell", "other"])
    split = getattr(sqlsplit, function)(table, **{"column": "cell", "keep": "none", **options})
    written = result.split("`")[1]
    if result.startswith("Fails"):
        with pytest.raises(Exception, match=f"sqlsplit: .*{re.escape(written)}"):
            split.run().fetchall()
    elif shows == "columns":
        assert ", ".join(split.run().columns) == written
    else:
        expected = eval(f"[{written}]", {"Decimal": Decimal, "date": date})
        assert repr([list(row) for row in split.run().fetchall()]) == repr(expected)


SINGLE_VALUES = (ROOT / "docs/single-values.md").read_text("utf-8")


@pytest.mark.parametrize(("call", "cell", "value"), [*table_rows(SINGLE_VALUES, r"Call \| Cell")])
def test_single_value_example(call, cell, value):
    sql = eval(f"sqlsplit.{call[1:-2]}, dialect='duckdb')")
    found = duckdb.execute(f"select {sql} from (select ? as cell)", [eval(cell[1:-1])]).fetchall()
    assert repr(found) == repr([(eval(value[1:-1]),)])


def test_every_option_has_an_example():
    shown = {name for _, _, options, _, _ in split_examples() for name in options}
    assert {name for kind in OPTIONS.values() for name in kind.__annotations__} <= shown


def test_dbt_examples_are_in_the_project_that_is_built():
    project = "".join(path.read_text() for path in ROOT.glob("examples/dbt/models/*"))
    page = ROOT / "docs/dbt.md"
    for block in blocks(page, "sql") + blocks(page, "yaml")[1:] + blocks(ROOT / "README.md", "sql"):
        assert block in project


def test_the_table_of_engines():
    rows = table_rows((ROOT / "docs/engines.md").read_text("utf-8"), "Dialect")
    claims = {row[0].strip("`"): row[3:] for row in rows}
    assert set(claims) == set(DIALECTS)
    for dialect, _, how in ENGINES.values():
        assert claims[dialect][0] == how

    refusable = {
        "no column list": sqlsplit.split_rows("t", "s"),
        "`${` in a name": sqlsplit.split_rows("t", "s", into="${x}"),
        "NUL in text": sqlsplit.split_rows("t", "s", "\0", into="x"),
    }
    for dialect, (_, refuses) in claims.items():
        for what, split in refusable.items():
            if what in refuses:
                pytest.raises(sqlsplit.SplitError, split.sql, dialect)
            else:
                assert split.sql(dialect)
