"""dbt lends Redshift the macros of PostgreSQL, and lends Athena none of Trino's."""

import copy

import pytest

from sqlsplit.macros import macro_sources

from .test_cases import CASES, check_case


def operations(dialect):
    prefix = f"{dialect}__sqlsplit_"
    return {name.removeprefix(prefix) for name in macro_sources() if name.startswith(prefix)}


@pytest.mark.parametrize(("first", "second"), [("trino", "athena"), ("postgres", "redshift")])
def test_each_operation_of_one_has_its_answer_in_the_other(first, second):
    assert "stage_unnest" in operations(first)
    assert operations(first) - operations(second) == set()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_athena_sql_on_trino(started, case):
    athena = copy.copy(started("trino"))
    athena.speak("athena")
    check_case(athena, case)
