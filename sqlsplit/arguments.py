"""What the public functions share: plain copies of their arguments, and help on each."""

import re
import textwrap
from collections.abc import Callable, Iterator, KeysView, Mapping, ValuesView
from functools import cache
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, TypeVar, get_args, get_origin

from sqlsplit.options import OPTIONS, help_for

_Function = TypeVar("_Function", bound=Callable[..., object])
_JINJA_CONSTANTS = {"true": "True", "false": "False", "none": "None"}


def plain(value: Any, mapping: Callable[[dict[Any, Any]], object] = MappingProxyType) -> Any:
    """An immutable copy in Python's own types, also of values such as `df.columns`."""
    for method in ("tolist", "to_list", "to_pylist"):  # NumPy and pandas, Polars, Arrow.
        if hasattr(type(value), method):
            return plain(getattr(value, method)(), mapping)
    if isinstance(value, Mapping):
        return mapping({plain(key): plain(item, mapping) for key, item in value.items()})
    if isinstance(value, list | tuple | KeysView | ValuesView | Iterator):
        return tuple(plain(item, mapping) for item in value)
    return value


@cache
def signatures() -> dict[str, dict[str, str]]:
    """Each public macro's arguments, with their defaults as Python writes them, or ''."""
    folder = Path(import_module("sqlsplit.templates").__path__[0])
    text = "".join(path.read_text("utf-8") for path in folder.glob("*.sql"))
    found = {}
    for kind, name, listed in re.findall(r"(?s)\{% (macro|test) (\w+)\((.*?)\) -?%\}", text):
        found[name if kind == "macro" else f"test_{name}"] = {
            option: _JINJA_CONSTANTS.get(default, default)
            for option, default in re.findall(r"(\w+)(?:=('[^']*'|\[\]|\w+))?", listed)
        }
    return found


def documented(function: _Function) -> _Function:
    """Adds to a function's docstring every argument of its macro, with default and meaning."""
    lines = [function.__doc__ or "", ""]
    for option, default in signatures()[function.__name__].items():
        lines.append(f"{option}={default}" if default else option)
        meaning = help_for(function.__name__, option) + _choices(function.__name__, option)
        lines += textwrap.wrap(meaning, 90, initial_indent="    ", subsequent_indent="    ")
    function.__doc__ = "\n".join(lines)
    return function


def _choices(macro: str, option: str) -> str:
    own = "pairs" if macro == "pair_value" else macro.removeprefix("split_")
    tables = [OPTIONS[kind].__annotations__ for kind in (own, *OPTIONS) if kind in OPTIONS]
    hint = next((table[option] for table in tables if option in table), None)
    literals = [part for part in (hint, *get_args(hint)) if get_origin(part) is Literal]
    return f" Choices: {', '.join(map(repr, get_args(literals[0])))}." if literals else ""
