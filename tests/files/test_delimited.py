import bz2
import gzip
import lzma
import random
import warnings

import pyarrow
import pytest

from sqlsplit.errors import DataError, SplitError, SplitWarning
from sqlsplit.files import csv_checking, failures

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = [("id", "tags"), ("007", "a;b"), ("4.10", None)]

SAME_AS_CLEAN = {
    "clean": b"id,tags\n007,a;b\n4.10,\n",
    "no last line end": b"id,tags\n007,a;b\n4.10,",
    "CRLF": b"id,tags\r\n007,a;b\r\n4.10,\r\n",
    "CR": b"id,tags\r007,a;b\r4.10,\r",
    "CR CR LF": b"id,tags\r\r\n007,a;b\r\r\n4.10,\r\r\n",
    "mixed line ends": b"id,tags\n007,a;b\r\n4.10,\r",
    "blank lines": b"id,tags\n\n007,a;b\n\n4.10,\n\n\n",
    "a line of spaces": b"id,tags\n007,a;b\n  \t \n4.10,\n ",
    "spaces with no line end": b"id,tags\n007,a;b\n4.10,\n ",
    "semicolons": b'id;tags\n007;"a;b"\n4.10;\n',
    "tabs": b"id\ttags\n007\ta;b\n4.10\t\n",
    "bars": b"id|tags\n007|a;b\n4.10|\n",
    "BOM": b'\xef\xbb\xbf"id","tags"\n"007","a;b"\n"4.10",\n',
    "padded header": b" id , tags\xc2\xa0\n007,a;b\n4.10,\n",
    "a delimiter after each row": b'id,tags\r\n007,"a;b",\r\n4.10,,\r\n',
    "zstd": pyarrow.compress(b"id,tags\n007,a;b\n4.10,\n", "zstd", asbytes=True),
    "bzip2": bz2.compress(b"id,tags\n007,a;b\n4.10,\n"),
    "xz": lzma.compress(b"id,tags\n007,a;b\n4.10,\n"),
    "gzip": gzip.compress(b"id,tags\n007,a;b\n4.10,\n"),
}
TITLES = [b"Orders\n\n", b"\n\n", b"Orders,\n,\n", b"Tags\n", b"sep=,\n", b'"Big" sale\r\n']


@pytest.mark.parametrize("wanted", [["tags"], ["TAGS"], ['"tags"'], []])
@pytest.mark.parametrize("data", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, data, wanted):
    assert read(data, *wanted) == CLEAN


@pytest.mark.parametrize("wanted", [["tags"], []])
@pytest.mark.parametrize("title", TITLES)
def test_lines_above_the_header_are_skipped_with_a_warning(read, title, wanted):
    with pytest.warns(SplitWarning, match="Skipped . lines? above the header"):
        assert read(title + SAME_AS_CLEAN["clean"], *wanted) == CLEAN


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (b"tags\nred\nblue\nred;green\n", ["red", "blue", "red;green"]),
        (b"tags\na;b\nc;d\n", ["a;b", "c;d"]),
        (b"tags\nred\ntags;blue\nx;y\n", ["red", "tags;blue", "x;y"]),
        (b'tags\r\na\r\n\r\n""\r\nb \r\n\r\n \r\n', ["a", None, "", "b "]),
        (b"tags\n#red\n'a\nb'\n", ["#red", "'a", "b'"]),
        (b'tags\nred,green\n"a,b"\nc,"d"\n\x01\n', ["red,green", "a,b", 'c,"d"', "\x01"]),
        (b"tags\nred;tags\nd;e\n", ["red;tags", "d;e"]),
        (b"tags\n\n\n", []),
        (b"tags", []),
    ],
)
def test_one_column(read, data, rows):
    assert read(data, "tags") == [("tags",), *((row,) for row in rows)]


def test_a_header_alone_gives_its_columns(read):
    assert read(b"id,tags\n", "tags") == [("id", "tags")]


def test_a_line_break_in_the_header_loses_no_rows(read):
    assert read(b'"order\nid",tags\r\n1,a\r\n', "tags") == [("order\nid", "tags"), ("1", "a")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"id,tags\n1,red\n2,red,green\n", "Line 3 .* 3 fields.*ragged=True"),
        (b"id,tags\n1,red\r\n2,red,green\n", "Line 3 .*ragged=True"),
        (b"id,tags\n1,red\n2", "Line 3 .* 1 field,.*ragged=True"),
        (b"id,tags\n1,red,\n2,red\n", "Line 2 .*ragged=True"),
        (b'id,tags\n1,"a\nb"\n\n2\n', "Line 5 .* 1 field,.*ragged=True"),
        (b"tags\nred,tags\nc,d\n", "could be its first line.*delimiter="),
        (b"id,tags\n1,a,\n" + b"1,a,\n" * 300 + b"2,a,b\n", "Line 303 .* 3 fields"),
        (b'id,tags\n1,"a" b\n', "Line 2 .* quote out of place"),
        (b'id,tags\n1,a\n2,"b\n3,c\n', "Line 3 .* never closed"),
        (b"id,tags\n1,caf\xe9\n", "Line 2 .*encoding="),
        (b"n\xb0,tags\n1,a\n", "Line 1 .*encoding="),
        ("id,tags\n1,a\n".encode("utf-16"), "encoding="),
        ("id,tags\n1,a\n".encode("utf-16-le"), "encoding="),
        (b"x,tags,y;tags;z\n1,2,3;4;5\n", "delimiter="),
        (b"", "empty"),
        (b"\n \n", "empty"),
        (SAME_AS_CLEAN["gzip"][:-9], "cannot be decompressed: .* ended before"),
        (SAME_AS_CLEAN["zstd"][:-3], "cannot be decompressed: .* ended before"),
        (SAME_AS_CLEAN["bzip2"][:-3], "cannot be decompressed: .* ended before"),
        (b"PK\x03\x04\xff", "not text, but a zip archive"),
        (b"PAR1\x15\xff", "not text, but a Parquet file"),
        (b"tags," + b"x" * (1 << 20), "limit of 1 MB"),
        (b"tags" + b",x" * 5000, "limit is 5,000"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_a_bad_file_is_refused_when_opened(read, data, message):
    with pytest.raises(DataError, match=message):
        read(data, "tags")


def test_the_file_delimiter_settles_a_doubt(read):
    table = read(b"x,tags,y;tags;z\n1,2,3;4;5\n", "tags", delimiter=";")
    assert table == [("x,tags,y", "tags", "z"), ("1,2,3", "4", "5")]


def test_a_wide_line_above_the_header_is_not_skipped(read):
    with pytest.raises(SplitError, match="no column 'tags'.*Line 2 has that name"):
        read(b"Orders, March\nid,tags\n1,a\n", "tags")


def test_a_misspelt_column_gets_a_suggestion(read):
    with pytest.raises(SplitError, match="Did you mean 'tags'"):
        read(b"id;tags\n1;a\n", "tagz")


def test_ragged_lines_are_merged_and_padded(read):
    table = read(b'id,n,tags\n1,x,a,"b ""c""",\r\n2\n3,"",z\n', "tags", ragged=True)
    assert table[1:] == [("1", "x", 'a,b "c",'), ("2", None, None), ("3", "", "z")]


@pytest.mark.parametrize(
    "titles", [['"Hello', "plain", 'size 5"'], ['"Blue" Monday', '"Kept"'], ['"never closed', "x"]]
)
@pytest.mark.parametrize("padding", [0, 40_000])
def test_a_tsv_with_no_quoting(read, titles, padding):
    rows = [("0", "plain")] * padding
    rows = [("id", "title"), *rows, *(("1", title) for title in titles), *rows]
    data = "".join(f"{key}\t{title}\n" for key, title in rows).encode()
    with pytest.warns(SplitWarning, match="read as text"):
        assert read(data, "title", name="in.tsv") == rows
    assert read(data, "title", name="in.tsv", quotes=False) == rows


def test_a_tsv_with_quoting(read):
    assert read(b'id\tt\n1\t"a\nb"\n2\t"c\td"\n', "t")[1:] == [("1", "a\nb"), ("2", "c\td")]
    assert read(b'id\tt\n1\t"a\nb\tc"\n', "t", quotes=True)[1:] == [("1", "a\nb\tc")]


def test_no_quotes(read):
    table = read(b'"id,tags\n"a,b"\n"",c,"d\n', "tags", quotes=False, ragged=True)
    assert table == [('"id', "tags"), ('"a', 'b"'), ('""', 'c,"d')]


@pytest.mark.parametrize("ragged", [False, True])
def test_null_texts(read, ragged):
    table = read(b'id,tags\nNA,"NA"\n,\\N\nNAN,""\n', "tags", null=["NA", "\\N"], ragged=ragged)
    assert table[1:] == [(None, "NA"), (None, None), ("NAN", "")]


@pytest.mark.parametrize(
    "data", [b"1,a\n2,b\n", b'\xef\xbb\xbf"1",a\r\n2,b', b"1;a\n2;b\n", b"\n1\ta\n2\tb\r\n"]
)
def test_no_header(read, data):
    assert read(data, "column_2", header=False) == [
        ("column_1", "column_2"),
        ("1", "a"),
        ("2", "b"),
    ]


def test_no_header_and_one_column(read):
    assert read(b"a;b\nc;d\n", "column_1", header=False)[1:] == [("a;b",), ("c;d",)]


def test_data_on_the_first_line_gets_advice(read):
    with pytest.raises(SplitError, match="header=False"):
        read(b"1,a\n2,b\n", "column_2")


@pytest.mark.parametrize("wanted", [["INFO"], []])
@pytest.mark.parametrize("name", ["in.vcf", "in.txt"])
def test_vcf(read, wanted, name):
    preamble = b"##fileformat=VCFv4.2\n" + b'##INFO=<ID=DP,Number=1,Description="a, b">\n' * 3000
    with pytest.warns(SplitWarning, match="Skipped 3001 lines"):
        table = read(preamble + b"#CHROM\tINFO\n1\tDP=4;AF=0.5,0.1\n", *wanted, name=name)
    assert table == [("#CHROM", "INFO"), ("1", "DP=4;AF=0.5,0.1")]


GTF = b'1\thavana\tgene_id "g1"; tag "basic";\n'


@pytest.mark.parametrize(("name", "wanted"), [("in.gtf", []), ("in.txt", ["column_3"])])
@pytest.mark.parametrize("count", [1, 3])
def test_comments_above_a_file_with_no_header(read, name, wanted, count):
    comments = [b"#gtf-version 2.2\n", b"##about: a, b\n", b"#!genome-build GRCh38\n"][-count:]
    with pytest.warns(SplitWarning, match=f"Skipped {count} lines? above the data"):
        table = read(b"".join(comments) + b"#!" + GTF + GTF, *wanted, name=name, header=False)
    assert [row[0] for row in table] == ["column_1", "#!1", "1"]


@pytest.mark.parametrize("data", [b"#!a\n#!b\nc\n", b"#!a\n##b\nc,d\n", b"#f00\n#0f0\nc,d\n"])
def test_lines_that_only_look_like_comments_are_data(read, data):
    assert read(data, "column_1", header=False)[1:] == [(x,) for x in data.decode().split()]


def test_a_header_far_down(read):
    with pytest.warns(SplitWarning, match="Skipped 500 lines"):
        assert read(b"note\n" * 500 + SAME_AS_CLEAN["clean"], "tags") == CLEAN
    with pytest.raises(SplitError, match="within the first 10,000 lines"):
        read(b"note\n" * 10_000 + SAME_AS_CLEAN["clean"], "tags")


@pytest.mark.parametrize("seed", range(40))
def test_random_ragged_lines(read, monkeypatch, seed):
    warnings.filterwarnings("ignore", ".*only delimiters")
    draw = random.Random(seed)
    monkeypatch.setattr(csv_checking, "_BLOCK_SIZE", draw.choice([5, 64, 1000]))
    fields = {"a": "a", '5" b': '5" b', '"c,\n"': "c,\n", ' "d""" ': 'd"', "\x01": "\x01"}
    rows = [draw.choices(list(fields), k=draw.randint(1, 5)) for _ in range(20)]
    data = "id,n,tags\n" + "".join(",".join(row) + draw.choice(["\n", "\r\n"]) for row in rows)
    texts = [[fields[field] for field in row] for row in rows]
    expected = [(*[*row, None][:2], ",".join(row[2:]) or None) for row in texts]
    assert read(data.encode(), "tags", ragged=True)[1:] == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_a_named_encoding(read, encoding):
    data = "id,tags\r\n1,café;5€\r\n".encode(encoding)
    assert read(data, "tags", encoding=encoding)[1:] == [("1", "café;5€")]


def test_the_wrong_encoding_is_refused(read):
    with pytest.raises(DataError, match="is not ascii text"):
        read(b"tags\n\xe9\n", "tags", encoding="ascii")


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (b"Tags,tags,x", ("Tags_2", "tags", "x")),
        (b"tags,tags,tags_2", ("tags", "tags_3", "tags_2")),
        (b",tags,", ("column_1", "tags", "column_3")),
    ],
)
def test_blank_and_repeated_names_are_told_apart_aloud(read, header, names):
    with pytest.warns(SplitWarning, match="blank or repeated"):
        assert read(header + b"\n1,2,3\n", "tags") == [names, ("1", "2", "3")]


def test_an_unnamed_index_is_not_taken_for_a_title(read):
    with pytest.warns(SplitWarning, match="blank or repeated"):
        assert read(b",tags\n0,a\n1,b\n")[:2] == [("column_1", "tags"), ("0", "a")]


def test_case_is_ignored_beyond_ascii(read):
    assert read("id,ÉTAT\n1,a\n".encode(), "état") == [("id", "état"), ("1", "a")]


def test_names_are_text(read):
    header = b'"a""b",it\'s,a.b,$1 ?,*,{{x}},back\\'
    assert read(header + b"\n", "a.b") == [('a"b', "it's", "a.b", "$1 ?", "*", "{{x}}", "back\\")]


def test_a_line_of_17_mb(read):
    cell = "a;" * 8_500_000
    assert read(f"id,tags\n1,x\n2,{cell}\n3,y\n".encode(), "tags")[2:] == [("2", cell), ("3", "y")]


@pytest.mark.parametrize("line", [b"1,%b\n", b'1,"%b"\n'])
def test_a_line_past_the_limit(read, line):
    with pytest.raises(DataError, match="Line 2 .* limit of 32 MB"):
        read(b"id,tags\n" + line % (b"x" * (failures.MAX_LINE_BYTES + 1)), "tags")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (b"1,a,\n", "ragged=True"),
        (b"1\n", "ragged=True"),
        (b"1,\xff\n", "UTF-8"),
        (b'1,"a" "b"\r\n', "out of place"),
    ],
)
def test_a_fault_deep_in_a_large_file_is_found(read, fault, message):
    rows = b'1,"a,b"\r\n' * 100_000
    with pytest.raises(DataError, match=f"Line 100002 .*{message}"):
        read(b"id,tags\r\n" + rows + fault + rows, "tags")


def test_a_line_of_only_delimiters_is_kept_with_a_warning(read):
    with pytest.warns(SplitWarning, match="only delimiters"):
        assert read(b"id,tags\n1,a\n,\n", "tags")[1:] == [("1", "a"), (None, None)]


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_come_back_whatever_the_blocks(read, monkeypatch, seed):
    warnings.filterwarnings("ignore", ".*only delimiters")
    draw = random.Random(seed)
    monkeypatch.setattr(csv_checking, "_BLOCK_SIZE", draw.choice([5, 16, 64, 1000]))
    delimiter = draw.choice(",;\t|")
    ends = draw.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"], ["\n", "\r\n", "\r"]])
    alphabet = draw.choice(["ab", 'a",;\t|', 'aé"\r\n, #\\'])
    header = ("id", "tags", "note")[: draw.randint(2, 3)]

    def cell():
        return draw.choice([None, "".join(draw.choices(alphabet, k=draw.randrange(5)))])

    def field(text):
        if text is None:
            return ""
        is_plain = text.strip(" ")[:1] not in '"' and not set(text) & {delimiter, "\r", "\n"}
        return text if is_plain and draw.random() < 0.8 else '"' + text.replace('"', '""') + '"'

    table = [header, *(tuple(cell() for _ in header) for _ in range(draw.randrange(30)))]
    written = [
        delimiter.join(map(field, row)) + draw.choice(ends) * draw.choice([1, 1, 1, 1, 2])
        for row in table
    ]
    assert read("".join(written).encode(), "tags", ragged=draw.random() < 0.3, quotes=True) == table
