"""Finds the columns that are worth splitting, and how each is written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit import guessing
from sqlsplit.files.quoting import exact_paths, identifier, literal
from sqlsplit.files.scratch import scratch_path
from sqlsplit.files.writing import write_file
from sqlsplit.guessing import Options
from sqlsplit.inspection.findings import NULL_TEXT, Finding, Inspection
from sqlsplit.inspection.measuring import measure
from sqlsplit.split import Split

_SAMPLE = 2000
_SAMPLED_LENGTH = 2000
_NESTED = {"list": "array", "array": "array", "struct": "object", "map": "object"}
_AS_TEXT = {"varchar": "{}", "variant": "cast({} as json)", "blob": "try(decode({}))"}
_PLACEHOLDERS = ("null", "none", "na", "n/a", "nan", "-")
_MOST_READ_IN_PLACE = 3
# How strongly a cell that holds one suggests a list. Commas and slashes are common in prose.
_LIST_DELIMITERS = {";": 1.0, "|": 1.0, "\t": 0.8, " > ": 0.8, "\n": 0.5, ",": 0.3}
_LAST_RESORTS = {"/": 0.004, " ": 0.003, ":": 0.002, "-": 0.002, "_": 0.002, ".": 0.001}
_URL = r"^(?:[a-zA-Z][\w+.-]*://|[^\s;|,]*\?[^\s=]+=|[^\s;|,=]+=\S*&[^\s=]+=)"


@dataclass(frozen=True)
class _Counts:
    """How many of a column's cells are of each sort."""

    nulls: int = 0
    null_texts: int = 0
    filled: int = 0
    urls: int = 0
    shaped: int = 0
    holding: dict[str, int] = field(default_factory=dict)


def inspect(
    connection: DuckDBPyConnection,
    table: DuckDBPyRelation,
    column: str | None = None,
    delimiters: Sequence[str] = (),
) -> Inspection:
    """Looks at every row of one column, or of every column of text, arrays or objects."""
    types = dict(zip(table.columns, (kind.id for kind in table.types), strict=True))
    nested = {name: _NESTED[types[name]] for name in types if types[name] in _NESTED}
    columns = [column] if column else [n for n in types if types[n] in _AS_TEXT or n in nested]
    weights = _LIST_DELIMITERS | _LAST_RESORTS if column else _LIST_DELIMITERS
    if delimiters:
        weights = dict.fromkeys(delimiters, 1.0)
    if not columns:
        return Inspection(len(table), [])
    rows, counts = _survey(table, {name: types[name] for name in columns}, list(weights))

    findings = {
        name: Finding(name, found.nulls + found.null_texts, found.null_texts > 0)
        for name, found in counts.items()
    }
    worth_a_look = [
        name
        for name, found in counts.items()
        if column or name in nested or any([found.urls, found.shaped, *found.holding.values()])
    ]
    if len(worth_a_look) > _MOST_READ_IN_PLACE:
        table = _by_column(connection, table, worth_a_look)
    for name in worth_a_look:
        finding, cells = findings[name], _cells(table, name, types[name])
        if name in nested:
            finding.kind = "rows" if nested[name] == "array" else "pairs"
            finding.options = {"syntax": nested[name]}
        elif not delimiters:
            _guess(connection, cells, finding, counts[name], weights)
        elif column or any(counts[name].holding.values()):
            _cut(finding, guessing.delimited(_sample(cells, delimiters), delimiters))
        if finding.kind:
            measure(connection, cells, finding, list(types))
    return Inspection(rows, list(findings.values()))


def _by_column(
    connection: DuckDBPyConnection, table: DuckDBPyRelation, columns: list[str]
) -> DuckDBPyRelation:
    """A Parquet copy. Reading one column of a text file means reading all of them."""
    copy = scratch_path(connection)
    write_file(connection, table.project(", ".join(map(identifier, columns))), str(copy), "parquet")
    return connection.sql(f"from read_parquet({exact_paths([copy])}, hive_partitioning = false)")


def _survey(
    table: DuckDBPyRelation, types: dict[str, str], delimiters: list[str]
) -> tuple[int, dict[str, _Counts]]:
    """The number of rows and each column's counts, from one reading."""
    columns, cells = list(types), ", ".join(map(_text, types, types.values()))
    stacked = table.project(f"unnest([{cells}]) as cell, unnest(range({len(columns)})) as place")
    could_be_url = "contains(cell, '=') or contains(cell, '://')"
    tests = [
        "cell is null",
        f"cell = {literal(NULL_TEXT)}",
        f"cell <> '' and cell <> {literal(NULL_TEXT)}",
        f"if({could_be_url}, regexp_matches(cell, {literal(_URL)}), false)",
        " or ".join([*(f"prefix(cell, '{mark}')" for mark in "[({<"), "contains(cell, '=')"]),
        *(f"contains(cell, {literal(delimiter)})" for delimiter in delimiters),
    ]
    sums = ", ".join(f"coalesce(count_if({test}), 0)" for test in tests)
    found = stacked.aggregate(f"place, count(*), {sums}", "place").fetchall()
    counts = dict.fromkeys(columns, _Counts())
    for place, _, nulls, null_texts, filled, urls, shaped, *held in found:
        holding = dict(zip(delimiters, held, strict=True))
        counts[columns[place]] = _Counts(nulls, null_texts, filled, urls, shaped, holding)
    return (found[0][1] if found else 0), counts


def _cells(table: DuckDBPyRelation, column: str, kind: str) -> DuckDBPyRelation:
    text = f"nullif({_text(column, kind)}, {literal(NULL_TEXT)})"
    return table.project(f"{identifier(column) if kind in _NESTED else text} as cell")


def _text(column: str, kind: str) -> str:
    return f"cast({_AS_TEXT.get(kind, '{}').format(identifier(column))} as varchar)"


def _sample(cells: DuckDBPyRelation, holding: Sequence[str] = ()) -> list[str]:
    """The different texts among the first cells that are filled, or that hold a delimiter."""
    test = " or ".join(f"contains(cell, {literal(text)})" for text in holding) or "cell <> ''"
    # A long cell loses its middle, since both of its ends say what it is.
    half = _SAMPLED_LENGTH // 2
    ends = f"left(cell, {half}) || right(cell, {half})"
    first = cells.filter(test).limit(_SAMPLE).project(f"if(len(cell) > {2 * half}, {ends}, cell)")
    return list(dict.fromkeys(cell for (cell,) in first.fetchall()))


def _guess(
    connection: DuckDBPyConnection,
    cells: DuckDBPyRelation,
    finding: Finding,
    counts: _Counts,
    weights: dict[str, float],
) -> None:
    sample = _sample(cells)
    if guessing.are_bracketed(sample) and _find_syntax(connection, cells, finding, counts, sample):
        return
    if guessing.are_objects(sample) or guessing.are_lists_of_objects(sample):
        return
    if options := guessing.by_shape(sample):
        return _cut(finding, options)
    if 3 * counts.urls > counts.filled:
        finding.kind = "query"
        return
    held = [delimiter for delimiter, holding in counts.holding.items() if holding]
    held.sort(key=lambda delimiter: -counts.holding[delimiter] * weights[delimiter])
    shares = {one: counts.holding[one] / counts.filled for one in held if one in _LIST_DELIMITERS}
    more = {one: list(dict.fromkeys(sample + _sample(cells, [one]))) for one in shares}
    for outer, inner in permutations((one for one in shares if one != "\n"), 2):
        if guessing.are_records(more[outer], outer, inner, shares[outer]):
            options = guessing.delimited(more[outer], [outer])
            # In `a=1,b=2;a=3,b=4` an item is several pairs. In `a=1,2;b=3,4` it is one.
            if (separator := options.get("separator")) and guessing.delimited(
                more[outer], [outer, inner]
            ).get("separator") == separator:
                del options["separator"]
            return _cut(finding, options)
    for delimiter, share in shares.items():
        if guessing.are_lists(more[delimiter], delimiter, share, counts.filled):
            return _cut(finding, guessing.delimited(more[delimiter], [delimiter]))
    if held and weights.keys() >= _LAST_RESORTS.keys():
        finding.is_list = False
        _cut(finding, guessing.delimited(sample, held[:1]))


def _cut(finding: Finding, options: Options) -> None:
    finding.kind, finding.options = "pairs" if "separator" in options else "rows", options


def _find_syntax(
    connection: DuckDBPyConnection,
    cells: DuckDBPyRelation,
    finding: Finding,
    counts: _Counts,
    sample: list[str],
) -> bool:
    """Takes the syntax that reads the most cells, if nearly all or all but a placeholder."""
    tried = []
    kind = "pairs" if guessing.are_objects(sample) else "rows"
    # A dictionary's braces and commas would pass for a PostgreSQL array.
    holds_objects = kind == "pairs" or guessing.are_lists_of_objects(sample)
    for syntax in ("json", "python") if holds_objects else ("json", "python", "postgres"):
        unread = _unread(connection, cells, kind, syntax)
        [(invalid, example, last)] = unread.aggregate(
            "count(cell), min(cell), max(cell)"
        ).fetchall()
        tried.append((invalid, syntax, example, last))
        if not invalid:
            break
    invalid, syntax, example, last = min(tried, key=lambda attempt: attempt[0])
    if 5 * invalid > counts.filled and not (example == last and last.lower() in _PLACEHOLDERS):
        return False
    finding.kind, finding.options = kind, {"syntax": syntax}
    if invalid:
        finding.options["invalid"] = "null"
    finding.invalid, finding.invalid_example = invalid, example or ""
    return True


def _unread(
    connection: DuckDBPyConnection, cells: DuckDBPyRelation, kind: str, syntax: str
) -> DuckDBPyRelation:
    """The cells that are no list, or for pairs no object, in this syntax."""
    options = {"column": "cell", "syntax": syntax, "invalid": "null"}
    if kind == "rows":
        flags = Split("flags", cells, options | {"values": {"read": "x"}})
        return flags.run(connection).filter("read is null")
    pairs = Split("pairs", cells, options | {"to": "rows"}).run(connection)
    return pairs.filter(r"key is null and not regexp_full_match(cell, '(\s*\{\s*\}\s*)?')")
