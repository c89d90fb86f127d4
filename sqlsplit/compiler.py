"""From a chain of splits to SQL text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Protocol

from sqlsplit.connections import Reader
from sqlsplit.errors import SplitError, suggestion, within
from sqlsplit.options import ARGUMENTS

if TYPE_CHECKING:
    from sqlsplit.macros import Macros

DIALECTS = (
    "duckdb",
    "databricks",
    "spark",
    "snowflake",
    "postgres",
    "bigquery",
    "trino",
    "athena",
    "clickhouse",
    "redshift",
    "mysql",
)

_PLAIN_TABLE = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", re.ASCII)


class Step(Protocol):
    """One split of a chain, without its source."""

    @property
    def kind(self) -> str: ...

    @property
    def arguments(self) -> Mapping[str, Any]: ...


def option_names(macro: str) -> list[str]:
    if macro not in ARGUMENTS:
        raise SplitError(f"there is no {macro}." + suggestion(macro, ARGUMENTS))
    return ARGUMENTS[macro]


def check_option_names(macro: str, names: Iterable[str]) -> None:
    known = option_names(macro)
    for name in names:
        if name not in known:
            raise SplitError(
                f"{macro} has no option {name!r}; it takes {', '.join(known)}."
                + suggestion(name, known)
            )


def check_dialect(dialect: str, option: str = "dialect") -> None:
    if dialect not in DIALECTS:
        raise SplitError(
            f"{option} must be one of {', '.join(DIALECTS)}; got {dialect!r}."
            + suggestion(str(dialect), DIALECTS)
        )


class _Host:
    """Python's answers to templates/shared/host.sql."""

    def __init__(self, dialect: str, reader: Reader | None, only_checks: bool = False) -> None:
        from sqlsplit.macros import Macros  # Importing Jinja would slow down --help.

        check_dialect(dialect)
        self.reader = reader
        self.columns: Sequence[Sequence[str]] | None = None
        self.macros: Macros = Macros(
            dialect,
            {
                "host_only_checks": lambda: only_checks,
                "host_check_delimiter": lambda _: None,
                "host_follows_with": lambda: False,
                "host_columns": self._source_columns,
                "host_type": lambda _, probe: reader.columns(probe)[0].type if reader else "",
                "host_obstacle": lambda _: (
                    None if reader else "there is no connection to look with"
                ),
                "host_cannot_look": lambda _, message: self.macros.refuse(message),
                "host_check_discovered": lambda *_: None,
                "host_rows": lambda query: reader and reader.rows(query),
                "host_suggestion": suggestion,
                "host_result": self._remember,
            },
        )

    def _source_columns(self, _source: str, probe: str) -> Sequence[Sequence[str]] | None:
        if self.columns is None and self.reader:
            return self.reader.columns(probe)
        return self.columns

    def _remember(self, columns: Sequence[Sequence[str]] | None) -> None:
        self.columns = columns

    def call(self, macro: str, arguments: Mapping[str, Any]) -> str:
        return str(getattr(self.macros, macro)(**_thawed(arguments)))


def _thawed(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _thawed(item) for key, item in value.items()}
    return list(value) if isinstance(value, tuple) else value


def macros_for(dialect: str) -> Macros:
    return _Host(dialect, None).macros


def check_split(kind: str, arguments: Mapping[str, Any]) -> None:
    """Raises for any mistake that needs no data or dialect to be seen."""
    check_option_names(f"split_{kind}", arguments)
    # DuckDB refuses no option.
    _Host("duckdb", None, only_checks=True).call(f"split_{kind}", {"source": "", **arguments})


def compile_value(macro: str, arguments: Mapping[str, Any], dialect: str) -> str:
    check_option_names(macro, arguments)
    return _Host(dialect, None).call(macro, arguments)


def compile_steps(
    steps: Sequence[Step],
    source: str,
    dialect: str,
    reader: Reader | None,
    read: str | None = None,
) -> str:
    host = _Host(dialect, reader)
    if read is not None:
        check_dialect(read, "read")
    if not _PLAIN_TABLE.fullmatch(source):
        from sqlsplit.sources import parse_source  # sqlglot is slow to import.

        source, projected = parse_source(source, dialect, read)
        if projected is not None and reader is None:
            rules = host.macros.name_rules()
            host.columns = [(host.macros.exact_name(rules, name), "") for name in projected]
    for number, step in enumerate(steps, 1):
        with within(f"step {number}") if len(steps) > 1 else nullcontext():
            source = host.call(f"split_{step.kind}", {"source": source, **step.arguments})
    return source
