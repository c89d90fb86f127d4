"""How a file is to be read. The command line and spec files take their options from here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

from sqlsplit.errors import SplitError, suggestion
from sqlsplit.files.formats import FORMATS_WITH_HEADER, INPUT_FORMATS, TEXT_FORMATS

_DELIMITED = ("csv", "tsv")
_FORMATS_OF_OPTION = {
    "format": INPUT_FORMATS,
    "encoding": TEXT_FORMATS,
    "header": FORMATS_WITH_HEADER,
    "sheet": ("xlsx",),
    "table": ("duckdb",),
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    ragged: bool = False
    header: bool = True
    null: str | Sequence[str] = ()
    quotes: bool | None = None
    sheet: str | None = None
    table: str | None = None

    def __post_init__(self) -> None:
        _require(
            self.format in (None, *INPUT_FORMATS),
            f"File(..., format=...) must be one of {', '.join(INPUT_FORMATS)}; "
            f"got {self.format!r}.{suggestion(str(self.format), INPUT_FORMATS)}",
        )
        _require(
            self.delimiter is None or re.fullmatch(r"[\x01-\t\v\f\x0e-!#-~]", self.delimiter),
            "File(..., delimiter=...) must be one ASCII character, not a double quote or a line "
            f"end; got {self.delimiter!r}.",
        )
        for name in ("header", "quotes"):
            value = getattr(self, name)
            _require(value in (True, False, None), f"{name} must be True or False; got {value!r}.")
        _require(self.header is not None, "header must be True or False; got None.")
        _require(
            isinstance(self.sheet, str | None),
            f"sheet must be the name of a sheet, as text; got {self.sheet!r}. "
            "Without it, the first sheet that has the column is read.",
        )
        nulls = tuple(self.null) if isinstance(self.null, list | tuple) else (self.null,)
        _require(
            all(isinstance(text, str) and not re.search('["\r\n\0]', text) for text in nulls),
            "File(..., null=...) must be text, or a list of texts, with no quote or line end; "
            f"got {self.null!r}.",
        )
        object.__setattr__(self, "null", nulls)
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise SplitError(
                f"Unknown encoding {self.encoding!r}. Try cp1252, latin-1 or utf-16."
            ) from None

    def chosen(self) -> dict[str, object]:
        """The options that are not at their defaults."""
        values = {field: getattr(self, field.name) for field in fields(ReadOptions)}
        return {field.name: value for field, value in values.items() if value != field.default}

    def require_use_for(self, format: str, file_name: str) -> None:
        for name, value in self.chosen().items():
            shown = repr(value) if isinstance(value, bool) else "..."
            formats = _FORMATS_OF_OPTION.get(name, _DELIMITED)
            _require(
                format in formats,
                f"File(..., {name}={shown}) is for {' or '.join(formats)} input, "
                f"but {file_name} is read as {format}.",
            )


def _require(rule: object, message: str) -> None:
    if not rule:
        raise SplitError(message)
