"""From a compressed or otherwise encoded file to a plain one in UTF-8."""

import os
import re
import shutil
import zipfile

from xopen import xopen

from sqlsplit.errors import DataError
from sqlsplit.files.failures import not_utf8
from sqlsplit.files.finding import Input, saved
from sqlsplit.files.formats import compression
from sqlsplit.files.scratch import scratch_path

_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)
# Only to name the format in a message. Each would otherwise be called "not UTF-8".
_SIGNATURES = {
    rb"PK\x03\x04": "a zip archive, or an xlsx or ods workbook",
    rb"\xd0\xcf\x11\xe0": "an xls workbook",
    rb"PAR1\x15": "a Parquet file",
    rb"7z\xbc\xaf": "a 7z archive",
    rb"Rar!\x1a": "a RAR archive",
    rb"SQLite format 3\0": "a SQLite database",
    rb"(?s).{257}ustar[\0 ][0 ]": "a tar archive",
}


def decompressed(source: Input, owner: object) -> Input:
    """DuckDB reads gzip and zstd too, but can take a file that was cut short for a whole one."""
    try:
        if compression(source.name) == "zip":  # By name, as a workbook is a zip archive too.
            return _only_member(source, owner)
        # Opened without its name, because a browser may unpack a download and still call it .gz.
        with open(os.open(source.path, _READ), "rb") as file, xopen(file, "rb", threads=0) as data:
            return source if data is file else source._replace(path=saved(data, owner))
    except Exception as error:  # Decompressors share no base class.
        if isinstance(error, DataError) or getattr(error, "errno", None):
            raise
        raise DataError(f"{source.name} cannot be decompressed: {error}.") from None


def as_utf8(source: Input, encoding: str | None, owner: object) -> Input:
    start = source.head(512)
    for mark, kind in _SIGNATURES.items():
        if re.match(mark, start):
            raise DataError(
                f"{source.name} is not text, but {kind}. Give it its usual extension, pass "
                "File(..., format=...), or take the table out of it."
            )
    if encoding is None:
        if re.match(rb"[^\r\n]*\0|.\0", start, re.S):  # UTF-16 can pass for UTF-8 that has NULs.
            raise not_utf8(source, 0)
        return source
    copy = scratch_path(owner)
    try:
        with (
            source.path.open(encoding=encoding, newline="") as text,
            copy.open("w", encoding="utf-8", newline="") as target,
        ):
            shutil.copyfileobj(text, target)
    except UnicodeError as error:
        raise DataError(
            f"{source.name} is not {encoding} text ({error}). "
            "Name another encoding with File(..., encoding=...)."
        ) from None
    return source._replace(path=copy)


def _only_member(source: Input, owner: object) -> Input:
    with zipfile.ZipFile(source.path) as archive:
        names = [name for name in archive.namelist() if not re.search(r"/$|^__MACOSX/", name)]
        if len(names) != 1:
            raise DataError(
                f"{source.name} is a zip archive of {len(names):,} files. "
                "Unzip it, and name the one to read."
            )
        with archive.open(names[0]) as stream:
            return Input(f"{source.name}/{names[0]}", saved(stream, owner), source.folders)
