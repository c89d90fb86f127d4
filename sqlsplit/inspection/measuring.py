"""Runs a guessed split on a whole column, to count its pieces and settle the suggestion."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.files.quoting import literal
from sqlsplit.guessing import Options
from sqlsplit.inspection.findings import Finding, Pieces
from sqlsplit.split import Split

_COMMONEST = 5
_MOST_KEYS = 1000
_SPACE = literal(" \t\r\n\xa0")
_ENCODED = r"%[0-9A-Fa-f]{2}|\+"


def measure(
    connection: DuckDBPyConnection, cells: DuckDBPyRelation, finding: Finding, columns: list[str]
) -> None:
    """Runs the split to rows, and lets what comes out settle the rest of the suggestion."""
    options, is_url = finding.options, finding.kind == "query"
    is_object = finding.kind == "pairs" and "syntax" in options
    pieces = _as_rows(connection, cells, finding)
    is_padded = f"text <> trim(text, {_SPACE}) or value <> trim(value, {_SPACE})"
    is_encoded = f"regexp_matches(value, {literal(_ENCODED)})"
    # To a list of pairs, a piece with no separator is a value too.
    is_keyless = "text = ''" if is_url or is_object else "if(value is null, text <> '', text = '')"
    tests = ["value = ''", is_encoded if is_url else is_padded, is_keyless, "text ^@ '{'"]
    rows, cells_by_count, (empty, unclean, keyless, objects, filled) = _by_place(
        pieces, *tests, "text is not null"
    )
    padded = 0 if is_url or options.get("trim") else unclean
    if unclean and is_url:
        options["decode"] = "form"
    elif unclean and not is_object:  # The keys `org` and ` org` must stay two.
        options["trim"] = True

    text = "text" if is_object else f"trim(text, {_SPACE})"
    unfit = 0
    if finding.kind != "rows":
        unfit = keyless + (0 if is_object else _repeats(pieces, text))
    if finding.kind == "pairs" and not is_object and 2 * unfit > filled:
        # In `en:broths,en:groceries`, `en` is no key.
        finding.kind, finding.options = (
            "rows",
            {k: v for k, v in options.items() if k != "separator"},
        )
        return measure(connection, cells, finding, columns)

    has_fields = finding.kind == "rows" and "syntax" in options and 0 < objects == filled
    if has_fields:
        pieces, text = _fields(connection, pieces), "text"
    tally = pieces.aggregate(
        f"text, count(*) as n, min({'at_' if has_fields else 0}) as at_", "text"
    )
    tally = _kept(connection, tally.project(f"{text} as text, n, at_"))
    distinct, commonest = _commonest(tally)
    finding.pieces = Pieces(rows, cells_by_count, empty, padded, distinct, commonest, unfit)
    if has_fields and 0 < distinct <= _MOST_KEYS:
        found = tally.filter("text is not null").order("at_, text").project("text").fetchall()
        if all(keys := [key for (key,) in found]):  # An empty key cannot be a field.
            options["fields"] = keys
    _choose_columns(finding, finding.pieces, tally, columns)


def _choose_columns(
    finding: Finding, pieces: Pieces, tally: DuckDBPyRelation, columns: list[str]
) -> None:
    """Settles the shape of the result, so that no value is lost and no two names clash."""
    options, column = finding.options, finding.column
    taken = [name.lower() for name in columns]
    has_keys = finding.kind != "rows"
    if finding.kind == "query" and not pieces.distinct:
        finding.kind = "url"
    elif has_keys and (pieces.unfit or pieces.distinct > _MOST_KEYS):
        options["to"] = "rows"
        if {"key", "value"} & set(taken):
            options["into"] = [_unused(f"{column}_{part}", taken) for part in ("key", "value")]
    elif has_keys or "fields" in options:
        if len(tally.filter(f"list_contains({literal(taken)}, lower(text))")):
            options["prefix"] = f"{column}_"
        if finding.invalid and not has_keys:
            options["keep"] = columns
    elif _have_one_length(pieces.cells_by_count):
        finding.kind = "columns"
    elif finding.invalid:  # In place, the cell would be gone.
        options["into"] = [_unused(f"{column}_piece", taken)]


def _have_one_length(cells_by_count: dict[int, int]) -> bool:
    return len(cells_by_count) == 1 and all(
        1 < length <= _MOST_KEYS and cells > 1 for length, cells in cells_by_count.items()
    )


def _unused(name: str, taken: list[str]) -> str:
    names = (name if number == 1 else f"{name}_{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name.lower() not in taken)


def _as_rows(
    connection: DuckDBPyConnection, cells: DuckDBPyRelation, finding: Finding
) -> DuckDBPyRelation:
    """Each piece or key as `text`, its `value`, its cell's `id` and its `place` in what is left."""
    kind, options = str(finding.kind), finding.options
    arguments: Options = {"column": "cell", "position": "place", "keep": ["id"], **options}
    if kind == "rows":
        arguments["into"] = "text"
    else:
        arguments |= {"to": "rows", "into": ["text", "value"]}
    place, has_piece, number = "place", "place is not null", "hash(cell)"
    if kind == "pairs" and "syntax" in options:  # The keys of an object have no position.
        arguments["position"], has_piece = None, "text is not null"
    if arguments["position"] is None or options.get("empty") == "drop":  # It counts dropped pieces.
        number = "row_number() over ()"
        place = f"if({has_piece}, row_number() over (partition by id), null)"
    pieces = Split(kind, cells.project(f"cell, {number} as id"), arguments).run(connection)
    value = "text" if kind == "rows" else "value"
    return pieces.project(f"id, text, {value} as value, {place} as place")


def _repeats(pairs: DuckDBPyRelation, key: str) -> int:
    """How many pairs share their key with a different value in the same cell."""
    filled = pairs.filter("value is not null").project(f"hash(id, {key}) as slot, value")
    slots = filled.aggregate(
        "count(*) as n, min(hash(value)) <> max(hash(value)) as differ", "slot"
    )
    [(repeats,)] = slots.filter("differ").aggregate("coalesce(sum(n), 0)").fetchall()
    return int(repeats)


def _fields(connection: DuckDBPyConnection, pieces: DuckDBPyRelation) -> DuckDBPyRelation:
    """The keys of pieces that are JSON objects, each as `text`, and how far in it stands."""
    options = {"column": "text", "syntax": "json", "invalid": "null", "to": "rows"}
    pairs = Split("pairs", pieces.project("text"), options).run(connection)
    return pairs.project("""instr(text, '"' || key || '"') as at_, key as text""")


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
