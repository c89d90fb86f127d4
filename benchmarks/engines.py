"""Times the generated SQL on the engines that run here, each on one thread."""

import re
import sys
from collections import Counter
from functools import partial

from sqlsplit import SplitError
from tests import engines

from . import jobs
from .checkouts import call_in
from .data import table_file
from .timing import median_times, print_heading, print_row, ratio, seconds_for
from .usual import LIST_SIZE

TITLES = {
    "duckdb": "DuckDB",
    "spark": "Spark",
    "postgres": "PostgreSQL",
    "trino": "Trino",
    "clickhouse": "ClickHouse",
    "mysql": "MySQL",
}
SETTINGS = {
    "duckdb": ["set threads = 1"],
    "postgres": ["set max_parallel_workers_per_gather = 0", "set work_mem = '256MB'"],
    "trino": ["set session task_concurrency = 1"],
    "clickhouse": ["set max_threads = 1"],
}
# The cheapest function that needs the whole text, where that is not `length`.
BYTES = {"duckdb": "strlen", "spark": "octet_length", "postgres": "octet_length"}
SAMPLE = 2000
SIZES = [10_000, 30_000, 100_000, 300_000, 1_000_000, 3_000_000]
LONG_ENOUGH, LONG = 0.1, 0.35  # Seconds.
TRINO_ROWS = 10_000  # It loads slowly, so its larger tables are copies of these.


class Bench:
    def __init__(self, name, engine, run):
        self.name, self.engine, self.run, self.loaded = name, engine, run, set()
        for setting in SETTINGS.get(name, []):
            engine.run(setting)

    def table(self, column, size):
        table = f"{column}_{size}"
        if table in self.loaded:
            return table
        if self.name == "trino" and size > TRINO_ROWS:
            # A plain copy would be stored as a dictionary, and each cell worked out only once.
            copied = f"id + n * {TRINO_ROWS} as id, if(n >= 0, {column}) as {column}"
            copies = f"unnest(sequence(0, {size // TRINO_ROWS - 1})) as u (n)"
            source = f"{self.table(column, TRINO_ROWS)} cross join {copies}"
            self.engine.run(f"create table {table} as select {copied} from {source}")
        else:
            self.engine.load_parquet(table, table_file(self.run.data, column, size))
        self.loaded.add(table)
        return table

    def result(self, sql, column, size=SAMPLE):
        return self.engine.run(re.sub(r"\bcells\b", self.table(column, size), sql))

    def totalled(self, sql, names, rows):
        """`sql`, made to compute every column and bring back one row."""
        totals = []
        for name, values in zip(names, zip(*rows, strict=True), strict=True):
            kind = next(type(value) for value in values if value is not None)
            total = {
                bool: "count(case when {} then 1 end)",
                str: f"sum({BYTES.get(self.name, 'length')}({{}}))",
                list: f"sum({LIST_SIZE.get(self.name, 'cardinality')}({{}}))",
            }.get(kind, "sum({})")
            totals.append(total.format(f"t.{name}"))
        return f"select {', '.join(totals)} from ({sql}) as t"

    def size_for(self, sql, column):
        """The first size at which the query is long, or long enough to outweigh its planning."""
        self.result(sql, column)
        planning = seconds_for(partial(self.result, sql, column))
        sizes = SIZES[2:] if self.name in ("spark", "trino") else SIZES
        for size in map(self.run.scaled, sizes):
            self.table(column, size)
            seconds = seconds_for(partial(self.result, sql, column, size))
            if seconds > min(LONG_ENOUGH + 2 * planning, LONG) * self.run.scale:
                break
        return size

    def speeds(self, job, queries, expected):
        """Our speed against each rival, and a line about it."""
        samples = {who: self.result(sql, job.column) for who, sql in queries.items()}
        ours = counted(samples["ours"])
        assert ours == expected, f"not DuckDB's rows: {list(ours - expected)[:3]}"
        for who in queries.keys() - {"ours", jobs.PLAIN}:
            shared = (counted(samples["ours"], "") & counted(samples[who], "")).total()
            assert shared > 0.9 * ours.total(), f"{who} gives other rows"

        totals = {who: self.totalled(sql, *samples[who]) for who, sql in queries.items()}
        size = self.size_for(totals["ours"], job.column)
        actions = {who: partial(self.result, sql, job.column, size) for who, sql in totals.items()}
        for who in actions.keys() - {"ours"}:
            actions[who]()  # Finding the size has warmed ours up.
        times = median_times(actions)
        seconds = times.pop("ours")
        speeds = {who: time / seconds for who, time in times.items()}
        told = "".join(f"; {ratio(speed)} {who}" for who, speed in speeds.items())
        return speeds, f"{size:,} rows in {seconds:.2f} s{told}"


def counted(result, nothing=None):
    """The rows in any order, with `nothing` as NULL. On ClickHouse a list is empty, never NULL."""

    def comparable(value):
        if isinstance(value, list):
            return tuple(value) or None
        return None if value == nothing else value

    return Counter(tuple(map(comparable, row)) for row in result[1])


def measure(bench, reference, chosen):
    """Yields each job's name, and our speed against each rival. A refusal has no speeds."""
    run, dialect = bench.run, bench.engine.dialect
    others = call_in(run.against, jobs.compiled, dialect, list(chosen)) if run.against else {}
    for name, job in chosen.items():
        label = f"{TITLES[bench.name]}, {name}"
        with run.reporting(label):
            expected = counted(reference.result(job.ours("duckdb"), job.column))
            try:
                queries = {"ours": job.ours(dialect)}
            except SplitError as refusal:
                speeds, line = {}, f"refused: {refusal}"
            else:
                queries |= {who: rival(dialect) for who, rival in job.rivals.items()}
                queries |= {jobs.OTHER: others[name]} if name in others else {}
                speeds, line = bench.speeds(job, queries, expected)
            print(f"{label}: {line}", file=sys.stderr)
            yield name, speeds


def report(run, names):
    """Prints a table for each kind of rival, and returns {(engine, job): {rival: speed}}."""
    results, chosen = {}, run.chosen(jobs.JOBS)
    if not (names and chosen):
        return results
    reference = Bench("duckdb", next(engines.start("duckdb", run.scratch)), run)
    for name in names:
        with run.reporting(name):
            for engine in engines.start(name, run.folder(name)):
                for job, speeds in measure(Bench(name, engine, run), reference, chosen):
                    results[name, job] = speeds

    def cell(name, job, rival):
        if (name, job) not in results:
            return "failed"
        return ratio(results[name, job][rival]) if rival in results[name, job] else "-"

    for rival in [jobs.BASELINE, jobs.QUICKEST, jobs.USUAL, jobs.PLAIN, jobs.OTHER]:
        timed = {job for (_, job), speeds in results.items() if rival in speeds}
        if listed := [job for job in chosen if job in timed or rival in chosen[job].rivals]:
            print_heading(f"Speed against {rival}", [TITLES[name] for name in names])
        for job in listed:
            print_row([job, *(cell(name, job, rival) for name in names)])
    return results
