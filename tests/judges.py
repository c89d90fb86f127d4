"""What lists, typed values and URLs mean, according to parsers that are not ours."""

import ast
import datetime
import decimal
import json
import math
import re
import string
import warnings
from decimal import Decimal
from urllib.parse import urlsplit

from . import model

BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)"
ONE_STRING = r"""'([^'\\]|\\.)*'|"([^"\\]|\\.)*\""""
URL_PARTS = ["scheme", "host", "port", "path", "query", "fragment"]


def or_null(judge, *arguments):
    """As with invalid="null". A judge raises ValueError for text that does not fit."""
    try:
        return judge(*arguments)
    except ValueError:
        return None


def elements(judge, cell):
    if not cell:
        return None if cell is None else []
    return or_null(judge, cell)


class Written(str):
    """A number or one of Python's words, which becomes text just as it is written."""


def refused(written):
    raise ValueError(written)


def readable(value):
    if isinstance(value, dict):
        return all(readable(key) and readable(one) for key, one in value.items())
    if isinstance(value, list):
        return all(map(readable, value))
    return not (isinstance(value, str) and re.search("[\0\ud800-\udfff\ufdd0\ufdd1]", value))


def json_value(cell):
    found = json.loads(cell, parse_int=Written, parse_float=Written, parse_constant=refused)
    return found if readable(found) else refused(cell)


def python_value(cell):
    """Each scalar is evaluated alone, which keeps a set in its written order."""
    cell = cell.strip()

    def value(node):
        written = ast.get_source_segment(cell, node)
        if isinstance(node, ast.List | ast.Tuple | ast.Set) or written == "set()":
            return list(map(value, getattr(node, "elts", [])))
        if isinstance(node, ast.Dict):
            keys = list(map(value, node.keys))
            sound = all(type(key) is str for key in keys)
            return dict(zip(keys, map(value, node.values), strict=True)) if sound else refused(cell)
        if written in ("nan", "inf", "-inf"):
            return Written(written)
        found = ast.literal_eval(node)
        if isinstance(found, int | float):
            return Written(written)
        # Python would join two strings that lack a comma between them.
        return found if found is None or re.fullmatch(ONE_STRING, written) else refused(cell)

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(cell, mode="eval").body
    except SyntaxError as error:
        raise ValueError(cell) from error
    found = value(tree)
    return found if readable(found) and cell[0] in "[({s" else refused(cell)


def piece(value):
    """A nested value, which an engine may respell, is given as `meaning` gives it."""
    if isinstance(value, list | dict):
        return meaning(as_json(value))
    return json.dumps(value) if isinstance(value, bool) else value and str(value)


def as_json(value):
    if isinstance(value, list):
        return "[" + ",".join(map(as_json, value)) + "]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(k)}:{as_json(one)}" for k, one in value.items()) + "}"
    if isinstance(value, Written) and not value.endswith(("nan", "inf")):
        return value.lower()
    return json.dumps(value)


def meaning(text):
    """One spelling for the JSON texts of one array or object. Other text stays as it is."""
    try:
        found = json.loads(text, parse_float=Decimal, parse_int=Decimal, parse_constant=refused)
    except (TypeError, ValueError):
        return text
    if not isinstance(found, list | dict):
        return text
    exact = decimal.Context(prec=100)
    return json.dumps(found, sort_keys=True, default=lambda n: [f"#{n.normalize(exact)}"])


def listed(read, cell):
    found = read(cell)
    return list(map(piece, found)) if isinstance(found, list) else refused(cell)


def paired(found):
    return (
        {k: piece(one) for k, one in found.items()} if isinstance(found, dict) else refused(found)
    )


def postgres_list(server, cell):
    import psycopg

    query = "select a, array_ndims(a) from (select %s::text::text[] as a) as t"
    try:
        found, dimensions = server.connection.execute(query, [cell]).fetchone()
    except psycopg.DataError as error:
        raise ValueError(cell) from error
    if (dimensions or 1) > 1 or cell.lstrip().startswith("["):
        raise ValueError(cell)
    return found


def lowered(text):
    return text.translate(str.maketrans(string.ascii_uppercase, string.ascii_lowercase))


def typed(text, kind):
    if not text:
        return None
    if kind == "integer" and re.fullmatch("[+-]?[0-9]+", text) and -(2**63) <= int(text) < 2**63:
        return int(text)
    if kind == "boolean" and lowered(text) in BOOLEANS:
        return BOOLEANS[lowered(text)]
    if kind == "date" and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return datetime.date.fromisoformat(text)
    is_float = re.fullmatch(NUMBER + "([eE][+-]?0*[0-9]{1,3})?", text)
    if kind == "float" and is_float and math.isfinite(float(text)):
        return float(text)
    if kind.startswith("decimal") and re.fullmatch(NUMBER, text):
        precision, scale = map(int, re.findall("[0-9]+", kind))
        whole, _, fraction = text.lstrip("+-").partition(".")
        if len(whole.lstrip("0")) <= precision - scale and len(fraction.rstrip("0")) <= scale:
            return Decimal(text)
    raise ValueError(text)


def host_and_port(authority):
    address = authority.rpartition("@")[2]
    bracketed = address.startswith("[")
    host = address.partition("]")[0] if bracketed else re.split(r"[\[:]", address)[0]
    port = authority.rpartition(":")[2] if ":" in authority else ""
    host = "".join(letter.lower()[0] for letter in host if letter != "[")
    return host, port if re.fullmatch("[0-9]+", port) else ""


def lenient_urlsplit(text):
    """urlsplit strips or rejects these characters, so it is given others in their place."""
    there = {ord(one): 0xE000 + n for n, one in enumerate(model.SPACE + "[]")}
    back = {new: old for old, new in there.items()}
    return [part.translate(back) for part in urlsplit(text.translate(there))]


def starts_with_host(start):
    first = start.partition("/")[0]
    name, colon, port = first.rpartition(":")
    if not (colon and re.fullmatch("[0-9]{1,5}", port)):
        name = first
    return name[:1] + name[-1:] == "[]" or (name[:1] not in ("", ".") and ":" not in name)


def url_parts(cell):
    """In the order of URL_PARTS."""
    if cell is None:
        return [None] * len(URL_PARTS)
    page, _, fragment = cell.partition("#")
    start = "" if re.match("[^/?]*=", page) else page.partition("?")[0].lstrip(model.SPACE)
    scheme, authority, path, _, _ = lenient_urlsplit("//" * starts_with_host(start) + start)
    query = model.query_text(cell, model.Options())
    return [part or None for part in (scheme, *host_and_port(authority), path, query, fragment)]
