"""Snowflake's casts. Numbers come back as text, which DuckDB reads without loss."""

import math
import re
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

from .errors import RefusedError, modelled
from .values import COLLATED, JSON_NULL, content, is_number, to_json

NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
BOOLEANS = dict.fromkeys("true t yes y on 1".split(), True)
BOOLEANS |= dict.fromkeys("false f no n off 0".split(), False)
DATE_FORMATS = {"YYYY-MM-DD": "%Y-%m-%d", "MM/DD/YYYY": "%m/%d/%Y", "DD-MON-YYYY": "%d-%b-%Y"}
SCIENTIFIC = re.compile(r"(FM)?(S)?[09][.D](0*)(9*)(E{2,7})", re.IGNORECASE)


def double_as_text(value):
    """Ten digits, and one more for each power of ten. It is taken to stop at fifteen."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else str(value)
    return f"{value:.{min(10 + max(Decimal(value).adjusted(), 0), 15)}g}"


def to_text(value):
    if isinstance(value, str):
        return value
    if isinstance(value, Decimal):
        return f"{value:f}"
    value = content(value)
    if value is None or value is JSON_NULL:
        return None
    if isinstance(value, float):
        return double_as_text(value)
    if isinstance(value, bytes):
        return value.hex().upper()
    return str(value) if isinstance(value, str | date) else to_json(value)


def in_scientific_format(value, form):
    """From "SQL format models". It does not say how many digits TM, TM9 or TME keep of a double."""
    model = SCIENTIFIC.fullmatch(form)
    modelled(model and math.isfinite(value), f"the format {form} for {value}")
    compact, signed, zeros, nines, marks = model.groups()
    places = len(zeros + nines)
    rounded = Context(prec=places + 1, rounding=ROUND_HALF_UP).abs(Decimal(value))
    power = rounded.adjusted() if value else 0
    digits = "".join(map(str, rounded.as_tuple().digits)).ljust(places + 1, "0")
    fraction = digits[1:].rstrip("0").ljust(len(zeros), "0")
    modelled(fraction and (compact or len(fraction) == places), f"the blanks of {form} for {value}")
    exponent = str(power) if len(marks) == 2 else f"{power:+0{len(marks) - 1}}"
    modelled(len(marks) == 2 or len(exponent) < len(marks), f"an exponent too long for {form}")
    sign = "-" if math.copysign(1, value) < 0 else "+" if signed else " "
    printed = f"{sign}{digits[0]}.{fraction}" + (marks[0] + exponent).ljust(7 * (len(marks) == 2))
    return printed.strip() if compact else printed


def to_varchar(value, form=None):
    if form is None:
        text = to_text(value)
        return text and text.replace(COLLATED, "")
    if is_number(value):
        return in_scientific_format(value, form)
    if isinstance(value, bytes) and form.lower() in ("utf-8", "utf8"):
        try:
            return value.decode()
        except UnicodeDecodeError:
            raise RefusedError("Invalid UTF8 detected while decoding") from None
    usual = {date: "YYYY-MM-DD", bytes: "HEX"}.get(type(value))
    return modelled(form.upper() == usual, f"the format {form} for {value!r}") and to_text(value)


def to_binary(text, form="hex"):
    if form.lower() in ("utf-8", "utf8"):
        return text.encode()
    modelled(form.lower() == "hex", f"the format {form}")
    if not re.fullmatch("([0-9a-fA-F]{2})*", text):
        raise RefusedError(f"The following string is not a legal hex-encoded value: '{text}'")
    return bytes.fromhex(text)


def to_array(value):
    value = content(value)
    return None if value is JSON_NULL else value if isinstance(value, list) else [value]


def to_object(value):
    if value is not JSON_NULL and not isinstance(value, dict):
        raise RefusedError(f"Failed to cast variant value {to_json(value)} to OBJECT")
    return None if value is JSON_NULL else value


def to_structured(value, kind, shape):
    """`kind` is the type of the elements, or of a map's values."""
    if value is JSON_NULL:
        return None
    if not isinstance(value, shape):
        raise RefusedError("Typed object schema mismatch in conversion")

    def element(e):
        if e is None or e is JSON_NULL:
            return JSON_NULL
        if kind in ("float", "double"):
            return float(to_double(e))
        if kind in ("int", "integer", "bigint"):
            return Decimal(to_number(e, 38, 0))
        return to_text(e) if kind in ("varchar", "string", "text") else e

    return {k: element(v) for k, v in value.items()} if shape is dict else list(map(element, value))


def numeric_text(value):
    return str(int(value)) if isinstance(value, bool) else str(value)


def to_number(value, precision, scale):
    text = numeric_text(value)
    if not re.fullmatch(NUMBER, text.strip(" ")):
        raise RefusedError(f"Numeric value '{text}' is not recognized")
    try:
        digits = Context(prec=precision, rounding=ROUND_HALF_UP)
        return f"{Decimal(text).quantize(Decimal(1).scaleb(-scale), context=digits):f}"
    except ArithmeticError:
        raise RefusedError(f"Numeric value '{text}' is out of range") from None


def from_hexadecimal(text, width):
    if not re.fullmatch(f"[0-9a-fA-F]{{1,{width}}}", text):
        raise RefusedError(f"Can't parse '{text}' as number with format '{'X' * width}'")
    return int(text, 16)


def to_double(value):
    text = numeric_text(value)
    if not re.fullmatch(rf"{NUMBER}|(?i:nan|[-+]?inf(inity)?)", text.strip(" ")):
        raise RefusedError(f"Numeric value '{text}' is not recognized")
    return repr(float(text))


def to_boolean(value):
    if is_number(value):
        return bool(value)
    if to_text(value).lower() not in BOOLEANS:
        raise RefusedError(f"Boolean value '{to_text(value)}' is not recognized")
    return BOOLEANS[to_text(value).lower()]


def to_date(value, form=None):
    text = to_text(value)
    if form is None and re.fullmatch("[0-9]{1,10}", text):
        return date(1970, 1, 1) + timedelta(seconds=int(text))
    modelled(form is None or form in DATE_FORMATS, f"the format {form}")
    for pattern in [DATE_FORMATS[form]] if form else DATE_FORMATS.values():
        try:
            return datetime.strptime(text.strip(" "), pattern).date()
        except ValueError:
            continue
    raise RefusedError(f"Date '{text}' is not recognized")
