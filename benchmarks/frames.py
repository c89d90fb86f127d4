"""Times run() on DataFrames against the pandas, Polars and PySpark that people write by hand."""

import ast
import json
from collections import Counter
from functools import partial

import pandas as pd
import polars as pl

import sqlsplit
from tests import engines

from .data import OBJECT_KEYS, UTM_KEYS, table_file
from .timing import against, median_times

ROWS = 1_000_000
PANDAS_ROWS = 300_000
SAMPLE = 2000
PARAMETER = "[?&]{}=([^&#]*)".format
OBJECT = pl.Struct(dict.fromkeys(OBJECT_KEYS, pl.String))


def object_keys(syntax, frame):
    return sqlsplit.split_pairs(frame, "cell", syntax=syntax, keys=OBJECT_KEYS, keep="others")


def normalized(parse, frame):
    return frame[["id"]].join(pd.json_normalize(frame.cell.map(parse).tolist())[OBJECT_KEYS])


def as_json(cell):
    """Right only for text without a quote, True or False in it."""
    return cell.str.replace_many({"'": '"', "True": "true", "False": "false"})


# name: (column, ours, with pandas, with Polars)
JOBS = {
    "Rows": (
        "tags",
        lambda frame: sqlsplit.split_rows(frame, "cell", ";"),
        lambda frame: frame.assign(cell=frame.cell.str.split(";")).explode("cell"),
        lambda frame: frame.with_columns(pl.col("cell").str.split(";")).explode("cell"),
    ),
    "Columns": (
        "tags",
        lambda frame: sqlsplit.split_columns(frame, "cell", ";", count=4, keep="others"),
        lambda frame: frame[["id"]].join(frame.cell.str.split(";", n=3, expand=True)),
        lambda frame: frame.with_columns(pl.col("cell").str.splitn(";", 4)).unnest("cell"),
    ),
    "Five query keys": (
        "url",
        lambda frame: sqlsplit.split_query(frame, "cell", keys=UTM_KEYS, keep="others"),
        lambda frame: pd.concat(
            [frame.id, *(frame.cell.str.extract(PARAMETER(key)) for key in UTM_KEYS)], axis=1
        ),
        lambda frame: frame.select(
            "id", *(pl.col("cell").str.extract(PARAMETER(key)).alias(key) for key in UTM_KEYS)
        ),
    ),
    "Python lists": (
        "as_python",
        lambda frame: sqlsplit.split_rows(frame, "cell", syntax="python"),
        lambda frame: frame.assign(cell=frame.cell.map(ast.literal_eval)).explode("cell"),
        lambda frame: frame.with_columns(
            pl.col("cell").str.replace_all("'", '"').str.json_decode(pl.List(pl.String))
        ).explode("cell"),
    ),
    "Five keys of a JSON object": (
        "props",
        partial(object_keys, "json"),
        partial(normalized, json.loads),
        lambda frame: frame.with_columns(pl.col("cell").str.json_decode(OBJECT)).unnest("cell"),
    ),
    "Five keys of a Python dict": (
        "python_props",
        partial(object_keys, "python"),
        partial(normalized, ast.literal_eval),
        lambda frame: frame.with_columns(as_json(pl.col("cell")).str.json_decode(OBJECT)).unnest(
            "cell"
        ),
    ),
}


def frame_job(run, column, split, with_pandas, with_polars):
    polars = pl.read_parquet(table_file(run.data, column, run.scaled(ROWS)))
    polars = polars.rename({column: "cell"})
    pandas, sample = polars.head(run.scaled(PANDAS_ROWS)).to_pandas(), polars.head(SAMPLE)
    assert split(sample).run().pl().rows() == with_polars(sample).rows(), "not Polars' rows"
    # pandas makes numbers of some values, so only the places of the values can be compared.
    ours, theirs = split(pandas[:SAMPLE]).run().df(), with_pandas(pandas[:SAMPLE])
    assert ours.isna().values.tolist() == theirs.isna().values.tolist(), "not pandas' rows"
    for ours, theirs in [
        (lambda: split(pandas).run().to_arrow_table().to_pandas(), partial(with_pandas, pandas)),
        (lambda: split(polars).run().pl(), partial(with_polars, polars)),
    ]:
        times = median_times({"ours": ours, "peer": theirs})
        yield from [f"{times['ours']:.2f} s", against(times, "peer")]


def in_memory(run):
    run.table(
        f"`run()` on {run.scaled(PANDAS_ROWS):,} rows of pandas and {run.scaled(ROWS):,} of Polars",
        ["pandas in and out", "against pandas", "Polars in and out", "against Polars"],
        {name: partial(frame_job, run, *job) for name, job in JOBS.items()},
    )


def on_spark(run):
    from pyspark.sql import functions as F

    size = run.scaled(ROWS)

    def job(column, ours, by_hand):
        sample, frame = (read(str(table_file(run.data, column, n))) for n in (SAMPLE, size))
        assert Counter(ours(sample).collect()) == Counter(by_hand(sample).collect()), "other rows"

        def compute(split):  # Building the query is timed too.
            split(frame).write.format("noop").mode("overwrite").save()

        actions = {"ours": partial(compute, ours), "peer": partial(compute, by_hand)}
        for action in actions.values():
            action()
        times = median_times(actions)
        return [f"{times['ours']:.2f} s", against(times, "peer")]

    def query(keys):
        values = [F.parse_url("url", F.lit("QUERY"), F.lit(key)).alias(key) for key in keys]
        return job(
            "url",
            lambda frame: sqlsplit.split_query(frame, "url", keys=keys, keep=["id"]).run(),
            lambda frame: frame.select("id", *values),
        )

    jobs = {
        "Rows, against `F.explode_outer(F.split(...))`": partial(
            job,
            "tags",
            lambda frame: sqlsplit.split_rows(frame, "tags", ";", keep=["id"]).run(),
            lambda frame: frame.select("id", F.explode_outer(F.split("tags", ";"))),
        ),
        "Five query keys, against `F.parse_url`": partial(query, UTM_KEYS),
    }
    if run.chosen(jobs):
        read = next(engines.start("spark", run.folder("spark-frames"))).connection.read.parquet
        run.table(f"`run()` on a Spark DataFrame of {size:,} rows", ["time", "speed"], jobs)
