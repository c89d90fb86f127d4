"""JSON Lines, or one JSON array of objects.

DuckDB's own detection turns strings into dates and UUIDs, and rounds long numbers.
Here every object is looked at, and a column gets a type only if it holds every value.
"""

import codecs
import json
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from sqlsplit.files.failures import MAX_LINE_BYTES
from sqlsplit.files.finding import Input
from sqlsplit.files.json_survey import INTEGERS, NUMBERS, SMALL_OBJECT, Key, survey
from sqlsplit.files.json_tokens import HAS_FRAGILE_NUMBER, MARK, MARKED
from sqlsplit.files.names import IsSplit, column_names, find_column
from sqlsplit.files.quoting import exact_paths, identifier, literal
from sqlsplit.files.read_options import ReadOptions
from sqlsplit.files.stacking import Part
from sqlsplit.files.unpacking import as_utf8

_NESTED = {"ARRAY", "OBJECT"}


def select_json(
    options: ReadOptions,
    inputs: list[Input],
    connection: DuckDBPyConnection,
    wanted: Sequence[str],
    is_split: IsSplit,
) -> list[Part]:
    texts = [_without_bom(source, options.encoding, connection) for source in inputs]
    name = inputs[0].name + (" or a file after it" if inputs[1:] else "")
    keys = survey(f"read_json_objects({_files(texts, MAX_LINE_BYTES)})", name, connection)
    names = column_names(list(keys), wanted, name)
    renaming = dict(zip(keys, names, strict=True))
    types = {key: _column_type(keys[key], is_split(renaming[key])) for key in keys}
    mixed = {key for key in keys if types[key] == "json" and keys[key].kinds - _NESTED}
    as_written = any(
        types[key] in ("varchar", "json") and found.kinds & {"DOUBLE", *_NESTED}
        for key, found in keys.items()
        if found.is_near_fragile_number
    )
    # The reader's buffers grow with its limit, and the largest outgrow the command's memory.
    files = _files(texts, max(key.largest_object for key in keys.values()) + SMALL_OBJECT)
    is_plain = not as_written and not mixed
    if is_plain and names == list(keys) and find_column("file_index", names) is None:
        columns = ", ".join(f"{literal(key)}: '{kind}'" for key, kind in types.items())
        rows = f"read_json({files}, records = true, columns = {{{columns}}})"
        select = f"select *, file_index from {rows}"
    else:
        lists = {key for key in mixed if "ARRAY" in keys[key].kinds}
        select = _select(f"read_json_objects({files})", renaming, types, as_written, lists)
    return [Part(select, names, inputs)]


def _files(texts: list[Input], most_bytes: int) -> str:
    return f"""{exact_paths(text.path for text in texts)}, format = 'auto',
        hive_partitioning = false, compression = 'uncompressed',
        maximum_object_size = {most_bytes}"""


def _column_type(key: Key, is_split: bool) -> str:
    """The type that holds every value as it is, or else text."""
    if not key.kinds:
        return "varchar"
    if key.kinds == {"BOOLEAN"}:
        return "boolean"
    # As text, an array beside a string would be cut into `["a"` and `"b"]`.
    if key.kinds <= _NESTED or (is_split and key.kinds & _NESTED):
        return "json"
    if key.kinds <= INTEGERS:
        return "varchar" if key.is_past_bigint else "bigint"
    # As doubles, 38 and 4.10 would be split as the texts 38.0 and 4.1.
    return "double" if key.kinds <= NUMBERS and not (key.is_past_double or is_split) else "varchar"


def _select(
    objects: str, names: dict[str, str], types: dict[str, str], as_written: bool, lists: set[str]
) -> str:
    """What read_json cannot give: numbers as they are written, a blank key, or both a and A.

    A struct is filled in one pass over the object. A renamed key is searched for by its path.
    Under the keys in `lists`, a single value becomes a list of one.
    """
    fields = [key for key, name in names.items() if key == name]
    renamed = [key for key, name in names.items() if key != name]
    values = {key: f"fields.{identifier(key)}" for key in fields}
    for place, key in enumerate(renamed, 1):
        value = f"renamed[{place}]"
        values[key] = f"nullif({value}, 'null')" if types[key] == "json" else f"({value} ->> '$')"
    if as_written:
        marked = f"if({HAS_FRAGILE_NUMBER}, {MARKED}, json)"
        objects = f"(select {marked} as json, file_index from {objects})"
        marked_number = rf"""'^{MARK}|"{MARK}([^"]*)"'"""
        values = {k: rf"regexp_replace({v}, {marked_number}, '\1', 'g')" for k, v in values.items()}
    for key in lists:
        value = values[key]
        values[key] = f"if({value} ^@ '[', {value}, '[' || {value} || ']')"
    read_as = {key: "json" if types[key] == "json" else "varchar" for key in fields}
    structure = literal(json.dumps(read_as))
    paths = literal(["/" + key.replace("~", "~0").replace("/", "~1") for key in renamed])
    parsed = [f"json_transform(json, {structure}) as fields"] if fields else []
    parsed += [f"json_extract(json, {paths}) as renamed"] if renamed else []
    columns = ", ".join(f"cast({values[key]} as {types[key]})" for key in names)
    rows = f"(select {', '.join(parsed)}, file_index from {objects})"
    return f"select {columns}, file_index from {rows}"


def _without_bom(source: Input, encoding: str | None, owner: object) -> Input:
    """The text in UTF-8, without the byte order mark that DuckDB's JSON reader refuses."""
    text = as_utf8(source, encoding, owner)
    return as_utf8(text, "utf-8-sig", owner) if text.head(3) == codecs.BOM_UTF8 else text
