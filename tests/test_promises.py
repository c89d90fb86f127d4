"""What must hold on every engine beyond the rows of a case."""

import re

import duckdb
import pytest
import sqlglot

import sqlsplit
from sqlsplit import SplitError, SplitWarning, selftest
from sqlsplit.compiler import DIALECTS

from .engines.redshift import rewriting as redshift
from .engines.snowflake.rewriting import RESERVED
from .refusals import refuses
from .support import assert_rows, run

HOSTILE = [
    *["it's", 'say "hi"', "`tick`", "back\\slash", "end\\", "{{ 1 }}", "{% x %}", "${env:HOME}"],
    *[
        "$1",
        "-- no",
        "/* no",
        "a\nb",
        "a\tb",
        "%s",
        "?",
        ":name",
        "&name",
        "<% x %>",
        "😀",
        "\\u0041",
    ],
    *["x" * 400, "x" * 400 + "y", "é" * 200, '"q"', "select", "_TABLE_x", "{1}"],
]


def test_hostile_values_stay_text_when_discovered(engine):
    table = engine.load(["id", "s"], list(enumerate(HOSTILE)))
    columns, rows = run(engine, sqlsplit.split_flags(table, "s", "|", keep=["id"], prefix=""))
    assert len(set(columns)) == len(HOSTILE) + 1
    expected = [
        (n, *(value == flag for flag in sorted(HOSTILE))) for n, value in enumerate(HOSTILE)
    ]
    assert_rows(engine, rows, expected)
    assert "it's" in columns


def test_hostile_keys_stay_text_when_discovered(engine):
    table = engine.load(["s"], [["|".join(f"{key}={key}" for key in HOSTILE)]])
    assert run(engine, sqlsplit.split_pairs(table, "s", "|", keep="none"))[1] == [tuple(HOSTILE)]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_no_literal_is_left_for_a_templating_tool_to_expand(dialect):
    values = {f"c{n}": value for n, value in enumerate(HOSTILE)}
    sql = sqlsplit.split_flags("t", "s", values=values).sql(dialect)
    assert "{" not in sql
    assert dialect != "snowflake" or not re.search(r"&[\w&{]|<%", sql)
    assert dialect != "databricks" or not re.search(r"(?<!\\)\$", sql)


@pytest.mark.parametrize(
    ("option", "cell"), [("too_many", "x,y,surplus"), ("too_few", "short")], ids=["many", "few"]
)
def test_a_strict_split_fails_and_shows_the_cell(engine, option, cell):
    table = engine.load(["s"], [["a,b"], [None], [cell]])
    sql = sqlsplit.split_columns(table, "s", count=2, **{option: "error"}).sql(engine.dialect)
    with pytest.raises(Exception, match=f"sqlsplit: .* than 2 pieces .*{option}.* in: {cell}"):
        engine.run(f"select s_2 from ({sql}) as t")


def test_a_strict_split_ignores_rows_that_its_source_leaves_out(engine):
    table = engine.load(["id", "s"], [[1, "a,b"], [2, "a,b,c"]])
    source = f"select s from {table} where id = 1"
    split = sqlsplit.split_columns(source, "s", count=2, too_many="error", keep="none")
    assert run(engine, split)[1] == [("a", "b")]


@pytest.mark.parametrize(
    "keep", [["id"], pytest.param("all", marks=pytest.mark.newest_only)], ids=str
)
def test_the_sql_needs_no_connection_and_nests(engine, keep):
    table = engine.load(["id", "s"], [[1, "a,b"]])
    split = sqlsplit.split_rows(f"select id, s from {table} -- note", "s", keep=keep)
    sql = split.sql(engine.dialect)
    for outer in [f"with x as ({sql}) select * from x", f"select * from ({sql}) as x"]:
        assert_rows(engine, engine.run(outer)[1], [(1, "a"), (1, "b")])


@pytest.mark.parametrize("name", ["duckdb", "spark", "snowflake-emulated", "postgres", "trino"])
def test_the_sql_is_the_body_of_a_view_or_table(started, name):
    engine = started(name)
    table = engine.load(["s"], [["a,b"]])
    sql = sqlsplit.split_rows(table, "s", into="piece", position="n").sql(engine.dialect)
    kinds = ["temporary view" if name == "spark" else "view", "table"]
    for number, kind in enumerate(kinds):
        engine.run(f"create {kind} {table}_{number} as {sql}")
        rows = engine.run(f"select piece, n from {table}_{number} where piece <> 'B'")[1]
        assert_rows(engine, rows, [("a", 1), ("b", 2)])


@pytest.mark.newest_only
@pytest.mark.parametrize("name", ["spark", "spark-legacy"])
def test_spark_replaces_in_place_without_a_column_list(started, name):
    engine = started(name)
    table = engine.load(["a", "my s", "z"], [[2, "x,y", 5], [1, None, 6]])
    split = sqlsplit.split_rows(table, "my s", position="n", order_by="a", empty="drop")
    expected = [(1, None, 6, None), (2, "x", 5, 1), (2, "y", 5, 2)]
    assert engine.run(split.sql(engine.dialect)) == (["a", "my s", "z", "n"], expected)
    chained = sqlsplit.split_rows(split, "z").sql(engine.dialect)
    assert len(engine.run(chained)[1]) == 3


@pytest.mark.parametrize(
    ("name", "collation"),
    [
        ("duckdb", "nocase"),
        pytest.param("spark", "utf8_lcase", marks=pytest.mark.newest_only),
        ("postgres", "ignoring_case"),
        ("snowflake-emulated", "'en-ci'"),
    ],
)
def test_a_collation_that_ignores_case_is_set_aside(started, name, collation):
    engine = started(name)
    if name == "postgres":
        engine.run(
            f"create collation {collation}"
            " (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
    table = engine.load(["s"], [["iD=&Id=0&ID=1&id=aXbxB&x"]])
    engine.run(f"create table {table}_ci as select s collate {collation} as s from {table}")
    assert engine.run(f"select count(*) from {table}_ci where s = upper(s)")[1] == [(1,)]
    split = sqlsplit.split_query(f"{table}_ci", "s", keep="none")
    assert run(engine, split)[1] == [("", "0", "1", "aXbxB")]
    split = sqlsplit.split_query(f"{table}_ci", "s", keys=["id"], keep="none")
    assert run(engine, split)[1] == [("aXbxB",)]
    split = sqlsplit.split_flags(f"{table}_ci", "s", "x", values=["B&", "b&"], keep="none")
    assert run(engine, split)[1] == [(True, False)]


@pytest.mark.parametrize("copies", [1, 40], ids=["short", "long"])
def test_duckdb_sets_its_default_collation_aside(copies):
    connection = duckdb.connect(config={"default_collation": "nocase"})
    pairs = ["id=a", "ID=a", "Id=b", "iD=c"]
    source = f"select '{'&'.join(pairs * copies)}' as s"

    def rows(make, *arguments, **options):
        return make(source, "s", *arguments, keep="none", **options).run(connection).fetchall()

    assert rows(sqlsplit.split_query) == [("a", "a", "b", "c")]
    assert rows(sqlsplit.split_query, keys=["Id"], to="rows") == [("Id", "b")] * copies
    assert rows(sqlsplit.split_query, keys=["Id"], fragment=True) == [("b",)]
    assert rows(sqlsplit.split_flags, "&") == [(True,) * 4]
    assert rows(sqlsplit.split_flags, "&", values=["id=b"]) == [(False,)]
    assert rows(sqlsplit.split_rows, "&", distinct=True) == [(pair,) for pair in pairs]
    numbered = rows(sqlsplit.split_rows, "&", distinct=True, position="n")
    assert numbered == [(pair, n) for n, pair in enumerate(pairs, 1)]


@pytest.mark.parametrize(
    ("name", "pushed_down"),
    [("duckdb", r"Filters: id ?= ?7"), ("postgres", r"Scan on .*\n *Filter: \(id = 7\)")],
)
def test_a_filter_on_the_result_reaches_the_scan(started, name, pushed_down):
    engine = started(name)
    table = engine.load(["id", "s"], [[n, "a=1,b"] for n in range(10)])
    split = sqlsplit.split_query(sqlsplit.split_rows(table, "s", trim=True), "s", keys=["a", "b"])
    sql = split.sql(engine.dialect, connection=engine.connection)
    plan = engine.run(f"explain select * from ({sql}) as t where id = 7")[1]
    assert re.search(pushed_down, "\n".join(row[-1] for row in plan))


KEYWORDS = {
    "duckdb": "select keyword_name from duckdb_keywords()",
    "spark": "select lower(keyword) from sql_keywords()",
    "postgres": "select word from pg_get_keywords()",
}


def test_any_keyword_can_be_a_column(engine, started):
    source = {"spark": "spark", "databricks": "spark", "postgres": "postgres"}
    lister = source.get(engine.dialect, "duckdb")
    words = sorted({row[0] for row in started(lister).run(KEYWORDS[lister])[1]} - {"s"})
    if engine.dialect == "snowflake":
        words = RESERVED
    if engine.dialect == "redshift":
        words = redshift.RESERVED
    table = engine.load([*words, "s"], [[*range(len(words)), "a"]])
    columns, rows = run(engine, sqlsplit.split_rows(table, "s", keep=words))
    assert rows == [(*range(len(words)), "a")]
    assert [name.lower() for name in columns] == [*words, "s"]


def check_unless_refused(engine, split, expected):
    if refuses(engine.dialect, split.arguments):
        pytest.raises(SplitError, run, engine, split)
    else:
        assert_rows(engine, run(engine, split)[1], expected)


def test_long_cells(engine):
    """Long enough to pass the limits of Trino's sequence and of Java's regex stack."""
    pieces = [str(n % 6000) for n in range(12000)]
    table = engine.load(["s", "q"], [[",".join(pieces), '"' + '"",' * 12000 + '",x']])
    split = sqlsplit.split_rows(table, "s", distinct=True, position="n", keep="none")
    check_unless_refused(engine, split, [(str(n), n + 1) for n in range(6000)])
    split = sqlsplit.split_rows(table, "q", quote='"', keep="none")
    check_unless_refused(engine, split, [('",' * 12000,), ("x",)])


def test_distinct_takes_long_lists_and_long_pieces(engine):
    """Some engines have one way for short lists and another for the rest."""
    lists = [["x" * 3000, "y", "x" * 3000 + "z", "x" * 3000], [str(n % 70) for n in range(200)]]
    table = engine.load(["s"], [[",".join(pieces)] for pieces in lists])
    expected = [(piece,) for pieces in lists for piece in dict.fromkeys(pieces)]
    split = sqlsplit.split_rows(table, "s", distinct=True, keep="none")
    check_unless_refused(engine, split, expected)


def test_a_long_chain(engine):
    split = engine.load(["s"], [["a0b1c2d3e"]])
    for digit in "0123456789":
        split = sqlsplit.split_rows(split, "s", digit)
    assert_rows(engine, run(engine, split)[1], [(letter,) for letter in "abcde"])


def test_discovery_that_finds_nothing_or_too_much(engine):
    table = engine.load(["none", "many"], [[None, "&".join(f"k{n}=1" for n in range(1001))]])
    for make in [sqlsplit.split_columns, sqlsplit.split_query, sqlsplit.split_flags]:
        with pytest.warns(SplitWarning, match="found no"):
            assert len(run(engine, make(table, "none"))[0]) == 2
    with pytest.raises(SplitError, match="no column would be left"):
        run(engine, sqlsplit.split_query(table, "none", keep="none"))
    with pytest.raises(SplitError, match="over 1,000 keys.*Pass keys, or use to='rows'"):
        run(engine, sqlsplit.split_query(table, "many"))


def test_snowflake_sql_parses():
    sqlfluff = pytest.importorskip("sqlfluff.core")
    linter = sqlfluff.Linter(dialect="snowflake")
    for case in selftest.cases():
        sql = selftest.case_sql(case, "db.cells", "snowflake")
        assert not linter.parse_string(sql + "\n").violations, sql
    assert linter.parse_string("select a,, b from\n").violations


def test_every_kind_of_space_can_be_a_delimiter_beside_trim_and_quote(engine):
    table = engine.load(["s"], [['a "b c"\td']])
    split = sqlsplit.split_rows(table, "s", list(" \t\r\n\xa0"), trim=True, quote='"')
    check_unless_refused(engine, split, [("a",), ("b c",), ("d",)])


def test_discovery_refuses_a_key_with_two_values_in_a_cell(engine):
    table = engine.load(["same", "mixed"], [["a=1,a=1,b", "en=x,fr=y,en=X,en=x"], ["a=2", "en=z"]])
    assert_rows(engine, run(engine, sqlsplit.split_pairs(table, "same", keep="none"))[1], "12")
    with pytest.raises(SplitError, match="key 'en' has different values.*en=x,fr=y.*to='rows'"):
        run(engine, sqlsplit.split_pairs(table, "mixed"))
    chosen = sqlsplit.split_pairs(table, "mixed", duplicates="first", keep="none")
    assert_rows(engine, run(engine, chosen)[1], [("x", "y"), ("z", None)])


def test_a_row_that_is_filtered_or_joined_away_cannot_fail(engine):
    cells = engine.load(["id", "s", "j"], [[1, "1,2", '["a"]'], [2, "oops,x", "oops"]])
    ids = engine.load(["k"], [[1]])
    sources = [
        f"select id, s, j from {cells} where j <> 'oops'",
        f"select id, s, j from {cells} join {ids} on id = k",
    ]
    if engine.dialect == "spark" and engine.session.version < "4":
        sources.pop()  # Spark 3.5 moves a filter on the result ahead of a join.
    for source in sources:
        for split, where in [
            (sqlsplit.split_columns(source, "s", into=["n", "m"], types="integer"), "n > 0"),
            (sqlsplit.split_rows(source, "s", into="n", types="integer"), "n = 1"),
            (sqlsplit.split_rows(source, "j", into="n", syntax="json", keep_rows=False), "1 = 1"),
        ]:
            if not refuses(engine.dialect, split.arguments):
                sql = split.sql(engine.dialect)
                assert engine.run(f"select id from ({sql}) as t where {where}")[1] == [(1,)], sql


@pytest.mark.parametrize("name", ["duckdb", "postgres"])
def test_a_thousand_typed_keys(started, name):
    engine, keys = started(name), [f"k{n}" for n in range(1000)]
    table = engine.load(["s"], [["k0=1,k999= 2"]])
    split = sqlsplit.split_pairs(table, "s", keys=keys, types="integer", trim=True, keep="none")
    assert run(engine, split)[1] == [(1, *[None] * 998, 2)]


@pytest.mark.parametrize(
    ("name", "type_of", "wide"),
    [
        *[(name, "typeof(n)", "bigint") for name in ("duckdb", "spark", "trino")],
        ("postgres", "pg_typeof(n)::text", "bigint"),
        ("clickhouse", "toTypeName(n)", "int64"),
    ],
)
def test_a_position_and_a_count_have_64_bits(started, name, type_of, wide):
    engine = started(name)
    table = engine.load(["s"], [["a"]])
    queries = [f"select {sqlsplit.count_pieces('s', dialect=engine.dialect)} as n from {table}"]
    for distinct in False, True:
        split = sqlsplit.split_rows(table, "s", position="n", distinct=distinct, keep="none")
        queries.append(split.sql(engine.dialect))
    for sql in queries:
        assert wide in engine.run(f"select {type_of} from ({sql}) as t")[1][0][0].lower()


def test_snowflake_fails_only_on_a_fault_even_if_it_works_out_every_branch(started):
    engine = started("snowflake-emulated")
    table = engine.load(["s"], [["a,b"], [None]])
    sql = sqlsplit.split_columns(table, "s", count=2, too_many="error").sql("snowflake")
    [failure] = sqlglot.parse_one(sql, "snowflake").find_all(sqlglot.exp.ToNumber)
    failure.find_ancestor(sqlglot.exp.If).set("this", sqlglot.exp.true())
    eager = failure.root().sql("snowflake")
    assert len(engine.run(eager)[1]) == 2
