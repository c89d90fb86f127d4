import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from sqlsplit import DataError, File, SplitError, load, split_columns, split_rows

EXAMPLE = Path(__file__).parents[2] / "examples" / "pipeline.yml"
HEAD = "version: 1\nsource: in.csv\nsteps:\n"
ROWS = "- {split: rows, column: tags, delimiter: ;}\n"


def loaded(text, name="spec.yml"):
    Path(name).write_text(text)
    return load(name)


def test_paths_are_relative_to_the_spec(sqlsplit, folder):
    (job := folder / "job [1]").mkdir()
    (job / "a.csv").write_bytes(b"tags\ncaf\xe9,b\n")
    (job / "spec.yml").write_text(
        "version: 1\nsource: {path: 'a*.csv', encoding: cp1252, ragged: true}\n"
        "steps: [{split: rows, column: tags}]\noutput: out.tsv\n"
    )
    assert sqlsplit("run 'job [1]/spec.yml'").exit_code == 0
    assert (job / "out.tsv").read_text() == "tags\ncafé\nb\n"


def test_read_options(sqlsplit, folder):
    (folder / "in.csv").write_text('null,"a;b\n')
    source = "{path: in.csv, header: false, null: [null, NA], quotes: no}"
    split = loaded(HEAD.replace("in.csv", source) + ROWS.replace("tags", "column_2"))
    assert split.run().fetchall() == [(None, '"a'), (None, "b")]
    assert sqlsplit("run spec.yml --null x").stdout.endswith("null,b\n")


def test_the_command_line_wins_over_the_spec(sqlsplit):
    loaded(HEAD + ROWS + "output: out.csv\n")
    assert sqlsplit("run spec.yml --source - -o -", "tags\nx;y\n").stdout == "tags\nx\ny\n"
    assert not Path("out.csv").exists()


def test_the_same_spec_gives_warehouse_sql(sqlsplit):
    loaded(HEAD + ROWS + "- {split: columns, column: tags, count: 2}\noutput: out.csv\n")
    chain = split_columns(split_rows("shop.orders", "tags", ";"), "tags", count=2)
    printed = sqlsplit("run spec.yml --source shop.orders --sql snowflake").stdout
    assert printed == chain.sql("snowflake") + "\n"
    assert "--source" in sqlsplit("run spec.yml --sql snowflake").stderr


def test_load_gives_a_split_that_runs():
    assert loaded(HEAD + ROWS).run().fetchall() == [("1", "a"), ("1", "b"), ("2", None)]


def test_bare_words_stay_text_where_text_belongs():
    split = loaded(
        HEAD + "- split: pairs\n  column: 2024-01-01\n  delimiter: ~\n  separator: 1.10\n"
        "  keys: [no, 007, null, 1:30]\n  empty: null\n  trim: yes\n  position: null\n"
        "- {split: flags, column: on, values: {no: off}, prefix: 'null'}\n"
    )
    assert [dict(step.arguments) for step in split.steps] == [
        {"column": "2024-01-01", "delimiter": "~", "separator": "1.10"}
        | {"keys": ("no", "007", "null", "1:30"), "empty": "null", "trim": True, "position": None},
        {"column": "on", "delimiter": ",", "values": {"no": "off"}, "prefix": "null"},
    ]


def test_types_expressions_and_url_parts(sqlsplit, folder):
    (folder / "in.csv").write_text('links\n"[""a.example:80"", ""//b.example:x""]"\n')
    text = HEAD + (
        "- {split: rows, column: link, expression: upper(links), syntax: json, keep: none}\n"
        "- split: url\n  column: link\n  parts: {site: host, n: port}\n  keep: none\n"
        "  types: {n: 'decimal(4,1)'}\n  invalid: null\n"
    )
    loaded(text)
    assert sqlsplit("run spec.yml").stdout == "site,n\na.example,80.0\nb.example,\n"
    jsonschema.validate(yaml.safe_load(text), json.loads(sqlsplit("schema").stdout))


def test_objects_and_their_fields(sqlsplit, folder):
    (folder / "in.jsonl").write_text('{"o": {"lines": [{"no": 4.10, "unitPrice": 1}]}}')
    loaded(
        HEAD.replace("csv", "jsonl") + "- {split: pairs, column: o, syntax: json, keep: none}\n"
        "- {split: rows, column: lines, syntax: json, fields: [no, unitPrice], prefix: l_, "
        "naming: snake}\n"
    )
    assert sqlsplit("run spec.yml").stdout == "l_no,l_unit_price\n4.10,1\n"


def test_json():
    step = {"split": "columns", "column": "tags", "delimiter": "🙂", "count": 2, "too_few": None}
    spec = {"version": 1, "source": "in.csv", "steps": [step]}
    split = loaded(json.dumps(spec, indent="\t"), "spec.json")
    assert split.source == File("in.csv")
    assert {"split": split.kind, **split.arguments} == step | {"too_few": "null"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected the fields version, source, steps"),
        (HEAD, "steps must be a list"),
        (HEAD.replace("1", "2") + ROWS, "version must be 1"),
        ("source: a\nsteps: []", "'version' is missing"),
        (HEAD + ROWS + "ouput: a.csv", "unknown field 'ouput'. Did you mean 'output'"),
        (HEAD + ROWS + "source: b.csv", "'source' is given twice"),
        (HEAD.replace("in.csv", "{path: a, shet: b}") + ROWS, "source: unknown field 'shet'"),
        (HEAD + ROWS + "- {split: row, column: a}", "step 2: split must .* Did you mean 'rows'"),
        (HEAD + ROWS + "- {split: rows}", "step 2: the field 'column' is missing"),
        (HEAD + "- rows", "step 1: expected the fields split, column"),
        (HEAD + "- {split: query, column: a, trim: true}", "step 1: unknown field 'trim'"),
        (HEAD + "- {split: rows, column: a, trim: maybe}", "step 1: trim must be true or false"),
        (HEAD + "- {split: columns, column: a, count: 2.5}", "count must be a whole number"),
        (HEAD + "- {split: query, column: a, keys: [[a]]}", "keys must be a list of texts"),
        (HEAD + "- split: rows\n  column: a\n  delimiter: |\n", "step 1: .* need quotes"),
        (HEAD + "- split: rows\n  column: a\n  delimiter: #\n", "step 1: delimiter has no value"),
        (HEAD + "- split: rows\n  column: a\n  delimiter: ,\n", "line 6 is not valid YAML"),
        (HEAD + "- {[a]: b}", "not valid YAML"),
        ("[" * 5000, "cannot be parsed"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_error_names_its_place(text, message):
    with pytest.raises(SplitError, match=f"^spec.yml.*{message}"):
        loaded(text)


def test_a_missing_spec():
    with pytest.raises(DataError, match="Cannot read none.yml"):
        load("none.yml")


def test_the_schema_accepts_the_example_and_refuses_mistakes(sqlsplit):
    schema = json.loads(sqlsplit("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    is_valid = jsonschema.Draft7Validator(schema).is_valid
    spec = yaml.safe_load(EXAMPLE.read_text())
    step = spec["steps"][1]
    assert is_valid(spec)
    assert is_valid(spec | {"source": {"path": "a", "ragged": True}})
    assert is_valid(spec | {"steps": [step | {"empty": None}]})
    for mistake in ({"trim": "yes"}, {"decode": "form"}, {"empty": "skip"}, {"split": "row"}):
        assert not is_valid(spec | {"steps": [step | mistake]})
