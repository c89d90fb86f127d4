"""Checks the lines under a header, and tidies those that DuckDB would refuse or misread.

DuckDB's strict mode refuses mixed line ends and a line of spaces, passes over surplus empty fields,
and finds a fault only once rows have gone out; its lenient mode drops data. So the delimiters of
every line are counted here. A sound file is then read where it lies, and any other from a copy.
"""

import re
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from sqlsplit.errors import DataError
from sqlsplit.files.csv_header import Layout
from sqlsplit.files.csv_quotes import HOLE, LINE_END, Quotes, put_back, quoted, unquoted
from sqlsplit.files.failures import (
    MAX_LINE_BYTES,
    MAX_LINE_MB,
    MISPLACED_QUOTE,
    line_error,
    require_utf8,
)
from sqlsplit.files.finding import Input
from sqlsplit.files.scratch import scratch_path

_BLOCK_SIZE = 1 << 18  # Fits the processor's cache.
_QUOTED_ON_ONE_LINE = re.compile(rb'"[^"\r\n]*"')
_QUOTES_APART = re.compile(rb'" +"')  # DuckDB would read `"a" "b"` as `a b`.
_TOO_LONG = f"is longer than the limit of {MAX_LINE_MB} MB, or opens a quote that is never closed."
_UNCLOSED = (
    "opens a double quote that is never closed. If it is plain text, pass File(..., quotes=False)."
)


class Dialect(NamedTuple):
    delimiter: str = ","
    line_end: bytes = b"\n"
    has_quotes: bool = True
    has_header: bool = True


class CheckedFile(NamedTuple):
    """A file that DuckDB's strict mode reads rightly."""

    path: Path
    longest_line: int  # An upper bound, in bytes.
    dialect: Dialect = Dialect()


class Check:
    """One way to read a file. `run` raises a DataError if a line does not fit it."""

    def __init__(self, source: Input, layout: Layout, ragged: bool, has_quotes: bool) -> None:
        self.has_cell_of_several_lines = self.ends_in_empty_row = False
        self._source, self._layout = source, layout
        self._ragged, self._has_quotes = ragged, has_quotes
        self._gaps, self._longest = len(layout.header.fields) - 1, layout.body_start
        self._has_trailing_delimiter = layout.header.has_trailing_delimiter
        # Under a delimiter that the file does not hold, the last column needs no quotes.
        is_open_ended = ragged or not self._gaps
        self._separator = _unused_byte(source) if is_open_ended else layout.delimiter.encode()
        self._delimiter = layout.delimiter.encode() if ragged else self._separator
        self._quotes = Quotes(self._delimiter, has_quotes)
        self._empty_row = self._separator * self._gaps + layout.line_end
        self._content = bytes(set(range(256)) - set(self._separator + b"\r\n" + b'"' * has_quotes))

    def run(self, owner: object) -> CheckedFile:
        layout, path = self._layout, self._source.path
        is_sound = layout.has_plain_header and not self._ragged
        is_sound = is_sound and all(written == sound for written, sound in self._blocks())
        if not is_sound:
            path = scratch_path(owner)
            with path.open("wb") as copy:
                copy.write(b"header" + self._empty_row)
                copy.writelines(sound for _, sound in self._blocks())
        has_header = layout.body_start > 0 or not is_sound
        dialect = Dialect(self._separator.decode(), layout.line_end, self._has_quotes, has_header)
        return CheckedFile(path, self._longest, dialect)

    def _blocks(self) -> Iterator[tuple[bytes, bytes]]:
        """The rows under the header, some at a time: as they are written, and made sound."""
        blank = b"\r\n" if self._gaps else b"\r\n \t"
        with self._source.path.open("rb") as stream:
            self._offset, data = stream.seek(self._layout.body_start), b""
            while stream.peek():
                if (room := MAX_LINE_BYTES + 2 - len(data)) == 0:
                    raise self._error(b"", _TOO_LONG)
                data += stream.read(min(room, max(_BLOCK_SIZE, len(data))))
                filled = len(data.rstrip(blank))
                if stream.peek():  # The last line may go on, and so may its line end.
                    written, sound = self._sound(data[: _line_start(data, filled)], is_last=False)
                else:  # In a lone column a blank line is a NULL, except after the last row.
                    rest = re.match(rb"[ \t]*(?:%b)?" % LINE_END, data[filled:])
                    end = filled + rest.end() if filled and rest else 0
                    written, sound = data, self._sound(data[:end], is_last=True)[1]
                    last_line = sound.rstrip(b"\r\n").rpartition(self._layout.line_end)[2]
                    self.ends_in_empty_row = b"" != last_line == self._separator * self._gaps
                self._longest = max(self._longest, len(sound))
                self._offset, data = self._offset + len(written), data[len(written) :]
                yield written, sound

    def _sound(self, lines: bytes, is_last: bool) -> tuple[bytes, bytes]:
        """The whole rows among these lines: as they are written, and made sound."""
        require_utf8(self._source, lines, self._offset)
        # The last block is always checked in full, so a small file never fails late.
        if not is_last and self._looks_sound(lines):
            return lines, lines
        bare, fields = self._quotes.set_aside(lines)
        in_quotes = b"".join(fields)
        self.has_cell_of_several_lines |= b"\n" in in_quotes or b"\r" in in_quotes
        stray = self._quotes.opening.search(bare)
        whole = bare[: _line_start(bare, stray.start())] if stray else bare
        written = lines[: len(lines) - _size_from(len(whole), bare, fields)]
        is_sound = b'"' not in whole and self._looks_sound(whole)
        sound = written if is_sound else self._tidied(whole, fields)  # An earlier fault is first.
        if stray is None:
            return written, sound
        if not self._quotes.unclosed.match(
            lines, len(lines) - _size_from(stray.start(), bare, fields)
        ):
            raise self._error(written, MISPLACED_QUOTE)
        if is_last:
            raise self._error(written, _UNCLOSED)
        return written, sound

    def _looks_sound(self, lines: bytes) -> bool:
        """The quick check: without their text, sound lines are all the same few bytes.

        It cannot tell where in a field a quote stands. DuckDB reports one that is out of place,
        but in TSV that must be known now, as it means that the file has no quoting.
        """
        if self._ragged or not lines.endswith(self._layout.line_end):
            return False
        outline = lines.translate(None, self._content)
        if b'"' in outline and self._layout.delimiter != "\t" and not _QUOTES_APART.search(lines):
            outline = _QUOTED_ON_ONE_LINE.sub(b"", outline.replace(b'""', b""))
        return outline == self._empty_row * (len(outline) // len(self._empty_row))

    def _tidied(self, bare: bytes, fields: list[bytes]) -> bytes:
        delimiter, separator, gaps = self._delimiter, self._separator, self._gaps
        lines = (re.sub(LINE_END, b"\n", bare) if b"\r" in bare else bare).split(b"\n")
        if self._has_trailing_delimiter:
            lines = [x.removesuffix(delimiter) if x.count(delimiter) > gaps else x for x in lines]
        if self._ragged:
            lines = list(map(bytes.replace, lines, *map(repeat, (delimiter, separator, gaps))))
        text = self._layout.line_end.join(lines)
        if not self._ragged or text.count(separator) != gaps * (len(lines) - lines.count(b"")):
            text = self._layout.line_end.join(
                line if line.count(separator) == gaps else self._mended(lines, number, fields)
                for number, line in enumerate(lines)
            )
        if self._ragged and fields and re.search(_beside_a_hole(delimiter), text):
            return self._with_surplus_in_one_field(text, iter(fields))
        return put_back(text, fields)

    def _mended(self, lines: list[bytes], number: int, fields: list[bytes]) -> bytes:
        line, width = lines[number], self._gaps + 1
        found = line.count(self._separator) + 1
        if not line.replace(self._separator, b"").strip():
            return b""
        if self._ragged:
            return line + self._separator * (width - found)
        count = "1 field" if found == 1 else f"{found:,} fields"
        remedy = "give surplus fields to the last column" if found > width else "pad it with NULL"
        first = "header" if self._layout.header.place >= 0 else "first line"
        problem = f"has {count}, but the {first} has {width:,}. "
        problem += f"Pass File(..., ragged=True) to {remedy}."
        raise self._error(put_back(b"\n".join([*lines[:number], b""]), fields), problem)

    def _with_surplus_in_one_field(self, text: bytes, fields: Iterator[bytes]) -> bytes:
        """A last column of `a,"b c"` becomes `"a,b c"`."""

        def joined(cell: re.Match[bytes]) -> bytes:
            parts = cell[0].split(self._delimiter)
            texts = (unquoted(next(fields)) if HOLE in part else part for part in parts)
            return quoted(self._delimiter.join(texts))

        inner = rb"[^%b\r\n]" % self._separator
        return re.sub(rb"(?<!%b)%b*?%b%b*" % (inner, inner, HOLE, inner), joined, text)

    def _error(self, lines_before: bytes, problem: str) -> DataError:
        return line_error(self._source, self._offset, problem, len(lines_before.splitlines()))


def _size_from(place: int, bare: bytes, fields: list[bytes]) -> int:
    """Of the text that `bare` stands for from here on."""
    return len(put_back(bare[place:], fields[len(fields) - bare.count(HOLE, place) :]))


def _beside_a_hole(delimiter: bytes) -> bytes:
    between = re.escape(delimiter)
    return rb"%b(?:%b|(?<=%b.)|(?<=%b .))" % (HOLE, between, between, between)


def _line_start(text: bytes, place: int) -> int:
    return max(text.rfind(b"\n", 0, place), text.rfind(b"\r", 0, place)) + 1


def _unused_byte(source: Input) -> bytes:
    for code in (*range(1, 9), *range(14, 32)):
        with source.path.open("rb") as stream:
            if not any(code in block for block in iter(lambda: stream.read(_BLOCK_SIZE), b"")):
                return bytes([code])
    raise DataError(f"{source.name} holds every control character, so it is not text.")
