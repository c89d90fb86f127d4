"""What Snowflake's functions on arrays, objects and variants do."""

import re
from collections import Counter
from datetime import date

from .conversions import to_text
from .errors import RefusedError, modelled
from .values import JSON_NULL, VARIANT, Variant, content, is_number, packed, to_sql

TYPE_NAMES = {str: "VARCHAR", bool: "BOOLEAN", float: "DOUBLE", list: "ARRAY", dict: "OBJECT"}
TYPE_NAMES |= {date: "DATE", bytes: "BINARY", object: "NULL_VALUE"}
PATH_STEP = re.compile(r"""(?:^|[.:])(?:([A-Za-z_][\w$]*)|"([^"]+)")|\[(?:(\d+)|'([^']+)')\]""")


def type_of(value):
    return TYPE_NAMES.get(type(value)) or ("INTEGER" if value == int(value) else "DECIMAL")


def identity(value):
    """Numbers are equal whatever their type, but true is not 1."""
    return value if isinstance(value, str) or is_number(value) else (packed(value),)


def get(container, key):
    container = content(container)
    if isinstance(key, str | Variant):
        modelled(to_text(key) != "", "an empty key")
        return container.get(to_text(key)) if isinstance(container, dict) else None
    if isinstance(key, float) or not isinstance(container, list):
        return None
    modelled(key == int(key) and key < 2**31, f"the computed index {key}")
    return container[int(key)] if 0 <= key < len(container) else None


def get_path(container, path):
    modelled(path and not PATH_STEP.sub("", path), f"the path {path}")
    for name, quoted, index, bracketed in PATH_STEP.findall(path):
        container = get(container, name or quoted or bracketed or int(index))
    return container


def object_of(arguments, keeps_null):
    if len(arguments) % 2:
        raise RefusedError("an object needs a value for each key")
    members = {}
    for key, value in zip(arguments[::2], arguments[1::2], strict=True):
        if key is not None and (keeps_null or value is not None):
            modelled(isinstance(content(key), str), "a key that is not text")
            if content(key) in members:
                raise RefusedError(f"Duplicate field key '{content(key)}'")
            members[content(key)] = JSON_NULL if value is None else content(value)
    return members


def object_keys(value):
    if value is not JSON_NULL and not isinstance(value, dict):
        raise RefusedError("OBJECT_KEYS of a value that is not an object")
    return modelled(value is not JSON_NULL, "the keys of a JSON null") and sorted(value)


def position(value, elements):
    identities = elements if isinstance(value, str) else list(map(identity, elements))
    try:
        return identities.index(identity(value))
    except ValueError:
        return None


def contains(value, elements):
    return position(value, elements) is not None or (None if value is None else False)


def distinct(elements):
    """Reversed, as no order is promised."""
    return list({identity(element): element for element in elements}.values())[::-1]


def without(elements, others):
    """Each of `others` takes one element away. Reversed, as no order is promised."""
    left, kept = Counter(map(identity, others)), []
    for element in elements:
        left[identity(element)] -= 1
        if left[identity(element)] < 0:
            kept.append(element)
    return kept[::-1]


def in_order(elements, ascending, nulls_first):
    known = [e for e in elements if e is not None and e is not JSON_NULL]
    sortable = all(map(is_number, known)) or all(isinstance(e, str) for e in known)
    modelled(sortable, "the order of elements that are not all numbers or all text")
    ordered = sorted(known) + [e for e in elements if e is JSON_NULL]
    ordered, nulls = ordered if ascending else ordered[::-1], [e for e in elements if e is None]
    first = not ascending if nulls_first is None else nulls_first
    return nulls + ordered if first else ordered + nulls


def joined(elements, separator):
    if any(element is JSON_NULL for element in elements):
        raise RefusedError("Failed to cast variant value null to STRING")
    return separator.join(to_text(element) or "" for element in elements)


def flattened(value, outer, mode):
    """Undefined elements give no row, and keys come sorted."""
    mode, rows = mode.lower(), []
    if mode not in ("both", "array", "object"):
        raise RefusedError(f"Bad flattening mode '{mode}'")
    if isinstance(value, list) and mode != "object":
        rows = [(None, n, element) for n, element in enumerate(value) if element is not None]
    if isinstance(value, dict) and mode != "array":
        rows = [(key, None, value[key]) for key in sorted(value)]
    return [{"k": k, "i": n, "v": to_sql(v, VARIANT)} for k, n, v in rows or [(None,) * 3] * outer]
