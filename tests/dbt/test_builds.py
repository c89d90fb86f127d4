"""dbt builds the models on real engines, and their rows are right."""

import re
import subprocess

import pytest

import sqlsplit

from ..engines import spark
from .project import Project, copy_package, postgres_target

SALE = "/sale?id=9&utm_source=search#top"
NEWS = "/shop?utm_source=news+letter&gclid=77"
TABLES = {
    "order_tags": ["id|tag", "1|express", "1|gift", "2|NULL", "3|bulk"],
    "order_params": [
        "id|param_id|param_utm_source|param_gclid",
        *["1|NULL|news letter|77", "2|NULL|NULL|NULL", "3|9|search|NULL"],
    ],
    "attribution": [
        "view_id|page_host|page_section|clean_url|utm_source|is_paid|session_id|likes_tea",
        "1|shop.example|tea|https://Shop.example/tea/green?page=2|news letter|False|a1|True",
        "2|shop.example|cart|https://shop.example/cart#top|ads|True|b2|False",
        "3|NULL|about|/about|NULL|False|NULL|True",
    ],
    "view_interests": ["view_id|interest", "1|cups", "1|tea", "2|coffee", "3|tea"],
    "after_with": ["id|tag", "1|express", "1|gift"],
    "in_values": ["id|second|pieces|decoded", "1|express|2|a b"],
    "order_lines": ["id|sku|qty", "1|TEA|2"],
    "order_pages": ["id|page_path|page_fragment", "1|/shop|NULL", "2|/shop|NULL", "3|/sale|top"],
    "cart_lines": ["id|sku|quantity|line", "1|CUP|10|2", "1|TEA|2|1", "3|POT|1|1"],
    "cart_extras": ["id|has_card_signed|has_gift_wrap", "1|True|True", "3|False|False"],
    "in_place": [
        "id|tags|landing_url",
        f"1| express|{NEWS}",
        f"1|gift|{NEWS}",
        "2|NULL|/shop",
        f"3|bulk|{SALE}",
    ],
    "chained": [
        "id|gclid|tags_bulk|tags_express|tags_gift",
        *["1|77|False|True|True", "2|NULL|NULL|NULL|NULL", "3|NULL|True|False|False"],
    ],
    "from_select": ["id|tags_1|tags_2", "1|gift| express", "2|NULL|NULL"],
    "from_source": ["id|gclid", "1|77", "2|NULL", "3|NULL"],
    "from_cte": ["id|tag_2", "1|NULL", "1|ft"],
    "from_ephemeral": [
        "id|tags|tags_1",
        "1|express|ex",
        "1|gift|gift",
        "2|NULL|NULL",
        "3|bulk|bulk",
    ],
    "from_array": ["id|tags", "1|a,b", "1|c"],
    "beside_struct": ["id|tags_1", "1|a,b"],
    "ended": ["id|tags", "3|bulk"],
    "growing": [
        "id|p_id|p_utm_source|p_gclid",
        "1|NULL|news+letter|77",
        "2|NULL|NULL|NULL",
        "3|9|search|NULL",
    ],
}


CLASH = """{{ config(materialized='table') }}
with src as (select 'old' as utm_source, landing_url from {{ ref('orders') }}),
split as ({{ sqlsplit.split_query('src', 'landing_url', keys=['utm_source']) }})
select * from split"""
CLASH_ERROR = r"(?is)utm_source.*(more than once|multiple times|already exists|ambiguous)"


def assert_builds(project, unchecked=()):
    """Every model and test passes but one: a clash that only the engine can see."""
    project.write("models/clash.sql", CLASH)
    tables = project.tables("build", fails=True)
    (project.folder / "models/clash.sql").unlink()
    errors = project.errors()
    assert list(errors) == ["clash"] and re.search(CLASH_ERROR, errors["clash"]), errors
    assert {name: tables[name] for name in tables if name not in ["nested", *unchecked]} == TABLES


def test_duckdb_from_a_git_url(tmp_path):
    package = copy_package(tmp_path / "sqlsplit")
    git = ["git", "-C", package, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in [["init", "-b", "main"], ["add", "."], ["commit", "-m", "Package"]]:
        subprocess.run(git + command, check=True, capture_output=True)
    target = {"type": "duckdb", "path": "shop.duckdb"}
    project = Project(tmp_path, target, {"git": package.as_uri(), "revision": "main"})
    assert_builds(project)

    python = sqlsplit.split_rows('"shop"."main"."orders"', "tags", ";").sql("duckdb")
    assert project.compiled("in_place") == python

    with (project.folder / "seeds/orders.csv").open("a") as seed:
        seed.write("4,,/?fresh=1&utm_source=x\n")
    grown = project.tables("build", "-s", "orders", "growing")["growing"]
    assert (grown[0], grown[-1]) == (TABLES["growing"][0] + "|p_fresh", "4|NULL|x|NULL|1")

    nodes = project.dbt("ls", "-q", "--output", "json", "--output-keys", "package_name")
    assert "shop" in nodes and "sqlsplit" not in nodes


def test_postgres_and_empty(tmp_path, started):
    engine = started("postgres")
    project = Project(tmp_path, postgres_target(engine, "shop"))
    assert_builds(project)

    split = sqlsplit.split_rows('"postgres"."shop"."orders"', "tags", ";")
    assert project.compiled("in_place") == split.sql("postgres", connection=engine.connection)

    # A SELECT or a chain reaches the macro as text, already emptied, so it discovers nothing.
    emptied = project.tables("run", "--empty")
    assert emptied.pop("chained") == ["id|gclid"] and emptied.pop("from_select") == ["id"]
    for incremental in "growing", "view_interests":
        assert emptied.pop(incremental) == TABLES[incremental]
    assert emptied.pop("nested")
    assert emptied == {name: TABLES[name][:1] for name in emptied} and len(emptied) == 16


def test_spark(tmp_path):
    pytest.importorskip("pyspark")
    settings = {"server_side_parameters": spark.settings(tmp_path)}
    target = {"type": "spark", "method": "session", "host": "127.0.0.1", "schema": "shop"}
    project = Project(tmp_path, target | settings)
    # In a session, dbt-spark seeds an empty cell as the text None.
    (project.folder / "seeds/orders.csv").rename(project.folder / "seeds/seeded.csv")
    select = "select id, nullif(tags, 'None') as tags, landing_url from {{ ref('seeded') }}"
    project.write("models/orders.sql", select)
    properties = (project.folder / "models/shop.yml").read_text()
    project.write("models/shop.yml", properties.replace("seeds:", "models:"))
    assert_builds(project, unchecked=["orders"])


def test_trino(tmp_path, started):
    address = {"host": "127.0.0.1", "port": started("trino").database.port, "user": "test"}
    project = Project(
        tmp_path, {"type": "trino", "database": "memory", "schema": "shop", **address}
    )
    assert_builds(project)
