"""PARSE_JSON, which takes much that is not JSON."""

import re
from decimal import Decimal

from .conversions import NUMBER
from .errors import RefusedError
from .values import EXACT, JSON_NULL

TOKEN = re.compile(
    rf""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|0[xX][0-9a-fA-F]+|{NUMBER}|-?\w+|[^ \t\r\n]""",
    re.DOTALL,
)
WORDS = {"true": True, "false": False, "null": JSON_NULL, "undefined": None}
WORDS |= {word: float(word) for word in ["nan", "inf", "-inf", "infinity", "-infinity"]}
CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "b": "\b"}


def refuse(why):
    raise RefusedError(f"Error parsing JSON: {why}")


def unescaped(match):
    """An escape that is not known loses its backslash."""
    if match[1]:
        return bytes.fromhex(match[1].replace("\\u", "")).decode("utf-16-be", "surrogatepass")
    return refuse("hex digit is expected") if match[2] == "u" else CONTROLS.get(match[2], match[2])


def is_quoted(token):
    return len(token) > 1 and token[0] in "\"'"


def unquoted(token):
    return re.sub(r"(?s)((?:\\u[0-9a-fA-F]{4})+)|\\(.)", unescaped, token[1:-1])


def scalar(token):
    if is_quoted(token):
        return unquoted(token)
    if token.lower() in WORDS:
        return WORDS[token.lower()]
    if re.fullmatch("0[xX][0-9a-fA-F]+", token):
        return Decimal(int(token, 16))
    if token == ".":
        return Decimal(0)
    if not re.fullmatch(NUMBER, token):
        refuse(f"unexpected {token!r}")
    if "e" in token.lower():
        return float(token)
    # What does not fit a NUMBER is a double too.
    whole, _, fraction = f"{Decimal(token).normalize(EXACT):f}".lstrip("-0").partition(".")
    return Decimal(token) if len(whole + fraction) <= 38 and len(fraction) <= 37 else float(token)


def parse_json(text, repeated_keys=False):
    tokens = ["", *reversed(TOKEN.findall(text))]

    def accept(token):
        return tokens[-1] == token and bool(tokens.pop())

    def array():
        elements = []
        while not accept("]"):
            if accept(","):
                elements.append(None)
                continue
            elements.append(value())
            if tokens[-1] != "]":
                accept(",") or refuse("missing comma or ]")
                elements += [None] * (tokens[-1] == "]")
        return elements

    def members():
        found = {}
        while not accept("}"):
            key = tokens.pop()
            if not ((is_quoted(key) or key.isidentifier()) and accept(":")):
                refuse("bad object attribute")
            key = unquoted(key) if is_quoted(key) else key
            if key in found and not repeated_keys:
                refuse("duplicate object attribute")
            member = value()
            found[key] = JSON_NULL if member is None else member
            if tokens[-1] != "}":
                accept(",") or refuse("missing comma or }")
        return found

    def value():
        return array() if accept("[") else members() if accept("{") else scalar(tokens.pop())

    parsed = value() if tokens[-1] else None
    if tokens != [""]:
        refuse("more than one document")
    return parsed
