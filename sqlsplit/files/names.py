"""Column names: matching the one asked for, and making a header fit for a table."""

import unicodedata
import warnings
from collections.abc import Callable, Sequence

from sqlsplit.errors import DataError, SplitError, SplitWarning, suggestion

MAX_COLUMNS = 5_000
_LISTED = 12

# Whether some step splits the column of this name. That settles the type of a mixed column.
IsSplit = Callable[[str], bool]


class UnknownColumnError(SplitError):
    """The file has no column of the name asked for."""


def unquoted(name: str) -> str:
    if len(name) > 2 and name[0] == name[-1] == '"':
        return name[1:-1].replace('""', '"')
    return name


def find_column(wanted: str, names: Sequence[str]) -> int | None:
    """The place of a column: an exact match, or else one that ignores case and outer spaces."""
    name = unquoted(wanted)
    if name in names:
        return names.index(name)
    loose = [_loose(candidate) for candidate in names]
    return loose.index(_loose(name)) if _loose(name) in loose else None


def real_name(wanted: str, names: Sequence[str]) -> str:
    """How the file spells a column that it is known to have."""
    place = find_column(wanted, names)
    assert place is not None
    return names[place]


def holds(header: Sequence[str], wanted: Sequence[str]) -> bool:
    return all(find_column(name, header) is not None for name in wanted)


def among(asked: Sequence[str]) -> IsSplit:
    return lambda name: any(holds([name], [one]) for one in asked)


def column_names(header: Sequence[str], wanted: Sequence[str], file_name: str) -> list[str]:
    """Names that DuckDB can tell apart, with a warning if any differs from the header's."""
    if len(header) > MAX_COLUMNS:
        raise DataError(f"{file_name} has {len(header):,} columns; the limit is {MAX_COLUMNS:,}.")
    written = [name.strip() for name in header]
    asked = {place: name for name in wanted if (place := find_column(name, written)) is not None}
    names = _told_apart(written, first=list(asked))
    renamed = [
        f"column {place} ({old!r}) is called {new!r}"
        for place, (old, new) in enumerate(zip(written, names, strict=True), 1)
        if old != new
    ]
    if renamed:
        message = f"{file_name} has blank or repeated column names, so {listing(renamed)}."
        warnings.warn(message, SplitWarning, stacklevel=2)
    for place, name in asked.items():
        # DuckDB ignores only ASCII case, so it would not find `ÉTAT` as `état`.
        if as_duckdb_compares(names[place]) != as_duckdb_compares(unquoted(name)):
            names[place] = unquoted(name)
    return names


def require_columns(
    names: Sequence[str], wanted: Sequence[str], file_name: str, advice: str = ""
) -> None:
    for name in wanted:
        if find_column(name, names) is None:
            raise UnknownColumnError(
                f"{file_name} has no column {name!r}.{suggestion(name, names)} "
                f"Its columns are {listing([repr(known[:60]) for known in names])}.{advice}"
            )


def listing(items: Sequence[str]) -> str:
    more = f" and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more


def _told_apart(written: list[str], first: list[int]) -> list[str]:
    """Of columns that share a name, one at a place in `first` keeps it, or else the leftmost."""
    keepers: dict[bytes, int] = {}
    for place in [*first, *range(len(written))]:
        keepers.setdefault(as_duckdb_compares(written[place]), place)
    taken = set(keepers)
    names = []
    for place, old in enumerate(written):
        name = old
        if not old or keepers[as_duckdb_compares(old)] != place:
            name = stem = old or f"column_{place + 1}"
            number = 1
            while as_duckdb_compares(name) in taken:
                number += 1
                name = f"{stem}_{number}"
            taken.add(as_duckdb_compares(name))
        names.append(name)
    return names


def _loose(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def as_duckdb_compares(name: str) -> bytes:
    return name.encode(errors="replace").lower()
