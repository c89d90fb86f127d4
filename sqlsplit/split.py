"""The Split value and the functions that make one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar, Unpack, overload

from sqlsplit.arguments import documented, plain
from sqlsplit.compiler import check_split, compile_steps
from sqlsplit.connections import dialect_of, reader_for
from sqlsplit.locations import sql_source
from sqlsplit.options import (
    ColumnsOptions,
    Delimiter,
    FlagsOptions,
    Names,
    PairsOptions,
    QueryOptions,
    RowsOptions,
    UrlOptions,
)
from sqlsplit.running import run_split

# The type of a split's source decides what `run` gives.
if TYPE_CHECKING:
    import typing_extensions  # Type checkers bring it along. It lets a bare `Split` be written.
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

    _Source = typing_extensions.TypeVar("_Source", covariant=True, default=Any)
else:
    _Source = TypeVar("_Source", covariant=True)
_Given = TypeVar("_Given")
_Result = TypeVar("_Result", covariant=True)
_Frame = TypeVar("_Frame", bound="_SessionFrame")
_ChainFrom: TypeAlias = "Split[_Given | _ChainFrom[_Given]]"


# Spark and Snowpark are told by their methods, as a type checker may have neither to import.
class _SessionFrame(Protocol):
    def crossJoin(self, other: Any, /) -> object: ...


class _Session(Protocol[_Result]):
    def sql(self, query: str, /) -> _Result: ...


@dataclass(frozen=True, eq=False)
class Split(Generic[_Source]):
    """One split of one source. Nothing is read until `sql` or `run` is called."""

    kind: str
    source: object
    arguments: Mapping[str, Any]

    def __post_init__(self) -> None:
        object.__setattr__(self, "arguments", plain(self.arguments))
        check_split(self.kind, self.arguments)

    @property
    def steps(self) -> list[Split]:
        """The chain that ends in this split, first step first."""
        chain: list[Split] = [self]
        while isinstance(chain[-1].source, Split):
            chain.append(chain[-1].source)
        return chain[::-1]

    def __reduce__(self) -> tuple[object, ...]:
        return Split, (self.kind, self.source, plain(self.arguments, dict))

    def sql(
        self, dialect: str | None = None, *, connection: object = None, read: str | None = None
    ) -> str:
        """The split as one SELECT.

        `connection` is used to discover keys and to check names against the real columns, and
        usually shows the dialect. It is a DB-API connection, a SQLAlchemy engine or connection,
        or a Spark or Snowpark session. `read` is the dialect of a source SELECT that is not
        written in `dialect`.
        """
        steps = self.steps
        source = sql_source(steps[0].source)
        reader = reader_for(connection)
        if dialect is None:
            dialect = dialect_of(connection)
        return compile_steps(steps, source, dialect, reader, read)

    @overload
    def run(self, connection: DuckDBPyConnection) -> DuckDBPyRelation: ...

    @overload
    def run(self: _ChainFrom[_Frame], connection: None = None) -> _Frame: ...  # type: ignore[overload-overlap]

    @overload
    def run(self, connection: None = None) -> DuckDBPyRelation: ...

    @overload
    def run(self, connection: _Session[_Result]) -> _Result: ...

    def run(self, connection: object = None) -> object:
        """The result, not yet computed.

        A Spark or Snowpark DataFrame or session gives a DataFrame of that library. Anything
        else runs on DuckDB, and gives a relation.
        """
        steps = self.steps
        return run_split(steps[0].source, steps, connection)


@documented
def split_rows(
    source: _Given,
    column: Names,
    delimiter: Delimiter = ",",
    **options: Unpack[RowsOptions],
) -> Split[_Given]:
    """One row per piece. A list of columns is split in step."""
    return Split("rows", source, {"column": column, "delimiter": delimiter, **options})


@documented
def split_columns(
    source: _Given,
    column: str,
    delimiter: Delimiter = ",",
    **options: Unpack[ColumnsOptions],
) -> Split[_Given]:
    """One column per piece."""
    return Split("columns", source, {"column": column, "delimiter": delimiter, **options})


@documented
def split_query(source: _Given, column: str, **options: Unpack[QueryOptions]) -> Split[_Given]:
    """The query parameters of a URL, as columns or as rows."""
    return Split("query", source, {"column": column, **options})


@documented
def split_pairs(
    source: _Given,
    column: str,
    delimiter: Delimiter = ",",
    **options: Unpack[PairsOptions],
) -> Split[_Given]:
    """The values of a key=value list or of an object, as columns or as rows."""
    return Split("pairs", source, {"column": column, "delimiter": delimiter, **options})


@documented
def split_flags(
    source: _Given,
    column: str,
    delimiter: Delimiter = ",",
    **options: Unpack[FlagsOptions],
) -> Split[_Given]:
    """One true/false column per value."""
    return Split("flags", source, {"column": column, "delimiter": delimiter, **options})


@documented
def split_url(source: _Given, column: str, **options: Unpack[UrlOptions]) -> Split[_Given]:
    """The scheme, host, port, path, query and fragment of a URL, one column each."""
    return Split("url", source, {"column": column, **options})
