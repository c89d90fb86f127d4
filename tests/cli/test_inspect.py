import shlex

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
        "No delimiter or URLs in: id",
    ]


def test_each_of_many_columns_is_reported_as_it_is_alone(sqlsplit, folder):
    names = ["a", "b", "c", "d", "e"]
    (folder / "in.csv").write_text('a,b,c,d,e\nx;y,/p?k=1,p| q,k=1;j=2,1;\n,/q,r,k=3,""\n')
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
    assert sqlsplit("inspect -", "id,t\n").stdout == "-: 0 rows\n\nNo delimiter or URLs in: id, t\n"


def test_the_data_cannot_steer_the_terminal(sqlsplit):
    report = sqlsplit("inspect -", "t\x07\n\x9b2J;b\n").stdout
    assert r"'\x9b2J' 1" in report and not set(report) & set("\x07\x9b")
