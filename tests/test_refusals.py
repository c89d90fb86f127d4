"""Options for lists, escapes, types, URLs and names that cannot work are refused by name."""

import pytest

import sqlsplit
from sqlsplit import SplitError
from sqlsplit.compiler import DIALECTS

from .refusals import REFUSED, refuses

# One use of each option and choice that a dialect might refuse.
FEATURES = [
    *[("rows", {"syntax": syntax}) for syntax in ("array", "json", "python", "postgres")],
    *[
        ("rows", {"types": kind})
        for kind in ("integer", "decimal(5,2)", "float", "boolean", "date")
    ],
    *[("pairs", {"keys": ["k"], "syntax": syntax}) for syntax in ("json", "python", "object")],
    ("rows", {"syntax": "json", "fields": ["k"]}),
    ("rows", {"types": "integer", "invalid": "null"}),
    ("rows", {"escape": "\\"}),
    ("rows", {"quote": '"'}),
    ("rows", {"trim": True}),
    ("rows", {"distinct": True}),
    ("rows", {"expression": "lower(a)"}),
    ("rows", {"column": ["a", "b"], "too_few": "error"}),
    ("columns", {"count": 2, "too_many": "error"}),
    ("columns", {"count": 2, "from_end": True}),
    *[("query", {"keys": ["k"], "decode": decode}) for decode in ("percent", "form")],
    ("query", {"keys": ["k"], "ignore_case": True}),
    ("flags", {"values": ["k"], "naming": "snake"}),
    ("url", {"parts": ["host"]}),
]
MISTAKES = [
    ("rows", {"syntax": "yaml"}, "syntax must be one of.*'yaml'"),
    ("rows", {"syntax": "json", "quote": '"'}, "quote"),
    ("rows", {"syntax": "python", "escape": "\\"}, "escape"),
    ("pairs", {"keys": ["k"], "syntax": "postgres"}, "syntax must be.*'postgres'"),
    ("pairs", {"syntax": "json", "to": "rows", "position": "n"}, "position.*no order"),
    ("pairs", {"keys": ["k"], "syntax": "json", "duplicates": "last"}, "duplicates.*no order"),
    ("rows", {"syntax": "object"}, "syntax.*'object'.*split_pairs"),
    ("rows", {"fields": ["k"]}, "syntax must be.*with fields"),
    ("rows", {"syntax": "json", "fields": ["k"], "into": "x"}, "into does not apply with fields"),
    ("rows", {"syntax": "json", "fields": ["k"], "distinct": True}, "distinct does not apply"),
    ("rows", {"syntax": "json", "fields": ["k"], "column": ["a", "b"]}, "one column with fields"),
    ("rows", {"syntax": "json", "fields": {"k": ""}}, "fields must not hold an empty key"),
    ("rows", {"prefix": "x"}, "prefix applies only with fields"),
    ("query", {"keys": ["k"], "escape": "\\"}, "no option 'escape'"),
    ("rows", {"escape": "ab"}, "escape must be one character.*'ab'"),
    ("rows", {"escape": '"', "quote": '"'}, "escape"),
    ("rows", {"escape": "|", "delimiter": [",", "||"]}, "escape.*delimiter"),
    ("pairs", {"keys": ["k"], "escape": ">", "separator": "=>"}, "escape.*separator"),
    ("rows", {"types": "int"}, "types.*'int'"),
    ("rows", {"types": "decimal"}, "types.*'decimal'"),
    ("rows", {"types": "decimal(39,0)"}, r"types.*decimal\(39,0\)"),
    ("rows", {"types": "decimal(2,3)"}, r"types.*decimal\(2,3\)"),
    ("rows", {"types": ["integer"]}, "types"),
    ("columns", {"count": 2, "types": {"a_3": "integer"}}, "types.*a_3"),
    ("flags", {"values": ["k"], "types": "date"}, "types.*'date'"),
    ("rows", {"types": "integer", "invalid": "skip"}, "invalid must be one of.*'skip'"),
    ("rows", {"column": ["a", "b"], "too_few": "pad"}, "too_few must be one of.*'pad'"),
    ("rows", {"expression": 5}, "expression.*5"),
    ("rows", {"column": ["a", "b"], "expression": ["lower(a)"]}, "expression"),
    ("flags", {"values": ["k"], "naming": "camel"}, "naming must be one of.*'camel'"),
    ("url", {"parts": ["domain"]}, "parts.*'domain'"),
    ("url", {"delimiter": "/"}, "no option 'delimiter'"),
]


def compiled(kind, options, dialect):
    function = getattr(sqlsplit, f"split_{kind}")
    return function("select a, b from t", **{"column": "a", "keep": "none", **options}).sql(dialect)


@pytest.mark.parametrize(("kind", "options", "message"), MISTAKES)
def test_a_wrong_option(kind, options, message):
    with pytest.raises(SplitError, match=message):
        compiled(kind, options, "duckdb")


def test_a_wrong_single_value():
    with pytest.raises(SplitError, match="part.*'domain'"):
        sqlsplit.url_part("s", "domain", dialect="duckdb")
    with pytest.raises(SplitError, match="type.*'int'"):
        sqlsplit.split_piece("s", ",", 1, type="int", dialect="duckdb")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_dialect_refuses_what_is_listed_and_no_more(dialect):
    tried = {text for _, one in FEATURES for k, v in one.items() for text in (k, f"{k}={v}")}
    assert set(REFUSED.get(dialect, ())) <= tried
    for kind, options in FEATURES:
        if refuses(dialect, options):
            pytest.raises(SplitError, compiled, kind, options, dialect)
        else:
            assert compiled(kind, options, dialect)
