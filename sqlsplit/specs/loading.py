"""Spec files: a source, a chain of splits and an output, saved as YAML or JSON."""

import glob
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlsplit.errors import DataError, SplitError, within
from sqlsplit.files import File, is_file_path
from sqlsplit.files.formats import STANDARD_INPUT
from sqlsplit.options import OPTIONS
from sqlsplit.specs.schema import (
    SPEC_VERSION,
    argument_forms,
    file_forms,
    json_schema,
    split_function,
)
from sqlsplit.specs.spelling import SPEC_FILE
from sqlsplit.specs.values import mapping_of, parse, typed
from sqlsplit.split import Split

_MAX_SIZE = 1 << 20


@dataclass(frozen=True)
class Spec:
    split: Split
    output: str | None


def load(path: str | os.PathLike[str]) -> Split:
    """The Split that a spec file describes. Its paths are relative to the file."""
    try:
        return read_spec(path).split
    except SplitError as error:
        error.args = (SPEC_FILE.respelt(str(error)),)
        raise


def read_spec(path: str | os.PathLike[str]) -> Spec:
    path = Path(path)
    text = _read(path)
    with within(str(path)):
        schema = json_schema()
        document = parse(text, is_json=path.suffix.lower() == ".json")
        spec = mapping_of(document, schema["properties"], schema["required"])
        if typed("version", spec["version"], [{"type": "integer"}]) != SPEC_VERSION:
            raise SplitError(f"version must be {SPEC_VERSION}; got {spec['version']}.")
        if not isinstance(spec["steps"], list) or not spec["steps"]:
            raise SplitError("steps must be a list of one or more splits, each after a dash.")
        output = _text("output", spec["output"]) if "output" in spec else None
        chain: Any = _source(spec["source"], path.parent)
    for number, step in enumerate(spec["steps"], 1):
        with within(f"{path}, step {number}"):
            chain = _step(step, chain)
    return Spec(chain, output and _beside(output, str(path.parent)))


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as stream:
            text = stream.read(_MAX_SIZE + 1)
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise DataError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > _MAX_SIZE:
        raise DataError(f"{path} is larger than the limit of 1 MB for a spec file.")
    return text


def _source(value: object, folder: Path) -> File | str:
    if isinstance(value, dict):
        with within("source"):
            forms = file_forms()
            given = mapping_of(value, forms, ["path"])
            options = {name: typed(name, item, forms[name]) for name, item in given.items()}
            return File(_input_beside(options.pop("path"), folder), **options)
    text = _text("source", value)
    return File(_input_beside(text, folder)) if is_file_path(text) else text


def _step(value: object, source: object) -> Split:
    kind_given = mapping_of(value, value if isinstance(value, dict) else (), ["split", "column"])
    kind = typed("split", kind_given.pop("split"), [{"enum": list(OPTIONS)}])
    forms = argument_forms(kind)
    given = mapping_of(kind_given, forms, ())
    arguments = {name: typed(name, item, forms[name]) for name, item in given.items()}
    if arguments.get("delimiter") == "":
        raise SplitError("delimiter is empty. In YAML, | and > need quotes: delimiter: '|'.")
    return split_function(kind)(source, **arguments)


def _text(name: str, value: object) -> str:
    return str(typed(name, value, [{"type": "string"}]))


def _input_beside(path: str, folder: Path) -> str:
    literal = _beside(path, str(folder))
    # The folder's own name is no pattern, whatever it holds.
    is_pattern = glob.has_magic(path) and not os.path.exists(literal)
    return _beside(path, glob.escape(str(folder))) if is_pattern else literal


def _beside(path: str, folder: str) -> str:
    return path if path == STANDARD_INPUT else str(Path(folder, os.path.expanduser(path)))
