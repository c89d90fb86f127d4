"""Redshift's functions, one a line: the type it returns, and its definition.

Parameters s, t and u take text, i, j and n take integers, and x takes anything. NULL gives NULL.
A SUPER value is a struct that holds JSON, so it cannot pass for text.
"""

import inspect
import json
import math
import re
from datetime import date, timedelta
from decimal import Decimal
from functools import cache

from ..snowflake import patterns
from ..snowflake.conversions import NUMBER, to_number
from ..snowflake.functions import BOOLEAN, DATE, INTEGER, TEXT, translate
from ..snowflake.values import COLLATED

SUPER = "struct(super varchar)"
MOST_BYTES = 65535


class UndocumentedError(Exception):
    """The documentation does not say what Redshift would do."""


def require(condition, what):
    if not condition:
        raise UndocumentedError(what)
    return True


def to_super(value):
    return {"super": json.dumps(value)}


def for_tests(value):
    if isinstance(value, dict):
        return json.loads(value["super"])
    return value.replace(COLLATED, "") if isinstance(value, str) else value


@cache
def regex(pattern, parameters):
    """^ and $ are documented as the ends of a line."""
    require(parameters in ("", "p"), f"the parameters {parameters}")
    return re.compile(pattern, re.M | re.A) if parameters else patterns.compiled(pattern, "m")


def nth_match(text, pattern, start, n, parameters):
    found = list(regex(pattern, parameters).finditer(text, start - 1))
    return found[n - 1] if 1 <= n <= min(len(found), len(text)) else None


def regexp_instr(s, t, i=1, n=1, j=0, u=""):
    match = nth_match(s, t, i, n, u)
    return match.span()[bool(j)] + 1 if match else 0


def regexp_substr(s, t, i=1, n=1, u=""):
    match = nth_match(s, t, i, n, u.replace("e", ""))
    found = match[min(match.re.groups, int("e" in u))] if match else ""
    require(found is not None, "a group that took no part in the match")
    return found


def regexp_replace(s, t, u="", i=1, s_parameters=""):
    require(not re.search(r"[\\$]", u), "a group in a replacement")
    return s[: i - 1] + regex(t, s_parameters).sub(u, s[i - 1 :])


def split_part(s, t, n):
    if n < 1:
        raise ValueError("field position must be greater than zero")
    return "".join(s.split(t)[n - 1 : n])


def split_to_array(x_, t):
    require(x_ is not None, "split_to_array of NULL")
    require(len(t) == 1, "split_to_array on several characters")
    require(all(x_.split(t)), "split_to_array with an empty piece")
    return to_super(checked_text(x_).split(t))


def substring(s, i, n=MOST_BYTES):
    if n < 0:
        raise ValueError("negative substring length not allowed")
    return s[max(i - 1, 0) : max(i - 1 + n, 0)]


def to_varchar(x, n):
    if isinstance(x, bool):
        raise TypeError("cannot cast type boolean to character varying")
    value = json.loads(x["super"]) if isinstance(x, dict) else x
    if value is None or isinstance(value, list):
        return None
    return str(value).encode()[:n].decode(errors="ignore")


def to_bigint(text):
    """Takes the harder reading: any white space may stand around the digits."""
    if not re.fullmatch("[-+]?[0-9]+", text.strip()) or not -(2**63) <= int(text) < 2**63:
        raise ValueError(f"Invalid digit or overflow, Type: Integer. context: {text}")
    return int(text)


def to_double(text):
    """Takes the harder reading: a number that is too small is an error."""
    number = float(text) if re.fullmatch(NUMBER, text.strip(" ")) else math.inf
    if math.isinf(number) or (number == 0 and Decimal(text) != 0):
        raise ValueError(f"Invalid digit or out of range, Type: Double. context: {text}")
    return repr(number)


def to_date(text):
    """Takes the harder reading: as in TO_DATE, 31 April is 1 May."""
    year, month, day = map(int, text.split("-"))
    if not 1 <= day <= 31:
        raise ValueError(f"Invalid date: {text}")
    return date(year, month, 1) + timedelta(day - 1)


def converting(convert):
    def converted(x, n_is_try, *i_size):
        try:
            return convert(str(int(x) if isinstance(x, bool) else for_tests(x)), *i_size)
        except ValueError:
            if not n_is_try:
                raise

    return converted


def to_boolean(x):
    if isinstance(x, str):
        raise TypeError("cannot cast type character varying to boolean")
    return bool(x)


def array_length(x):
    if not isinstance(x, dict):
        raise TypeError(f"expected SUPER, not {x!r}")
    value = for_tests(x)
    return len(value) if isinstance(value, list) else None


def elements(x_):
    require(x_ is not None, "unnesting NULL")
    return [{"i": n, "v": to_super(v)} for n, v in enumerate(json.loads(x_["super"]))]


FUNCTIONS = {
    "array": (SUPER, lambda *x: to_super(x)),
    "btrim": (TEXT, lambda s, t=" ": s.strip(t)),
    "chr": (TEXT, lambda n: chr(n) if n < 128 else None),
    "get_array_length": (INTEGER, array_length),
    "left": (TEXT, lambda s, n: require(n >= 0, "a negative length") and s[:n]),
    "length": (INTEGER, lambda s: len(s)),
    "lower": (TEXT, lambda s: s.lower()),
    "ltrim": (TEXT, lambda s, t=" ": s.lstrip(t)),
    "regexp_count": (INTEGER, lambda s, t, i=1, u="": len(regex(t, u).findall(s, i - 1))),
    "regexp_instr": (INTEGER, regexp_instr),
    "regexp_replace": (TEXT, regexp_replace),
    "regexp_substr": (TEXT, regexp_substr),
    "repeat": (TEXT, lambda s, n: s * n),
    "replace": (TEXT, lambda s, t, u: require(t, "replacing ''") and s.replace(t, u)),
    "reverse": (TEXT, lambda s: s[::-1]),
    "right": (TEXT, lambda s, n: require(n >= 0, "a negative length") and s[::-1][:n][::-1]),
    "rtrim": (TEXT, lambda s, t=" ": s.rstrip(t)),
    "split_part": (TEXT, split_part),
    "split_to_array": (SUPER, split_to_array),
    "strpos": (INTEGER, lambda s, t: s.find(t) + 1),
    "substring": (TEXT, substring),
    "to_char": (TEXT, lambda x, s: require(s == "YYYY-MM-DD", s) and x.isoformat()),
    "translate": (TEXT, lambda s, t, u: translate(s, t, u)),
    # What casts, COLLATE and unnesting are rewritten to.
    "_bigint": (INTEGER, converting(to_bigint)),
    "_boolean": (BOOLEAN, to_boolean),
    "_date": (DATE, converting(to_date)),
    "_decimal": (TEXT, converting(to_number)),
    "_double": (TEXT, converting(to_double)),
    "_varchar": (TEXT, to_varchar),
    "_collate": (TEXT, lambda x, s: COLLATED * (s != "case_sensitive") + for_tests(x)),
    "_elements": (f"struct(i bigint, v {SUPER})[]", elements),
}
# These give the type that they are given, so they stay in SQL.
GENERIC = "abs coalesce count greatest least max min sum".split()


def checked_text(value):
    if not isinstance(value, str):
        raise TypeError(f"expected text, not {value!r}")
    require(COLLATED not in value, "a search in text that is case_insensitive")
    require(len(value.encode()) <= MOST_BYTES, "a text of over 65,535 bytes")
    return value


def callable_from_sql(function):
    parameters = list(inspect.signature(function).parameters)

    def call(*arguments):
        for parameter, argument in zip(parameters, arguments, strict=False):
            if argument is None and not parameter.endswith("_"):
                return None
            if parameter[0] in "stu":
                checked_text(argument)
        return function(*arguments)

    return call
