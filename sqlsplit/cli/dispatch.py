"""What a command was asked to do: print a split's SQL, or run it on a file."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import click

from sqlsplit.cli.destination import choose_destination
from sqlsplit.cli.parameters import READ_OPTIONS, flag
from sqlsplit.cli.wildcards import note_wildcards
from sqlsplit.errors import DataError, SplitError, suggestion
from sqlsplit.files import File, is_file_path
from sqlsplit.files.file_source import is_query
from sqlsplit.split import Split


def carry_out(split: Split, given: Mapping[str, Any], default_output: str | None = None) -> None:
    if given["sql"] is not None:
        _print_sql(split, given)
        return
    if given["read"] is not None:
        raise SplitError("--read is for a SELECT that is compiled with --sql.")
    file = source_file(split.steps[0].source, given)
    output = default_output if given["output"] is None else given["output"]
    destination = choose_destination(output, given["format"])

    from sqlsplit.cli.file_splitting import split_file  # --sql does without DuckDB.

    split_file(split, file, destination)


def source_file(source: object, given: Mapping[str, Any]) -> File:
    """The source with the read options of the command line, which win over a spec file's."""
    if isinstance(source, str) and not is_file_path(source) and not os.path.exists(source):
        if is_query(source):
            raise SplitError("A SELECT is compiled, not run: add --sql DIALECT, or name a file.")
        raise DataError(
            f"There is no file {source}.{suggestion(source, os.listdir())} "
            "If it is a table, add --sql DIALECT to print the query."
        )
    file = source if isinstance(source, File) else File(str(source))
    chosen = {field: given[name] for name, field in READ_OPTIONS.items() if given[name] is not None}
    return replace(file, **chosen)


def _print_sql(split: Split, given: Mapping[str, Any]) -> None:
    for name in ("output", "format", *READ_OPTIONS):
        if given[name] is not None:
            raise SplitError(
                f"--sql prints a query and touches no file, so {flag(name)} has no use."
            )
    note_wildcards(split.steps, lambda _: False)
    click.echo(split.sql(given["sql"], read=given["read"]), color=True)  # color: strip nothing.
