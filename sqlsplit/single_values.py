"""SQL expressions for use inside a SELECT of the caller's own."""

from typing import Unpack

from sqlsplit.arguments import documented, plain
from sqlsplit.compiler import compile_value
from sqlsplit.options import (
    CountOptions,
    Decode,
    Delimiter,
    ListOptions,
    Names,
    PairOptions,
    PartOptions,
    PieceOptions,
    UrlPart,
    ValueOptions,
    WithoutOptions,
)


@documented
def split_piece(
    expression: str, delimiter: Delimiter, n: int, *, dialect: str, **options: Unpack[PieceOptions]
) -> str:
    """A SQL expression for piece `n`, or for the pieces from there `through` another."""
    arguments = {"expression": expression, "delimiter": delimiter, "n": n, **options}
    return compile_value("split_piece", plain(arguments), dialect)


@documented
def split_list(
    expression: str, delimiter: Delimiter = ",", *, dialect: str, **options: Unpack[ListOptions]
) -> str:
    """A SQL expression for the pieces as an array."""
    arguments = {"expression": expression, "delimiter": delimiter, **options}
    return compile_value("split_list", plain(arguments), dialect)


@documented
def count_pieces(
    expression: str, delimiter: Delimiter = ",", *, dialect: str, **options: Unpack[CountOptions]
) -> str:
    """A SQL expression for the number of pieces."""
    arguments = {"expression": expression, "delimiter": delimiter, **options}
    return compile_value("count_pieces", plain(arguments), dialect)


@documented
def has_piece(
    expression: str,
    delimiter: Delimiter,
    values: Names,
    *,
    dialect: str,
    **options: Unpack[CountOptions],
) -> str:
    """A SQL expression for whether a piece equals one of `values`."""
    arguments = {"expression": expression, "delimiter": delimiter, "values": values, **options}
    return compile_value("has_piece", plain(arguments), dialect)


@documented
def pair_value(
    expression: str,
    key: str,
    delimiter: Delimiter = ",",
    separator: str = "=",
    *,
    dialect: str,
    **options: Unpack[PairOptions],
) -> str:
    """A SQL expression for one value of a list of pairs, or of an object."""
    arguments = {
        "expression": expression,
        "key": key,
        "delimiter": delimiter,
        "separator": separator,
        **options,
    }
    return compile_value("pair_value", plain(arguments), dialect)


@documented
def query_value(expression: str, key: str, *, dialect: str, **options: Unpack[ValueOptions]) -> str:
    """A SQL expression for the value of one query parameter."""
    arguments = {"expression": expression, "key": key, **options}
    return compile_value("query_value", plain(arguments), dialect)


@documented
def url_part(
    expression: str, part: UrlPart, *, dialect: str, **options: Unpack[PartOptions]
) -> str:
    """A SQL expression for one part of a URL."""
    arguments = {"expression": expression, "part": part, **options}
    return compile_value("url_part", plain(arguments), dialect)


@documented
def url_without(
    expression: str,
    keys: Names = (),
    prefixes: Names = (),
    *,
    dialect: str,
    **options: Unpack[WithoutOptions],
) -> str:
    """A SQL expression for a URL without some of its query parameters."""
    arguments = {"expression": expression, "keys": keys, "prefixes": prefixes, **options}
    return compile_value("url_without", plain(arguments), dialect)


@documented
def url_decode(expression: str, decode: Decode = "percent", *, dialect: str) -> str:
    """A SQL expression for text with its %XX escapes decoded."""
    arguments = {"expression": expression, "decode": decode}
    return compile_value("url_decode", plain(arguments), dialect)
