"""How the package behaves in dbt: dispatch, refusals, state and docs."""

import json
import re
import shutil
import subprocess
import sys

import duckdb
import pytest

from sqlsplit.compiler import option_names

from ..support import PUBLIC_MACROS, ROOT
from .project import DUCKDB, LOGIN, NOWHERE, Dbt2Project, Project, copy_package, postgres_target

# An adapter that dbt lends the postgres__ macros to.
OTHER_ADAPTER = """
from dataclasses import dataclass
from dbt.adapters import postgres
from dbt.adapters.base import AdapterPlugin

@dataclass
class Credentials(postgres.PostgresCredentials):
    type = property(lambda self: "other")

class Connections(postgres.PostgresConnectionManager):
    TYPE = "other"

class Adapter(postgres.PostgresAdapter):
    ConnectionManager = Connections

Plugin = AdapterPlugin(Adapter, Credentials, __path__[0], dependencies=["postgres"])
"""


def test_an_unknown_adapter_does_not_inherit_postgres(tmp_path):
    project = Project(tmp_path, {"type": "postgres", "dbname": "d", **LOGIN, **NOWHERE})
    profile = (project.folder / "profiles.yml").read_text()
    project.write("profiles.yml", profile.replace("postgres", "other"))
    adapter = tmp_path / "site/dbt/adapters/other"
    adapter.mkdir(parents=True)
    (adapter / "__init__.py").write_text(OTHER_ADAPTER)
    (adapter / "__version__.py").write_text("version = '1.11.0'")
    (adapter / "dbt_project.yml").write_text("{name: dbt_other, version: '1.0', config-version: 2}")
    project.environment["PYTHONPATH"] = str(tmp_path / "site")
    assert re.search("the adapter must be .*; got 'other'", project.dbt("parse", fails=True))


def test_refusals_name_the_way_out(tmp_path):
    project = Project(tmp_path, DUCKDB)
    query = "{{ sqlsplit.split_query(%s, 'landing_url', prefix='p_') }}"
    project.replace_models(
        passing="{{ config(materialized='ephemeral') }} select * from {{ ref('orders') }}",
        ephemeral=query % "ref('passing')",
        cte="with x as (select 1) " + query % "'select * from x'",
        incremental="{{ config(materialized='incremental') }}" + query % "ref('orders')",
        clash="{{ sqlsplit.split_query(ref('orders'), 'landing_url') }}",
        typo="{{ sqlsplit.split_rows(ref('orders'), 'tgas') }}",
        arrays="select ['gift', 'express'] as tags",
        unseen="with x as (select * from {{ ref('arrays') }}) "
        "{{ sqlsplit.split_rows('x', 'tags') }}",
    )
    project.write(
        "models/tests.yml",
        "seeds: [{name: orders, columns: [{name: tags, data_tests: [{sqlsplit.piece_count: "
        "{arguments: {delimiter: ;, min: 2}, config: {severity: warn, store_failures: true}}}]}]}]",
    )
    output = project.dbt("build", fails=True)
    for message in [
        "cannot discover the keys: dbt cannot query an ephemeral model .*Pass keys",
        "cannot discover the keys: dbt cannot query the CTE x. Pass keys",
        "an incremental model would miss new ones, unless on_schema_change",
        "the new column 'id' clashes with an input column. Change prefix",
        "collations are only supported for type varchar",
        r"column must name a column of the source; got 'tgas'. The columns are \['id', 'tags', ",
    ]:
        assert re.search(message, output)

    failures = re.search(r'select \* from "shop"\.(\S+)', output)[1]
    with duckdb.connect(project.folder / "shop.duckdb") as database:
        assert database.sql(f"select id, tags from {failures}").fetchall() == [(3, "bulk")]


@pytest.mark.parametrize("generation", [Project, Dbt2Project])
def test_parsing_checks_the_options_and_refuses_a_delimiter_in_sql_quotes(tmp_path, generation):
    project = generation(tmp_path, DUCKDB)
    piece = "select {{ sqlsplit.split_piece('tags', %s, 1) }} from {{ ref('orders') }}"
    project.replace_models(habit=piece % "\"';'\"")
    assert "takes no SQL quotes" in project.dbt("parse", fails=True)
    project.replace_models(listed=piece % "[\"';'\"]")
    project.dbt("compile")
    assert "''';'''" in project.compiled("listed")


@pytest.mark.parametrize("generation", [Project, Dbt2Project])
def test_the_generic_tests_find_their_rows(tmp_path, generation):
    project = generation(tmp_path, DUCKDB)
    rows = "(1, 'a, b', '?s=1&m=2'), (2, 'a,c', '?s=1&m='), (3, null, null), (4, '', '?xs=1&m=2')"
    project.replace_models(cells=f"select * from (values {rows}) as t (id, tags, url)")
    tests = {
        "untrimmed": ("tags", "accepted_pieces", {"values": ["a", "b"]}, [1, 2, 4]),
        "trimmed": ("tags", "accepted_pieces", {"values": ["a", "b", ""], "trim": True}, [2]),
        "dropped": ("tags", "accepted_pieces", {"values": ["a", "c"], "empty": "drop"}, [1]),
        "one_key": ("url", "required_keys", {"keys": ["s"]}, [4]),
        "two_keys": ("url", "required_keys", {"keys": ["S", "m"], "ignore_case": True}, [2, 4]),
    }
    config = {"severity": "warn"}
    listed = [
        {
            f"sqlsplit.{test}": {
                "name": name,
                "arguments": {"column_name": column, **given},
                "config": config,
            }
        }
        for name, (column, test, given, _) in tests.items()
    ]
    project.write(
        "models/tests.yml", json.dumps({"models": [{"name": "cells", "data_tests": listed}]})
    )
    project.dbt("build")
    with duckdb.connect(project.folder / "shop.duckdb") as database:
        for name, (*_, failing) in tests.items():
            [compiled] = project.folder.glob(f"target/compiled/**/{name}.sql")
            found = database.sql(compiled.read_text()).project("id").order("id")
            assert [id for (id,) in found.fetchall()] == failing, name


@pytest.mark.parametrize("templater", ["jinja", "dbt"])
def test_sqlfluff_lints_the_example_project(tmp_path, templater):
    pytest.importorskip("sqlfluff_templater_dbt")
    project = Project(tmp_path, DUCKDB)
    project.dbt("seed")
    project.write(
        "models/untidy.sql", "SELECT {{ sqlsplit.split_piece('tags', ';', 1) }} as tag from t\n"
    )
    models = [f"models/{path.name}" for path in ROOT.glob("examples/dbt/models/*.sql")]
    command = [sys.executable, "-m", "sqlfluff", "lint", "--templater", templater, "-f", "json"]
    done = subprocess.run(
        [*command, *models, "models/untidy.sql"],
        cwd=project.folder,
        env=project.environment | {"DBT_PROFILES_DIR": "."},
        capture_output=True,
    )
    found = {
        one["filepath"]: {v["code"] for v in one["violations"]} for one in json.loads(done.stdout)
    }
    assert found == {**{model: set() for model in models}, "models/untidy.sql": {"CP01"}}


def test_an_enum_on_postgres_is_cast(tmp_path, started):
    engine = started("postgres")
    engine.run("create type public.shade as enum ('dark-red')")
    project = Project(tmp_path, postgres_target(engine, "enums"))
    project.replace_models(
        split="""{{ sqlsplit.split_rows("select 'dark-red'::public.shade as s", 's', '-') }}"""
    )
    assert project.tables("run")["split"] == ["s", "dark", "red"]


@pytest.mark.parametrize("generation", [Project, Dbt2Project])
def test_an_empty_database_compiles_with_a_warning_but_does_not_run(tmp_path, generation):
    project = generation(tmp_path, DUCKDB)
    project.replace_models(
        of_ref="{{ sqlsplit.split_query(ref('orders'), 'landing_url', keep='none') }}",
        of_select="{{ sqlsplit.split_columns('select * from ' ~ ref('of_ref'), 'gclid') }}",
        of_source="{{ sqlsplit.split_flags(source('raw', 'absent'), 'tags') }}",
        # The package has macros of these names too.
        dbts_own="select {{ concat(['a', 'b']) }}, {{ position('a', 'b') }}",
    )
    project.write("models/sources.yml", "sources: [{name: raw, tables: [{name: absent}]}]")
    for command in [["compile"], ["docs", "generate"]][: 2 if generation is Project else 1]:
        output = project.dbt(*command)
        for name, option in [("orders", "keys"), ("of_ref", "count"), ("absent", "values")]:
            assert re.search(f'{name}" is not built yet. Pass {option}.* lacks columns', output)
    assert "".join(project.compiled("dbts_own").split()) == "selecta||b,position(ainb)"
    for command in ["run", "build"]:
        output = project.dbt(command, "-s", "of_ref", "of_source", fails=True)
        assert re.search('"orders" is not built yet. Pass keys', output)
        assert set(project.errors()) == {"of_ref", "of_source"}


def test_typed_parallel_lists_meet_a_contract_and_piece_count_finds_rows(tmp_path):
    project = Project(tmp_path, DUCKDB)
    lines = (
        "{{ config(materialized='table', contract={'enforced': true}) }} {{ sqlsplit.split_rows("
        "\"select 'A|B' as sku, '2|5' as n\", ['sku', 'n'], '|', types=%s) }}"
    )
    project.replace_models(
        typed=lines % "{'n': 'integer'}",
        untyped=lines % "none",
        lists="select ['a,b'] as real, '[\"a,b\"]' as written",
        # The catalog has orders, and DuckDB ignores the difference.
        other_case="-- {{ ref('orders') }}\n"
        "{{ sqlsplit.split_columns(source('raw', 'ORDERS'), 'tags', ';', keep='none') }}",
    )
    columns = [{"name": "sku", "data_type": "varchar"}, {"name": "n", "data_type": "bigint"}]
    counted = [
        {"name": name, "data_tests": [{"sqlsplit.piece_count": {"arguments": {"min": 2, **more}}}]}
        for name, more in [("real", {}), ("written", {"syntax": "json"})]
    ]
    models = [{"name": name, "columns": columns} for name in ["typed", "untyped"]]
    properties = {
        "models": [*models, {"name": "lists", "columns": counted}],
        "sources": [{"name": "raw", "schema": "main", "tables": [{"name": "ORDERS"}]}],
    }
    project.write("models/properties.yml", json.dumps(properties))
    assert project.tables("build", fails=True)["typed"] == ["sku|n", "A|2", "B|5"]
    errors = project.errors()
    assert "data type mismatch" in errors.pop("untyped")
    assert [message[:12] for message in errors.values()] == ["Got 1 result"] * 2
    project.dbt("compile", "-s", "other_case")
    assert "tags_2" in project.compiled("other_case")


def test_a_dialect_edit_marks_models_modified_and_docs_are_whole(tmp_path):
    package = copy_package(tmp_path / "sqlsplit")
    project = Project(tmp_path, DUCKDB, {"local": str(package)})
    project.write("models/unrelated.sql", "select 1 as one")
    project.dbt("parse")
    shutil.copytree(project.folder / "target", tmp_path / "before")

    macros = json.loads((tmp_path / "before/manifest.json").read_text())["macros"]
    for name in PUBLIC_MACROS:
        macro = macros[f"macro.sqlsplit.{name}"]
        documented = {argument["name"] for argument in macro["arguments"]} - {"source"}
        assert macro["description"] and documented == set(option_names(name))

    dialect = package / "dialects/duckdb.sql"
    dialect.write_text(dialect.read_text().replace("'unnest('", "'UNNEST('"))
    listing = ["ls", "-q", "--resource-type", "model", "--state", tmp_path / "before"]
    modified = project.dbt(*listing, "-s", "state:modified").split()
    assert "shop.order_tags" in modified and "shop.unrelated" not in modified
