"""The type and the help of every option. Defaults and checks belong to the macros in templates/."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, get_args

Delimiter = str | Sequence[str]
Names = str | Sequence[str]
NamedTexts = Sequence[str] | Mapping[str, str]
Types = str | Mapping[str, str]
Keep = Literal["all", "others", "none"] | Sequence[str]
Decode = Literal["none", "form", "percent"]
Empty = Literal["keep", "null", "drop"]
Invalid = Literal["error", "null"]
Naming = Literal["exact", "snake"]
TooFew = Literal["null", "error"]
UrlPart = Literal["scheme", "host", "port", "path", "query", "fragment"]


class _Table(TypedDict, total=False):
    keep: Keep
    types: Types | None
    invalid: Invalid


class _OneColumn(_Table, total=False):
    expression: str | None


class _Cleaning(TypedDict, total=False):
    trim: bool
    empty: Empty
    quote: str | None
    escape: str | None


class _Pieces(_Cleaning, total=False):
    syntax: Literal["delimited", "array", "json", "python", "postgres"] | None


class RowsOptions(_Pieces, _Table, total=False):
    expression: Names | None
    into: Names | None
    position: str | None
    keep_rows: bool
    distinct: bool
    order_by: Names | None
    too_few: TooFew
    fields: NamedTexts | None
    prefix: str
    naming: Naming


class ColumnsOptions(_Pieces, _OneColumn, total=False):
    count: int | None
    into: Sequence[str] | None
    prefix: str | None
    suffix: str
    too_many: Literal["merge", "drop", "error"]
    too_few: TooFew
    from_end: bool


class FlagsOptions(_Pieces, _OneColumn, total=False):
    values: NamedTexts | None
    prefix: str | None
    naming: Naming


class UrlOptions(_OneColumn, total=False):
    parts: NamedTexts | None
    prefix: str | None


class _Lookup(TypedDict, total=False):
    duplicates: Literal["first", "last"] | None
    ignore_case: bool


class _Keyed(_OneColumn, total=False):
    keys: NamedTexts | None
    prefix: str
    naming: Naming
    to: Literal["columns", "rows"]
    into: Sequence[str] | None
    position: str | None
    keep_rows: bool


class _Pairs(_Cleaning, _Lookup, total=False):
    syntax: Literal["delimited", "json", "python", "object"] | None


class PairsOptions(_Pairs, _Keyed, total=False):
    separator: str


class _Query(_Lookup, total=False):
    empty: Empty
    decode: Decode
    fragment: bool


class QueryOptions(_Query, _Keyed, total=False):
    pass


class CountOptions(_Pieces, total=False):
    invalid: Invalid


class PartOptions(TypedDict, total=False):
    type: str | None
    invalid: Invalid


class PieceOptions(_Pieces, PartOptions, total=False):
    through: int | None


class ListOptions(_Pieces, PartOptions, total=False):
    distinct: bool


class PairOptions(_Pairs, PartOptions, total=False):
    pass


class ValueOptions(_Query, PartOptions, total=False):
    pass


class WithoutOptions(TypedDict, total=False):
    ignore_case: bool


# By the name of the split, as the command line and spec files spell it.
OPTIONS: Mapping[str, type] = {
    "rows": RowsOptions,
    "columns": ColumnsOptions,
    "query": QueryOptions,
    "pairs": PairsOptions,
    "flags": FlagsOptions,
    "url": UrlOptions,
}
# The splits that take a delimiter.
DELIMITED = ("rows", "columns", "pairs", "flags")
# By the name of the macro, all that it takes but a source.
ARGUMENTS = {
    **{
        f"split_{kind}": ["column", *["delimiter"] * (kind in DELIMITED), *options.__annotations__]
        for kind, options in OPTIONS.items()
    },
    "split_piece": ["expression", "delimiter", "n", *PieceOptions.__annotations__],
    "split_list": ["expression", "delimiter", *ListOptions.__annotations__],
    "count_pieces": ["expression", "delimiter", *CountOptions.__annotations__],
    "has_piece": ["expression", "delimiter", "values", *CountOptions.__annotations__],
    "pair_value": ["expression", "key", "delimiter", "separator", *PairOptions.__annotations__],
    "query_value": ["expression", "key", *ValueOptions.__annotations__],
    "url_part": ["expression", "part", *PartOptions.__annotations__],
    "url_without": ["expression", "keys", "prefixes", *WithoutOptions.__annotations__],
    "url_decode": ["expression", "decode"],
}

# For --help, for Python's help(), and for dbt's docs in templates/macros.yml.
HELP = {
    "source": "The table, SELECT or other split to read.",
    "column": "The column to split.",
    "delimiter": "Literal text to split on, or a list of such texts.",
    "n": "Which piece: 1 is the first, -1 the last.",
    "through": "The last piece of a range that starts at n.",
    "key": "The key whose value is wanted.",
    "prefixes": "Keys that start with one of these are removed too.",
    "part": f"One of {', '.join(get_args(UrlPart))}.",
    "type": "integer, decimal(p,s), float, boolean or date.",
    "model": "The model under test.",
    "column_name": "The column under test.",
    "min": "The fewest pieces allowed.",
    "max": "The most pieces allowed.",
    "trim": "Strip white space from both ends of each piece.",
    "empty": "What becomes of an empty piece.",
    "quote": "A piece that starts with this character runs to its closing one.",
    "keep": "The input columns to carry through.",
    "into": "Names for the new columns.",
    "position": "Add a column of this name: the piece's place in its cell.",
    "keep_rows": "Whether a row with no pieces comes out once, with NULL.",
    "distinct": "Keep only the first of equal pieces in a cell.",
    "order_by": "Sort by these input columns, then by piece.",
    "count": "How many columns. Without it or into, as many as the data needs.",
    "prefix": "Put before each new column's name.",
    "suffix": "Put after each numbered column's name.",
    "too_many": "What becomes of surplus pieces.",
    "too_few": "What becomes of missing pieces, or of parallel lists that differ in length.",
    "from_end": "Count the pieces from the right.",
    "values": "The values to flag. Without it, all that the data holds.",
    "keys": "The keys to take. Without it, all that the data holds.",
    "to": "One column per key, or one row per pair.",
    "duplicates": "Which value a repeated key gives. Without it the first, but split_pairs "
    "will not discover such a key.",
    "ignore_case": "Ignore ASCII case in keys.",
    "separator": "Between a key and its value.",
    "decode": "Decode %XX; form also turns + into a space.",
    "syntax": "How the cell is written. By default delimited, unless the column's type says more.",
    "escape": "Before a delimiter, a quote or itself, this character makes that plain text.",
    "types": "integer, decimal(p,s), float, boolean or date: one for every new column, or "
    "one for each by name.",
    "invalid": "What becomes of text that fits neither its type nor its syntax.",
    "expression": "SQL for the text to split, such as lower(tags).",
    "naming": "snake makes plain names from the data: userId becomes user_id.",
    "parts": f"Some of {', '.join(get_args(UrlPart))}. Without it, all.",
    "fields": "For a list of objects, the keys that become columns.",
    "fragment": "Also read the parameters after #.",
}
# Where an option means something else in one call.
_OWN_HELP = {
    ("has_piece", "values"): "The value to look for, or a list of which any will do.",
    ("url_without", "keys"): "The keys to remove.",
    ("test_accepted_pieces", "values"): "The pieces that are allowed.",
    ("test_required_keys", "keys"): "The keys that each URL must have a value for.",
}


def help_for(macro: str, option: str) -> str:
    return _OWN_HELP.get((macro, option), HELP[option])
