"""A read-only query that checks sqlsplit's SQL on a warehouse."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from sqlsplit.compiler import compile_value, macros_for
from sqlsplit.macros import Macros
from sqlsplit.split import Split

Case = Mapping[str, Any]

_SCRIPT = """\
-- Checks sqlsplit's SQL for {dialect}. It reads no table and writes nothing.
-- Each check runs a split on inline rows. An expected row counts -1 and an actual row 1, so the
-- two sides agree when every row sums to 0. Every line of the result should say pass.
select n, test,
    case when max(balance) = 0 and min(balance) = 0 then 'pass' else 'FAIL' end as outcome
from (select n, test, sum(side) as balance from (

{checks}

) as checks group by n, test, cells) as balances
group by n, test
order by 3, 1"""
_CHECK = """\
select {number} as n, {name} as test, side, {cells} as cells from (
{expected}
union all select 1, actual.* from (
{actual}
) as actual
) as sides"""
# A bare NULL has no type, and some engines will not guess one.
_NULLS: Mapping[type, str] = {
    str: "nullif('', '')",
    int: "nullif(0, 0)",
    bool: "nullif(true, true)",
}


def cases() -> list[Case]:
    return list(yaml.safe_load(Path(__file__).with_name("cases.yml").read_text("utf-8")))


def cases_for(dialect: str) -> list[Case]:
    return [case for case in cases() if not is_refused(case, dialect)]


def is_refused(case: Case, dialect: str) -> bool:
    macros = macros_for(dialect)
    calls = calls_of(case)
    return any(macros.refusal_of({**call, "call": call.get("function")}) for call in calls)


def calls_of(case: Case) -> list[Mapping[str, Any]]:
    return [*case.get("select", {}).values(), *case.get("steps", [])]


def case_sql(case: Case, source: str, dialect: str, connection: object = None) -> str:
    """The SQL of a case: a SELECT of the single values in its `select`, and then its `steps`."""
    if "select" in case:
        selected = [
            f"{compile_value(call['function'], _without('function', call), dialect)} as {name}"
            for name, call in case["select"].items()
        ]
        table = f"({source})" if source.startswith("select") else source
        source = f"select {', '.join(selected)} from {table} as cells"
    if "steps" not in case:
        return source
    split: Any = source
    for step in case["steps"]:
        split = Split(step["split"], split, _without("split", step))
    return str(split.sql(dialect, connection=connection))


def _without(key: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name != key}


def _inline_table(macros: Macros, names: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    def written(value: object, column: int) -> str:
        if value is None:
            return _NULLS[next((type(row[column]) for row in rows if row[column] is not None), str)]
        if isinstance(value, list):
            return str(macros.list_of(macros.literals(value)))
        return str(macros.literal(value) if isinstance(value, str) else value)

    columns = macros.identifiers([macros.given_name(name) for name in names])
    cells = [[written(value, n) for n, value in enumerate(row)] for row in rows]
    return str(macros.inline_rows(columns, cells))


def _cells(macros: Macros, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """One text for a whole row, in which NULL differs from any text."""
    texts = [
        macros.as_text(column, "boolean" if bool in map(type, values) else "scalar")
        for column, *values in zip(columns, *rows, strict=True)
    ]
    shown = [macros.concat(["'<'", text, "'>'"]) for text in texts]
    return str(macros.concat([f"coalesce({cell}, '-')" for cell in shown]))


def script(dialect: str) -> str:
    macros = macros_for(dialect)
    inline = partial(_inline_table, macros)
    checks = []
    for number, case in enumerate(cases_for(dialect), 1):
        columns = [f"c{n}" for n in range(len(case["output"][0]))]
        checks.append(
            _CHECK.format(
                number=number,
                name=macros.literal(case["name"]),
                expected=inline(["side", *columns], [[-1, *row] for row in case["output"][1:]]),
                actual=case_sql(case, inline(case["input"][0], case["input"][1:]), dialect),
                cells=_cells(macros, columns, case["output"][1:]),
            )
        )
    return _SCRIPT.format(dialect=dialect, checks="\n\nunion all\n".join(checks))
