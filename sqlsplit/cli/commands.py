"""The commands. Each only turns its arguments into a call of the library."""

import json
from dataclasses import replace
from typing import Any

import click

from sqlsplit.cli.chains import chained
from sqlsplit.cli.dispatch import carry_out, source_file
from sqlsplit.cli.outcomes import PlainGroup
from sqlsplit.cli.parameters import (
    delimiter_option,
    file_options,
    one_or_list,
    output_options,
    split_arguments,
    split_options,
)
from sqlsplit.cli.terminal import show
from sqlsplit.errors import SplitError
from sqlsplit.files import File
from sqlsplit.files.names import real_name
from sqlsplit.options import OPTIONS
from sqlsplit.specs.schema import json_schema, split_function

_ABOUT_SOURCE = (
    "SOURCE is a file, a glob in quotes, or - for standard input. With --sql it is a table or a "
    "SELECT. A LIST is one CSV line."
)
_EXAMPLES = {
    "rows": ["orders.csv tags -d ';' --trim", "shop.orders tags -d ';' --sql snowflake"],
    "columns": ["people.xlsx name -d ' ' --into first,last -o people.parquet"],
    "query": ["hits.csv url --keys utm_source,gclid --decode form"],
    "pairs": ["products.csv attributes -d ';' --separator : --trim"],
    "url": ["hits.csv url --parts host,path --names site,page"],
    "flags": ["survey.csv languages -d ';' --values 'C,C++,Java'"],
}


def _examples(*calls: str) -> str:
    return "\b\nFor example:\n" + "\n".join(f"  sqlsplit {call}" for call in calls)


@click.group(
    cls=PlainGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=_examples("inspect orders.csv", *(f"rows {call}" for call in _EXAMPLES["rows"])),
)
@click.version_option(package_name="sqlsplit", message="sqlsplit %(version)s")
def cli() -> None:
    """Split a text column of a file, or print the SQL that does it in a warehouse."""


def _split_command(kind: str) -> click.Command:
    function = split_function(kind)

    def run_split(source: str, **given: Any) -> None:
        options = split_arguments(kind, given)
        # Is `a,b` one column or two? A file can settle that, unless these do, or there is none.
        has_several = any(isinstance(options.get(n), list | tuple) for n in ("into", "expression"))
        is_list = kind == "rows" and (has_several or given["sql"] is not None)
        column = one_or_list(given["column"]) if is_list else given["column"]
        carry_out(function(source, column, **options), given)

    arguments = [click.Argument(["source"]), click.Argument(["column"])]
    return click.Command(
        kind,
        callback=run_split,
        params=[*arguments, *split_options(kind), *output_options(), *file_options()],
        help=f"{function.__doc__}\n\n{_ABOUT_SOURCE}",
        epilog=_examples(*(f"{kind} {call}" for call in _EXAMPLES[kind])),
    )


for _kind in OPTIONS:
    cli.add_command(_split_command(_kind))


@cli.command(
    params=[delimiter_option(), *file_options()],
    epilog=_examples("inspect survey.csv", "inspect people.csv name -d ' '"),
)
@click.argument("source")
@click.argument("column", required=False)
def inspect(source: str, column: str | None, delimiter: list[str], **given: Any) -> None:
    """Show what a split would do to a file's text columns."""
    from sqlsplit import inspection
    from sqlsplit.cli.connection import command_connection, progress
    from sqlsplit.cli.report import report

    file = source_file(File(source), given)
    with command_connection() as connection, progress(connection):
        table = file.open(connection, [column] if column else [], is_split=lambda _: True)
        name = real_name(column, table.columns) if column else None
        found = inspection.inspect(connection, table, name, delimiter)
    show("\n".join(report(found, file)))


@cli.command(
    params=[*output_options(), *file_options()],
    epilog=_examples("run pipeline.yml", "run pipeline.yml --source shop.orders --sql snowflake"),
)
@click.argument("spec_file")
@click.option("--source", help="In place of the spec's: another file, or with --sql a table.")
def run(spec_file: str, source: str | None, **given: Any) -> None:
    """Run the splits saved in a YAML or JSON file."""
    from sqlsplit.specs.loading import read_spec

    spec = read_spec(spec_file)
    chosen = spec.split.steps[0].source
    if source is not None and isinstance(chosen, File) and given["sql"] is None:
        chosen = replace(chosen, path=source)
    elif source is not None:
        chosen = source
    elif isinstance(chosen, File) and given["sql"] is not None:
        raise SplitError(f"The source of {spec_file} is a file. Name the table with --source.")
    carry_out(chained(chosen, spec.split.steps), given, spec.output)


@cli.command(epilog=_examples("schema > sqlsplit.schema.json"))
def schema() -> None:
    """Print the JSON Schema of spec files, for editors."""
    click.echo(json.dumps(json_schema(), indent=2))


@cli.command(epilog=_examples("selftest snowflake > selftest.sql"))
@click.argument("dialect")
def selftest(dialect: str) -> None:
    """Print a read-only SQL script that checks your engine."""
    from sqlsplit.selftest import script

    click.echo(script(dialect), color=True)
