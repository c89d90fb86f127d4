"""What goes wrong with files, DuckDB's and the system's errors included, as plain sentences."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

import duckdb

from sqlsplit.errors import DataError, SplitError
from sqlsplit.files.finding import Input

MAX_LINE_MB = 32
MAX_LINE_BYTES = MAX_LINE_MB << 20
_NAME_THE_ENCODING = "Name the encoding, as in File(..., encoding='cp1252') or 'utf-16'"
MISPLACED_QUOTE = (
    "has a double quote out of place. A quoted field ends at its closing quote, and a quote "
    'inside it is written twice: "5"" pipe". If the file has no quoting, pass '
    "File(..., quotes=False)."
)

_OWN_MESSAGE = re.compile(r"Invalid Input Error: sqlsplit: (.*)", re.DOTALL)
_CSV_LINE = re.compile(r"CSV Error on Line: (\d+)\nOriginal Line: (.{0,200})")
_FAILED_WRITE = re.compile(r'Could not \w+ file ".*": (.+)')  # The file is only our draft.
_IN_BACKGROUND = re.compile(r'[\w :]*Async .*?"exception_message":("(?:[^"\\]|\\.)*")')
_ERROR_KIND = re.compile(r"^[\w ]*Error: ")


class OutOfMemoryError(DataError):
    """DuckDB reached its memory limit."""


def excel_library(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError:
        raise SplitError(
            "Excel files need the excel extra: pip install python-calamine xlsxwriter"
        ) from None


def line_error(source: Input, offset: int, problem: str, lines_on: int = 0) -> DataError:
    """An error for the line that holds this byte. Lines are counted only now, as an editor does."""
    number, end = 1 + lines_on, 0
    with source.path.open(encoding="latin-1", newline="") as text:
        while end <= offset and (part := text.readline(1 << 20)):
            end += len(part)
            number += end <= offset and part.endswith(("\r", "\n"))
    return DataError(f"Line {number} of {source.name} {problem}")


def not_utf8(source: Input, offset: int) -> DataError:
    problem = f"is not UTF-8 text. {_NAME_THE_ENCODING}. If it is no text, pass "
    problem += "File(..., format=...)."
    return line_error(source, offset, problem)


def require_utf8(source: Input, data: bytes, offset: int) -> None:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        raise not_utf8(source, offset + error.start) from None


@contextmanager
def plain_errors(doing: str) -> Iterator[None]:
    """Raises every failure of the data or the system as a DataError. `doing` opens its message."""
    try:
        yield
    except (BrokenPipeError, duckdb.InterruptException):
        raise
    except OSError as error:
        raise DataError(f"{doing}: {error.strerror or error}.") from error
    except duckdb.OutOfMemoryException as error:
        raise OutOfMemoryError(_sentence(str(error), doing)) from None
    except duckdb.Error as error:
        raise DataError(_sentence(str(error), doing)) from None
    except DataError as error:
        # Discovery passes on what DuckDB said.
        if isinstance(error.__cause__, duckdb.Error):
            raise DataError(_sentence(str(error.__cause__), doing)) from None
        raise


def _sentence(message: str, doing: str) -> str:
    if wrapped := _IN_BACKGROUND.match(message):
        message = json.loads(wrapped[1])
    if own := _OWN_MESSAGE.match(message):
        return own[1].strip()
    # Every other fault in a delimited file was found when it was opened.
    if line := _CSV_LINE.search(message):
        return f"Record {line[1]} of the input, {line[2]!r}, {MISPLACED_QUOTE}"
    if "maximum_object_size" in message:
        return f"{doing}: a JSON object is longer than the limit of {MAX_LINE_MB} MB."
    first_line = _ERROR_KIND.sub("", message.strip().splitlines()[0]).rstrip(". ")
    if failed := _FAILED_WRITE.match(first_line):
        return f"{doing}: {failed[1]}."
    if "Malformed JSON" in message and "UTF-8" in message:
        return f"{doing}: {first_line}. {_NAME_THE_ENCODING}."
    return f"{doing}: {first_line}."
