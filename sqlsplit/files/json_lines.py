"""JSON Lines, or one JSON array of objects.

DuckDB's own detection looks at a sample, so it misses late keys, and it turns strings that look
like dates into dates. Here every object is looked at and a string stays a string.
"""

import codecs
import json
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from sqlsplit.errors import DataError
from sqlsplit.files.file import File
from sqlsplit.files.inputs import Input, as_utf8
from sqlsplit.files.lines import MAX_LINE_BYTES, not_utf8
from sqlsplit.files.names import MAX_COLUMNS, column_names, find_column
from sqlsplit.files.quoting import exact_paths, identifier, literal

_NUMBERS = {"BIGINT", "UBIGINT", "DOUBLE"}

# Most objects have the same keys as others, so each list of keys is looked at once.
# A value that is not an object has no keys, and is reported as the key NULL.
_KEYS = """
    with objects as (
        select row_number() over () as line,
            if(starts_with(json, '{{'), json_keys(json), [null]) as keys
        from {objects}
    ), lists as (
        select keys, min(line) as line, list_unique(keys) < len(keys) as repeats
        from objects
        group by keys
    )
    select key, bool_or(repeats)
    from (select *, unnest(keys) as key, generate_subscripts(keys, 1) as place from lists)
    group by key
    order by min((line, place))
    limit {limit}
"""
# A cast that fails is slow, so only numbers are cast.
_TYPES = """
    with members as (
        select unnest(json_keys(json)) as key, unnest(json_type(json, '$.*')) as type,
            unnest(json_extract_string(json, '$.*')) as text
        from {objects}
    ), kinds as (
        select key, type,
            bool_or(if(type in ('BIGINT', 'UBIGINT'), try_cast(text as bigint) is null, false))
                as past_bigint,
            bool_or(if(type in {numbers}, abs(try_cast(text as double)) >= 2 ** 53, false))
                as past_double
        from members
        group by key, type
    )
    select key, list(type) filter (type <> 'NULL'), bool_or(past_bigint), bool_or(past_double)
    from kinds
    group by key
"""


def select_json(
    file: File, inputs: list[Input], connection: DuckDBPyConnection, wanted: Sequence[str]
) -> list[str]:
    texts = [_without_mark(source, file.encoding, connection) for source in inputs]
    objects = f"""read_json_objects(
        {exact_paths(text.path for text in texts)}, format = 'auto', hive_partitioning = false,
        compression = 'uncompressed', maximum_object_size = {MAX_LINE_BYTES})"""
    keys = _keys(objects, file, connection)
    names = column_names(keys, wanted, str(file.path))
    to_split = {find_column(name, names) for name in wanted}
    survey = _TYPES.format(objects=objects, numbers=tuple(sorted(_NUMBERS)))
    kinds = {key: kind for key, *kind in connection.sql(survey).fetchall()}

    values, parsed = _values(dict(zip(keys, names, strict=True)))
    columns = []
    for place, (key, name) in enumerate(zip(keys, names, strict=True)):
        types, past_bigint, past_double = kinds[key]
        sql_type = _column_type(set(types or ()), past_bigint, past_double, place in to_split)
        columns.append(f"cast({values[key]} as {sql_type}) as {identifier(name)}")
    return [f"select {', '.join(columns)} from (select {parsed} from {objects})"]


def _keys(objects: str, file: File, connection: DuckDBPyConnection) -> list[str]:
    """Every key, in order of first appearance."""
    found = dict(connection.sql(_KEYS.format(objects=objects, limit=MAX_COLUMNS + 1)).fetchall())
    if not found or None in found:
        raise DataError(f'{file.path} must hold JSON objects, one to a line: {{"id": 1}}.')
    if any(found.values()):
        raise DataError(f"{file.path} has an object with the same key twice. Remove one of them.")
    return list(found)


def _values(names: dict[str, str]) -> tuple[dict[str, str], str]:
    """The SQL for each key's text, and the select list that it reads.

    A struct is filled in one pass over the object, but cannot have a blank key, or both a and A.
    Those keys have been renamed, and each is searched for by its path.
    """
    fields = [key for key, name in names.items() if key == name]
    renamed = [key for key, name in names.items() if key != name]
    values = {key: f"fields.{identifier(key)}" for key in fields}
    values |= {key: f"renamed[{place}]" for place, key in enumerate(renamed, 1)}
    structure = literal(json.dumps(dict.fromkeys(fields, "varchar")))
    paths = literal(["/" + key.replace("~", "~0").replace("/", "~1") for key in renamed])
    parsed = [f"json_transform(json, {structure}) as fields"] if fields else []
    parsed += [f"json_extract_string(json, {paths}) as renamed"] if renamed else []
    return values, ", ".join(parsed)


def _column_type(types: set[str], past_bigint: bool, past_double: bool, is_split: bool) -> str:
    """The type that holds every value as it is, or else text."""
    if not types:
        return "varchar"
    if types == {"BOOLEAN"}:
        return "boolean"
    if types <= {"ARRAY", "OBJECT"}:
        return "json"
    if types <= _NUMBERS - {"DOUBLE"} and not past_bigint:
        return "bigint"
    # As a double, 38 would be split as the text 38.0.
    if types <= _NUMBERS and not past_double and (types == {"DOUBLE"} or not is_split):
        return "double"
    return "varchar"


def _without_mark(source: Input, encoding: str | None, owner: object) -> Input:
    """The text in UTF-8, without the byte order mark that DuckDB's JSON reader refuses."""
    text = as_utf8(source, encoding, owner)
    with text.path.open("rb") as stream:
        start = stream.read(4)
    if b"\0" in start:
        raise not_utf8(text, 0)
    return as_utf8(text, "utf-8-sig", owner) if start.startswith(codecs.BOM_UTF8) else text
