"""Random combinations of options on awkward cells, compared with the model."""

import functools
import itertools

import pytest

import sqlsplit

from . import model
from .refusals import refuses
from .worlds import (
    SEED,
    World,
    check_columns,
    check_drawn_rows,
    check_flags,
    check_keyed,
    check_pieces,
    check_rows,
    draw,
    for_model,
)

# (delimiter, quote, separator)
SYNTAXES = [
    (",", '"', "="),
    ("|", "'", ":"),
    (" ", '"', "=>"),
    ("\\", "^", "."),
    ("aa", "]", "=="),
    ("\r\n", '"', ": "),
    ("\\E$1", "\\", "${"),
    ("%_", "!", "\n"),
    ("😀", "é", "\t"),
    ([", ", "\n"], '"', "="),
    ([";", "\t", ";;"], "x", "~"),
    (["~c", "..", "...", "c."], "-", "f"),
    ([";", "|"], '"', "="),
    (["<>", "&&"], "'", " "),
    (["+", "-", "]", "&"], "[", "^"),
]
ESCAPES = "\\\\^*?"
TEXT = [
    "a",
    "a",
    "b",
    "A",
    "k",
    "K",
    "\u212a",
    "é",
    " ",
    " ",
    "\t",
    "\xa0",
    "\n",
    "~",
    "~c",
    "~f",
    "😀",
]
URL_TEXT = [
    *"&&&&===?#/+%aAbk1é ",
    *["&a=", "&a=", "&A=", "&b=", "&ba=", "&k=", "&\u212a=", "&a b=", "&a+b=", "&a%20b=", "&i[]="],
    *["&i%5B%5D=", "&i%5b%5d=", "%41", "%2B", "%25", "%C3%A9", "%c3", "%A9", "%00", "%4", "%+1"],
    *["%F0%9F%98%80", "%ED%A0%80", "%C0%AF", "%EF%BF%BD", "%F4%90%80%80", "%EF%BB%BF", "%0A"],
]
URL_KEYS = ["a", "A", "b", "k", "a b", "a+b", "i[]", "é", "a=", "a&b", ""]
PAIR_KEYS = ["a", "A", "b", "k", "K", "é", "", "a "]


@pytest.fixture(params=range(len(SYNTAXES)))
def world(request, engine):
    world = world_for(engine, request.param)
    world.rng.seed(f"{SEED} {request.node.name}")
    return world


@functools.cache
def world_for(engine, syntax):
    delimiter, quote, separator = SYNTAXES[syntax]
    delimiters = for_model({"delimiter": delimiter}).delimiters
    parts = [
        *delimiters * (6 // len(delimiters) + 1),
        *"".join(delimiters),
        *[quote] * 4,
        separator,
    ]
    pairs = [delimiters[0] + key + separator + end for key in "aAb" for end in ("", quote)]
    pairs += [delimiters[0] + quote + key + quote + separator for key in ("a", f"a{separator}")]
    escape = next(one for one in ESCAPES[syntax % 3 :] if one not in "".join(parts))
    escaped = [escape + text for text in ("", "", escape, quote, separator, *delimiters)]
    world = World(engine, syntax, TEXT + parts + pairs + escaped + [delimiters[-1] + quote] * 2)
    world.separator = separator
    quotes = [None] if quote in "".join(delimiters) else [quote]
    world.piece_options = lambda: {
        "delimiter": delimiter,
        **world.draw(trim=[True], empty=["null", "drop"], quote=quotes, escape=[escape]),
    }
    return world


def test_rows(world):
    for _ in world.draws:
        check_drawn_rows(world, world.piece_options())


def test_columns(world):
    for _ in world.draws:
        check_columns(world, world.piece_options())


def test_flags_and_single_pieces(world):
    for _ in world.draws:
        options = world.piece_options()
        first, last = for_model(options).delimiters[0], for_model(options).delimiters[-1]
        runs = [f"a{first}a", f"a{last} b", f"b{first}a", f"a{first}a{last}a", f"a{first}"]
        values = ["a", "", " a", "é", *world.rng.sample(runs, world.rng.choice([0, 1, 4]))]
        check_flags(world, values, options)
        check_pieces(world, options, values)


def test_pairs(world):
    for _ in world.draws:
        options = world.piece_options() | {"separator": world.separator}
        keys = [*PAIR_KEYS, f"a{world.separator}"]
        check_keyed(world, sqlsplit.split_pairs, dict(options), keys, world.cells)

        options |= draw(world.rng, duplicates=["last"], ignore_case=[True])
        key, o = world.rng.choice(PAIR_KEYS[:3]), for_model(options)
        world.check_expressions(
            [sqlsplit.pair_value("s", key, dialect=world.engine.dialect, **options)],
            lambda n, key=key, o=o: [model.value_for(world.cells[n], key, o)],
        )


@pytest.mark.parametrize("round", range(10))
def test_query(engine, round):
    world = World(engine, round, URL_TEXT)
    syntax = {"delimiter": "&", "separator": "="}
    for _ in world.draws:
        options = world.draw(empty=["null", "drop"], decode=["form", "percent"], fragment=[True])
        texts = [model.query_text(cell, for_model(options)) for cell in world.cells]
        check_keyed(world, sqlsplit.split_query, dict(options), URL_KEYS, texts, **syntax)

        options |= draw(world.rng, duplicates=["last"], ignore_case=[True])
        key, o = world.rng.choice(URL_KEYS[:7]), for_model(options, **syntax)
        keys, prefixes = world.rng.sample(URL_KEYS[:-1], 3), [world.rng.choice("abi")]
        call = {"expression": world.rng.choice(["s", "coalesce(s, s)"]), "dialect": engine.dialect}
        expected = {
            sqlsplit.query_value(key=key, **call, **options): [
                model.value_for(text, key, o) for text in texts
            ],
            sqlsplit.url_without(keys=keys, prefixes=prefixes, ignore_case=o.ignore_case, **call): [
                model.url_without(url, keys, prefixes, for_model({"ignore_case": o.ignore_case}))
                for url in world.cells
            ],
            sqlsplit.url_decode(decode=o.decode, **call): [
                model.decoded(url, o) for url in world.cells
            ],
        }
        world.check_expressions(expected, list(zip(*expected.values(), strict=True)).__getitem__)


def test_every_short_cell_with_padding_or_quotes(engine):
    """The quick forms of trim and quote each rest on a guess about the cell, with a way out."""
    fragments = [";", "; ", " ", "\t", "a", "a=", "=b", '"']

    def every_cell(*_):
        return ["".join(parts) for parts in itertools.product(["", *fragments], repeat=3)]

    world = World(engine, "short", fragments, every_cell)
    for options in [{"trim": True}, {"quote": '"'}, {"trim": True, "quote": '"'}]:
        if refuses(engine.dialect, options):
            continue
        options["delimiter"] = ";"
        check_rows(world, ["s"], options | {"position": "n"})
        o = for_model(options, separator="=")
        for keys in [["a"], ["a", "aa", *"bcdefg"]]:
            world.check(
                sqlsplit.split_pairs(world.table, "s", keep=["id"], keys=keys, **options),
                lambda n, o=o, keys=keys: [[model.value_for(world.cells[n], k, o) for k in keys]],
            )


def test_every_short_run_of_flags(engine):
    """Values that hold the delimiter overlap, repeat and hide shorter ones."""

    def every_cell(*_):
        lists = [parts for n in range(1, 6) for parts in itertools.product("ab", repeat=n)]
        return [text for parts in lists for text in (",".join(parts), "; ".join(parts))]

    world = World(engine, "runs", [], every_cell)
    values = ["a", "b", "a,a", "b,a", "a,b", "b, b,a"]
    check_flags(world, values, {"delimiter": ","})
    check_flags(world, values, {"delimiter": [",", ";"], "trim": True})
