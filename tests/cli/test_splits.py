import json
import shlex
import subprocess

import duckdb
import openpyxl
import pytest

from sqlsplit import split_rows
from sqlsplit.cli.commands import cli
from sqlsplit.options import OPTIONS
from sqlsplit.selftest import script

# The input, the command after `sqlsplit`, and the output. A slash stands for a line end.
CASES = [
    ("tags/red/blue/red;green", "rows - tags -d ';'", "tags/red/blue/red/green"),
    ("id,ver/007,4.10", "columns - ver -d . --keep others", "id,ver_1,ver_2/007,4,10"),
    ("id,tags", "rows - tags", "id,tags"),
    ("ID, Tags /1,a,b", "rows - tags --ragged", "ID,Tags/1,a/1,b"),
    ("t/a\tb|c", r"rows - t -d '\t' -d '|' --position n", "t,n/a,1/b,2/c,3"),
    ("t/a\\b", r"rows - t -d '\\'", "t/a/b"),
    ("id,t/1,/2,a;", "rows - t -d ';' --no-keep-rows", 'id,t/2,a/2,""'),
    ("a,b/x;y;z,1;2", "rows - a,b -d ';' --into 'c, d' --keep none", "c,d/x,1/y,2/z,"),
    ('"a, b",c/x;y,1', "rows - 'a, b' -d ';'", '"a, b",c/x,1/y,1'),
    ("n/a b c", "columns - n -d ' ' --into first,last --keep none", "first,last/a,b c"),
    ("n/a b", "columns - n -d ' ' --into all --keep none", "all/a b"),
    ("u/?a=1&b=x+y", "query - u --decode form --keep none", "a,b/1,x y"),
    ("u/?a=1&b=2", "query - u --keys b,a --names two,one --keep none", "two,one/2,1"),
    ("p/a\t1;b\t2", r"pairs - p -d ';' --separator '\t' --keep none", "a,b/1,2"),
    (
        't/"x, y;z"',
        """flags - t -d ';' --values '"x, y", q' --names xy,q --keep none""",
        "xy,q/true,false",
    ),
    ("id,t/1,a;b", "rows - t -d ';' --format tsv", "id\tt/1\ta/1\tb"),
    ("t/+1;02", "rows - t -d ';' --types integer --format jsonl", '{"t":1}/{"t":2}'),
    (
        "t/02;1.5",
        "columns - t -d ';' --into qty,price --types 'qty=integer, price=decimal(10,2)'",
        "t,qty,price/02;1.5,2,1.50",
    ),
    ("t,n/1;x,0", "rows - t -d ';' --types integer --invalid null", "t,n/1,0/,0"),
    ("t/['a']", "rows - t --syntax python", "t/a"),
    (r"t/a\;b;c", r"rows - t -d ';' --escape '\'", "t/a;b/c"),
    ("u/?userId=1", "query - u --naming snake --keep none", "user_id/1"),
    ("u/A.example:80", "url - u --parts host,port --names h,p --keep none", "h,p/a.example,80"),
    ("t/A;B/C;D", "rows - p -d ';' --expression 'lower(t)' --keep none", "p/a/b/c/d"),
    (
        "t/a;b",
        "rows - x,y -d ';' --expression t --expression \"replace(t, 'a', 'c')\" --keep none",
        "x,y/a,c/b,b",
    ),
    ("t/{'a': 4.10}", "pairs - t --syntax python --keep none", "a/4.10"),
    ('t/[{"userId":7}]', "rows - t --syntax json --fields userId --names u", "u/7"),
    (
        't/[{"userId":7}]',
        "rows - t --syntax json --fields userId --prefix t_ --naming snake",
        "t_user_id/7",
    ),
    ("1,a;b", "rows - column_2 -d ';' --no-header", "column_1,column_2/1,a/1,b"),
    ("id,t/NA,a;b/1,\\N", r"rows - t -d ';' --null NA --null '\N'", "id,t/,a/,b/1,"),
    ('id,t/1,"a;b', "rows - t -d ';' --no-quotes", 'id,t/1,"""a"/1,b'),
    ('{"t":"a,b"}', "rows - t --input-format jsonl --format jsonl", '{"t":"a"}/{"t":"b"}'),
]


@pytest.mark.parametrize(("data", "line", "output"), CASES, ids=[case[1] for case in CASES])
def test_a_split_in_a_pipe(sqlsplit, data, line, output):
    result = sqlsplit(line, data.replace("/", "\n") + "\n")
    assert (result.stdout, result.stderr) == (output.replace("/", "\n") + "\n", "")


def test_a_sheet_of_numbers_and_text(sqlsplit):
    book = openpyxl.Workbook()
    for cell in ("size", 38, "40;42"):
        book.active.append([cell])
    book.save("in.xlsx")
    assert sqlsplit("rows in.xlsx size -d ';'").stdout == "size\n38\n40\n42\n"


def test_an_output_file_ends_with_its_row_count(sqlsplit):
    result = sqlsplit("rows in.csv tags -d ';' -o out.parquet")
    assert (result.stdout, result.stderr) == ("", "Wrote 3 rows to out.parquet\n")
    assert sqlsplit("rows out.parquet tags").stdout == "id,tags\n1,a\n1,b\n2,\n"


def test_order_is_kept_across_many_buffers(sqlsplit):
    numbers = range(300_000)
    pad = "x" * 30
    result = sqlsplit("rows - t -d ';'", "n,t\n" + "".join(f"{n},{pad};b\n" for n in numbers))
    assert result.stdout == "n,t\n" + "".join(f"{n},{pad}\n{n},b\n" for n in numbers)


def test_notes_go_to_standard_error(sqlsplit):
    result = sqlsplit("rows - tags", "Orders\x1b[2J\nid,tags\n1,a;b\n")
    assert result.stdout == "id,tags\n1,a;b\n"
    skipped, absent = result.stderr.splitlines()
    assert skipped.startswith("Note: Skipped 1 line") and "\x1b" not in skipped
    assert absent.startswith("Note: None of the cells of 'tags' holds ','.")


@pytest.mark.parametrize("pattern", [r"\s+", "[ ']+", r"\W+$|\s+"])
def test_a_pattern_as_the_delimiter_gets_an_expression_that_works(sqlsplit, pattern):
    data = "my tags\na  b\n"
    note = sqlsplit(f"rows - 'my tags' -d {shlex.quote(pattern)}", data).stderr
    assert "literal" in note
    advice = note[note.index("--expression") :]
    words = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {advice}"], text=True)
    result = sqlsplit(f"rows - 'my tags' {shlex.join(words.splitlines())}", data)
    assert (result.stdout, result.stderr) == ("my tags\na\nb\n", "")


@pytest.mark.parametrize("name", ["in.parquet", "in.jsonl", "in.duckdb"])
def test_the_elements_of_an_array_are_the_pieces(sqlsplit, name):
    rows = "select ['a, b', null, '\"c'] as t"
    with duckdb.connect(name if name.endswith("duckdb") else ":memory:") as database:
        database.execute(f"create table t as {rows}")
        if not name.endswith("duckdb"):
            database.execute(f"copy t to '{name}'")
    result = sqlsplit(f"rows {name} t -d ';' --format jsonl")
    assert [json.loads(line)["t"] for line in result.stdout.splitlines()] == ["a, b", None, '"c']
    assert result.stderr == ""


def test_sql_is_what_python_gives(sqlsplit):
    result = sqlsplit("rows shop.orders a,b -d ';' --trim --sql snowflake")
    expected = split_rows("shop.orders", ["a", "b"], ";", trim=True).sql("snowflake")
    assert result.stdout == expected + "\n"


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("rows in.csv tags -d ''", 2, "delimiter"),
        ("rows in.csv tagz", 2, "Did you mean 'tags'"),
        ("rows in.csv tags --trimm", 2, "--trim"),
        ("rows in.csv tags --empty nul", 2, "empty"),
        ("rows in.csv tags --into id", 2, "into"),
        ("rows in.csv tags --sql duckdb", 2, "table name"),
        ("rows in.csv tags --read duckdb", 2, "--sql"),
        ("rows in.csv tags -o out.doc", 2, "--format"),
        ("rows in.csv tags -o out.csv --format parquet", 2, "does not go with"),
        ("rows in.csv tags -o out.xlsx.gz", 2, ".gz"),
        ("rows in.csv tags -o out.csv.bz2", 2, "Only .gz and .zst"),
        ("rows in.csv tags --null a,b", 2, "file's delimiter"),
        ("rows orders tags --sql duckdb --no-header", 2, "no use"),
        ("rows in.csv tags -o ./in.csv", 2, "also the input"),
        ("rows '*.csv' tags -o in.csv", 2, "also the input"),
        ("rows orders tags --sql snowflak", 2, "Did you mean 'snowflake'"),
        ("rows orders tags --sql duckdb -o out.csv", 2, "--output"),
        ("rows 'select 1; select 2' tags --sql duckdb", 2, "one"),
        ("rows 'select 1 as tags' tags", 2, "--sql"),
        ("rows in.csv 'caf\udce9'", 2, "not UTF-8"),
        ("url in.csv tags --names a", 2, "--parts"),
        ("url in.csv tags --parts hots", 2, "host"),
        ("rows in.csv tags --types tags=integer,x", 2, "--types must be"),
        ("rows in.csv tags --types tags=integer,tags=date", 2, "--types must be"),
        ("rows in.csv tags --types intger", 2, "integer"),
        ("rows in.csv tags --types integer", 1, "a;b"),
        ("rows in.csv p --expression 'lower(tagz)'", 1, "tagz"),
        ("rows in.csv id,tags -d ';' --too-few error", 1, "a;b"),
        ("query in.csv tags --names a", 2, "--keys"),
        ("query in.csv tags --keys a,b --names c", 2, "each of the 2"),
        ("rows orders tags", 1, "--sql"),
        ("rows inn.csv tags", 1, "Did you mean 'in.csv'"),
        ("rows in.csv tags -o no/out.csv", 1, "No such file"),
        ("columns in.csv tags -d ';' --count 1 --too-many error", 1, "a;b"),
        ("columns in.csv tags -d ';' --count 3 --too-few error -o out.csv", 1, "a;b"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_nothing(sqlsplit, folder, line, status, message):
    result = sqlsplit(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr and "Invalid Input" not in result.stderr
    assert [path.read_text() for path in folder.iterdir()] == ["id,tags\n1,a;b\n2,\n"]


@pytest.mark.parametrize("command", ["rows", "columns"])
def test_a_misplaced_quote_deep_in_a_large_file(sqlsplit, command):
    rows = "1,a;b\n" * 100_000
    result = sqlsplit(f"{command} - t -d ';' -o out.csv", f'id,t\n{rows}2,"a" b\n{rows}')
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: Record 100002") and "out of place" in result.stderr


@pytest.mark.parametrize("kind", OPTIONS)
def test_every_option_of_a_split_is_on_its_command(kind):
    assert set(OPTIONS[kind].__annotations__) <= {one.name for one in cli.commands[kind].params}


@pytest.mark.parametrize("command", cli.commands)
def test_help_shows_an_example(sqlsplit, command):
    assert f"  sqlsplit {command}" in sqlsplit(f"{command} --help").stdout.split("For example")[1]


def test_selftest_prints_the_script(sqlsplit):
    assert sqlsplit("selftest duckdb").stdout == script("duckdb") + "\n"
    assert sqlsplit("selftest oracle").exit_code == 2


def test_read_options_are_spelt_back(sqlsplit):
    words = r"--file-delimiter '\t' --ragged --no-header --null NA --null -"
    assert f" {words}\n" in sqlsplit(f"inspect - {words}", "a;b\n").stdout


def test_version(sqlsplit):
    assert sqlsplit("--version").stdout.startswith("sqlsplit 0.")


def test_a_wildcard_among_the_keys_is_literal(sqlsplit):
    said = "Keys are literal text, so 'utm_*' matches only itself"
    assert said in sqlsplit("query - u --keys 'utm_*'", "u\n/?utm_a=1\n").stderr
    assert said in sqlsplit("query t u --keys 'utm_*' --names x --sql duckdb").stderr
    found = sqlsplit("query - u --keys 'utm_*' --keep none", "u\n/?utm_*=1\n")
    assert (found.stdout, found.stderr) == ("utm_*\n1\n", "")
