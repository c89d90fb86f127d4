"""CSV and TSV, read as text."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from duckdb import DuckDBPyConnection

from sqlsplit.errors import DataError, SplitError, SplitWarning
from sqlsplit.files.csv_checking import Check, CheckedFile
from sqlsplit.files.csv_header import Layout, find_layout
from sqlsplit.files.finding import Input
from sqlsplit.files.names import IsSplit
from sqlsplit.files.quoting import exact_paths, literal
from sqlsplit.files.read_options import ReadOptions
from sqlsplit.files.stacking import Part
from sqlsplit.files.unpacking import as_utf8

# Output is put back in order a buffer at a time, so small buffers keep memory low.
_BUFFER_SIZE = 4 << 20
_LINE_ENDS = {b"\n": r"\n", b"\r\n": r"\r\n", b"\r": r"\r"}


def select_delimited(
    options: ReadOptions,
    inputs: list[Input],
    connection: DuckDBPyConnection,
    wanted: Sequence[str],
    is_split: IsSplit,
    usual_delimiter: str,
) -> list[Part]:
    files = []
    for source in inputs:
        text = as_utf8(source, options.encoding, connection)
        layout = find_layout(text, options, wanted, usual_delimiter)
        names = layout.header.names(wanted, text.name)
        files.append((names, _checked(text, layout, options, connection), source))
    parts = []
    for (names, _), alike in groupby(files, key=lambda file: (file[0], file[1].dialect)):
        _, checked, sources = zip(*alike, strict=True)
        rows = read_csv(len(names), checked, options.null)
        parts.append(Part(f"select *, file_index from {rows}", names, sources))
    return parts


def read_csv(width: int, files: Sequence[CheckedFile], null: Sequence[str] = ()) -> str:
    """A call of DuckDB's reader that leaves it nothing to guess. Its columns are c0, c1..."""
    dialect = files[0].dialect
    if any(dialect.delimiter in text for text in null):
        raise SplitError(
            f"File(..., null=...) must not hold the file's delimiter; got {list(null)}."
        )
    columns = ", ".join(f"c{place}: 'varchar'" for place in range(width))
    line_size = max(file.longest_line for file in files) + 1024
    quote = literal('"' if dialect.has_quotes else "")
    return f"""read_csv(
        {exact_paths(file.path for file in files)}, columns = {{{columns}}}, auto_detect = false,
        header = {dialect.has_header}, hive_partitioning = false, compression = 'none',
        delim = {literal(dialect.delimiter)}, new_line = '{_LINE_ENDS[dialect.line_end]}',
        quote = {quote}, escape = {quote}, comment = '',
        nullstr = {literal(["", *null])}, allow_quoted_nulls = false,
        max_line_size = {line_size}, buffer_size = {max(_BUFFER_SIZE, 2 * line_size)})"""


def _checked(source: Input, layout: Layout, options: ReadOptions, owner: object) -> CheckedFile:
    """Many a TSV has no quoting: there `"Hello` is a title, and opens no field of several lines."""
    may_lack_quoting = options.quotes is None and layout.delimiter == "\t"
    check = Check(source, layout, options.ragged, options.quotes is not False)
    try:
        file = check.run(owner)
    except DataError:
        if may_lack_quoting and (plain := _without_quoting(source, layout, owner)):
            return plain
        raise
    # Any line at all is sound in a lone column, so there it says nothing.
    if may_lack_quoting and check.has_cell_of_several_lines and len(layout.header.fields) > 1:
        file = _without_quoting(source, layout, owner) or file
    if check.ends_in_empty_row:
        # Spreadsheets often end a table with `,,,`, but a row of NULLs is written so too.
        message = f"{source.name} ends in lines of only delimiters, kept as empty rows."
        warnings.warn(message, SplitWarning, stacklevel=2)
    return file


def _without_quoting(source: Input, layout: Layout, owner: object) -> CheckedFile | None:
    with suppress(DataError):
        file = Check(source, layout, ragged=False, has_quotes=False).run(owner)
        message = f"The double quotes in {source.name} are read as text; "
        message += "File(..., quotes=True) overrules that."
        warnings.warn(message, SplitWarning, stacklevel=2)
        return file
    return None
