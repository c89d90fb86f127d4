"""Tables of random cells, and checks of each split on them against the model."""

import dataclasses
import os
import random

import sqlsplit

from . import model
from .refusals import refuses
from .support import assert_rows, run

SEED = os.environ.get("SQLSPLIT_SEED", "0")
# Draws per test, by how long a query takes.
DRAWS = {"duckdb": 8, "postgres": 5, "snowflake": 4, "trino": 2, "redshift": 3, "mysql": 3}
# ClickHouse has none, and BigQuery returns one as empty.
NO_NULL_ARRAY = ["clickhouse", "bigquery"]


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
    """A table of cells that are dense in one syntax. `judge` reads a cell for the model."""

    def __init__(self, engine, name, fragments, cells=cells, judge=lambda cell: cell):
        self.engine = engine
        self.name = f"{SEED} {name} {engine.dialect}"
        self.rng = random.Random(self.name)
        self.cells, self.others = cells(self.rng, fragments), cells(self.rng, fragments)
        self.rng.shuffle(self.others)
        rows = list(zip(range(len(self.cells)), self.cells, self.others, strict=True))
        self.table = engine.load(["id", "s", "other"], rows)
        self.draws = range(DRAWS.get(engine.dialect, 1))
        self.written = dict(enumerate(self.cells))
        self.cells, self.others = list(map(judge, self.cells)), list(map(judge, self.others))

    def draw(self, **choices):
        """Options for this engine, without those that it refuses."""
        drawn = draw(self.rng, **choices)
        return {k: v for k, v in drawn.items() if not refuses(self.engine.dialect, {k: v})}

    def check(self, split, rows_for_id):
        expected = [(n, *row) for n in range(len(self.cells)) for row in rows_for_id(n)]
        note = f"{dict(split.arguments)}\n{self.written}"
        ordered = "order_by" in split.arguments
        assert_rows(self.engine, run(self.engine, split)[1], expected, ordered, note)

    def check_expressions(self, expressions, row_for_id):
        selected = ", ".join(f"{sql} as c{n}" for n, sql in enumerate(expressions))
        rows = self.engine.run(f"select id, {selected} from {self.table}")[1]
        rows = [[tuple(one) if isinstance(one, list) else one for one in row] for row in rows]
        expected = [(n, *row_for_id(n)) for n in range(len(self.cells))]
        assert_rows(self.engine, rows, expected, note=f"{selected}\n{self.written}")


def check_rows(world, column, options):
    width = len(column) + ("position" in options)

    def expected(n):
        lists = [world.cells[n], world.others[n]][: len(column)]
        return [row[:width] for row in model.rows(lists, for_model(options))]

    world.check(sqlsplit.split_rows(world.table, column, keep=["id"], **options), expected)


def check_drawn_rows(world, options):
    options = options | world.draw(
        position=["n"], keep_rows=[False], distinct=[True], order_by=["id"]
    )
    parallel = not options.get("distinct") and options.get("empty") != "drop"
    check_rows(world, ["s", "other"] if parallel and world.rng.random() < 0.5 else ["s"], options)


def check_columns(world, options):
    options = options | world.draw(too_many=["drop"], from_end=[True])
    options["count"] = world.rng.choice([1, 2, 2, 3, 4, 9])
    split = sqlsplit.split_columns(world.table, "s", keep=["id"], **options)
    world.check(split, lambda n: [model.columns(world.cells[n], for_model(options))])


def check_flags(world, values, options):
    named = {f"v{n}": value for n, value in enumerate(values)}
    split = sqlsplit.split_flags(world.table, "s", keep=["id"], values=named, **options)
    world.check(split, lambda n: [model.flags(world.cells[n], values, for_model(options))])


def check_pieces(world, options, values=("a", "", " a")):
    """The single values that read a cell's pieces, in one query."""
    rng, dialect, o = world.rng, world.engine.dialect, for_model(options)
    places = [rng.randint(1, 3), -rng.randint(1, 3)]
    first, last = rng.choice([(2, -1), (1, -2), rng.choices([-4, -3, -2, -1, 1, 2, 3, 4], k=2)])
    values, distinct = rng.sample(values, rng.randint(1, 3)), world.draw(distinct=[True])
    call = {"expression": rng.choice(["s", "coalesce(s, s)"]), "dialect": dialect, **options}

    def listed(cell):
        found = model.piece_list(cell, for_model(options | distinct))
        return tuple(found or ()) if found is not None or dialect in NO_NULL_ARRAY else None

    judges = {
        sqlsplit.split_piece(n=places[0], **call): lambda cell: model.piece(cell, places[0], o),
        sqlsplit.split_piece(n=places[1], **call): lambda cell: model.piece(cell, places[1], o),
        sqlsplit.split_piece(n=first, through=last, **call): (
            lambda cell: model.through(cell, first, last, o)
        ),
        sqlsplit.count_pieces(**call): (
            lambda cell: None if cell is None else len(model.piece_list(cell, o))
        ),
        sqlsplit.has_piece(values=values, **call): (
            lambda cell: None if cell is None else any(model.flags(cell, values, o))
        ),
    }
    if dialect != "redshift":
        judges[sqlsplit.split_list(**call, **distinct)] = listed
    world.check_expressions(judges, lambda n: [judge(world.cells[n]) for judge in judges.values()])


def check_keyed(world, function, options, keys, texts, **fixed):
    options |= world.draw(ignore_case=[True])
    if world.rng.random() < 0.6:
        options |= world.draw(duplicates=["last"])
        o, keys = (
            for_model(options, **fixed),
            world.rng.sample(keys, world.rng.choice([1, 4, len(keys)])),
        )
        options["keys"] = {f"c{n}": key for n, key in enumerate(keys)}

        def expected(n):
            return [[model.value_for(texts[n], key, o) for key in keys]]
    else:
        keys = [key for key in world.rng.sample(keys, 3) if key]
        options |= {"to": "rows"} | world.draw(position=["n"], keep_rows=[False], keys=[keys])
        o, width = for_model(options, **fixed), 2 + ("position" in options)

        def expected(n):
            return [row[:width] for row in model.pair_rows(texts[n], options.get("keys"), o)]

    world.check(function(world.table, "s", keep=["id"], **options), expected)
