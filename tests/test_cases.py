"""The cases kept as data, on every engine."""

import pytest
import yaml

from sqlsplit import SplitError, selftest

from .refusals import refuses
from .support import ROOT, assert_rows

CASES = selftest.cases() + yaml.safe_load((ROOT / "tests/cases.yml").read_text("utf-8"))


def with_own_expressions(engine, node, is_expression=False):
    if isinstance(node, dict):
        return {k: with_own_expressions(engine, v, k == "expression") for k, v in node.items()}
    if isinstance(node, list):
        return [with_own_expressions(engine, item, is_expression) for item in node]
    return engine.own_expression(node) if is_expression else node


def check_case(engine, case):
    case = with_own_expressions(engine, case)
    table = engine.load(case["input"][0], case["input"][1:])
    columns, rows = engine.run(selftest.case_sql(case, table, engine.dialect, engine.connection))
    expected = case.get("stored", {}).get(engine.dialect, case["output"][0])
    assert list(map(engine.stored, columns)) == list(map(engine.stored, expected))
    assert_rows(engine, rows, case["output"][1:], ordered="order_by" in str(case.get("steps")))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(engine, case):
    if any(refuses(engine.dialect, call) for call in selftest.calls_of(case)):
        pytest.raises(SplitError, check_case, engine, case)
    else:
        check_case(engine, case)
