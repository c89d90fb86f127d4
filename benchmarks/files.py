"""Times the command line beside other tools, on all cores."""

import filecmp
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import duckdb
import polars as pl

from .data import OBJECT_KEYS, table_file
from .timing import against, median_times

SQLSPLIT = Path(sys.executable).with_name("sqlsplit")
# Each script is given its source and its target, and then its other arguments.
POLARS = """import sys, polars as pl
source, target, column, delimiter = sys.argv[1:]
table = pl.scan_csv(source, infer_schema=False)
table.with_columns(pl.col(column).str.split(delimiter)).explode(column).sink_csv(target)"""
# No check of the file, no bound on memory, and NULL rows are lost.
DUCKDB = """import sys, duckdb
source, target, column, delimiter = sys.argv[1:]
table = duckdb.read_csv(source, all_varchar=True, sep=",")
name = '"' + column.strip() + '"'
table.select(f"* replace (unnest(string_split({name}, '{delimiter}')) as {name})").to_csv(target)"""
POLARS_OBJECTS = """import sys, polars as pl
source, target, *keys = sys.argv[1:]
fields = pl.col("props").str.json_decode(pl.Struct(dict.fromkeys(keys, pl.String)))
pl.scan_csv(source, infer_schema=False).with_columns(fields).unnest("props").sink_csv(target)"""
DUCKDB_OBJECTS = """import json, sys, duckdb
source, target, *keys = sys.argv[1:]
fields = f"from_json(props, '{json.dumps(dict.fromkeys(keys, 'VARCHAR'))}')"
duckdb.read_csv(source, all_varchar=True, sep=",").select(f"id, unnest({fields})").to_csv(target)"""
POLARS_PARQUET = """import sys, polars as pl
table = pl.scan_parquet(sys.argv[1])
table.with_columns(pl.col("tags").str.split(";")).explode("tags").sink_parquet(sys.argv[2])"""
# The quickest script that we found in which DuckDB keeps the order of the rows.
DUCKDB_PARQUET = """import sys, duckdb
duckdb.execute("set operator_memory_limit = '256MiB'")
rows = "select * replace (unnest(coalesce(string_split(tags, ';'), [null])) as tags)"
duckdb.execute(f"copy ({rows} from '{sys.argv[1]}') to '{sys.argv[2]}'")"""
DUCKDB_JSON = """import sys, duckdb
table = duckdb.read_json(sys.argv[1], sample_size=-1)
table.select("* replace (unnest(string_split(tags, ';')) as tags)").to_csv(sys.argv[2])"""
TAGS = "id, id % 1000 || ';' || id as codes, tags"
WIDE = "id, tags, " + ", ".join(f"'word' || id % 16 as extra{n}" for n in range(100))


def script(text, *arguments):
    return [sys.executable, "-c", text, *arguments]


def input_file(run, column, rows, columns="*", format="csv"):
    path = run.scratch / f"input.{format}"
    source = table_file(run.data, column, rows)
    duckdb.sql(f"copy (select {columns} from '{source}') to '{path}'")
    return path


def timed(commands, outputs):
    """Our time and peak memory, then our speed against each of the other commands."""
    kilobytes = {}

    def call(name):
        # GNU time is small. A child of this process would be charged with this process's memory.
        command = [shutil.which("time"), "-f", "%M", *commands[name]]
        with open(outputs[name] if commands[name][0] == "mlr" else "/dev/null", "wb") as output:
            done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, check=True)
        kilobytes[name] = int(done.stderr.split()[-1])

    actions = {name: partial(call, name) for name in commands}
    times = median_times(actions, prepare=lambda name: outputs[name].unlink(missing_ok=True))
    ours = f"{times['ours']:.2f} s, {kilobytes['ours'] // 1024} MB"
    return [ours, *(against(times, name) for name in commands if name != "ours")]


def check_same(ours, theirs):
    """Only the spelling may differ: padded headers, and '' against NULL."""
    if not filecmp.cmp(ours, theirs, shallow=False):
        ours, theirs = (
            pl.read_csv(path, infer_schema=False).fill_null("") for path in (ours, theirs)
        )
        theirs.columns = ours.columns
        assert ours.equals(theirs), "a peer gives other rows"


def size_of(path):
    return f"{path.stat().st_size / 1e6:.1f} MB"


def csv_rows(run, source, column="tags", delimiter=";"):
    out = {name: run.scratch / f"{name}.csv" for name in ["ours", "qsv", "mlr", "polars", "duckdb"]}
    commands = {
        "ours": [SQLSPLIT, "rows", source, column, "-d", delimiter, "-o", out["ours"]],
        "qsv": ["qsv", "explode", column, delimiter, source, "-o", out["qsv"]],
        "mlr": ["mlr", "--csv", "nest", "--evar", delimiter, "-f", column, source],
        "polars": script(POLARS, source, out["polars"], column, delimiter),
        "duckdb": script(DUCKDB, source, out["duckdb"], column, delimiter),
    }
    cells = timed(commands, out)
    check_same(out["ours"], out["qsv"])
    return [size_of(source), *cells]


def csv_objects(run, rows):
    source = input_file(run, "props", rows)
    out = {name: run.scratch / f"{name}.csv" for name in ["ours", "mlr", "polars", "duckdb"]}
    options = ["--syntax", "json", "--keys", ",".join(OBJECT_KEYS), "--keep", "id"]
    values = "".join(f'${key} = o["{key}"] ?? "";' for key in OBJECT_KEYS)
    commands = {
        "ours": [SQLSPLIT, "pairs", source, "props", *options, "-o", out["ours"]],
        "mlr": ["mlr", "--csv", "put", f"o = json_parse($props); {values} unset $props", source],
        "polars": script(POLARS_OBJECTS, source, out["polars"], *OBJECT_KEYS),
        "duckdb": script(DUCKDB_OBJECTS, source, out["duckdb"], *OBJECT_KEYS),
    }
    cells = timed(commands, out)
    for peer in ["mlr", "polars", "duckdb"]:
        check_same(out["ours"], out[peer])
    return [size_of(source), *cells]


def other_format(run, rows, format, target, peer):
    source = input_file(run, "tags", rows, TAGS, format)
    out = {name: run.scratch / f"{name}.{target}" for name in ["ours", "peer"]}
    ours = [SQLSPLIT, "rows", source, "tags", "-d", ";", "-o", out["ours"]]
    return timed({"ours": ours, "peer": script(peer, source, out["peer"])}, out)


def report(run):
    def made_up(rows, columns=TAGS):
        return lambda: csv_rows(run, input_file(run, "tags", rows, columns))

    wide, medium, large, objects, other = map(
        run.scaled, [30_000, 400_000, 4_000_000, 400_000, 2_000_000]
    )
    ours = ["file", "time, peak memory"]
    peers = ["against Miller", "against Polars", "against plain DuckDB"]
    run.table(
        "`sqlsplit rows`, CSV to CSV",
        [*ours, "against qsv", *peers],
        {
            **{f"{rows:,} rows": made_up(rows) for rows in [10, medium, large]},
            f"{wide:,} rows of 102 columns": made_up(wide, WIDE),
            **{path: partial(csv_rows, run, Path(path), *how) for path, *how in run.own_files},
        },
    )
    run.table(
        "`sqlsplit pairs`, five keys of a JSON object, CSV to CSV",
        [*ours, *peers],
        {f"{rows:,} objects": partial(csv_objects, run, rows) for rows in [10, objects]},
    )
    formats = {
        "Parquet to Parquet, against Polars": ("parquet", "parquet", POLARS_PARQUET),
        "Parquet to Parquet, against plain DuckDB": ("parquet", "parquet", DUCKDB_PARQUET),
        "JSON Lines to CSV, against plain DuckDB": ("jsonl", "csv", DUCKDB_JSON),
    }
    run.table(
        f"`sqlsplit rows` on {other:,} rows in other formats",
        ["time, peak memory", "speed"],
        {name: partial(other_format, run, other, *how) for name, how in formats.items()},
    )
