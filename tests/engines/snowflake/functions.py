"""Snowflake's functions, one a line: the type it returns, and its definition.

A parameter's first letter says what it takes (see PARAMETERS). NULL gives NULL, unless the name
ends in _.
"""

import inspect
from decimal import Decimal

from . import conversions, nested, patterns, values
from .conversions import to_array, to_binary, to_structured, to_text, to_varchar
from .errors import RefusedError, modelled
from .json_reader import parse_json
from .values import ARRAY, COLLATED, JSON_NULL, OBJECT, VARIANT, content

TEXT, INTEGER, BOOLEAN, DATE = "varchar", "bigint", "boolean", "date"


def text(value):
    value = to_text(value)
    modelled(COLLATED not in (value or ""), "a search in collated text, which may ignore case")
    return value


def integer(value):
    if isinstance(value, int):
        return value
    return (
        None if content(value) is JSON_NULL else int(conversions.to_number(content(value), 38, 0))
    )


def as_it_is(value):
    return value


SCALARS = {"varchar", "number", "float", "boolean", "date"}
STRUCTURED = {"structured_array", "structured_object", "map"}
CONTAINERS = {"array", "object"} | STRUCTURED
EVERY_TYPE = SCALARS | CONTAINERS | {"variant", "binary"}
# letter: how the value is read, the types taken, and the types refused. The rest are not modelled.
PARAMETERS = {
    **dict.fromkeys("stu", (text, SCALARS | {"variant"}, CONTAINERS | {"binary"})),
    **dict.fromkeys("ab", (to_array, {"array", "variant"}, SCALARS | {"object", "binary"})),
    **dict.fromkeys("in", (integer, {"number", "boolean", "varchar", "variant"}, CONTAINERS)),
    # Text that may keep its collation, and text that nothing else is cast to.
    "k": (to_text, SCALARS | {"variant"}, CONTAINERS | {"binary"}),
    "c": (as_it_is, {"varchar"}, EVERY_TYPE),
    # What is cast to VARIANT unasked, what can hold members, and a MAP.
    "v": (content, {"variant", "array", "object", "number", "float", "boolean"}, EVERY_TYPE),
    "h": (content, {"variant", "array", "object"}, SCALARS | {"binary"}),
    "m": (content, {"map"}, EVERY_TYPE),
    # A scalar or a VARIANT, anything that is not structured, and anything at all.
    "p": (as_it_is, SCALARS | {"variant", "binary"}, CONTAINERS),
    "w": (as_it_is, EVERY_TYPE - STRUCTURED, STRUCTURED),
    "x": (as_it_is, EVERY_TYPE, set()),
}


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except RefusedError:
        return None


def converted(function, value, *arguments):
    value = content(value)
    value = value.replace(COLLATED, "") if isinstance(value, str) else value
    return None if value is JSON_NULL else function(value, *arguments)


def casts(name, returns, function):
    return {
        f"_{name}": (returns, lambda p, *x: converted(function, p, *x)),
        f"_try_{name}": (returns, lambda c, *x: attempt(converted, function, c, *x)),
    }


def split_part(whole, delimiter, n):
    parts = whole.split(delimiter) if delimiter else [whole]
    return parts[n - 1 if n > 0 else n] if abs(n) <= len(parts) else ""


def substr(whole, start, length):
    start = max(start - 1, 0) if start >= 0 else len(whole) + start
    return whole[start : start + max(length, 0)] if start >= 0 else ""


def translate(whole, old, new):
    return whole.translate({ord(c): new[n : n + 1] for n, c in reversed(list(enumerate(old)))})


def concat(texts):
    whole = "".join(texts)
    return COLLATED + whole.replace(COLLATED, "") if COLLATED in whole else whole


def length(value):
    value = value if isinstance(value, bytes) else to_varchar(value)
    return None if value is None else len(value)


def hex_encode(value, upper):
    if (string := to_varchar(value)) is None:
        return None
    digits = string if isinstance(value, bytes) else string.encode().hex()
    return digits.upper() if upper else digits.lower()


def hex_decode(digits):
    return to_varchar(to_binary(digits), "utf-8")


def check_json(document):
    try:
        parse_json(document)
    except RefusedError as error:
        return str(error)


def divisor(value):
    if value == 0:
        raise RefusedError("Division by zero")
    return float(value)


def held(value, *types):
    return value if type(value) in types else None


FUNCTIONS = {
    "array_append": (ARRAY, lambda a, w_: [*a, content(w_)]),
    "array_cat": (ARRAY, lambda a, b: a + b),
    "array_compact": (ARRAY, lambda a: [e for e in a if e is not None and e is not JSON_NULL]),
    "array_construct": (ARRAY, lambda *w_: list(map(content, w_))),
    "array_construct_compact": (ARRAY, lambda *w_: [content(e) for e in w_ if e is not None]),
    "array_contains": (BOOLEAN, lambda v_, a: nested.contains(v_, a)),
    "array_distinct": (ARRAY, lambda a: nested.distinct(a)),
    "array_except": (ARRAY, lambda a, b: nested.without(a, b)),
    "array_generate_range": (ARRAY, lambda i, n, i_step=1: list(range(i, n, i_step))),
    "array_position": (INTEGER, lambda v_, a: nested.position(v_, a)),
    "array_prepend": (ARRAY, lambda a, w_: [content(w_), *a]),
    "array_remove": (ARRAY, lambda a, v: [e for e in a if not nested.contains(v, [e])]),
    "array_reverse": (ARRAY, lambda a: a[::-1]),
    "array_size": (INTEGER, lambda h: len(h) if isinstance(h, list) else None),
    "array_slice": (ARRAY, lambda a, i, n: a[i:n]),
    "array_sort": (ARRAY, lambda a, i=True, n=None: nested.in_order(a, i, n)),
    "array_to_string": (TEXT, lambda a, s: nested.joined(a, s)),
    "arrays_overlap": (BOOLEAN, lambda a, b: any(nested.contains(e, b) for e in a)),
    "as_array": (ARRAY, lambda v: held(v, list)),
    "as_double": ("double", lambda v: float(v) if values.is_number(v) else None),
    "as_object": (OBJECT, lambda v: held(v, dict)),
    "as_varchar": (TEXT, lambda v: held(v, str)),
    "check_json": (TEXT, lambda s: check_json(s)),
    "chr": (TEXT, lambda n: chr(n)),
    "concat": (TEXT, lambda *k: concat(k)),
    "contains": (BOOLEAN, lambda s, t: t in s),
    "endswith": (BOOLEAN, lambda s, t: s.endswith(t)),
    "get": (VARIANT, lambda h, p: nested.get(h, p)),
    "get_path": (VARIANT, lambda h, s: nested.get_path(h, s)),
    "hex_decode_string": (TEXT, lambda s: hex_decode(s)),
    "hex_encode": (TEXT, lambda p, n=1: hex_encode(p, n)),
    "is_array": (BOOLEAN, lambda v: isinstance(v, list)),
    "is_boolean": (BOOLEAN, lambda v: isinstance(v, bool)),
    "is_decimal": (BOOLEAN, lambda v: type(v) in (int, Decimal)),
    "is_double": (BOOLEAN, lambda v: values.is_number(v)),
    "is_integer": (BOOLEAN, lambda v: nested.type_of(v) == "INTEGER"),
    "is_null_value": (BOOLEAN, lambda v: v is JSON_NULL),
    "is_object": (BOOLEAN, lambda v: isinstance(v, dict)),
    "is_varchar": (BOOLEAN, lambda v: isinstance(v, str)),
    "left": (TEXT, lambda s, n: s[: max(n, 0)]),
    "length": (INTEGER, lambda p: length(p)),
    "lower": (TEXT, lambda k: k.lower()),
    "ltrim": (TEXT, lambda s, t=" ": s.lstrip(t)),
    "map_entries": (ARRAY, lambda m: [{"key": k, "value": v} for k, v in reversed(m.items())]),
    "object_construct": (OBJECT, lambda *w_: nested.object_of(w_, keeps_null=False)),
    "object_construct_keep_null": (OBJECT, lambda *w_: nested.object_of(w_, keeps_null=True)),
    "object_keys": (ARRAY, lambda h: nested.object_keys(h)),
    "parse_json": (VARIANT, lambda s, t="s": parse_json(s, t == "d")),
    "position": (INTEGER, lambda t, s, n=1: s.find(t, n - 1) + 1),
    "regexp_count": (INTEGER, patterns.count),
    "regexp_instr": (INTEGER, patterns.instr),
    "regexp_like": (BOOLEAN, patterns.like),
    "regexp_replace": (TEXT, patterns.replace),
    "regexp_substr": (TEXT, patterns.substr),
    "regexp_substr_all": (ARRAY, patterns.substr_all),
    "repeat": (TEXT, lambda s, n: s * n),
    "replace": (TEXT, lambda s, t, u="": s.replace(t, u) if t else s),
    "reverse": (TEXT, lambda s: s[::-1]),
    "right": (TEXT, lambda s, n: s[-n:] if n > 0 else ""),
    "rtrim": (TEXT, lambda s, t=" ": s.rstrip(t)),
    "split": (ARRAY, lambda s, t: s.split(t) if t else [s]),
    "split_part": (TEXT, lambda s, t, n: split_part(s, t, n)),
    "startswith": (BOOLEAN, lambda s, t: s.startswith(t)),
    "strip_null_value": (VARIANT, lambda v: None if v is JSON_NULL else v),
    "substr": (TEXT, lambda s, i, n=2**31: substr(s, i, n)),
    "to_array": (ARRAY, lambda x: to_array(x)),
    "to_binary": ("blob", lambda s, t="hex": to_binary(s, t)),
    "to_json": (TEXT, lambda v: values.to_json(v)),
    "to_object": (OBJECT, lambda x: conversions.to_object(content(x))),
    "to_varchar": (TEXT, lambda w, s=None: to_varchar(w, s)),
    "to_variant": (VARIANT, lambda x: x),
    "translate": (TEXT, lambda s, t, u: translate(s, t, u)),
    "trim": (TEXT, lambda s, t=" ": s.strip(t)),
    "try_hex_decode_string": (TEXT, lambda s: attempt(hex_decode, s)),
    "try_parse_json": (VARIANT, lambda s, t="s": attempt(parse_json, s, t == "d")),
    "typeof": (TEXT, lambda v: nested.type_of(v)),
    "upper": (TEXT, lambda k: k.upper()),
    # What casts, collations, division, lambdas and FLATTEN are rewritten to.
    **casts("boolean", BOOLEAN, conversions.to_boolean),
    **casts("date", DATE, conversions.to_date),
    **casts("double", TEXT, conversions.to_double),
    **casts("number", TEXT, conversions.to_number),
    "_hexadecimal": (INTEGER, lambda s, n: conversions.from_hexadecimal(s, n)),
    "_try_varchar": (TEXT, lambda c: to_varchar(c)),
    "_structured_array": (values.STRUCTURED_ARRAY, lambda h, s: to_structured(h, s, list)),
    "_structured_object": (values.STRUCTURED_OBJECT, lambda h, s: to_structured(h, "", dict)),
    "_map": (values.MAP, lambda h, s: to_structured(h, s, dict)),
    "_collate": (TEXT, lambda c, s: COLLATED * bool(s) + c.replace(COLLATED, "")),
    "_divisor": ("double", lambda x: divisor(x)),
    "_elements": (f"{VARIANT}[]", lambda a: [values.to_sql(e, VARIANT) for e in a]),
    "_array": (ARRAY, lambda x: [content(values.from_sql(e)) for e in x]),
    "_flattened": (
        f"struct(k varchar, i bigint, v {VARIANT})[]",
        lambda h_, n, s: nested.flattened(h_, n, s),
    ),
}
ALIASES = {"len": "length", "substring": "substr", "to_char": "to_varchar"}
# These give the type that they are given, so they stay in SQL. {0} is all the arguments.
GENERIC = {name: name + "({0})" for name in "abs coalesce count max min nullif sum".split()}
GENERIC |= {
    "greatest": "if(list_count([{0}]) = len([{0}]), greatest({0}), null)",
    "iff": "if({0})",
    "ifnull": "ifnull({0})",
    "least": "if(list_count([{0}]) = len([{0}]), least({0}), null)",
    "nvl": "ifnull({0})",
    "row_number": "row_number({0})",
}
SIGNATURES = {name: inspect.signature(function) for name, (_, function) in FUNCTIONS.items()}


def callable_from_sql(name, returns, function):
    parameters = [(PARAMETERS[p[0]][0], p.endswith("_")) for p in SIGNATURES[name].parameters]

    def call(*arguments):
        taken = []
        for n, argument in enumerate(arguments):
            read, takes_null = parameters[min(n, len(parameters) - 1)]
            if argument is not None:
                argument = read(values.from_sql(argument))
            if argument is None and not takes_null:
                return None
            taken.append(argument)
        return values.to_sql(function(*taken), returns)

    return call
