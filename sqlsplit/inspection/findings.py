"""What `inspect` finds."""

from dataclasses import dataclass, field

from sqlsplit.guessing import Options

NULL_TEXT = r"\N"  # As MySQL, PostgreSQL and Hive export NULL.


@dataclass(frozen=True)
class Pieces:
    """What a split to rows makes of a column. For URLs the pieces are the query's pairs."""

    output_rows: int
    cells_by_count: dict[int, int]
    empty: int
    padded: int
    distinct: int
    commonest: list[tuple[str, int]]
    unfit: int = 0  # Pairs that one column for each key could not hold.


@dataclass
class Finding:
    column: str
    nulls: int = 0
    has_null_text: bool = False
    kind: str | None = None  # The split to try next, with these options.
    options: Options = field(default_factory=dict)
    is_list: bool = True  # False where a column that the user named is cut for want of better.
    invalid: int = 0
    invalid_example: str = ""
    pieces: Pieces | None = None


@dataclass(frozen=True)
class Inspection:
    rows: int
    findings: list[Finding]
