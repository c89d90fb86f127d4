"""What each split means, in plain Python. It shares nothing with the macros.

A cell is text, None, or the elements of a list as one of the judges read them.
"""

import re
import urllib.parse
from dataclasses import dataclass, replace

SPACE = " \t\r\n\xa0"
# Private-use characters from here on stand for escaped text while a cell is cut.
HIDDEN = 0xE000


class Fails(Exception):
    """The query must fail and show this cell."""


@dataclass
class Options:
    delimiter: object = ","
    trim: bool = False
    empty: str = "keep"
    quote: str | None = None
    escape: str | None = None
    keep_rows: bool = True
    distinct: bool = False
    count: int | None = None
    too_many: str = "merge"
    too_few: str = "null"
    from_end: bool = False
    separator: str | None = None
    decode: str = "none"
    duplicates: str = "first"
    ignore_case: bool = False
    fragment: bool = False

    @property
    def delimiters(self):
        return [self.delimiter] if isinstance(self.delimiter, str) else list(self.delimiter)

    def trimmed(self, text):
        return text.strip(SPACE) if self.trim and text else text

    def emptied(self, text):
        return None if text == "" and self.empty == "null" else text


def escapable(o):
    special = [o.escape, o.quote, o.separator, *o.delimiters] if o.escape else []
    return sorted(filter(None, special), key=len, reverse=True)


def hidden(cell, o):
    """Each escape, with what it makes literal, becomes one character that means nothing."""
    if not o.escape:
        return cell
    special = escapable(o)
    pattern = re.escape(o.escape) + "(" + "|".join(map(re.escape, special)) + ")"
    return re.sub(pattern, lambda found: chr(HIDDEN + special.index(found[1])), cell)


def shown(text, o, escape=""):
    return text.translate({HIDDEN + n: escape + one for n, one in enumerate(escapable(o))})


def spans(cell, o):
    """Where each piece starts and ends, found one character at a time."""
    longest_first = sorted(o.delimiters, key=len, reverse=True)
    found, start, at = [], 0, 0
    while at < len(cell):
        delimiter = next((d for d in longest_first if cell.startswith(d, at)), None)
        if delimiter:
            found.append((start, at))
            start = at = at + len(delimiter)
        elif cell[at] == o.quote and opens_quote(cell[start:at], o):
            at += len(quoted_part(cell[at:], o.quote)[0])
        else:
            at += 1
    return [*found, (start, len(cell))]


def opens_quote(before, o):
    if o.separator and o.trimmed(before):
        _, separator, before = cut_pair(before, o)
        if not separator:
            return False
    return o.trimmed(before) == ""


def cut_pair(pair, o):
    """Like str.partition, at the first separator that is not inside a quoted key."""
    start = len(pair) - len(pair.lstrip(SPACE)) if o.trim else 0
    quoted = o.quote and pair.startswith(o.quote, start)
    end = start + len(quoted_part(pair[start:], o.quote)[0]) if quoted else 0
    key, separator, value = pair[end:].partition(o.separator)
    return pair[:end] + key, separator, value


def quoted_part(text, quote):
    """The quoted start of `text` as written, and what it stands for."""
    content, at = "", 1
    while at < len(text):
        if text[at] == quote and text[at + 1 : at + 2] != quote:
            return text[: at + 1], content
        content += text[at]
        at += 2 if text[at] == quote else 1
    return text, content


def unwrapped(piece, o):
    piece = o.trimmed(piece)
    if o.quote and piece.startswith(o.quote):
        written, content = quoted_part(piece, o.quote)
        piece = content + piece[len(written) :]
    return piece and shown(piece, o)


def written_pieces(cell, o):
    if not isinstance(cell, str):
        return cell or []
    cell = hidden(cell, o)
    return [cell[a:b] for a, b in spans(cell, o)]


def pieces(cell, o):
    return [unwrapped(piece, o) for piece in written_pieces(cell, o)]


def rows(cells, o):
    """(piece, ..., position) for each row that the parallel `cells` give."""
    lists = [pieces(cell, o) for cell in cells]
    if o.too_few == "error" and len(set(map(len, lists))) > 1:
        raise Fails(*cells)
    result, seen = [], set()
    for n in range(max(map(len, lists))):
        step = tuple(o.emptied(one[n]) if n < len(one) else None for one in lists)
        if not (o.empty == "drop" and step == ("",)) and not (o.distinct and step in seen):
            result.append((*step, n + 1))
        seen.add(step)
    return result or [(None,) * (len(cells) + 1)] * o.keep_rows


def surviving(cell, o):
    return [one for one in written_pieces(cell, o) if o.empty != "drop" or unwrapped(one, o) != ""]


def through(cell, first, last, o):
    """Pieces `first` to `last`, from 1 or from the end. Several are as written; one is a piece."""
    left = surviving(cell, o)
    start, stop = (n if n > 0 else len(left) + n + 1 for n in (first, last))
    chosen = slice(max(start, 1) - 1, max(stop, 0))
    if len(left[chosen]) < 2:
        return o.emptied(unwrapped(left[chosen][0], o)) if left[chosen] else None
    if o.empty == "drop" or isinstance(cell, list):
        text = o.delimiters[0].join(one or "" for one in left[chosen])
    else:
        cell = hidden(cell, o)
        found = spans(cell, o)[chosen]
        text = cell[found[0][0] : found[-1][1]]
    return o.emptied(shown(o.trimmed(text), o, o.escape))


def columns(cell, o):
    if cell is None:
        return (None,) * o.count
    values = [o.emptied(unwrapped(one, o)) for one in surviving(cell, o)]
    surplus = len(values) - o.count
    if (surplus > 0 and o.too_many == "error") or (surplus < 0 and o.too_few == "error"):
        raise Fails(cell)
    padding = [None] * -surplus
    values = (padding + values)[-o.count :] if o.from_end else (values + padding)[: o.count]
    if surplus > 0 and o.too_many == "merge":
        rest = (1, -o.count) if o.from_end else (o.count, -1)
        values[0 if o.from_end else -1] = through(cell, *rest, o)
    return tuple(values)


def piece(cell, n, o):
    values = [o.emptied(unwrapped(one, o)) for one in surviving(cell, o)]
    return values[n - (n > 0)] if abs(n) <= len(values) else None


def piece_list(cell, o):
    """The pieces of the rows that the table split gives."""
    return None if cell is None else [one for one, _ in rows([cell], replace(o, keep_rows=False))]


def flags(cell, values, o):
    if cell is None:
        return [None] * len(values)
    left, found = pieces(cell, o), set()
    if isinstance(cell, str) and not o.quote and not o.escape:
        for value in sorted(values, key=lambda value: (-len(value), value)):
            run = pieces(value, o)
            for at in range(len(left) if len(run) > 1 else 0):
                if left[at : at + len(run)] == run:
                    left[at : at + len(run)] = [None] * len(run)
                    found.add(value)
    found |= {one for one in left if one != "" or o.empty == "keep"}
    return [value in found for value in values]


def query_text(url, o):
    def query(text):
        head, equals, _ = text.partition("=")
        return text if equals and "/" not in head and "?" not in head else text.partition("?")[2]

    if url is None:
        return None
    page, _, fragment = url.partition("#")
    return query(page) + ("&" + query(fragment) if o.fragment else "")


def decoded(text, o):
    if text is None or o.decode == "none":
        return text
    raw = urllib.parse.unquote_to_bytes(text.replace("+", " ") if o.decode == "form" else text)
    try:
        return text if b"\0" in raw else raw.decode()
    except UnicodeDecodeError:
        return text


def pairs(text, o):
    """(key, value, position), still encoded, of the pairs that `empty` leaves."""
    written = map(o.trimmed, written_pieces(text, o))
    result = []
    for position, pair in enumerate(filter(None, written), 1):
        key, separator, value = cut_pair(pair, o)
        value = unwrapped(value, o) if separator else None
        if not (value == "" and o.empty == "drop"):
            result.append((unwrapped(key, o), value, position))
    return result


def fold(text, o):
    return re.sub("[A-Z]", lambda letter: letter[0].lower(), text) if o.ignore_case else text


def matches(written, key, o):
    spellings = {key}
    if o.decode != "none":
        spellings.add(urllib.parse.quote(key, safe=""))
        if o.decode == "form":
            spellings.add(urllib.parse.quote_plus(key))
        spellings |= {re.sub("%..", lambda m: m[0].lower(), s) for s in spellings - {key}}
    return fold(written, o) in {fold(spelling, o) for spelling in spellings}


def value_for(text, key, o):
    found = [v for k, v, _ in pairs(text, o) if v is not None and matches(k, key, o)]
    return decoded(o.emptied(found[-(o.duplicates == "last")]), o) if found else None


def pair_rows(text, keys, o):
    result = [
        (decoded(key, o), decoded(o.emptied(value), o), position)
        for key, value, position in pairs(text, o)
        if keys is None or any(matches(key, wanted, o) for wanted in keys)
    ]
    return result or [(None, None, None)] * o.keep_rows


def url_without(url, keys, prefixes, o):
    if url is None:
        return None
    page, mark, fragment = url.partition("#")
    query = query_text(page, o)
    keys, prefixes = ([fold(one, o) for one in texts] for texts in (keys, prefixes))
    kept = "&".join(
        pair
        for pair in query.split("&")
        if (key := fold(pair.partition("=")[0], o)) not in keys
        and not key.startswith(tuple(prefixes))
    )
    start = "" if query == page else page.partition("?")[0] + "?" * bool(kept)
    return start + kept + mark + fragment
