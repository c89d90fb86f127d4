"""Command-line options, and how their text becomes the arguments of a split."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from sqlsplit.errors import SplitError
from sqlsplit.files.formats import INPUT_FORMATS, OUTPUT_FORMATS
from sqlsplit.files.names import unquoted
from sqlsplit.options import HELP
from sqlsplit.specs.schema import Forms, argument_forms
from sqlsplit.specs.spelling import Language

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}
_LIST_ITEM = re.compile(r' *(?:("(?:[^"]|"")*") *|([^,]*)),')

_TYPE_ITEM = re.compile(r' *("(?:[^"]|"")*"|[^=,"]+?) *= *((?:[^=,()]|\([^()]*\))+?) *(?:,|\Z)')

_HELP = {"types": f"{HELP['types']} Write that as 'qty=integer,price=decimal(10,2)'."}
# The field of File that each option sets.
READ_OPTIONS = {
    "input_format": "format",
    "encoding": "encoding",
    "file_delimiter": "delimiter",
    "ragged": "ragged",
    "header": "header",
    "null": "null",
    "quotes": "quotes",
    "sheet": "sheet",
    "table": "table",
}


def delimiter_option() -> click.Option:
    return click.Option(
        ["-d", "--delimiter"],
        multiple=True,
        callback=lambda _context, _option, texts: [unescaped(text) for text in texts],
        help=r"Between the pieces of a cell; \n, \r, \t and \\ work. Repeat it for any of several.",
    )


def split_options(kind: str) -> list[click.Parameter]:
    options: list[click.Parameter] = []
    for name, forms in argument_forms(kind).items():
        if name == "delimiter":
            options.append(delimiter_option())
        elif name != "column":
            options.append(_option(name, forms))
        if _takes_names(forms):
            names_help = f"Column names for the --{name}, one each."
            options.append(click.Option(["--names"], metavar="LIST", help=names_help))
    return options


def file_options() -> list[click.Parameter]:
    return [
        click.Option(
            ["--ragged"],
            is_flag=True,
            default=None,
            help="Accept lines with too many or few fields.",
        ),
        click.Option(
            ["--header/--no-header"],
            default=None,
            help="Without a header, line 1 is data and the columns are column_1, column_2...",
        ),
        click.Option(
            ["--null"],
            metavar="TEXT",
            multiple=True,
            callback=lambda _context, _option, texts: texts or None,
            help=r"An unquoted field with this text, such as NA or \N, is NULL. Repeatable.",
        ),
        click.Option(
            ["--quotes/--no-quotes"],
            default=None,
            help='Whether " quotes a field of the file, or is plain text.',
        ),
        click.Option(["--encoding"], help="Of a text file that is not UTF-8: cp1252, utf-16."),
        click.Option(
            ["--file-delimiter"],
            metavar="CHARACTER",
            callback=lambda _context, _option, text: text and unescaped(text),
            help="Between the fields of the file, if the header leaves a doubt.",
        ),
        click.Option(["--sheet"], help="The sheet of a workbook."),
        click.Option(["--table"], help="The table of a DuckDB database file."),
        click.Option(
            ["--input-format"],
            type=click.Choice(INPUT_FORMATS),
            help="In place of the source's extension.",
        ),
    ]


def option_words(name: str, value: Any) -> list[str]:
    """The words of a command line that give an option this value, or for `...` only its flag."""
    if value is ...:
        return [flag(name)]
    if isinstance(value, bool):
        return [flag(name if value else f"no_{name}")]
    texts = [str(item) for item in (value if isinstance(value, list | tuple) else [value])]
    if name in ("delimiter", "file_delimiter", "separator"):
        texts = list(map(escaped, texts))
    elif name != "null" and isinstance(value, list | tuple):
        texts = [",".join(map(_list_item, texts))]
    return [word for text in texts for word in ("-d" if name == "delimiter" else flag(name), text)]


def file_option_words(field: str, value: Any) -> list[str]:
    return option_words(next(name for name in READ_OPTIONS if READ_OPTIONS[name] == field), value)


COMMAND_LINE = Language(
    option=lambda name, value: shlex.join(
        option_words("sql" if name == "dialect" else name, value)
    ),
    file_option=lambda field, value: shlex.join(file_option_words(field, value)),
    split="`sqlsplit {}`".format,
)


def output_options() -> list[click.Parameter]:
    return [
        click.Option(
            ["-o", "--output"], metavar="FILE", help="Write here; the extension is the format."
        ),
        click.Option(["--format"], type=click.Choice(OUTPUT_FORMATS), help="Of the output."),
        click.Option(
            ["--sql"], metavar="DIALECT", help="Print the SQL for a table or SELECT; run nothing."
        ),
        click.Option(
            ["--read"], metavar="DIALECT", help="The dialect that the source SELECT is in."
        ),
    ]


def split_arguments(kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user gave, as Python has them. The rest keep the macros' defaults."""
    arguments = {}
    for name, forms in argument_forms(kind).items():
        value = given[name]
        if value in (None, [], ()) or name == "column":
            if _takes_names(forms) and given["names"] is not None:
                raise SplitError(f"--names goes with {flag(name)}, and names their columns.")
        elif name in _READERS:
            arguments[name] = _READERS[name](value)
        elif _takes_names(forms):
            arguments[name] = _texts(name, value, given["names"])
        elif "array" in _types(forms) and value not in _words(forms):
            arguments[name] = one_or_list(value) if "string" in _types(forms) else list_items(value)
        else:
            arguments[name] = value
    return arguments


def list_items(line: str) -> list[str]:
    """One CSV line. Items keep their quotes, which around a name mean that it is exact."""
    return [quoted or bare for quoted, bare in _LIST_ITEM.findall(line + ",")]


def _list_item(text: str) -> str:
    is_bare = text and "," not in text and not text.startswith((" ", '"'))
    return text if is_bare else '"{}"'.format(text.replace('"', '""'))


def one_or_list(line: str) -> str | list[str]:
    items = list_items(line)
    return items[0] if len(items) == 1 else items


def unescaped(text: str) -> str:
    return re.sub(r"\\([nrt\\])", lambda found: _ESCAPES[found[1]], text)


def escaped(text: str) -> str:
    return text.translate({ord(meaning): f"\\{letter}" for letter, meaning in _ESCAPES.items()})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _column_types(line: str) -> str | dict[str, str]:
    if "=" not in line:
        return line
    pairs = _TYPE_ITEM.findall(line)
    if _TYPE_ITEM.sub("", line) or len(dict(pairs)) < len(pairs):
        raise SplitError(
            "--types must be one type, or give each column's once, as in "
            f"'qty=integer,price=decimal(10,2)'; got {line!r}."
        )
    return dict(pairs)


def _one_or_several(values: Sequence[str]) -> str | Sequence[str]:
    return values[0] if len(values) == 1 else values


# The options whose text is not read as their type alone would have it.
_READERS: dict[str, Callable[[Any], object]] = {
    "delimiter": _one_or_several,
    "expression": _one_or_several,
    "separator": unescaped,
    "escape": unescaped,
    "types": _column_types,
}


def _takes_names(forms: Forms) -> bool:
    """Whether the option is a list that, in Python, may also be a mapping from column name."""
    return {"array", "object"} <= _types(forms)


def _texts(option: str, line: str, names: str | None) -> list[str] | dict[str, str]:
    texts = ["" if item == '""' else unquoted(item) for item in list_items(line)]
    if names is None:
        return texts
    columns = list_items(names)
    if not len(columns) == len(set(columns)) == len(texts):
        raise SplitError(
            f"--names must give a different name to each of the {len(texts)} --{option}; "
            f"got {names!r}."
        )
    return dict(zip(columns, texts, strict=True))


def _option(name: str, forms: Forms) -> click.Option:
    types, text = _types(forms), _HELP.get(name, HELP[name])
    if "boolean" in types:
        return click.Option([f"{flag(name)}/{flag('no_' + name)}"], default=None, help=text)
    if "integer" in types:
        return click.Option([flag(name)], type=int, help=text)
    if name == "expression":  # SQL has commas of its own, so several are not one LIST.
        text += " Repeat it for parallel lists." if "array" in types else ""
        return click.Option([flag(name)], metavar="SQL", multiple=True, help=text)
    shapes = _words(forms) + (["LIST"] if "array" in types else [])
    return click.Option([flag(name)], metavar="|".join(shapes) or "TEXT", help=text)


def _types(forms: Forms) -> set[str]:
    return {form["type"] for form in forms if "type" in form}


def _words(forms: Forms) -> list[str]:
    return [word for form in forms for word in form.get("enum", ()) if word is not None]
