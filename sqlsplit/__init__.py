"""Split text columns with SQL that gives one answer on every engine."""

from os import PathLike

from sqlsplit.errors import DataError, SplitError, SplitWarning
from sqlsplit.files import File
from sqlsplit.single_values import (
    count_pieces,
    has_piece,
    pair_value,
    query_value,
    split_list,
    split_piece,
    url_decode,
    url_part,
    url_without,
)
from sqlsplit.split import (
    Split,
    split_columns,
    split_flags,
    split_pairs,
    split_query,
    split_rows,
    split_url,
)

__all__ = [
    "DataError",
    "File",
    "Split",
    "SplitError",
    "SplitWarning",
    "count_pieces",
    "has_piece",
    "load",
    "pair_value",
    "query_value",
    "split_columns",
    "split_flags",
    "split_list",
    "split_pairs",
    "split_piece",
    "split_query",
    "split_rows",
    "split_url",
    "url_decode",
    "url_part",
    "url_without",
]


def load(path: str | PathLike[str]) -> Split[str | File]:
    """The split that a YAML or JSON spec file describes."""
    from sqlsplit.specs import loading  # Only spec files need YAML.

    return loading.load(path)
