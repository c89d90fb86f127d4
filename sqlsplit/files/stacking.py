"""The files of a glob as one table."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlsplit.errors import DataError
from sqlsplit.files.finding import Input
from sqlsplit.files.names import IsSplit, as_duckdb_compares, find_column
from sqlsplit.files.quoting import identifier, literal

_NULL_FOLDERS = ("__HIVE_DEFAULT_PARTITION__", "NULL")  # By Spark, and by DuckDB.


class Part(NamedTuple):
    """Files that are read alike. The SELECT gives their columns, then a place in `inputs`."""

    select: str
    names: list[str]
    inputs: Sequence[Input]


class _Copy(NamedTuple):
    """A column as one part has it."""

    part: int
    name: str
    type: Any

    @property
    def is_list(self) -> bool:
        return self.type.id in ("list", "array")

    @property
    def is_nested(self) -> bool:
        return _is_nested(self.type)


def stacked(
    parts: list[Part], connection: DuckDBPyConnection, is_split: IsSplit
) -> DuckDBPyRelation:
    """One after another, matched by column name. A column is text if no other type holds it all."""
    selects = list(map(_with_folders, parts))
    whole = connection.sql(_union(selects))
    if len(selects) == 1:
        return whole
    tables = list(map(connection.sql, selects))
    copies: dict[bytes, list[_Copy]] = defaultdict(list)
    for place, table in enumerate(tables):
        for name, own in zip(table.columns, table.types, strict=True):
            copies[as_duckdb_compares(name)].append(_Copy(place, name, own))

    changes: list[list[str]] = [[] for _ in selects]
    for name, common in zip(whole.columns, whole.types, strict=True):
        alike = copies[as_duckdb_compares(name)]
        keeps_pieces = any(copy.is_nested for copy in alike) and is_split(name)
        if any(_would_change(tables[copy.part], copy, common, keeps_pieces) for copy in alike):
            if keeps_pieces:
                _require_lists(alike, parts)
            for copy in alike:
                changes[copy.part].append(_as_text(copy, as_list=keeps_pieces))
    if not any(changes):
        return whole
    return connection.sql(_union(list(map(_replaced, selects, changes))))


def _with_folders(part: Part) -> str:
    """Names the columns, and adds as text those of `year=2024` folders that the files lack."""
    added: dict[str, list[str | None]] = {}
    for place, source in enumerate(part.inputs):
        for key, value in source.folders.items():
            if find_column(key, part.names) is None:
                known = next((name for name in added if name.lower() == key.lower()), key)
                values = added.setdefault(known, [None] * len(part.inputs))
                values[place] = None if value in _NULL_FOLDERS else value
    columns = "".join(
        f", cast({literal(values)} as varchar[])[sqlsplit_file::bigint + 1] as {identifier(key)}"
        for key, values in added.items()
    )
    file = f"file({', '.join(map(identifier, part.names))}, sqlsplit_file)"
    return f"select * exclude (sqlsplit_file){columns} from ({part.select}) as {file}"


def _would_change(table: DuckDBPyRelation, copy: _Copy, common: Any, keeps_pieces: bool) -> bool:
    if str(common) == str(copy.type) or (str(common) == "VARCHAR" and not keeps_pieces):
        return False
    column = identifier(copy.name)
    changes = f"try_cast(try_cast({column} as {common}) as {copy.type}) is distinct from {column}"
    if keeps_pieces and not (copy.is_nested and _is_nested(common)):
        changes = f"{column} is not null"  # A cast would take the text `[a, b]` for a list.
    return bool(table.filter(changes).limit(1).fetchall())


def _require_lists(alike: list[_Copy], parts: list[Part]) -> None:
    """Lists of single values can stand beside single values. Objects cannot."""
    for copy in alike:
        if _is_nested(copy.type.children[0][1] if copy.is_list else copy.type):
            other = next(one for one in alike if str(one.type) != str(copy.type))
            raise DataError(
                f"Column {copy.name!r} is {copy.type} in {parts[copy.part].inputs[0].name}, but "
                f"{other.type} in {parts[other.part].inputs[0].name}. Split the files separately."
            )


def _as_text(copy: _Copy, as_list: bool) -> str:
    column = identifier(copy.name)
    text = f"cast({column} as varchar{'[]' * (as_list and copy.is_list)})"
    if as_list and not copy.is_list:
        text = f"if({column} is null, null, [{text}])"
    return f"{text} as {column}"


def _replaced(select: str, columns: Sequence[str]) -> str:
    return f"select * replace ({', '.join(columns)}) from ({select})" if columns else select


def _is_nested(kind: Any) -> bool:
    return kind.id in ("list", "array", "struct", "map", "variant") or str(kind) == "JSON"


def _union(selects: list[str]) -> str:
    """Flat, because DuckDB 1.4 reorders and even loses the rows of a union within a union."""
    return " union all by name ".join(f"({select})" for select in selects)
