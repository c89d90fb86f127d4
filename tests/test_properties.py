"""Random combinations of options on awkward cells, compared with the model."""

import dataclasses
import functools
import itertools
import os
import random

import pytest

import sqlsplit

from . import model
from .support import assert_rows, run

SEED = os.environ.get("SQLSPLIT_SEED", "0")
# Draws per test, by how long a query takes.
DRAWS = {"duckdb": 8, "postgres": 5, "snowflake": 4, "trino": 2}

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
    (["<>", "&&"], "'", "%"),
    (["+", "-", "]", "&"], "[", "^"),
]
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


def cells(rng, fragments):
    made = ["".join(rng.choices(fragments, k=rng.randint(1, 12))) for _ in range(60)]
    return [None, "", *made, *rng.choices(made, k=3)]


def draw(rng, **choices):
    """Each option is left out half the time, so plain and fast forms are drawn too."""
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.5}


def for_model(options, **fixed):
    known = {field.name for field in dataclasses.fields(model.Options)}
    return model.Options(**{k: v for k, v in options.items() if k in known}, **fixed)


class World:
    """A table of cells that are dense in one syntax."""

    def __init__(self, engine, name, fragments, cells=cells):
        self.engine = engine
        self.rng = random.Random(f"{SEED} {name} {engine.dialect}")
        self.cells, self.others = cells(self.rng, fragments), cells(self.rng, fragments)
        self.rng.shuffle(self.others)
        rows = list(zip(range(len(self.cells)), self.cells, self.others, strict=True))
        self.table = engine.load(["id", "s", "other"], rows)
        self.draws = range(DRAWS.get(engine.dialect, 1))

    def check(self, split, rows_for_id):
        expected = [(n, *row) for n in range(len(self.cells)) for row in rows_for_id(n)]
        note = f"{dict(split.arguments)}\n{dict(enumerate(self.cells))}"
        ordered = "order_by" in split.arguments
        assert_rows(self.engine, run(self.engine, split)[1], expected, ordered, note)

    def check_expressions(self, expressions, row_for_id):
        selected = ", ".join(f"{sql} as c{n}" for n, sql in enumerate(expressions))
        rows = self.engine.run(f"select id, {selected} from {self.table}")[1]
        expected = [(n, *row_for_id(n)) for n in range(len(self.cells))]
        assert_rows(self.engine, rows, expected, note=f"{selected}\n{dict(enumerate(self.cells))}")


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
    world = World(engine, syntax, TEXT + parts + pairs + [delimiters[-1] + quote] * 2)
    world.separator = separator
    quotes = [None] if quote in "".join(delimiters) else [quote]
    world.piece_options = lambda: {
        "delimiter": delimiter,
        **draw(world.rng, trim=[True], empty=["null", "drop"], quote=quotes),
    }
    return world


def test_rows(world):
    for _ in world.draws:
        options = world.piece_options() | draw(
            world.rng, position=["n"], keep_rows=[False], distinct=[True], order_by=["id"]
        )
        parallel = not options.get("distinct") and options.get("empty") != "drop"
        column = ["s", "other"] if parallel and world.rng.random() < 0.5 else ["s"]
        check_rows(world, column, options)


def check_rows(world, column, options):
    width = len(column) + ("position" in options)

    def expected(n):
        lists = [world.cells[n], world.others[n]][: len(column)]
        return [row[:width] for row in model.rows(lists, for_model(options))]

    world.check(sqlsplit.split_rows(world.table, column, keep=["id"], **options), expected)


def test_columns(world):
    for _ in world.draws:
        options = world.piece_options() | draw(world.rng, too_many=["drop"], from_end=[True])
        options["count"] = world.rng.choice([1, 2, 2, 3, 4, 9])
        split = sqlsplit.split_columns(world.table, "s", keep=["id"], **options)
        world.check(split, lambda n, o=options: [model.columns(world.cells[n], for_model(o))])


def test_flags_and_single_pieces(world):
    values = {"v1": "a", "v2": "", "v3": " a", "v4": "é"}
    for _ in world.draws:
        options = world.piece_options()
        o = for_model(options)
        split = sqlsplit.split_flags(world.table, "s", keep=["id"], values=values, **options)
        world.check(
            split, lambda n, o=o: [[model.flag(world.cells[n], v, o) for v in values.values()]]
        )
        places = [world.rng.randint(1, 3), -world.rng.randint(1, 3)]
        dialect = world.engine.dialect
        world.check_expressions(
            [sqlsplit.split_piece("s", n=n, dialect=dialect, **options) for n in places],
            lambda n, o=o, places=places: [model.piece(world.cells[n], at, o) for at in places],
        )


def check_keyed(world, function, options, keys, texts, **fixed):
    options |= draw(world.rng, ignore_case=[True])
    if world.rng.random() < 0.6:
        options |= draw(world.rng, duplicates=["last"])
        o, keys = (
            for_model(options, **fixed),
            world.rng.sample(keys, world.rng.choice([1, 4, len(keys)])),
        )
        options["keys"] = {f"c{n}": key for n, key in enumerate(keys)}

        def expected(n):
            return [[model.value_for(texts[n], key, o) for key in keys]]
    else:
        keys = [key for key in world.rng.sample(keys, 3) if key]
        options |= {"to": "rows"} | draw(world.rng, position=["n"], keep_rows=[False], keys=[keys])
        o, width = for_model(options, **fixed), 2 + ("position" in options)

        def expected(n):
            return [row[:width] for row in model.pair_rows(texts[n], options.get("keys"), o)]

    world.check(function(world.table, "s", keep=["id"], **options), expected)


def test_pairs(world):
    for _ in world.draws:
        options = world.piece_options() | {"separator": world.separator}
        if world.separator[0] in model.SPACE and options.get("quote"):
            options.pop("trim", None)
        check_keyed(world, sqlsplit.split_pairs, options, PAIR_KEYS, world.cells)


@pytest.mark.parametrize("round", range(10))
def test_query(engine, round):
    world = World(engine, round, URL_TEXT)
    syntax = {"delimiter": "&", "separator": "="}
    for _ in world.draws:
        options = draw(
            world.rng, empty=["null", "drop"], decode=["form", "percent"], fragment=[True]
        )
        texts = [model.query_text(cell, for_model(options)) for cell in world.cells]
        check_keyed(world, sqlsplit.split_query, dict(options), URL_KEYS, texts, **syntax)

        options |= draw(world.rng, duplicates=["last"], ignore_case=[True])
        key, o = world.rng.choice(URL_KEYS[:7]), for_model(options, **syntax)
        world.check_expressions(
            [sqlsplit.query_value("s", key, dialect=engine.dialect, **options)],
            lambda n, texts=texts, key=key, o=o: [model.value_for(texts[n], key, o)],
        )


def test_every_short_cell_with_padding_or_quotes(engine):
    """The quick forms of trim and quote each rest on a guess about the cell, with a way out."""
    fragments = [";", "; ", " ", "\t", "a", "a=", "=b", '"']

    def every_cell(*_):
        return ["".join(parts) for parts in itertools.product(["", *fragments], repeat=3)]

    world = World(engine, "short", fragments, every_cell)
    for options in [{"trim": True}, {"quote": '"'}, {"trim": True, "quote": '"'}]:
        options["delimiter"] = ";"
        check_rows(world, ["s"], options | {"position": "n"})
        o = for_model(options, separator="=")
        for keys in [["a"], ["a", "aa", *"bcdefg"]]:
            world.check(
                sqlsplit.split_pairs(world.table, "s", keep=["id"], keys=keys, **options),
                lambda n, o=o, keys=keys: [[model.value_for(world.cells[n], k, o) for k in keys]],
            )
