"""Times making the SQL, in Python and in dbt."""

import shutil
from functools import cache, partial
from statistics import median

import sqlsplit
from tests.dbt.project import DUCKDB, Project

from .checkouts import ROOT, call_in
from .timing import REPEATS, against, median_times, ratio, seconds_for

KEYS = 1000
MODELS = 50
PLAIN = "select id, unnest(string_split(tags, ';')) as tags from {{ ref('orders') }}"
WITH_PACKAGE = {
    "table splits": "{{ sqlsplit.split_rows(ref('orders'), 'tags', ';') }}",
    "three single values": """select
        {{ sqlsplit.split_piece('tags', ';', 2) }} as tag,
        {{ sqlsplit.query_value('landing_url', 'utm_source') }} as source,
        {{ sqlsplit.url_part('landing_url', 'host') }} as host
        from {{ ref('orders') }}""",
    "objects": "{{ sqlsplit.split_pairs(ref('orders'), 'tags', syntax='json', keys=['a', 'b']) }}",
}


def seconds_to_compile(count):
    def compile(count):
        keys = [f"key{n}" for n in range(count)]
        sqlsplit.split_query("hits", "url", keys=keys, decode="form").sql("snowflake")

    compile(2)  # Loads the macros.
    return seconds_for(partial(compile, count))


def in_python(run):
    count = run.scaled(KEYS)

    def job():
        checkouts = {"ours": ROOT} | ({"other": run.against} if run.against else {})
        turns = [
            {name: call_in(path, seconds_to_compile, count) for name, path in checkouts.items()}
            for _ in range(REPEATS)
        ]
        times = {name: median(turn[name] for turn in turns) for name in checkouts}
        return [f"{times['ours']:.2f} s", against(times, "other") if run.against else "-"]

    header = ["time", "against the other checkout"]
    run.table("Compiling", header, {f"{count:,} decoded keys for Snowflake": job})


def in_dbt(run):
    count = run.scaled(MODELS)

    @cache
    def projects():
        made = {}
        for name, model in {"plain": PLAIN, **WITH_PACKAGE}.items():
            project = made[name] = Project(run.folder(f"dbt {name}"), DUCKDB)
            project.replace_models(**{f"m{n}": model for n in range(count)})
            if name == "plain":
                (project.folder / "dbt_packages/sqlsplit").unlink()
                project.dbt("seed")
            else:
                shutil.copy(made["plain"].folder / DUCKDB["path"], project.folder)
        return made

    def job(command):
        times = median_times(
            {name: partial(p.dbt, command, "--no-partial-parse") for name, p in projects().items()}
        )
        plain = times.pop("plain")
        return [f"{plain:.1f} s", *(f"{t:.1f} s ({ratio(t / plain)})" for t in times.values())]

    run.table(
        f"dbt's time for {count} models (lower is better)",
        ["plain, without the package", *WITH_PACKAGE],
        {f"`dbt {command}`": partial(job, command) for command in ["parse", "compile"]},
    )
