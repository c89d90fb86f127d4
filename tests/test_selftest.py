"""The script that users run on their own warehouse."""

import re

import pytest

from sqlsplit import macros, selftest
from sqlsplit.options import ARGUMENTS, OPTIONS

from .test_cases import check_case


def failures(engine):
    rows = engine.run(selftest.script(engine.dialect))[1]
    assert sorted(row[0] for row in rows) == list(
        range(1, len(selftest.cases_for(engine.dialect)) + 1)
    )
    assert {row[2] for row in rows} <= {"pass", "FAIL"}
    return [name for _, name, outcome in rows if outcome == "FAIL"]


def test_every_check_passes(engine):
    assert failures(engine) == []


def test_a_broken_primitive_fails_the_script_and_the_suite(engine, monkeypatch):
    """With `outer` ignored, an engine's explode loses NULL rows."""
    sources = {
        name: re.sub(r"\bhow\.outer\b", "false", source)
        for name, source in macros.macro_sources().items()
    }
    cases = selftest.cases()[:3]
    monkeypatch.setattr(macros, "macro_sources", lambda: sources)
    monkeypatch.setattr(selftest, "cases", lambda: cases)
    assert failures(engine) == [cases[0]["name"]]
    with pytest.raises(AssertionError):
        check_case(engine, cases[0])


def test_every_split_and_option_is_checked():
    steps = [step for case in selftest.cases() for step in case.get("steps", [])]
    assert {step["split"] for step in steps} == set(OPTIONS)
    options = {option for kind in OPTIONS.values() for option in kind.__annotations__}
    assert options <= {option for step in steps for option in step}


def test_every_single_value_is_checked():
    calls = [call for case in selftest.cases() for call in case.get("select", {}).values()]
    splits = {f"split_{kind}" for kind in OPTIONS}
    assert {call["function"] for call in calls} == set(ARGUMENTS) - splits
