"""Warns when a split is about to find nothing to cut."""

import re
import warnings

from duckdb import DuckDBPyRelation

from sqlsplit.errors import SplitWarning
from sqlsplit.files.names import real_name
from sqlsplit.files.quoting import identifier, literal
from sqlsplit.options import DELIMITED
from sqlsplit.split import Split

_CELLS_CHECKED = 10_000
# \s+, [;,], (a|b), ,|; and \| but not a delimiter such as || or ++.
_LIKE_A_PATTERN = re.compile(r"\\[sSdDwWb|.]|\[.+\]|\(.+\|.+\)|^[^\s|]\|[^\s|]$|[^+*][+*]$")


def note_absent_delimiter(step: Split, columns: list[str], table: DuckDBPyRelation) -> None:
    arguments = step.arguments
    is_delimited = arguments.get("syntax") in (None, "delimited") and not arguments.get("fields")
    if step.kind not in (*DELIMITED, "query") or arguments.get("expression") or not is_delimited:
        return
    delimiter = arguments.get("delimiter", "=")
    delimiters = [delimiter] if isinstance(delimiter, str) else list(delimiter)
    types = dict(zip(table.columns, map(str, table.types), strict=True))
    for name in (real_name(wanted, table.columns) for wanted in columns):
        if types[name].endswith(("]", "JSON")) or types[name].startswith(
            ("STRUCT", "MAP", "VARIANT")
        ):
            continue
        cell = f"cast({identifier(name)} as varchar)"
        holds = " or ".join(f"contains({cell}, {literal(text)})" for text in delimiters)
        summary = table.limit(_CELLS_CHECKED).aggregate(f"count(*), bool_or({holds})")
        checked, found = summary.fetchall()[0]
        if checked and not found:
            which = f"the first {checked:,}" if checked == _CELLS_CHECKED else "the"
            message = (
                f"None of {which} cells of {name!r} holds {' or '.join(map(repr, delimiters))}."
            )
            warnings.warn(f"{message} {_advice(name, delimiters)}", SplitWarning, stacklevel=2)


def first_cells_hold(table: DuckDBPyRelation, text: str) -> bool:
    holds = f"contains(lower(cast(columns(*) as varchar)), lower({literal(text)}))"
    return any(table.limit(_CELLS_CHECKED).aggregate(f"bool_or({holds})").fetchall()[0])


def _advice(name: str, delimiters: list[str]) -> str:
    pattern = next(filter(_LIKE_A_PATTERN.search, delimiters), None)
    if pattern is None:
        return "`sqlsplit inspect` shows what they do hold."
    pieces = f"regexp_split_to_array({identifier(name)}, {literal(pattern)})"
    in_shell = re.sub(r'\\(?=[\\"$`])|["$`]', r"\\\g<0>", pieces)
    return (
        "A delimiter is literal text, not a regular expression. To split on a pattern, pass "
        f'--expression "{in_shell}"'
    )
