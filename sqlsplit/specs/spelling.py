"""Respells the options that a message names, for those who do not write Python.

Every message, a macro's included, is written for Python. The rest is left as it is.

    Python                   Command line     Spec file
    to='rows'                --to rows        to: 'rows'
    Leave keep_rows out.     --keep-rows      keep_rows
    File(..., ragged=True)   --ragged         source: {..., ragged: true}
    split_rows               sqlsplit rows    split: rows
"""

import ast
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlsplit.options import OPTIONS

_NAMES = {name for kind in OPTIONS.values() for name in kind.__annotations__}
_NAME = "(?:{})".format("|".join(sorted(_NAMES | {"delimiter", "dialect", "read"})))
_TEXT = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_VALUE = rf"{_TEXT}|[Tt]rue|[Ff]alse|-?\d+|\.\.\.|\[{_TEXT}(?:, {_TEXT})*\]"
_END = r"(?![\w/\\=-]|\.\w)"  # Or it is part of a file's name.
# `keys` and `to` are also words, so alone they count only where an option is expected.
_EXPECTED = "|".join(
    [
        *(f"(?<={verb} )" for verb in ("[Pp]ass", "[Ll]eave", "[Cc]hange", "both", "names in")),
        rf"(?<=with )(?={_NAME}(?:[.,;]| or ))",
        r"(?:^|(?<=: ))(?=\w+ (?:must|does|cannot|needs)\b)",
    ]
)
_FORMS = [
    _TEXT,
    rf"File\(\.\.\., (?P<field>\w+)=(?P<setting>{_VALUE})\)",
    rf"(?P<option>{_NAME})=(?P<value>{_VALUE})",
    rf"split_(?P<kind>{'|'.join(OPTIONS)}){_END}",
    rf"(?P<failed>{_NAME})(?P<cell> is error\).*)",
    rf"(?:{_EXPECTED})(?P<names>{_NAME}(?:(?:, | or | and ){_NAME})*{_END})",
]
_MENTION = re.compile(rf"(?<![\w./\\-])(?:{'|'.join(_FORMS)})", re.DOTALL)


class Language(NamedTuple):
    """How options are written. A value of `...` asks for the name alone."""

    option: Callable[[str, Any], str]
    file_option: Callable[[str, Any], str]
    split: Callable[[str], str]

    def respelt(self, message: str) -> str:
        return _MENTION.sub(self._mention, message)

    def _mention(self, found: re.Match[str]) -> str:
        if found["field"]:
            return self.file_option(found["field"], _value(found["setting"]))
        if found["option"]:
            return self.option(found["option"], _value(found["value"]))
        if found["kind"]:
            return self.split(found["kind"])
        if found["failed"]:
            return self.option(found["failed"], ...) + found["cell"]
        if found["names"]:
            return re.sub(rf"\b{_NAME}\b", lambda name: self.option(name[0], ...), found["names"])
        return found[0]


def _value(written: str) -> Any:
    try:
        return ast.literal_eval(written.title() if written.isalpha() else written)
    except (SyntaxError, ValueError):
        return written


def _field(name: str, value: Any) -> str:
    if value is ...:
        return name
    return f"{name}: {str(value).lower() if isinstance(value, bool) else repr(value)}"


def _source_field(name: str, value: Any) -> str:
    return "source: {..., " + (f"{name}: ..." if value is ... else _field(name, value)) + "}"


SPEC_FILE = Language(_field, _source_field, "`split: {}`".format)
