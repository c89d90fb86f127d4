import csv
import json
import random
import shlex

import pyarrow as pa
import pyarrow.parquet
import pytest


def facts(report):
    """The report's indented lines, by label."""
    lines = [line for line in report.splitlines() if line.startswith("  ")]
    return {line[:20].strip(): line[20:] for line in lines}


def test_a_list_column(sqlsplit, folder):
    (folder / "in.csv").write_text('id,tags\n1,"a; b;;a"\n2,\n3,b\n4,"a, c;a"\n5,a\n')
    assert sqlsplit("inspect in.csv").stdout.splitlines() == [
        "in.csv: 5 rows",
        "",
        "tags: lists on ';'",
        "  pieces per cell   1  ######################## 2",
        "                    2  ############ 1",
        "                    4  ############ 1",
        "  NULL cells        1",
        "  empty pieces      1",
        "  padded pieces     1",
        "  output rows       9, one per piece",
        "  commonest values  'a' 4, 'b' 2, 'a, c' 1",
        "  next              sqlsplit rows in.csv tags -d ';' --trim",
        "",
        "No lists or URLs in: id",
    ]


def test_each_of_many_columns_is_reported_as_it_is_alone(sqlsplit, folder):
    names = ["a", "b", "c", "d", "e"]
    (folder / "in.csv").write_text('a,b,c,d,e\nx;y,/p?k=1,p| q,k=1;j=2,1;2\n,/q,r,k=3,""\n')
    sections = sqlsplit("inspect in.csv").stdout.strip().split("\n\n")[1:]
    alone = [sqlsplit(f"inspect in.csv {name}").stdout.strip().split("\n\n")[1] for name in names]
    assert sections == alone


@pytest.mark.parametrize(
    ("data", "arguments", "commonest", "output"),
    [
        ("u\n/p?a=x+y&b=\n/q?a=2\n/r\n", "", "'a' 2, 'b' 1", '/p?a=x+y&b=,x y,""'),
        ("p\nsize:M; at:10:30\nsize:L\n", "", "'size' 2, 'at' 1", "size:M; at:10:30,M,10:30"),
        ("t\n10:30;11:00\n11:00\n", "", "'11:00' 2, '10:30' 1", "10:30"),
        ("n\nA B\nC B\n", "N", "'B' 2, 'A' 1, 'C' 1", "A B,A,B"),
        ("t\na\\b\nb\n", r"-d '\\'", "'b' 2, 'a' 1", "a"),
        ('1,"a;b\n2,NA\n3,b\n', "--no-header --no-quotes --null NA", "'b' 2, '\"a' 1", '1,"""a"'),
        ("id,-it's\n1,a,b\n2,a\n", "--ragged", "'a' 2, 'b' 1", "1,a"),
        ('Title\n\nid;t\n1;"a\nb"\n2;a\n', "", "'a' 2, 'b' 1", "1,a"),
    ],
)
def test_the_next_command_works(sqlsplit, folder, data, arguments, commonest, output):
    (folder / "in.csv").write_text(data)
    found = facts(sqlsplit(f"inspect in.csv {arguments}").stdout)
    assert commonest in (found.get("commonest keys"), found.get("commonest values"))
    command = shlex.join(shlex.split(found["next"])[1:])
    assert sqlsplit(command).stdout.splitlines()[1] == output


def test_a_delimiter_that_comes_late_is_found(sqlsplit):
    report = sqlsplit("inspect -", "t\n" + "a\n" * 20_000 + "a|b\n").stdout
    assert facts(report)["output rows"] == "20,002, one per piece"


def test_a_long_histogram_ends_in_a_range(sqlsplit):
    report = sqlsplit("inspect -", "t\n" + "".join("a;" * n + "a\n" for n in range(12))).stdout
    assert "8-12  ######################## 5" in report


def test_no_rows(sqlsplit):
    assert sqlsplit("inspect -", "id,t\n").stdout == "-: 0 rows\n\nNo lists or URLs in: id, t\n"


def test_the_data_cannot_steer_the_terminal(sqlsplit):
    report = sqlsplit("inspect -", "t\x07\n\x9b2J;b\n").stdout
    assert r"'\x9b2J' 1" in report and not set(report) & set("\x07\x9b")


def write_cells(folder, cells):
    with (folder / "in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["id", "c"], *enumerate(cells)])


def follow(sqlsplit, source="in.csv"):
    """The report, and the rows that its command gives, without the first column."""
    report = sqlsplit(f"inspect {source}").stdout
    command = shlex.join(shlex.split(facts(report)["next"])[1:])
    lines = sqlsplit(f"{command} --format jsonl").stdout.splitlines()
    return report, [list(json.loads(line).values())[1:] for line in lines]


@pytest.mark.parametrize(
    ("cells", "heading", "pieces"),
    [
        (["['a', 'b, c', \"it's\"]", "[]"], "Python lists", ["a", "b, c", "it's", None]),
        (["{'a', 'b'}", "{'c'}"], "Python lists", ["a", "b", "c"]),
        (['["5\\" x", "/?a=1"]', '["caf\\u00e9"]'], "JSON lists", ['5" x', "/?a=1", "café"]),
        (['{TV,"Cable TV"}', "{}", "{TV}"], "PostgreSQL arrays", ["TV", "Cable TV", None, "TV"]),
        (["<c++><sql>", "<a>"], "lists on '<' or '>'", ["c++", "sql", "a"]),
        (["[a, b c]", "[]"], "lists on '[' or ',' or ']'", ["a", "b c", None]),
        (['a, "b, c"', "a"], "lists on ','", ["a", "b, c", "a"]),
        (["a|b", "\\N", "a"], "lists on '|'", ["a", "b", None, "a"]),
        (["101,102,103", "101"], "lists on ','", ["101", "102", "103", "101"]),
    ],
)
def test_the_command_gives_clean_pieces(sqlsplit, folder, cells, heading, pieces):
    write_cells(folder, cells)
    report, rows = follow(sqlsplit)
    assert f"c: {heading}\n" in report and rows == [[piece] for piece in pieces]
    assert facts(report)["output rows"] == f"{len(pieces)}, one per piece"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (['"lanes"=>"2", "ref"=>"A1;A2, B"', '"lanes"=>"1"'], [["2", "A1;A2, B"], ["1", None]]),
        (['msg="say \\"hi\\" n=9" n=7', "msg=ok n=1"], [['say "hi" n=9', "7"], ["ok", "1"]]),
        (['a="x;y";b=2', "a=1;b=3"], [["x;y", "2"], ["1", "3"]]),
        (["/p?ID=7", "/p?ID=8"], [["7"], ["8"]]),
        (["https://a.example/x"], [["https", "a.example", None, "/x", None, None]]),
    ],
    ids=["quoted keys", "log", "quoted value", "key named like a column", "no query"],
)
def test_the_command_gives_clean_columns(sqlsplit, folder, cells, values):
    write_cells(folder, cells)
    assert [row[1:] for row in follow(sqlsplit)[1]] == values


def test_cells_that_are_no_list_are_counted_and_shown(sqlsplit, folder):
    write_cells(folder, ["['a']"] * 9 + ["0"])
    report, rows = follow(sqlsplit)
    assert facts(report)["invalid cells"] == "1, such as '0'; they give NULL"
    assert rows == [["['a']", "a"]] * 9 + [["0", None]]


@pytest.mark.parametrize("cells", [[["a,b", "c"], []], ["a,b;c", "\\N"]], ids=["array", "null"])
def test_parquet(sqlsplit, folder, cells):
    pyarrow.parquet.write_table(pa.table({"id": [1, 2], "c": cells}), folder / "in.parquet")
    assert follow(sqlsplit, "in.parquet")[1] == [["a,b"], ["c"], [None]]


def test_more_keys_than_columns_go_to_rows(sqlsplit, folder):
    write_cells(folder, [f"/?k{n}=1" for n in range(1001)])
    assert follow(sqlsplit)[1][-1][1:] == ["k1000", "1"]


WORDS = "quiet sunny room garden near park with view walk to the old town and harbour".split()
TOWNS = ["Leeds, Yorkshire", "York, Yorkshire", "Bath, Somerset", "Wells, Somerset", "Rye, Sussex"]
ANSWERS = ["I read the manual before I ask anyone", "I ask a friend", "I try things until it works"]


def words(rng, count):
    return " ".join(rng.choices(WORDS, k=count))


def name(rng):
    return "".join(rng.choices("abdeiklmnorstu", k=6)).title()


def some(rng, items):
    return rng.sample(items, rng.randint(1, min(4, len(items))))


NOT_LISTS = {
    "prices": lambda rng: f"${rng.randint(20, 3000):,}.00",
    "decimal commas": lambda rng: f"{rng.randint(1, 300)},{rng.randint(10, 99)} €",
    "counts": lambda rng: f"{rng.randint(1, 10**7):,}",
    "dates": lambda rng: f"{rng.choice(['May', 'June'])} {rng.randint(1, 28)}, 2021",
    "prose": lambda rng: f"{words(rng, 9)}, {words(rng, 3)}; {words(rng, 8)}.\n{words(rng, 5)}.",
    "headlines": lambda rng: words(rng, 3) + rng.choice(["", "", "", ", ", " | "]) + words(rng, 3),
    "titles": lambda rng: words(rng, 4) + rng.choice(["", "", ", The"]) + " (1999)",
    "streets": lambda rng: f"{rng.randint(1, 99)} {words(rng, 1)} Road, {rng.choice(TOWNS)}",
    "places": lambda rng: f"{rng.choice(['', words(rng, 1) + ', '])}{rng.choice(TOWNS)}, England",
    "JSON cut short": lambda rng: json.dumps({"a": rng.random(), "b": words(rng, 9)})[:40],
    "markup": lambda rng: f"<p>{words(rng, 3)}</p>",
    "surname first": lambda rng: f"{name(rng)}, {name(rng)}",
    "cities": lambda rng: f"{name(rng)}, {rng.choice('ABCDEFGH')}{rng.choice('KLMNOPQR')}",
    "answers": lambda rng: rng.choice(["Yes, often", "No, never", "Never, but open to it"]),
    "income bands": lambda rng: rng.choice(["$0 to $9,999", "$10,000 to $24,999", "$25,000+"]),
    "remarks": lambda rng: f"{name(rng)} ({words(rng, 1)}, {words(rng, 1)})",
    "entities": lambda rng: f"{name(rng)}&amp;{name(rng)}",
    "slugs": lambda rng: name(rng) + rng.choice(["", "", f",_{name(rng)}"]),
    "departments": lambda rng: ", ".join(name(rng) for _ in some(rng, WORDS)) + " and " + name(rng),
    "stray tabs": lambda rng: name(rng) + rng.choice(["", "\t"]),
}
LISTS = {
    "tags": lambda rng: ", ".join(some(rng, WORDS)),
    "sorted tags": lambda rng: ", ".join(sorted(some(rng, WORDS[:5]))),
    "sentences as options": lambda rng: ";".join(some(rng, ANSWERS)),
    "names": lambda rng: ", ".join(words(rng, 3).title() for _ in some(rng, WORDS)),
    "ids": lambda rng: ",".join(str(rng.randint(1, 5000)) for _ in some(rng, WORDS)),
    "rarely two": lambda rng: ", ".join(rng.sample(ANSWERS, 1 + (rng.random() < 0.1))),
    "co-authors": lambda rng: ", ".join(
        f"{name(rng)} {name(rng)}" for _ in range(1 + (rng.random() < 0.2))
    ),
    "keywords that never recur": lambda rng: ", ".join(name(rng) for _ in some(rng, WORDS)),
    "long items between bars": lambda rng: "|".join(words(rng, 8) for _ in some(rng, WORDS)),
}


@pytest.mark.parametrize("sort", [*NOT_LISTS, *LISTS])
def test_lists_are_told_from_other_text_with_commas(sqlsplit, folder, sort):
    rng = random.Random(sort)
    write_cells(folder, [(NOT_LISTS | LISTS)[sort](rng) for _ in range(200)])
    plain = sqlsplit("inspect in.csv").stdout.splitlines()[-1]
    assert plain == "No lists or URLs in: " + ("id" if sort in LISTS else "id, c")


def test_the_commas_inside_the_items_are_not_the_delimiter(sqlsplit, folder):
    rng = random.Random(1)
    people = [[f"{name(rng)}, {name(rng)}" for _ in range(1 + (n % 8 == 0))] for n in range(80)]
    write_cells(folder, map("|".join, people))
    assert follow(sqlsplit)[1] == [[person] for cell in people for person in cell]


@pytest.mark.parametrize("placeholder", ["null", "NA"])
def test_a_syntax_is_found_among_many_placeholders(sqlsplit, folder, placeholder):
    write_cells(folder, ['["a","b"]', '["c"]'] + [placeholder] * 6)
    assert [row[1] for row in follow(sqlsplit)[1]] == ["a", "b", "c"] + [None] * 6


def test_a_named_column_is_cut_without_being_called_a_list(sqlsplit, folder):
    write_cells(folder, ["12 Mill Road, Leeds", "3 High Street, Bath"])
    assert "c: text, cut on ','" in sqlsplit("inspect in.csv c").stdout


def test_tags_with_a_prefix_are_not_pairs(sqlsplit, folder):
    cells = ["en:broths,en:groceries", "en:teas,fr:thes,en:drinks", "en:teas"]
    write_cells(folder, cells)
    assert follow(sqlsplit)[1] == [[tag] for cell in cells for tag in cell.split(",")]


@pytest.mark.parametrize(
    ("usual", "odd", "last"),
    [
        ("a=1;b=2", "a=1;a=3", ["a", "3"]),
        ("a=1;b=2", "a=1; a=3", ["a", "3"]),
        ("a=1;b=2", "a=1;organic", ["organic", None]),
        ("/?a=1&b=2", "/?a=1&a=3", ["a", "3"]),
        ("/?a=1&b=2", "/?a=1&=3", ["", "3"]),
    ],
)
def test_pairs_that_columns_would_lose_go_to_rows(sqlsplit, folder, usual, odd, last):
    write_cells(folder, [f"{usual}{n}" for n in range(9)] + [odd])
    report, rows = follow(sqlsplit)
    assert "unfit for columns" in report and (len(rows), rows[-1]) == (20, [odd, *last])


def test_a_key_that_repeats_its_value_still_gets_a_column(sqlsplit, folder):
    write_cells(folder, ["a=1;b=2;a=1", "a=3;b=4"])
    assert [row[1:] for row in follow(sqlsplit)[1]] == [["1", "2"], ["3", "4"]]


def test_rows_of_pairs_beside_a_column_named_key(sqlsplit, folder):
    (folder / "in.csv").write_text("Key,c\n1,/?a=1&a=2\n")
    assert follow(sqlsplit)[1] == [["/?a=1&a=2", "a", value] for value in "12"]


@pytest.mark.parametrize("every", [1, 4, 30])
@pytest.mark.parametrize(("outer", "inner"), [("; ", ", "), ("|", ";"), (",", "|")])
def test_a_list_of_records_is_cut_between_them(sqlsplit, folder, every, outer, inner):
    rng = random.Random(every)

    def person():
        dept = f"Department of {rng.choice(WORDS).title()} Studies"
        return inner.join([f"{name(rng)} {name(rng)}", dept, rng.choice(["Leeds", "York", "Bath"])])

    people = [[person() for _ in range(1 + (n % every == 0) * (1 + n % 7))] for n in range(90)]
    write_cells(folder, map(outer.join, people))
    assert follow(sqlsplit)[1] == [[one] for cell in people for one in cell]


@pytest.mark.parametrize(
    ("cells", "heading", "values"),
    [
        (
            ['{"org": "a,b", " org": 4.10}', "{}", "NULL"],
            "JSON objects",
            [{" org": "4.10", "org": "a,b"}, *[{" org": None, "org": None}] * 2],
        ),
        (["{'oak': True, 'ID': \"it's\"}"], "Python dicts", [{"c_ID": "it's", "c_oak": "True"}]),
        (['{"": 1}'], "JSON objects", [{"key": "", "value": "1"}]),
        (
            ['[{"sku": "T", "a,b": 2}, null]', '[{"sku": "C", " n": [1]}]'],
            "JSON lists of objects",
            [
                {"sku": "T", "a,b": "2", " n": None},
                {"sku": None, "a,b": None, " n": None},
                {"sku": "C", "a,b": None, " n": "[1]"},
            ],
        ),
        (["[{'id': 1}]", "[]"], "Python lists of objects", [{"c_id": "1"}, {"c_id": None}]),
    ],
)
def test_objects(sqlsplit, folder, cells, heading, values):
    write_cells(folder, cells)
    report = sqlsplit("inspect in.csv").stdout
    command = facts(report)["next"].removeprefix("sqlsplit ")
    lines = sqlsplit(f"{command} --format jsonl --keep none").stdout.splitlines()
    assert f"c: {heading}\n" in report and list(map(json.loads, lines)) == values


def test_a_field_that_comes_late_is_suggested_and_a_bad_cell_is_kept(sqlsplit, folder):
    write_cells(folder, ['[{"a": 1}]'] * 2500 + ['[{"a": 2, "z": 3}]', "oops"])
    assert follow(sqlsplit)[1][-2:] == [['[{"a": 2, "z": 3}]', "2", "3"], ["oops", None, None]]


@pytest.mark.parametrize("odd", ['["b"]', '[{"": 2}]'])
def test_a_list_that_fields_cannot_hold_is_split_into_its_elements(sqlsplit, folder, odd):
    write_cells(folder, ['[{"a":1}]', '[{"a":2}]', odd])
    assert follow(sqlsplit)[1] == [
        ['{"a":1}'],
        ['{"a":2}'],
        [odd[1:-1].strip('"').replace(" ", "")],
    ]


@pytest.mark.parametrize(
    ("name", "cell", "heading"),
    [
        ("in.parquet", pa.array([{"k": "a,b"}]), "maps or structs"),
        ("in.parquet", pa.array([{"k": "a,b"}], pa.map_(pa.utf8(), pa.utf8())), "maps or structs"),
        ("in.parquet", pa.array([[{"k": "a,b"}]]), "arrays of objects"),
        ("in.jsonl", {"k": "a,b"}, "JSON objects"),
        ("in.jsonl", [{"k": "a,b"}], "JSON lists of objects"),
    ],
)
def test_objects_in_a_typed_file(sqlsplit, folder, name, cell, heading):
    if name.endswith("jsonl"):
        (folder / name).write_text(json.dumps({"id": 1, "c": cell}))
    else:
        pyarrow.parquet.write_table(pa.table({"id": [1], "c": cell}), folder / name)
    report, [row] = follow(sqlsplit, name)
    assert f"c: {heading}\n" in report and row[-1] == "a,b"
