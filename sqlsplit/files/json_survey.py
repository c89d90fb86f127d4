"""Finds the keys of every JSON object, and the kinds of value under each."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from sqlsplit.errors import DataError
from sqlsplit.files.json_tokens import HAS_FRAGILE_NUMBER, MARK, MARKED
from sqlsplit.files.names import MAX_COLUMNS

INTEGERS = {"BIGINT", "UBIGINT"}
NUMBERS = {*INTEGERS, "DOUBLE"}
SMALL_OBJECT = 1 << 20

_FIRST_OBJECTS = 2048
# A value that is not an object has no keys, and is reported as the key NULL.
_KEYS = """
    with shapes as (
        select if(starts_with(json, '{{'), json_keys(json), [null]) as keys,
            json_type(json, '$.*') as types, {is_fragile} as is_fragile,
            min(line) as line, max(strlen(json)) as size
        from (select json, {line} as line from {objects})
        group by all
    ), members as (
        select unnest(keys) as key, unnest(types) as type, generate_subscripts(keys, 1) as place,
            list_unique(keys) < len(keys) as repeats, is_fragile, line, size
        from shapes
    )
    select key, bool_or(repeats), list(distinct type), bool_or(is_fragile), max(size)
    from members
    group by key
    order by min((line, place))
    limit {limit}
"""
# A double holds a number if it gives back the same digits, whatever the zeros and the exponent.
_TOO_LONG = rf"""
    with members as (
        select unnest(json_keys(marked)) as key, unnest(json_extract_string(marked, '$.*')) as value
        from (select {MARKED} as marked from objects where {HAS_FRAGILE_NUMBER})
    )
    select key, bool_or(try_cast(written as bigint) is null),
        bool_or(
            trim(regexp_replace(written, '[eE].*|\D', '', 'g'), '0')
            <> trim(regexp_replace(written::double::varchar, '[eE].*|\D', '', 'g'), '0'))
    from (select key, replace(value, '{MARK}', '') as written from members where value ^@ '{MARK}')
    group by key
"""


@dataclass
class Key:
    kinds: set[str]  # As json_type names them, without NULL.
    is_near_fragile_number: bool
    largest_object: int  # In bytes, if over SMALL_OBJECT.
    is_past_bigint: bool = False
    is_past_double: bool = False


def survey(objects: str, file_name: str, connection: DuckDBPyConnection) -> dict[str, Key]:
    """Every key of these objects, in order of first appearance."""

    def keys_of(some: str, line: str = "row_number() over ()") -> dict[str, Key]:
        limit = MAX_COLUMNS + 1
        query = _KEYS.format(objects=some, line=line, is_fragile=HAS_FRAGILE_NUMBER, limit=limit)
        found = connection.sql(query).fetchall()
        if len(found) == limit:
            raise DataError(f"{file_name} has more keys than the limit of {MAX_COLUMNS:,} columns.")
        if any(repeats for name, repeats, *_ in found if name is not None):
            raise DataError(f"{file_name} has an object with the same key twice. Remove one.")
        return {name: Key(set(kinds) - {"NULL"}, *rest) for name, _, kinds, *rest in found}

    # Numbering the lines gives the order of the keys, but leaves DuckDB one core.
    first = keys_of(f"(from {objects} limit {_FIRST_OBJECTS})")
    keys = first | keys_of(objects, line="0")
    if not keys or None in keys:
        raise DataError(f'{file_name} must hold JSON objects, one to a line: {{"id": 1}}.')
    if len(keys) > len(first) + 1:
        keys = keys_of(objects)
    if any(key.is_near_fragile_number and key.kinds & NUMBERS for key in keys.values()):
        query = f"with objects as (from {objects}) from ({_TOO_LONG})"
        for name, past_bigint, past_double in connection.sql(query).fetchall():
            keys[name].is_past_bigint, keys[name].is_past_double = past_bigint, past_double
    return keys
