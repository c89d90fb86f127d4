import os
from collections import Counter
from pathlib import Path

import sqlsplit

ROOT = Path(__file__).parent.parent
PUBLIC_MACROS = [name for name in sqlsplit.__all__ if name.islower() and name != "load"]


def run(engine, split):
    return engine.run(split.sql(engine.dialect, connection=engine.connection))


def assert_rows(engine, actual, expected, ordered=False, note=""):
    """DuckDB keeps input order and piece order; the others promise none unless asked."""
    actual, expected = list(map(tuple, actual)), list(map(tuple, expected))
    surplus, missing = Counter(actual) - Counter(expected), Counter(expected) - Counter(actual)
    assert not surplus and not missing, f"{note}\ngot {[*surplus][:5]}\nnot {[*missing][:5]}"
    if ordered or engine.dialect == "duckdb":
        assert actual == expected, note


def assert_current(path, text):
    """For a committed file that is made from the code."""
    if os.environ.get("SQLSPLIT_UPDATE"):
        path.write_text(text, "utf-8")
    assert path.read_text("utf-8") == text, "run this test with SQLSPLIT_UPDATE=1"
