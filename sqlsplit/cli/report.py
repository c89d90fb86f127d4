"""What `inspect` prints."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import replace

from sqlsplit.cli.parameters import escaped, file_option_words, option_words
from sqlsplit.cli.terminal import counted
from sqlsplit.files import File
from sqlsplit.files.formats import input_format
from sqlsplit.files.names import listing
from sqlsplit.files.quoting import identifier, literal
from sqlsplit.inspection.findings import NULL_TEXT, Finding, Inspection, Pieces

_BARS = 8
_BAR_WIDTH = 24
_VALUE_WIDTH = 40
_SYNTAXES = {
    "array": "arrays",
    "json": "JSON lists",
    "python": "Python lists",
    "postgres": "PostgreSQL arrays",
}
_OBJECTS = {"json": "JSON objects", "python": "Python dicts", "object": "maps or structs"}


def report(inspection: Inspection, file: File) -> Iterator[str]:
    yield f"{file.path}: {counted(inspection.rows, 'row')}"
    for finding in inspection.findings:
        if finding.pieces:
            yield ""
            yield f"{escaped(finding.column)}: {_heading(finding)}"
            yield from _section(finding, finding.pieces, inspection.rows)
            yield _line("next", shlex.join(_command(finding, file)))
    plain = [finding.column for finding in inspection.findings if not finding.pieces]
    if plain:
        yield f"\nNo lists or URLs in: {listing([escaped(name) for name in plain])}"
    elif not inspection.findings:
        yield "\nIt has no text column."


def _heading(finding: Finding) -> str:
    if finding.kind in ("query", "url"):
        return "URLs"
    if finding.kind == "pairs" and "syntax" in finding.options:
        return _OBJECTS[finding.options["syntax"]]
    if "syntax" in finding.options:
        return _SYNTAXES[finding.options["syntax"]] + " of objects" * ("fields" in finding.options)
    what = "pairs" if finding.kind == "pairs" else "lists" if finding.is_list else "text, cut"
    return f"{what} on {' or '.join(map(repr, finding.options['delimiter']))}"


def _section(finding: Finding, pieces: Pieces, rows: int) -> Iterator[str]:
    is_url = finding.kind in ("query", "url")
    has_keys = is_url or finding.kind == "pairs"
    unit = "pair" if has_keys else "piece"
    without = rows - finding.nulls - finding.invalid - sum(pieces.cells_by_count.values())
    bars = _bars(({0: without} if without else {}) | pieces.cells_by_count)
    for number, bar in enumerate(bars):
        yield _line("" if number else f"{unit}s per cell", bar)
    yield _line("NULL cells", f"{finding.nulls:,}")
    if finding.invalid:
        example = repr(_shortened(finding.invalid_example))
        yield _line("invalid cells", f"{finding.invalid:,}, such as {example}; they give NULL")
    yield _line("empty values" if has_keys else "empty pieces", f"{pieces.empty:,}")
    if not is_url:
        yield _line("padded pieces", f"{pieces.padded:,}")
    if pieces.unfit:
        yield _line("unfit for columns", f"{pieces.unfit:,}, whose key is repeated or missing")
    yield _line("output rows", f"{pieces.output_rows:,}, one per {unit}")
    commonest = ", ".join(f"{_shortened(text)!r} {count:,}" for text, count in pieces.commonest)
    if commonest:
        others = pieces.distinct - len(pieces.commonest)
        label = "commonest keys" if has_keys or "fields" in finding.options else "commonest values"
        yield _line(label, commonest + (f" and {others:,} more" if others else ""))


def _bars(cells_by_count: dict[int, int]) -> list[str]:
    rows = [(f"{count:,}", cells) for count, cells in cells_by_count.items()]
    if len(rows) > _BARS:
        tail = rows[_BARS - 1 :]
        rows[_BARS - 1 :] = [(f"{tail[0][0]}-{tail[-1][0]}", sum(cells for _, cells in tail))]
    most = max((cells for _, cells in rows), default=1)
    width = max((len(label) for label, _ in rows), default=0)
    return [
        f"{label:>{width}}  {'#' * max(1, _BAR_WIDTH * cells // most)} {cells:,}"
        for label, cells in rows
    ]


def _command(finding: Finding, file: File) -> Iterator[str]:
    arguments, column = dict(finding.options), finding.column
    if column.startswith(("-", '"')):
        column = '"{}"'.format(column.replace('"', '""'))
    yield from ("sqlsplit", str(finding.kind), os.fspath(file.path), column)
    if finding.has_null_text:
        if (file.format or input_format(os.fspath(file.path))) in ("csv", "tsv", None):
            file = replace(file, null=(*file.null, NULL_TEXT))
        else:
            arguments["expression"] = f"nullif({identifier(finding.column)}, {literal(NULL_TEXT)})"
    for name, value in arguments.items():
        yield from option_words(name, value)
    for field, value in file.chosen().items():
        yield from file_option_words(field, value)


def _line(label: str, text: str) -> str:
    return f"  {label:<18}{text}"


def _shortened(text: str) -> str:
    return text if len(text) <= _VALUE_WIDTH else text[: _VALUE_WIDTH - 3] + "..."
