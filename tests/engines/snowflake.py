"""Snowflake, emulated: its SQL is rewritten token by token and run on DuckDB.

Each function is defined below from Snowflake's documentation, and one that is not is an error.
This checks the SQL against that reading of the documentation. It is not Snowflake.
"""

import re

from . import Engine, double_quoted, is_plain
from .duckdb import DuckDB

FUNCTIONS = {
    "array_construct(a)": "[a]",
    "array_contains(v, a)": "list_contains(a, v)",
    "array_distinct(a)": "list_reverse_sort(list_distinct(a))",
    "array_generate_range(a, b)": "range(a, b)",
    "array_position(v, a)": "list_position(a, v) - 1",
    "array_reverse(a)": "list_reverse(a)",
    "array_size(a)": "len(a)",
    "array_slice(a, i, j)": "a[i + 1:j]",
    "array_to_string(a, s)": "array_to_string(a, s)",
    "collate(s, c)": "s",
    "contains(s, t)": "contains(s, t)",
    "get(a, i)": "if(i < 0, ('negative index ' || i)::int::varchar, a[i + 1])",
    "greatest(a, b)": "if(a is null or b is null, null, greatest(a, b))",
    "hex_encode(s)": "hex(encode(s))",
    "left(s, n)": "left(s, if(n < 0, 0, n))",
    "length(s)": "length(s)",
    "position(t, s)": "strpos(s, t)",
    "regexp_replace(s, p, r)": "regexp_replace(s, p, r, 'g')",
    "split(s, d)": "string_split(s, d)",
    "split_part(s, d, n)": "split_part(s, d, n)",
    "startswith(s, t)": "starts_with(s, t)",
    "substr(s, i, n := 1e9::bigint)": "substr(s, i, if(n < 0, 0, n))",
    "to_number(s)": "s::decimal",
    "translate(s, a, b)": "translate(s, a, b)",
    "trim(s, c)": "trim(s, c)",
    "try_hex_decode_string(h)": "if(length(h) % 2 = 0, try(decode(unhex(h))), null)",
}
FLATTEN = """create macro sf_flatten(a, keeps := false) as table
    select hash(a) as "SEQ", null as "KEY", null as "PATH", null as "THIS",
        unnest(if(keeps and coalesce(len(a), 0) = 0, [null], range(len(a)))) as "INDEX",
        unnest(a) as "VALUE" """
SAME_IN_BOTH = """all and as between bigint boolean by case cast coalesce count create distinct else
    end escape exclude false from group having in integer is last lateral like limit max min not
    null nullif nulls or order over partition qualify replace select sum table then true union
    varchar view when where with""".split()
LAMBDA_FUNCTIONS = {"transform": "list_transform", "filter": "list_filter"}

TOKEN = re.compile(
    r"""(?P<text>'(?:[^'\\]|\\.|'')*')|"(?P<name>(?:[^"]|"")*)"|(?P<comment>--[^\n]*)
    |(?P<argument>\w+)\ varchar\ ->|(?P<flatten>input\ =>|outer\ =>)
    |(?P<word>[A-Za-z_]\w*)(?P<call>\()?""",
    re.VERBOSE | re.DOTALL,
)
ESCAPE = re.compile(r"''|\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.DOTALL)


def unescaped(match):
    if match[0] == "''":
        return "'"
    if match[3]:
        return {"n": "\n", "r": "\r", "t": "\t"}.get(match[3], match[3])
    return chr(int(match[1] or match[2], 16))


def case_sensitive(name):
    """DuckDB ignores case in names, so lower-case letters get a marker."""
    return re.sub("[a-z^]", r"^\g<0>", name)


def rewritten(token):
    if token["text"]:
        text = ESCAPE.sub(unescaped, token["text"][1:-1])
        return "'" + text.replace("'", "''") + "'"
    if token["name"]:
        return '"' + case_sensitive(token["name"]) + '"'
    if token["argument"]:
        return f"lambda {double_quoted(token['argument'].upper())}:"
    if token["flatten"]:
        return "keeps :=" if token["flatten"].startswith("outer") else ""
    if token["comment"]:
        return ""
    word = token["word"].lower()
    if word in SAME_IN_BOTH:
        return token[0]
    if token["call"]:
        return LAMBDA_FUNCTIONS.get(word, f"sf_{word}") + "("
    return "varchar" if word == "variant" else double_quoted(word.upper())


class Snowflake(Engine):
    def __init__(self):
        self.duckdb = DuckDB()
        for signature, body in FUNCTIONS.items():
            self.duckdb.run(f"create macro sf_{signature} as {body}")
        self.duckdb.run(FLATTEN)

    def stored(self, name):
        return name.upper() if is_plain(name) else name

    def create(self, table, columns, types, rows):
        self.duckdb.create(table, [case_sensitive(name) for name in columns], types, rows)

    def run(self, sql):
        columns, rows = self.duckdb.run(TOKEN.sub(rewritten, sql))
        return [re.sub(r"\^(.)", r"\1", name) for name in columns], rows


def start(folder):
    yield Snowflake()
