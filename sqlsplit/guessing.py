"""How a column's cells seem to be written, judged from a sample. Only `inspect` guesses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

Options = dict[str, Any]
_Places = dict[str, list[tuple[int, int]]]

_MOST = 0.8
_FEW = 20
_RARE = 0.05
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_PAIR = re.compile(r'(?:[^\W\d][\w .-]{0,40}|"") *(=>|=|:)(?!//)')
_LOG_PAIR = r'[\w.-]+=(?:""|[^\s"]*(?<![;,|&]))'
_LOG_LINE = re.compile(f"{_LOG_PAIR}(?: +{_LOG_PAIR})+")
_ATTRIBUTES = re.compile(r'(?: *\w+ (?:""|[\w.]+);)*+ *(?:\w+ "")? *')  # gene_id "g1"; level 2;
_TAGS = re.compile(r"(?:<[^<>/\s][^<>]*>)+")
_BARE_LIST = re.compile(r"""\[[^][{}'"]*\]""")
_BRACKETED = re.compile(r"\[.*\]|\(.*\)|\{.*\}|set\(\)", re.DOTALL)
_OBJECT = re.compile(r"""\{\s*(?:"[^"]*"|'[^']*'|\d+)\s*:""")
_EMPTY = re.compile(r"\s*\{\s*\}\s*")
_FILLED_LIST = re.compile(r"\s*[\[(]\s*[^])\s]")
_NUMBER = re.compile(r"[^\d,]{0,5}(?:\d{1,3}(?:,\d\d\d?)*,\d{3}(?:\.\d+)?|[\d. ]+,\d+)[^\d,]{0,12}")
_THREE_DIGIT_CODES = re.compile(r"\d{3}(?:,\d{3})+")
_FIGURE = re.compile(r"[-+]?[\d.]+")
# A remark in brackets, an HTML entity, and a number with its thousands.
_NO_BREAK_INSIDE = re.compile(
    r"(?<=[ _])\([^()]*\)|&#?\w+;|(?:(?<=[$£€¥ ])|^(?=[\d,]+ ))\d{1,3}(?:,\d{3})+(?!,?\d)"
)
_CONJUNCTION = re.compile(r"(?:^| )(?:and|or|&) ", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\s[a-z]{2,}[.!?](?:\s|$)")
_SENTENCE = re.compile(rf"(?:\S+\s+){{6}}\S|{_SENTENCE_END.pattern}")
_STREET_OR_DATE = re.compile(r"^\d+\w? [^\W\d]+ \w|\b[A-Z]{2} \d{5}\b|[a-z] \d\d?, \d{4}\b")


def _share(tests: Iterable[object]) -> float:
    passed = list(map(bool, tests))
    return sum(passed) / len(passed) if passed else 0


def _without_quoted(cell: str) -> str:
    return re.sub(_QUOTED, '""', cell)


def _pieces(cell: str, delimiters: Sequence[str]) -> list[str]:
    cut = re.split("|".join(map(re.escape, delimiters)), _without_quoted(cell))
    return [piece.strip() for piece in cut if piece.strip()]


def are_objects(cells: Sequence[str]) -> bool:
    return (
        _share(_OBJECT.match(cell.lstrip()) for cell in cells if not _EMPTY.fullmatch(cell)) > 0.3
    )


def are_lists_of_objects(cells: Sequence[str]) -> bool:
    return are_objects([cell.lstrip()[1:] for cell in cells if _FILLED_LIST.match(cell)])


def are_bracketed(cells: Sequence[str]) -> bool:
    """Enough to try the parsers on, which then judge the whole column."""
    return _share(_BRACKETED.fullmatch(cell.strip()) for cell in cells) > 0.2


def by_shape(cells: Sequence[str]) -> Options | None:
    """The options for `<a><b>`, `[a, b]`, `a=1 b=2` and `a "1"; b "2";`, which no count finds."""
    if _share(map(_TAGS.fullmatch, cells)) >= _MOST:
        return {"delimiter": ["<", ">"], "empty": "drop"}
    if _share(map(_BARE_LIST.fullmatch, cells)) >= _MOST and any("," in cell for cell in cells):
        return {"delimiter": ["[", ",", "]"], "trim": True, "empty": "drop"}
    if _share(_LOG_LINE.fullmatch(_without_quoted(cell).strip()) for cell in cells) > 0.5:
        return delimited(cells, [" "])
    bare = list(map(_without_quoted, cells))
    if _share('"";' in cell and _ATTRIBUTES.fullmatch(cell) for cell in bare) >= _MOST:
        return {"delimiter": [";"], "separator": " ", "quote": '"', "trim": True}
    return None


def delimited(cells: Sequence[str], delimiters: Sequence[str]) -> Options:
    """The separator, quote and escape that go with these delimiters."""
    options: Options = {"delimiter": list(delimiters)}
    separator = _separator([piece for cell in cells for piece in _pieces(cell, delimiters)])
    if separator and not any(delimiter in separator for delimiter in delimiters):
        options["separator"] = separator
    marks = [*delimiters, *filter(None, [separator])]
    edge = "|".join(map(re.escape, marks))
    whole_piece = re.compile(rf"(?:^|{edge})( *){_QUOTED} *(?=$|{edge})")
    paddings = [padding for cell in cells for padding in whole_piece.findall(cell)]
    if paddings and '"' not in "".join(marks):
        options["quote"] = '"'
        if any(paddings):  # A quote after a space opens nothing unless the space is trimmed.
            options["trim"] = True
        if "\\" not in "".join(marks) and any('\\"' in cell for cell in cells):
            options["escape"] = "\\"
    return options


def _separator(pieces: Sequence[str]) -> str | None:
    found = Counter(pair[1] for pair in map(_PAIR.match, pieces) if pair)
    return next((mark for mark, count in found.items() if count >= _MOST * len(pieces)), None)


def are_lists(cells: Sequence[str], delimiter: str, share_holding: float, rows: int) -> bool:
    """Whether the delimiter separates items, and is not the punctuation of prose or a number.

    `cells` are all different. `share_holding` is the part of the column's `rows` that hold it.
    """
    holding = [cell for cell in cells if delimiter in _without_quoted(cell)]
    if delimiter == "," and _are_numbers(holding):
        return False
    every_list = [_pieces(_NO_BREAK_INSIDE.sub("x", cell), [delimiter]) for cell in cells]
    every_list = [one for one in every_list if one]
    lists = [one for one in every_list if len(one) > 1]
    if not lists or 2 * len(lists) < len(holding):
        return False
    if share_holding > 0.1 and _separator([piece for one in every_list for piece in one]):
        return True

    places = _places(every_list)
    is_spaced = _share(re.search(f"{re.escape(delimiter)}[ _]", cell) for cell in holding) > 0.5
    # An option of a survey may be a sentence, but then many answers have it.
    has_prose = (any(len(places[p]) < 3 and _SENTENCE.search(p) for p in one) for one in lists)
    if _share(has_prose) > 0.3 and (is_spaced or delimiter != "|"):
        return False
    is_punctuation = delimiter == "\n" or (delimiter == "," and is_spaced)
    if is_punctuation and _share(map(_STREET_OR_DATE.search, holding)) > 0.5:
        return False
    if _items_change_places(every_list, places, share_holding):
        return True
    if share_holding >= _RARE and _look_like_items(lists, places, rows):
        return True
    are_words = _share(" " in piece for one in lists for piece in one) < 0.3
    return not is_punctuation and (share_holding >= 0.5 or are_words)


def are_records(cells: Sequence[str], outer: str, inner: str, share_holding: float) -> bool:
    """Whether `outer` separates items that each have parts: `Name, City; Name, City`."""
    every_list = [_pieces(_NO_BREAK_INSIDE.sub("x", cell), [outer]) for cell in cells]
    lists = [one for one in every_list if len(one) > 1]
    if _share(all(inner in piece for piece in one) for one in lists) < _MOST:
        return False
    records = [_pieces(piece, [inner]) for one in every_list for piece in one]
    if _share(any(map(_SENTENCE_END.search, record)) for record in records) > 0.3:
        return False
    if _share(_SENTENCE.search(part) for record in records for part in record) > 0.4:
        return False
    commonest = max(Counter(map(len, records)).values())
    return share_holding >= _RARE or commonest >= _MOST * len(records)


def _items_change_places(
    every_list: Sequence[Sequence[str]], places: _Places, share_holding: float
) -> bool:
    """The items of a list turn up anywhere in it. The parts of an address or a name do not."""
    lists = [one for one in every_list if len(one) > 1]
    moving = {piece for piece, found in places.items() if not _keeps_its_place(found)}
    if _share(piece in moving for one in lists for piece in one) >= 0.3:
        return True
    firsts, lasts = ({one[end] for one in every_list} for end in (0, -1))
    less, more = sorted(
        [_share(one[0] in lasts for one in lists), _share(one[-1] in firsts for one in lists)]
    )
    are_many = len(lists) >= _FEW and share_holding >= _RARE
    return less >= 0.3 or (are_many and less >= max(0.1, more / 3))


def _look_like_items(lists: Sequence[Sequence[str]], places: _Places, rows: int) -> bool:
    """For items that seldom recur. Most text with a comma is no list, so this asks for a sign."""
    pieces = [piece for one in lists for piece in one]
    first_recurs, last_recurs = (_share(len(places[one[n]]) > 1 for one in lists) for n in (0, -1))
    ends_in_a_region = last_recurs - first_recurs > 0.3 or _one_piece_ends_most(lists)
    if ends_in_a_region or _share(_CONJUNCTION.search(one[-1]) for one in lists) > 0.3:
        return False
    are_long = _share(len(one) > 2 for one in lists) >= 0.5 and len(set(map(len, lists))) > 2
    are_full_names = _share(" " in piece and piece.istitle() for piece in pieces) >= _MOST
    are_figures = _share(map(_FIGURE.fullmatch, pieces)) >= _MOST
    return are_long or are_full_names or are_figures or rows < _FEW


def _one_piece_ends_most(lists: Sequence[Sequence[str]]) -> bool:
    return max(Counter(one[-1] for one in lists).values()) > max(2, len(lists) / 2)


def _are_numbers(cells: Sequence[str]) -> bool:
    are_codes = all(map(_THREE_DIGIT_CODES.fullmatch, cells))
    return _share(map(_NUMBER.fullmatch, cells)) >= 0.95 and not are_codes


def _places(lists: Iterable[Sequence[str]]) -> _Places:
    """Each time that a piece occurs, its distance from the start and from the end."""
    places = defaultdict(list)
    for pieces in lists:
        for place, piece in enumerate(pieces):
            places[piece].append((place, len(pieces) - place))
    return places


def _keeps_its_place(places: Sequence[tuple[int, int]]) -> bool:
    commonest = max(max(Counter(side).values()) for side in zip(*places, strict=True))
    return commonest >= _MOST * len(places)
