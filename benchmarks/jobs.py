"""What is timed on each engine. A query is a function from a dialect to SQL that reads `cells`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import sqlsplit

from . import peers, usual
from .data import OBJECT_KEYS, UTM_KEYS, WORDS
from .usual import selected

BASELINE = "the baseline"
QUICKEST = "the quickest SQL by hand"
USUAL = "the usual SQL by hand"
PLAIN = "the same split without the option"  # This rival gives other rows.
OTHER = "the other checkout's SQL"


@dataclass
class Job:
    column: str
    ours: Callable[[str], str]
    rivals: dict[str, Callable[[str], str]]


# Functions go by name, since another checkout may lack them.
def split(name, column, *arguments, **options):
    def query(dialect):
        function = getattr(sqlsplit, name)
        return function("cells", column, *arguments, keep=["id"], **options).sql(dialect)

    return query


def call(name, *arguments, **options):
    return lambda dialect: getattr(sqlsplit, name)(*arguments, dialect=dialect, **options)


def table_job(by_hand, name, column, *arguments, **options):
    return Job(column, split(name, column, *arguments, **options), {USUAL: by_hand})


def value_job(by_hand, name, column, *arguments, **options):
    ours = selected(call(name, column, *arguments, **options))
    return Job(column, ours, {USUAL: selected(by_hand)})


def query_value_job(keys):
    ours = selected(*(call("query_value", "url", key) for key in keys))
    return Job("url", ours, {BASELINE: partial(peers.baseline_query, keys=keys)})


def option_job(make, column, **option):
    return Job(column, make(column, **option), {PLAIN: make(column)})


rows = partial(split, "split_rows", delimiter=";")
query = partial(split, "split_query", keys=UTM_KEYS)
pairs = partial(split, "split_pairs", delimiter=";", keys=WORDS[:5], prefix="k_")
UNENCODED_KEYS = [key for key in UTM_KEYS if key != "utm_term"] + [
    "ref"
]  # Trino's function decodes.

JOBS = {
    "Rows": Job(
        "tags", rows("tags"), {BASELINE: peers.baseline_rows, QUICKEST: peers.quickest_rows}
    ),
    "Columns": Job(
        "tags",
        split("split_columns", "tags", ";", count=4),
        {BASELINE: peers.baseline_columns, QUICKEST: peers.quickest_columns},
    ),
    "Five query keys": Job(
        "url",
        query("url"),
        {
            BASELINE: partial(peers.baseline_query, keys=UTM_KEYS),
            QUICKEST: partial(peers.quickest_query, keys=UTM_KEYS),
        },
    ),
    "Five whole query keys": table_job(
        usual.for_keys(usual.PARAMETER, UNENCODED_KEYS), "split_query", "url", keys=UNENCODED_KEYS
    ),
    "`query_value` once": query_value_job(UTM_KEYS[:1]),
    "`query_value` five times": query_value_job(UTM_KEYS),
    "`split_piece`": value_job(partial(peers.tag, n=2), "split_piece", "tags", ";", 2),
    "`split_piece` with `through`": value_job(
        usual.all_but_first, "split_piece", "tags", ";", 2, through=-1
    ),
    "`split_list`": value_job(usual.pieces, "split_list", "tags", ";"),
    "`has_piece`": value_job(usual.has_red, "has_piece", "tags", ";", "red"),
    "`count_pieces`": value_job(usual.piece_count, "count_pieces", "tags", ";"),
    "`pair_value`": value_job(usual.red_value, "pair_value", "attrs", "red", ";"),
    "`url_without`": value_job(
        usual.untracked, "url_without", "url", keys=["gclid"], prefixes=["utm_"]
    ),
    "`url_decode`": value_job(usual.decoded, "url_decode", "term"),
    "`url_part`, the host": value_job(usual.host, "url_part", "url", "host"),
    "`split_url`, host and path": table_job(
        selected(usual.host, usual.path), "split_url", "url", parts=["host", "path"]
    ),
    "Integer pieces": table_job(usual.integers, "split_rows", "amounts", ";", types="integer"),
    "JSON lists": table_job(
        usual.unnested(usual.JSON_LIST.get), "split_rows", "as_json", syntax="json"
    ),
    "Python lists": table_job(
        usual.unnested(usual.PYTHON_LIST.get), "split_rows", "as_python", syntax="python"
    ),
    "PostgreSQL lists": table_job(
        usual.unnested(usual.POSTGRES_LIST.get, "replace(p, '\"', '')"),
        "split_rows",
        "as_postgres",
        syntax="postgres",
    ),
    "Five keys of a JSON object": table_job(
        usual.for_keys(usual.JSON_VALUE, OBJECT_KEYS),
        "split_pairs",
        "props",
        syntax="json",
        keys=OBJECT_KEYS,
    ),
    "Order lines": table_job(
        usual.ORDER_LINES.get,
        "split_rows",
        "items",
        syntax="json",
        fields=["sku", "qty"],
        types={"qty": "integer"},
    ),
    # The dearest options.
    "Rows with `quote`": option_job(rows, "quoted", quote='"'),
    "Pairs with `trim`": option_job(pairs, "padded_attrs", trim=True),
    "Query keys with `decode`": option_job(query, "url", decode="form"),
}


def compiled(dialect, names):
    """Called in another checkout: the SQL for each of these jobs that it can do."""
    queries = {}
    for name in names:
        with suppress(AttributeError, TypeError, sqlsplit.SplitError):
            queries[name] = JOBS[name].ours(dialect)
    return queries
