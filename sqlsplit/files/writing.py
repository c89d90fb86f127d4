"""A result as a file or on a stream. A file is written whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import IO

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.files.failures import plain_errors
from sqlsplit.files.formats import is_gzip_name
from sqlsplit.files.quoting import literal
from sqlsplit.files.scratch import scratch_path
from sqlsplit.files.workbook_writing import write_workbook

_COPY_OPTIONS = {
    "csv": "format csv, header",
    "tsv": "format csv, header, delimiter '\t'",
    "parquet": "format parquet",
    "jsonl": "format json",
}
_CHUNK_SIZE = 1 << 20
_ROWS_PER_GROUP = 122_880
_CELLS_PER_GROUP = 2_000_000
_BYTES_PER_GROUP = 32 << 20
_BYTES_PER_COLUMN = 64 << 10  # Without it, a very wide result gets many tiny groups.


def write_file(
    connection: DuckDBPyConnection, result: DuckDBPyRelation, path: str, format: str
) -> int:
    """Writes beside the target and then takes its place. Returns the number of rows."""
    with plain_errors(f"Cannot write {path}"):
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                return write_stream(connection, result, device, format)
        with _replacing(Path(path).resolve()) as draft:
            return _write(connection, result, str(draft), format, is_gzip_name(path))


def write_stream(
    connection: DuckDBPyConnection, result: DuckDBPyRelation, stream: IO[bytes], format: str
) -> int:
    """Returns the number of rows. Raises BrokenPipeError if the reader goes away."""
    with plain_errors("Cannot write the result"):
        if format != "xlsx" and os.path.isdir("/dev/fd"):
            return _through_pipe(lambda path: _write(connection, result, path, format), stream)
        draft = scratch_path(connection)
        count = _write(connection, result, str(draft), format)
        with draft.open("rb") as written:
            shutil.copyfileobj(written, stream)
        stream.flush()
        return count


def _write(
    connection: DuckDBPyConnection,
    result: DuckDBPyRelation,
    path: str,
    format: str,
    compressed: bool = False,
) -> int:
    if format == "xlsx":
        return write_workbook(connection, result, path)
    options = _COPY_OPTIONS[format] + (", compression gzip" if compressed else "")
    if format == "parquet":
        options += _row_group_limits(len(result.columns))
    copy = f"copy ({result.sql_query()}) to {literal(path)} ({options}, use_tmp_file false)"
    return int(connection.execute(copy).fetchall()[0][0])


def _row_group_limits(columns: int) -> str:
    """A row group is held in memory, so wide or long rows get shorter ones."""
    rows = min(_ROWS_PER_GROUP, _CELLS_PER_GROUP // columns)
    size = _BYTES_PER_GROUP + columns * _BYTES_PER_COLUMN
    return f", row_group_size {rows}, row_group_size_bytes {size}"


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    exists = target.exists()
    if exists:
        target.open("ab").close()  # Renaming would replace even a file that is read-only.
    with tempfile.TemporaryDirectory(prefix=".sqlsplit-", dir=target.parent) as folder:
        draft = Path(folder) / "draft"
        yield draft
        if exists:
            shutil.copymode(target, draft)
        draft.replace(target)


def _through_pipe(write: Callable[[str], int], stream: IO[bytes]) -> int:
    """DuckDB writes only to a path, and opening /dev/stdout would empty the file behind `>>`."""
    outlet, inlet = os.pipe()
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # The usual 64 kB only costs speed.
            fcntl.fcntl(inlet, fcntl.F_SETPIPE_SZ, _CHUNK_SIZE)
    failed = Event()
    with ThreadPoolExecutor(1) as pool:
        relay = pool.submit(_relay, outlet, stream, failed)
        try:
            return write(f"/dev/fd/{inlet}")
        except BaseException:
            failed.set()
            raise
        finally:
            os.close(inlet)
            relay.result()  # If the stream failed, that is why DuckDB did.


def _relay(outlet: int, stream: IO[bytes], failed: Event) -> None:
    with open(outlet, "rb") as pipe:
        # A short chunk waits for the end of the query, so a small run that fails prints nothing.
        while (chunk := pipe.read(_CHUNK_SIZE)) and not failed.is_set():
            stream.write(chunk)
        stream.flush()
