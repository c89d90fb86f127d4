"""The delimiter and the header of a delimited file.

DuckDB's sniffer is misled by cells that hold delimiters, which are the cells we exist for. We know
more than it does: the header has the column that was asked for.
"""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlsplit.errors import DataError
from sqlsplit.files.csv_quotes import LINE_END, Quotes, unquoted
from sqlsplit.files.failures import require_utf8
from sqlsplit.files.finding import Input
from sqlsplit.files.header import MOST_ROWS_SEARCHED, SAMPLE_ROWS, Header, find_header
from sqlsplit.files.names import holds
from sqlsplit.files.read_options import ReadOptions

_USUAL_DELIMITERS = (",", ";", "\t", "|")
_HEAD_SIZE = 1 << 20
_ONE_LINE_OR_NONE = re.compile(rb"([^\r\n]+\r?[\r\n])?")


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: Header
    body_start: int
    line_end: bytes
    has_plain_header: bool  # It is the first line, whole, or there is nothing before the body.


def find_layout(source: Input, options: ReadOptions, wanted: Sequence[str], usual: str) -> Layout:
    """`usual` is the delimiter that the file's name implies."""
    head = source.head(_HEAD_SIZE)
    for limit in (SAMPLE_ROWS + head.count(b"\n#"), MOST_ROWS_SEARCHED):
        best, *rest = _candidates(source, head, limit, options, wanted, usual)
        if holds(best.header.fields, wanted):
            break

    if best.body_start == _HEAD_SIZE:
        raise DataError(f"The header of {source.name} does not end within the limit of 1 MB.")
    require_utf8(source, head[: best.body_start], 0)
    if rest and _rank(rest[0], wanted) == _rank(best, wanted) and holds(best.header.fields, wanted):
        raise DataError(
            f"The fields of {source.name} could be separated by {best.delimiter!r} or by "
            f"{rest[0].delimiter!r}. Say which with File(..., delimiter=...)."
        )
    if options.delimiter is None and _repeats_first_line(best.header):
        raise DataError(
            f"The header of {source.name} could be its first line, or the wider one below it. "
            f"For the wider one pass File(..., delimiter={best.delimiter!r}); for one column, "
            "give it a character that the file does not hold."
        )
    return best


def _candidates(
    source: Input, head: bytes, limit: int, options: ReadOptions, wanted: Sequence[str], usual: str
) -> list[Layout]:
    """The ways to read the first `limit` lines, the likeliest first."""
    expected = _layout(head, limit, options.delimiter or usual, options, wanted)
    if expected is None:
        raise DataError(f"{source.name} is empty: it has no header line.")
    # The cells of one column may hold anything: `color`, then `red;color`. So may bare data.
    is_lone = bool(wanted) and len(expected.header.fields) == 1
    if options.delimiter or (
        (is_lone or not options.header) and holds(expected.header.fields, wanted)
    ):
        return [expected]
    present = [d for d in _USUAL_DELIMITERS if d != usual and d.encode() in head]
    others = [_layout(head, limit, delimiter, options, wanted) for delimiter in present]
    wide = [layout for layout in others if layout and len(layout.header.fields) > 1]
    return sorted([expected, *wide], key=lambda layout: _rank(layout, wanted), reverse=True)


def _rank(layout: Layout, wanted: Sequence[str]) -> tuple[int, ...]:
    header = layout.header
    width = len(header.fields)
    # With no names to go by, more fields prove nothing, but cells seldom hold tabs.
    by_tabs = header.place < 0 and layout.delimiter == "\t"
    return holds(header.fields, wanted), header.fits and width > 1, by_tabs, -header.place, width


def _repeats_first_line(header: Header) -> bool:
    """`color` above `red,color` is a title, or else the header of one column."""
    return header.place == 1 and len(header.rows[0]) == 1 and header.rows[0][0] in header.fields


def _layout(
    head: bytes, limit: int, delimiter: str, options: ReadOptions, wanted: Sequence[str]
) -> Layout | None:
    between = delimiter.encode()
    in_quotes = Quotes(between, options.quotes is not False).field.pattern
    line_pattern = re.compile(rb'(?!\Z)((?>[^"\r\n]++|%b|")*+)(%b|\Z)' % (in_quotes, LINE_END))
    field_pattern = re.compile(rb"(?: ??(%b)|(.*?))%b" % (in_quotes, re.escape(between)), re.S)

    def cells(line: bytes) -> list[str]:
        if b'"' not in line:
            return line.decode(errors="replace").split(delimiter)
        fields = field_pattern.findall(line + between)
        return [(unquoted(one) if one else bare).decode(errors="replace") for one, bare in fields]

    mark = len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0
    lines = list(islice(line_pattern.finditer(head[mark:]), limit))
    header = find_header([cells(line[1]) for line in lines], wanted, options.header)
    if header is None:
        return None
    own = lines[max(header.place, header.comments)]
    body_start = mark + (own.end() if options.header else own.start())
    is_plain = not header.comments and bool(_ONE_LINE_OR_NONE.fullmatch(head[:body_start]))
    return Layout(delimiter, header, body_start, own[2][-2:] or b"\n", is_plain)
