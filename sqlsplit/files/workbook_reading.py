"""A sheet of a workbook, handed to DuckDB as a temporary CSV file."""

import datetime
import warnings
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from duckdb import DuckDBPyConnection

from sqlsplit.errors import DataError, SplitError, SplitWarning, suggestion
from sqlsplit.files.csv_checking import CheckedFile
from sqlsplit.files.csv_quotes import quoted
from sqlsplit.files.csv_reading import read_csv
from sqlsplit.files.failures import excel_library
from sqlsplit.files.finding import Input
from sqlsplit.files.header import MOST_ROWS_SEARCHED, SAMPLE_ROWS, Header, find_header
from sqlsplit.files.names import IsSplit, find_column, holds, listing
from sqlsplit.files.read_options import ReadOptions
from sqlsplit.files.scratch import scratch_path
from sqlsplit.files.stacking import Part
from sqlsplit.files.workbook_formulas import require_saved_results

Cells = Sequence[object]

# By the kinds of value in a column. Any other mixture is text.
_COLUMN_TYPES: dict[frozenset[type], str] = {
    frozenset({int}): "bigint",
    frozenset({float}): "double",
    frozenset({int, float}): "double",
    frozenset({bool}): "boolean",
    frozenset({datetime.date}): "date",
    frozenset({datetime.datetime}): "timestamp",
    frozenset({datetime.date, datetime.datetime}): "timestamp",
    frozenset({datetime.time}): "time",
}


def select_sheet(
    options: ReadOptions,
    inputs: list[Input],
    connection: DuckDBPyConnection,
    wanted: Sequence[str],
    is_split: IsSplit,
) -> list[Part]:
    calamine = excel_library("python_calamine")
    parts = []
    for source in inputs:
        if not source.head(1):
            raise DataError(f"{source.name} is empty.")
        try:
            with source.path.open("rb") as stream:
                workbook = calamine.CalamineWorkbook.from_filelike(stream)
            sheet, rows, header = _choose_sheet(workbook, options, wanted, source.name)
        except calamine.CalamineError as error:
            raise DataError(f"{source.name} cannot be read as a workbook: {error}.") from None
        require_saved_results(source, sheet)
        names = header.names(wanted, source.name)
        select = _select(rows[header.body :], names, is_split, connection)
        parts.append(Part(select, names, [source]))
    return parts


def _choose_sheet(
    workbook: Any, options: ReadOptions, wanted: Sequence[str], file_name: str
) -> tuple[str, list[Cells], Header]:
    """The sheet asked for, or else the first, visible if possible, that has the wanted columns."""
    sheets = sorted(workbook.sheets_metadata, key=lambda s: s.visible != type(s.visible).Visible)
    names = [sheet.name for sheet in sheets if sheet.typ == type(sheet.typ).WorkSheet]
    known = f"Its sheets are {listing([repr(name) for name in names])}."
    if (asked := options.sheet) is not None:
        place = find_column(asked, names)
        if place is None:
            raise SplitError(
                f"{file_name} has no sheet {asked!r}.{suggestion(asked, names)} {known}"
            )
        names = [names[place]]
    chosen = None
    for name, rows, header in _filled_sheets(workbook, names, wanted, options.header):
        has_wanted = holds(header.fields, wanted)
        if has_wanted or chosen is None:
            chosen = name, rows, header
        if has_wanted:
            break
    if chosen is None:
        raise DataError(f"{file_name} is empty: it has no header row.")
    if len(names) > 1:
        message = f"Reading sheet {chosen[0]!r} of {file_name}; "
        message += f"File(..., sheet=...) picks another. {known}"
        warnings.warn(message, SplitWarning, stacklevel=2)
    return chosen


def _filled_sheets(
    workbook: Any, names: list[str], wanted: Sequence[str], has_header: bool
) -> Iterator[tuple[str, list[Cells], Header]]:
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
        for limit in (SAMPLE_ROWS, MOST_ROWS_SEARCHED):
            texts = [[_text(_value(cell)) for cell in row] for row in rows[:limit]]
            header = find_header(texts, wanted, has_header)
            if header and holds(header.fields, wanted):
                break
        if header:
            yield name, rows, header


def _select(rows: list[Cells], names: list[str], is_split: IsSplit, owner: object) -> str:
    kinds: list[set[type]] = [set() for _ in names]
    copy, longest = scratch_path(owner), 0
    with copy.open("wb") as target:
        target.write(b"header\n")
        for row in rows:
            if len(names) > 1 and all(cell is None for cell in row):
                continue
            fields = [_field(cell, seen) for cell, seen in zip(row, kinds, strict=True)]
            longest = max(longest, target.write(b",".join(fields) + b"\n"))

    columns = []
    for place, seen in enumerate(kinds):
        # As a double, 38 would be split as the text 38.0.
        is_text = len(seen) > 1 and is_split(names[place])
        sql_type = "varchar" if is_text else _COLUMN_TYPES.get(frozenset(seen), "varchar")
        columns.append(f"cast(c{place} as {sql_type})")
    return (
        f"select {', '.join(columns)}, 0 from {read_csv(len(names), [CheckedFile(copy, longest)])}"
    )


def _field(cell: object, kinds_seen: set[type]) -> bytes:
    if cell is None:
        return b""
    value = _value(cell)
    kinds_seen.add(type(value))
    return quoted(_text(value).encode())


def _value(cell: object) -> object:
    """Excel has only floats, and shows the whole ones as integers."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)
    return getattr(cell, "value", cell)  # An error such as #N/A is the text that Excel shows.


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return format(Decimal(repr(value)), "f")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(abs(value).total_seconds(), 60)
        sign = "-" if value.days < 0 else ""
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:02g}"
    return str(value)
