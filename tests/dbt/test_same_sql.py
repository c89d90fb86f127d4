"""Both generations of dbt compile every case to exactly the SQL that Python writes."""

import copy
import json

import pytest

from sqlsplit import compiler, selftest

from .project import DUCKDB, LOGIN, NOWHERE, OFFLINE, TARGETS, Dbt2Project, Project

OFFLINE_TARGETS = {"duckdb": DUCKDB, **TARGETS, "redshift": {"dbname": "d", **LOGIN, **NOWHERE}}
# dbt 2's Jinja differs from Python's in its format, urlencode, escapes, joins and offsets.
TEXTS = ["{1}", "{0}", "~", "a b", "é😀=", "\\x41", "\t\x01", "'$&"]
AWKWARD_STEPS = [
    {"split": "rows", "delimiter": "{1}", "into": "{0}~", "trim": True},
    {"split": "rows", "delimiter": ["~", "'", "$", "é"], "quote": '"', "position": "n"},
    {"split": "columns", "delimiter": "~{1}", "into": ["{1}", "A_1", "é"], "too_few": "error"},
    {"split": "flags", "values": TEXTS},
    {"split": "flags", "values": [",a", "b,,c", "d,"]},
    {"split": "pairs", "keys": TEXTS, "separator": "{2}"},
    {"split": "query", "keys": TEXTS[:4], "decode": "form"},
]
AWKWARD_VALUES = {
    "a": {"function": "split_piece", "expression": "s || '{1}'", "delimiter": "~{0}", "n": -2},
    "b": {"function": "query_value", "expression": "'{1}'", "key": "é~{1}", "decode": "form"},
}
CASES = [
    *selftest.cases(),
    *({"name": str(step), "steps": [{"column": "s", **step}]} for step in AWKWARD_STEPS),
    {
        "name": "a chain whose second step needs the columns of the first",
        "steps": [
            {"split": "columns", "column": "s", "into": ["a, b", "Order", "c"], "keep": ["id"]},
            {"split": "rows", "column": "a, b"},
        ],
    },
    {"name": "awkward single values", "select": AWKWARD_VALUES},
]


def in_jinja(value):
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def call(macro, fields, *first):
    named = [f"{k}={in_jinja(v)}" for k, v in fields.items() if k not in ("split", "function")]
    return f"sqlsplit.{macro}({', '.join([*first, *named])})"


def model(case):
    start, source = "", "'cells'"
    if "select" in case:
        selected = [
            f"{{{{ {call(fields['function'], fields)} }}}} as {name}"
            for name, fields in case["select"].items()
        ]
        select = f"select {', '.join(selected)} from cells as cells"
        start, source = f"{{% set selected %}}{select}{{% endset %}}", "selected"
    for step in case.get("steps", []):
        source = call(f"split_{step['split']}", step, source)
    return f"{start}{{{{ {source} }}}}"


def cases_for(adapter):
    """Offline there is no column list, which Athena and Redshift need to replace a column."""
    cases = copy.deepcopy([case for case in CASES if not selftest.is_refused(case, adapter)])
    for step in (step for case in cases for step in case.get("steps", [])):
        in_place = step["split"] == "rows" and "into" not in step and "keep" not in step
        if adapter in ("athena", "redshift") and (in_place or step.get("keep") == "others"):
            step["keep"] = []
    return cases


def remember_only_names(host, columns):
    """Offline, dbt knows the names of an earlier step's columns, but not their types."""
    host.columns = columns and [[name, ""] for name, _ in columns]


@pytest.mark.parametrize(
    ("generation", "adapter"),
    [
        *((Project, adapter) for adapter in OFFLINE_TARGETS),
        *((Dbt2Project, adapter) for adapter in ["duckdb", "snowflake", "databricks", "bigquery"]),
    ],
)
def test_every_case_compiles_to_what_python_writes(tmp_path, monkeypatch, generation, adapter):
    """Redshift must get its own SQL, though dbt would lend it PostgreSQL's."""
    project = generation(tmp_path, {"type": adapter, **OFFLINE_TARGETS[adapter]})
    cases = cases_for(adapter)
    project.replace_models(**{f"case_{n}": model(case) for n, case in enumerate(cases)})
    project.dbt(*OFFLINE)
    compiled = {case["name"]: project.compiled(f"case_{n}") for n, case in enumerate(cases)}
    monkeypatch.setattr(compiler._Host, "_remember", remember_only_names)
    python = {case["name"]: selftest.case_sql(case, "cells", adapter) for case in cases}
    differing = [name for name in python if compiled[name] != python[name]]
    for name in differing:
        assert compiled[name] == python[name], f"{len(differing)} cases differ: {differing}"
