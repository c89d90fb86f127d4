"""A file as the source of a split."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlsplit.files.formats import STANDARD_INPUT, compression, input_format
from sqlsplit.files.names import IsSplit, among
from sqlsplit.files.read_options import ReadOptions

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

_QUERY = re.compile(
    r"\s*(?:--|(?:#|//).*\n|/\*(?s:.*?)\*/\s)"
    r"|(?:/\*(?s:.*?)\*/)?[\s(]*(?:select|with|from|values)(?:[\s(*]|/\*(?s:.+?)\*/)",
    re.IGNORECASE,
)
_QUOTED_NAME = re.compile(r'"[^"]*"|`[^`]*`')
_MAY_BE_A_TABLE = re.compile(
    r"(?!.*\.[ct]sv\.).*\.(?:zip|vcf|gtf|gff3?|ods)", re.IGNORECASE
)  # geo.zip


def is_query(text: str) -> bool:
    return _QUERY.match(text) is not None


def is_file_path(text: str) -> bool:
    """Whether a source given as text means a file or glob, not a table name or a SELECT."""
    if is_query(text):
        return os.path.isfile(text)  # "From the shop.csv" is a fair name for a file.
    if text == STANDARD_INPUT or any(mark in _QUOTED_NAME.sub("", text) for mark in "/\\*?"):
        return True
    if _MAY_BE_A_TABLE.fullmatch(text):
        return os.path.isfile(text)
    return bool(input_format(text) or compression(text))


@dataclass(frozen=True)
class File(ReadOptions):
    """A path, a glob or "-" for standard input, and how to read it.

    `format` overrides the extension, and `header=False` makes the first line data. In CSV and TSV,
    `delimiter` is between the fields, `ragged` accepts lines with too many or too few of them,
    `null` is the text of a missing value, and `quotes=False` makes `"` plain text. `sheet` picks
    from a workbook and `table` from a DuckDB database.
    """

    path: str | os.PathLike[str]

    def open(
        self,
        connection: DuckDBPyConnection,
        wanted: Sequence[str] = (),
        expression: str | Sequence[str] | None = None,
        is_split: IsSplit | None = None,
    ) -> DuckDBPyRelation:
        """The rows as a lazy relation. The header is the line that holds the `wanted` columns.

        If an `expression` is split, they need not exist, and the columns that it reads settle it.
        `is_split` is needed if other columns will be split too.
        """
        from sqlsplit.files.reading import read_file  # Imports DuckDB, which is slow.

        expressions = [expression] if isinstance(expression, str) else expression or ()
        is_split = is_split or among(() if expressions else wanted)
        return read_file(os.fspath(self.path), self, connection, wanted, expressions, is_split)
