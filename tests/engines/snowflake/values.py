"""Snowflake's values, and how they travel through DuckDB.

A semi-structured or structured value is a struct whose one field is named for its type, so it
cannot pass for a VARCHAR or for another of them. In Python, None is SQL's NULL, which inside an
array is `undefined`, and JSON_NULL is JSON's null.
"""

import json
import math
from dataclasses import dataclass
from datetime import date
from decimal import Context, Decimal
from functools import lru_cache

NESTED = ["variant", "array", "object", "structured_array", "structured_object", "map"]
STRUCTS = {name: f"struct(as_{name} varchar)" for name in NESTED}
FIELDS = {struct: f"as_{name}" for name, struct in STRUCTS.items()}
VARIANT, ARRAY, OBJECT, STRUCTURED_ARRAY, STRUCTURED_OBJECT, MAP = STRUCTS.values()
JSON_NULL = object()
# Collated text begins with this invisible mark, which DuckDB's own comparison ignores.
COLLATED = "\U000e01ef"
EXACT = Context(prec=99)


@dataclass
class Variant:
    value: object


def content(value):
    return value.value if isinstance(value, Variant) else value


def is_number(value):
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def to_json(value):
    if isinstance(value, list):
        return "[" + ",".join(map(to_json, value)) + "]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{to_json(k)}:{to_json(value[k])}" for k in sorted(value)) + "}"
    if isinstance(value, str | date):
        return json.dumps(str(value).replace(COLLATED, ""), ensure_ascii=False)
    if isinstance(value, bytes):
        return f'"{value.hex().upper()}"'
    if isinstance(value, float):
        return f"{value:.15e}" if math.isfinite(value) else json.dumps(value)
    if isinstance(value, Decimal):
        return f"{value.normalize(EXACT):f}" if value else "0"
    return "undefined" if value is None else "null" if value is JSON_NULL else str(value).lower()


def packed(value):
    """JSON that loses nothing, as `to_json` would a double's last digit, or a date's type."""
    if isinstance(value, str):
        return json.dumps(value.replace(COLLATED, ""))
    if isinstance(value, list):
        return "[" + ",".join(map(packed, value)) + "]"
    if isinstance(value, dict):
        return f'{{"object":{packed([[key, value[key]] for key in sorted(value)])}}}'
    if isinstance(value, date | bytes):
        return f'{{"{type(value).__name__}":{to_json(value)}}}'
    if isinstance(value, float) and math.isfinite(value):
        return f"{value:.16e}"
    return "null" if value is None else '{"null":0}' if value is JSON_NULL else to_json(value)


def untagged(pairs):
    [(tag, value)] = pairs
    readers = {"object": dict, "date": date.fromisoformat, "bytes": bytes.fromhex}
    return JSON_NULL if tag == "null" else readers[tag](value)


unpacked = lru_cache(maxsize=64)(
    json.JSONDecoder(
        object_pairs_hook=untagged,
        parse_int=Decimal,
        parse_float=lambda digits: float(digits) if "e" in digits else Decimal(digits),
    ).decode
)


def from_sql(value):
    if not isinstance(value, dict):
        return value
    # A CASE whose branches differ in type has a field for each.
    inside = unpacked(next(filter(None, value.values())))
    return Variant(inside) if "as_variant" in value else inside


def to_sql(value, kind):
    if value is None or kind not in FIELDS:
        return value
    return {FIELDS[kind]: packed(content(value))}


def plain(value):
    if isinstance(value, dict):
        return {key: plain(member) for key, member in value.items()}
    if isinstance(value, list):
        return list(map(plain, value))
    return None if value is JSON_NULL else value


def for_tests(value):
    """An ARRAY as a list. The rest as the connector gives them, in JSON, so text shows quotes."""
    if isinstance(value, dict):
        value = from_sql(value)
        return plain(value) if isinstance(value, list) else to_json(content(value))
    return value.replace(COLLATED, "") if isinstance(value, str) else value
