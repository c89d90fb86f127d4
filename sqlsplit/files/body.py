"""Checks the lines under a header, and tidies those that DuckDB would refuse or misread.

DuckDB's strict mode refuses mixed line ends and a line of spaces, yet passes over surplus empty
fields; its lenient mode drops data. So the shape of every line is checked here, before any output
exists. A sound file is then read where it lies, and any other from a tidy copy.
"""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from sqlsplit.errors import DataError, SplitWarning
from sqlsplit.files.inputs import Input
from sqlsplit.files.layout import Layout
from sqlsplit.files.lines import MAX_LINE_BYTES, line_error, not_utf8, too_long
from sqlsplit.files.records import LINE_END, Grammar, Record, quoted
from sqlsplit.files.scratch import scratch_path

_BLOCK_SIZE = 1 << 18  # Fits the processor's cache.
_QUOTED_ON_ONE_LINE = re.compile(rb'"[^"\r\n]*"')
_REST_OF_LINE = re.compile(rb"[ \t]*(?:%b)?" % LINE_END)

MISPLACED_QUOTE = (
    "has a double quote out of place. A quoted field ends at its closing quote, and a quote "
    'inside it is written twice: "5"" pipe".'
)


@dataclass(frozen=True)
class Body:
    """A file, one header line included, that DuckDB's strict mode reads rightly."""

    path: Path
    longest_line: int  # An upper bound, in bytes.


def checked_body(source: Input, layout: Layout, ragged: bool, owner: object) -> Body:
    if layout.has_plain_header:
        scan = _Scan(source, layout, ragged)
        if not any(scan.changed for _ in scan.blocks()) and not scan.changed:
            return Body(source.path, scan.longest)
    scan = _Scan(source, layout, ragged)
    copy = scratch_path(owner)
    with copy.open("wb") as target:
        target.write(layout.delimiter.encode().join([quoted(b"")] * scan.width) + layout.line_end)
        target.writelines(scan.blocks())
    return Body(copy, scan.longest)


class _Scan:
    def __init__(self, source: Input, layout: Layout, ragged: bool) -> None:
        self.width = len(layout.header.fields)
        self.changed = False
        self.longest = layout.body_start
        self._source = source
        self._ragged = ragged
        self._offset = layout.body_start
        self._line_end = layout.line_end
        self._grammar = Grammar(layout.delimiter)
        self._sound_run = self._grammar.run_of(self.width, layout.line_end)
        self._outline = self._grammar.delimiter * (self.width - 1) + layout.line_end
        self._content = bytes(set(range(256)) - set(b'"\r\n' + self._grammar.delimiter))

    def blocks(self) -> Iterator[bytes]:
        """The body in blocks of whole, sound records."""
        with self._source.path.open("rb") as stream:
            left = self._body_end(stream) - self._offset
            stream.seek(self._offset)
            pending = b""
            while left > 0:
                size = min(left, max(_BLOCK_SIZE, len(pending)))
                data = pending + stream.read(size)
                left -= size
                lines = data[: _after_last_line(data)] if left else data
                block, used = self._tidy(lines, is_last=not left)
                self._offset += used
                pending = data[used:]
                if len(pending) > MAX_LINE_BYTES:
                    raise too_long(self._source, self._offset)
                self.longest = max(self.longest, len(block))
                yield block

    def _body_end(self, stream: BinaryIO) -> int:
        """In a lone column a blank line is a NULL, except after the last row."""
        end = size = stream.seek(0, 2)
        if self.width > 1:
            return size
        kept = b""
        while end and not kept:
            start = stream.seek(max(0, end - _BLOCK_SIZE))
            kept = stream.read(end - start).rstrip(b" \t\r\n")
            end = start + len(kept)
        stream.seek(end)
        rest = _REST_OF_LINE.match(stream.read(_BLOCK_SIZE))
        end += rest.end() if rest else 0
        self.changed = end < size
        return end

    def _tidy(self, lines: bytes, is_last: bool) -> tuple[bytes, int]:
        """The whole records among these lines, made sound, and how many bytes they took."""
        self._require_utf8(lines)
        # The last block is always checked in full, so a small file never fails late.
        if not is_last and self._has_sound_outline(lines):
            return lines, len(lines)
        if is_last:
            self._note_empty_last_row(lines)
        pieces, start = [], 0
        may_skip = len(lines) <= MAX_LINE_BYTES
        while start < len(lines):
            run = self._sound_run.match(lines, start) if may_skip else None
            if run and run.end() > start:
                pieces.append(run[0])
                start = run.end()
            elif record := self._grammar.record(lines, start):
                pieces.append(self._mended(record, start))
                self.changed |= pieces[-1] != lines[start : record.end]
                start = record.end
            elif not self._grammar.ends_inside_quotes(lines, start):
                raise self._error(start, MISPLACED_QUOTE)
            elif is_last:
                raise self._error(start, "opens a double quote that is never closed.")
            else:
                break
        return b"".join(pieces), start

    def _has_sound_outline(self, lines: bytes) -> bool:
        """The quick check: without their text, sound lines are all the same few bytes.

        It cannot tell where in a field a quote stands; DuckDB reports one that is out of place.
        """
        if len(lines) > MAX_LINE_BYTES:
            return False
        outline = lines.translate(None, self._content)
        if b'"' in outline:
            outline = outline.replace(b'""', b"")
            if not self._ragged:
                outline = _QUOTED_ON_ONE_LINE.sub(b"", outline)
        return outline == self._outline * (len(outline) // len(self._outline))

    def _mended(self, record: Record, start: int) -> bytes:
        if record.end - start - len(record.line_end) > MAX_LINE_BYTES:
            raise too_long(self._source, self._offset + start)
        fields, delimiter = record.fields, self._grammar.delimiter
        if len(fields) != self.width:
            if not b"".join(fields).strip():
                return b"" if self.width > 1 else self._line_end
            if not self._ragged:
                raise self._error(start, self._ragged_problem(len(fields)))
            last = self.width - 1
            if len(fields) > self.width:
                surplus = delimiter.join(fields[last:])
                if b'"' in surplus:
                    surplus = delimiter.join(map(self._grammar.text, fields[last:]))
                fields = [*fields[:last], quoted(surplus)]
            fields = fields + [b""] * (self.width - len(fields))
        return delimiter.join(fields) + (self._line_end if record.line_end else b"")

    def _ragged_problem(self, found: int) -> str:
        count = "1 field" if found == 1 else f"{found:,} fields"
        remedy = (
            "give surplus fields to the last column" if found > self.width else "pad it with NULL"
        )
        return f"has {count}, but the header has {self.width:,}. Pass --ragged to {remedy}."

    def _note_empty_last_row(self, lines: bytes) -> None:
        """Spreadsheets often end a table with `,,,`, but a row of NULLs is written so too."""
        last_line = lines.rstrip(b"\r\n").rpartition(self._line_end)[2]
        if self.width > 1 and last_line + self._line_end == self._outline:
            message = f"{self._source.name} ends in lines of only delimiters, kept as empty rows."
            warnings.warn(message, SplitWarning, stacklevel=2)

    def _require_utf8(self, lines: bytes) -> None:
        try:
            if not lines.isascii():
                lines.decode()
        except UnicodeDecodeError as error:
            raise not_utf8(self._source, self._offset + error.start) from None

    def _error(self, start: int, problem: str) -> DataError:
        return line_error(self._source, self._offset + start, problem)


def _after_last_line(data: bytes) -> int:
    # A CR near the very end may be the first half of a line end.
    return data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -2) + 1
