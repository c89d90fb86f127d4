"""Runs a split on a file and delivers the result."""

import io
import os
import stat
import sys
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.cli.chains import chained
from sqlsplit.cli.connection import command_connection, progress, write_in_the_foreground
from sqlsplit.cli.destination import Destination
from sqlsplit.cli.memory import in_flat_memory
from sqlsplit.cli.notes import first_cells_hold, note_absent_delimiter
from sqlsplit.cli.parameters import one_or_list
from sqlsplit.cli.terminal import counted, say, show
from sqlsplit.cli.wildcards import note_wildcards
from sqlsplit.errors import SplitError
from sqlsplit.files import File
from sqlsplit.files.failures import plain_errors
from sqlsplit.files.finding import matching_paths
from sqlsplit.files.formats import STANDARD_INPUT
from sqlsplit.files.names import UnknownColumnError
from sqlsplit.files.scratch import scratch_path
from sqlsplit.files.streaming import Relay
from sqlsplit.files.writing import write_file, write_stream
from sqlsplit.running.on_duckdb import split_by
from sqlsplit.split import Split

_PREVIEW_ROWS = 20


def split_file(split: Split, file: File, destination: Destination) -> None:
    _refuse_overwriting(file, destination.path)
    with command_connection() as connection, progress(connection) as end_progress:
        first, table = _open(split.steps, file, connection)
        steps = [first, *split.steps[1:]]
        result = chained(table, steps).run(connection)
        note_absent_delimiter(first, _columns(first), table)
        note_wildcards(steps, partial(first_cells_hold, table))
        is_sorted = any(step.arguments.get("order_by") for step in steps)
        if destination.format is None:
            first_rows = result.limit(_PREVIEW_ROWS + 1).sql_query()
            connection.execute(f"create temp table sqlsplit_preview as {first_rows}")
            end_progress()
            _show_table(connection.table("sqlsplit_preview"))
        elif destination.path is None and sys.stdout.isatty():
            draft = scratch_path(connection)
            _write(connection, result, replace(destination, path=str(draft)), is_sorted)
            end_progress()
            _show_text(draft)
        else:
            count = _write(connection, result, destination, is_sorted)
            end_progress()
            if destination.path is not None:
                say(f"Wrote {counted(count, 'row')} to {destination.path}")


def _write(
    connection: DuckDBPyConnection, result: DuckDBPyRelation, to: Destination, is_sorted: bool
) -> int:
    path, format = to.path, str(to.format)
    run = partial(in_flat_memory, connection, len(result.columns), is_sorted or format == "xlsx")
    if path is not None and not to.is_stream:
        return run(partial(write_file, connection, result, path, format))
    write_in_the_foreground(connection)
    with (
        plain_errors(f"Cannot write {path}"),
        open(path, "ab") if path else nullcontext(sys.stdout.buffer) as stream,
    ):
        return run(partial(write_stream, connection, result, Relay(stream), format))


def _open(
    steps: list[Split], file: File, connection: DuckDBPyConnection
) -> tuple[Split, DuckDBPyRelation]:
    """For `rows`, `a,b` is two columns, unless the file has one of that whole name."""
    first, *later = steps
    column, expression = first.arguments["column"], first.arguments.get("expression")

    def opened(step: Split) -> tuple[Split, DuckDBPyRelation]:
        return step, file.open(connection, _columns(step), expression, split_by([step, *later]))

    try:
        return opened(first)
    except UnknownColumnError:
        if first.kind != "rows" or not isinstance(column, str) or one_or_list(column) == column:
            raise
    return opened(replace(first, arguments={**first.arguments, "column": one_or_list(column)}))


def _columns(step: Split) -> list[str]:
    column = step.arguments["column"]
    return [column] if isinstance(column, str) else list(column)


def _refuse_overwriting(file: File, output: str | None) -> None:
    """Also when the shell opened either of them, as in `- < a.csv -o a.csv` or `a.csv >> a.csv`."""
    pattern = os.fspath(file.path)
    with suppress(OSError, io.UnsupportedOperation):
        target = os.stat(output or sys.stdout.fileno())
        inputs = [sys.stdin.fileno()] if pattern == STANDARD_INPUT else matching_paths(pattern)
        if stat.S_ISREG(target.st_mode) and any(
            os.path.samestat(target, os.stat(i)) for i in inputs
        ):
            raise SplitError(
                f"{output or 'Standard output'} is also the input. Write to another file."
            )


def _show_table(first_rows: DuckDBPyRelation) -> None:
    show(str(first_rows.limit(_PREVIEW_ROWS)).rstrip())
    if len(first_rows) > _PREVIEW_ROWS:
        say(f"These are the first {_PREVIEW_ROWS} rows. For all, pass -o FILE or use a pipe.")


def _show_text(draft: Path) -> None:
    with draft.open(encoding="utf-8", newline="\n") as lines:
        while block := lines.readlines(1 << 20):
            show("".join(block).removesuffix("\n"))
