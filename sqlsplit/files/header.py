"""Which of the first lines of a text file or a sheet is the header."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from sqlsplit.errors import SplitWarning
from sqlsplit.files.names import column_names, holds, require_columns

SAMPLE_ROWS = 200
MOST_ROWS_SEARCHED = 10_000
_NO_HEADER = -1

Row = Sequence[str]


@dataclass(frozen=True)
class Header:
    """The header among some first rows, and the evidence for it."""

    rows: Sequence[Row]
    place: int
    comments: int = 0  # With no header, the lines above the data.

    @property
    def body(self) -> int:
        """The place of the first row of data."""
        return max(self.place + 1, self.comments)

    @property
    def fields(self) -> Row:
        if self.place != _NO_HEADER:
            return self.rows[self.place]
        first = next(row for row in self.rows[self.body :] if len(row) > 1 or _filled(row))
        return [f"column_{number}" for number in range(1, len(first) + 1)]

    @property
    def _below(self) -> list[Row]:
        return [row for row in self.rows[self.body :] if _filled(row)]

    @property
    def has_trailing_delimiter(self) -> bool:
        """Whether every row below ends in a delimiter that the header lacks."""
        width, below = len(self.fields), self._below
        return bool(below) and all(1 < width == len(row) - 1 and not row[-1] for row in below)

    @property
    def fits(self) -> bool:
        """Whether most of the rows below are as wide."""
        width, below = len(self.fields), self._below
        as_wide = sum(len(row) == width for row in below)
        return 2 * as_wide > len(below) or self.has_trailing_delimiter

    def names(self, wanted: Sequence[str], file_name: str) -> list[str]:
        """The column names. Says what was skipped, and refuses a header without `wanted`."""
        names = column_names(self.fields, wanted, file_name)
        require_columns(names, wanted, file_name, self._advice(wanted))
        if above := max(self.place, self.comments):
            title = next((cell for row in self.rows[:above] for cell in row if cell.strip()), "")
            skipped = "1 line" if above == 1 else f"{above} lines"
            beginning = f", starting with {title[:60]!r}" if title else ""
            what = "data" if self.comments else "header"
            message = f"Skipped {skipped} above the {what} of {file_name}{beginning}."
            warnings.warn(message, SplitWarning, stacklevel=2)
        return names

    def _advice(self, wanted: Sequence[str]) -> str:
        if self.place == _NO_HEADER:
            return ""
        for number, row in enumerate(self.rows, 1):
            if number > self.place + 1 and holds(row, wanted):
                return (
                    f" Line {number} has that name. If it is the header, delete the lines above "
                    "it: only blank or one-field lines above a wider header are skipped."
                )
        if len(self.fields) == 1 and len(self.rows) > SAMPLE_ROWS:
            return f" A header must be within the first {MOST_ROWS_SEARCHED:,} lines and 1 MB."
        return " If the first line is data, pass File(..., header=False)."


def find_header(rows: Sequence[Row], wanted: Sequence[str], is_present: bool) -> Header | None:
    """The first line that is not blank, unless it is a title above a wider header."""
    filled = [Header(rows, place) for place, row in enumerate(rows) if _filled(row)]
    if not filled:
        return None
    if not is_present:
        whole = Header(rows, _NO_HEADER)
        is_enough = wanted and holds(whole.fields, wanted)
        return whole if is_enough else Header(rows, _NO_HEADER, _comments(rows))
    first = filled[0]
    wide = next((line for line in filled if not _may_be_title(line.fields)), None)
    titled = wide if wide is not None and wide.fits else None
    if not wanted:
        return titled or first
    # A title may well be the name of the column: `Tags` straight above `id,tags`.
    if titled in filled[:2] and titled is not None and holds(titled.fields, wanted):
        return titled
    for line in filled:
        if (line is first or len(line.fields) > 1) and holds(line.fields, wanted):
            return line
        if line is wide:
            break
    return titled or first


def _comments(rows: Sequence[Row]) -> int:
    """How many lines of one field, such as GTF's `#!genome-build`, stand above wider ones."""
    for place, row in enumerate(rows):
        if len(row) > 1:
            return place if any(above[0].startswith(("#!", "##")) for above in rows[:place]) else 0
        if _filled(row) and not row[0].startswith("#"):
            break
    return 0


def _may_be_title(row: Row) -> bool:
    if row[0].startswith("##") and "=" in row[0]:  # VCF's `##INFO=<ID=DP,Number=1>`
        return True
    # A spreadsheet pads a title to its table's width: `Report,,`. But pandas writes `,tags` as the
    # header of an index and one column.
    return _filled(row) == 1 and not (len(row) == 2 and row[1].strip())


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)
