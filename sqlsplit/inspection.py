"""What splitting a column would do, measured by running the real splits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.files.quoting import exact_paths, identifier, literal
from sqlsplit.files.scratch import scratch_path
from sqlsplit.files.writing import write_file
from sqlsplit.split import Split, split_pairs, split_query, split_rows

_COMMONEST = 5
_MOST_READ_IN_PLACE = 3
# How strongly a cell that holds one suggests a list. Commas and slashes are common in prose.
_LIST_DELIMITERS = {";": 1.0, "|": 1.0, "\t": 0.8, " > ": 0.8, "\n": 0.5, ",": 0.3}
_LAST_RESORTS = {"/": 0.004, " ": 0.003, ":": 0.002, "-": 0.002, "_": 0.002, ".": 0.001}
_URL = r"^(?:[a-zA-Z][\w+.-]*://|[^\s;|,]*\?[^\s=]+=|[^\s;|,=]+=\S*&[^\s=]+=)"
_PAIR = r"^\pL[\pL\pN_ .-]*([=:])(?:[^/]|/[^/]|/?$)"
_ENCODED = r"%[0-9A-Fa-f]{2}|\+"


@dataclass(frozen=True)
class Pieces:
    """What a split to rows makes of a column. For URLs the pieces are the query's pairs."""

    output_rows: int
    cells_by_count: dict[int, int]
    empty: int
    padded: int
    distinct: int
    commonest: list[tuple[str, int]]
    are_keys: bool


@dataclass(frozen=True)
class Finding:
    column: str
    nulls: int
    split: Split | None = None  # The one to try next.
    pieces: Pieces | None = None


@dataclass(frozen=True)
class Inspection:
    rows: int
    findings: list[Finding]


def inspect(
    connection: DuckDBPyConnection,
    table: DuckDBPyRelation,
    column: str | None = None,
    delimiters: Sequence[str] = (),
) -> Inspection:
    """Looks at every row of one column, or of every text column."""
    is_text = zip(table.columns, (kind.id == "varchar" for kind in table.types), strict=True)
    columns = [column] if column else [name for name, text in is_text if text]
    weights = _LIST_DELIMITERS | _LAST_RESORTS if column else _LIST_DELIMITERS
    if delimiters:
        weights = dict.fromkeys(delimiters, 1.0)
    if not columns:
        return Inspection(len(table), [])
    counts = _survey(table, columns, list(weights))

    rows, nulls = 0, {}
    chosen: dict[str, list[str]] = {}  # The delimiters of each column worth a split; none for URLs.
    for place, name in enumerate(columns):
        rows, filled, urls, *holding = counts.get(place, (0, 0, 0, *[0] * len(weights)))
        nulls[name] = rows - filled
        scores = {d: count * weights[d] for d, count in zip(weights, holding, strict=True)}
        if not delimiters and 3 * urls > filled:
            chosen[name] = []
        elif any(holding) or (column and delimiters):
            chosen[name] = list(delimiters) or [max(scores, key=scores.__getitem__)]

    if len(chosen) > _MOST_READ_IN_PLACE:
        table = _by_column(connection, table, list(chosen))
    tried = {
        name: _as_lists(connection, _cells(table, name), name, marks)
        if marks
        else _as_urls(connection, _cells(table, name), name)
        for name, marks in chosen.items()
    }
    return Inspection(rows, [Finding(name, nulls[name], *tried.get(name, ())) for name in columns])


def _by_column(
    connection: DuckDBPyConnection, table: DuckDBPyRelation, columns: list[str]
) -> DuckDBPyRelation:
    """A Parquet copy. Reading one column of a text file means reading all of them."""
    copy = scratch_path(connection)
    write_file(connection, table.project(", ".join(map(identifier, columns))), str(copy), "parquet")
    return connection.sql(f"from read_parquet({exact_paths([copy])}, hive_partitioning = false)")


def _survey(
    table: DuckDBPyRelation, columns: list[str], delimiters: list[str]
) -> dict[int, Sequence[int]]:
    """By column: how many cells there are, are filled, are URLs, and hold each delimiter."""
    cells = ", ".join(f"cast({identifier(name)} as varchar)" for name in columns)
    stacked = table.project(f"unnest([{cells}]) as cell, unnest(range({len(columns)})) as place")
    could_be_url = "contains(cell, '=') or contains(cell, '://')"
    is_url = f"if({could_be_url}, regexp_matches(cell, {literal(_URL)}), false)"
    tests = [is_url, *(f"contains(cell, {literal(delimiter)})" for delimiter in delimiters)]
    counts = ", ".join(f"coalesce(count_if({test}), 0)" for test in tests)
    found = stacked.aggregate(f"place, count(*), count(cell), {counts}", "place").fetchall()
    return {place: numbers for place, *numbers in found}


def _cells(table: DuckDBPyRelation, column: str) -> DuckDBPyRelation:
    return table.project(f"cast({identifier(column)} as varchar) as cell")


def _as_urls(
    connection: DuckDBPyConnection, cells: DuckDBPyRelation, column: str
) -> tuple[Split, Pieces]:
    pairs = split_query(cells, "cell", to="rows", keep="none", position="place").run(connection)
    is_encoded = f"regexp_matches(value, {literal(_ENCODED)})"
    rows, cells_by_count, (empty, encoded) = _by_place(pairs, "value = ''", is_encoded)
    distinct, keys = _commonest(pairs.aggregate("key as text, count(*) as n", "key"))
    options: dict[str, Any] = {"decode": "form"} if encoded else {}
    pieces = Pieces(rows, cells_by_count, empty, 0, distinct, keys, are_keys=True)
    return split_query(cells, column, **options), pieces


def _as_lists(
    connection: DuckDBPyConnection, cells: DuckDBPyRelation, column: str, delimiters: list[str]
) -> tuple[Split, Pieces]:
    split = split_rows(cells, "cell", delimiters, keep="none", into="piece", position="place")
    pieces = split.run(connection)
    rows, cells_by_count, (empty,) = _by_place(pieces, "piece = ''")

    # A piece holds no delimiter, so splitting it again only trims it.
    tally = pieces.filter("piece <> ''").aggregate("piece, count(*) as n", "piece")
    tally = split_rows(tally, "piece", delimiters, into="text", trim=True).run(connection)
    tally = _kept(connection, tally)
    mark = f"regexp_extract(text, {literal(_PAIR)}, 1)"
    by_separator = tally.aggregate(f"{mark}, sum(n), sum(if(piece = text, 0, n))", mark).fetchall()
    padded = sum(count for *_, count in by_separator)
    filled = sum(count for _, count, _ in by_separator)
    separator = next((s for s, count, _ in by_separator if s and count >= 0.8 * filled), None)

    arguments: dict[str, Any] = {"column": column, "delimiter": delimiters}
    if padded:
        arguments["trim"] = True
    if separator:
        kind, arguments["separator"] = "pairs", separator
        options: dict[str, Any] = {"keep": ["n"], "to": "rows", "into": ["text", "value"]}
        keys = split_pairs(tally, "piece", delimiters, separator=separator, trim=True, **options)
        tally = keys.run(connection)
    else:
        is_fixed = len(cells_by_count) == 1 and min(cells_by_count.values()) > 1
        kind = "columns" if is_fixed and 1 not in cells_by_count else "rows"
    distinct, commonest = _commonest(tally)
    found = Pieces(rows, cells_by_count, empty, padded, distinct, commonest, bool(separator))
    return Split(kind, cells, arguments), found


def _kept(connection: DuckDBPyConnection, tally: DuckDBPyRelation) -> DuckDBPyRelation:
    """Saved for a second look, in a table because a table can spill to disk."""
    connection.execute(f"create or replace temp table sqlsplit_tally as {tally.sql_query()}")
    return connection.table("sqlsplit_tally")


def _by_place(rows: DuckDBPyRelation, *tests: str) -> tuple[int, dict[int, int], list[int]]:
    """The row count, the cells by their number of pieces, and the rows that pass each test."""
    counts = ", ".join(f"count(*) filter ({test})" for test in tests)
    places = rows.aggregate(f"place, count(*), {counts}", "place").fetchall()
    reaching = {place: count for place, count, *_ in places if place is not None}
    ending = {place: count - reaching.get(place + 1, 0) for place, count in reaching.items()}
    total, *passing = (sum(row[n] for row in places) for n in range(1, len(tests) + 2))
    return total, {place: ending[place] for place in sorted(ending) if ending[place]}, passing


def _commonest(tally: DuckDBPyRelation) -> tuple[int, list[tuple[str, int]]]:
    """How many different texts a tally has, and the most frequent ones."""
    totals = tally.filter("text <> ''").aggregate("text, sum(n) as total", "text")
    top = totals.project("*, count(*) over ()").order("total desc, text").limit(_COMMONEST)
    rows = top.fetchall()
    return (rows[0][2] if rows else 0), [(text, total) for text, total, _ in rows]
