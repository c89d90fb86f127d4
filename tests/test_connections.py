"""What each kind of connection tells about a source."""

import re
import subprocess
import sys
from unittest.mock import MagicMock

import duckdb
import pytest

from sqlsplit import DataError, SplitError, split_columns, split_query, split_rows
from sqlsplit.connections import dialect_of, reader_for
from sqlsplit.files import is_file_path
from sqlsplit.sources import parse_source

from .support import ROOT


def test_duckdb_gives_types_without_reading_rows():
    columns = reader_for(duckdb.connect()).columns("select ['a'] as tags, error('read')::text as s")
    assert columns == [("tags", "VARCHAR[]"), ("s", "VARCHAR")]


@pytest.mark.parametrize(
    ("name", "array", "types"),
    [
        ("trino", "array[1]", ["array(integer)", "integer"]),
        ("spark", "array(1)", ["array<int>", "int"]),
    ],
)
def test_types_and_dialect_on_an_engine(started, name, array, types):
    connection = started(name).connection
    columns = reader_for(connection).columns(f"select {array} as a, 1 as b limit 0")
    assert columns == list(zip("ab", types, strict=True))
    assert dialect_of(connection) == name


@pytest.fixture(params=["psycopg", "psycopg2"])
def driver(request):
    return pytest.importorskip(request.param)


@pytest.fixture
def address(started):
    return {"host": "127.0.0.1", "port": started("postgres").port, "user": "postgres"}


def test_postgres_names_the_types_that_users_make(driver, address):
    connection = driver.connect(**address)
    connection.cursor().execute("create type pg_temp.mood as enum ('ok')")
    query = "select '{ok}'::pg_temp.mood[] as a, array['x'] as b, 1 as c, 'ok'::pg_temp.mood as d"
    assert reader_for(connection).columns(query) == [
        ("a", "mood[]"),
        ("b", "text[]"),
        ("c", "integer"),
        ("d", "enum"),
    ]
    connection.close()


def test_mysql_tells_json_and_binary_from_text(started):
    mysql = started("mysql")
    types = {
        **{kind: kind for kind in ("json", "text", "blob", "bigint", "date", "bit", "geometry")},
        **{f"{kind}(9)": kind for kind in ("varchar", "varbinary", "char", "binary", "decimal")},
        **{"longtext collate utf8mb4_bin": "text", "enum('a')": "char", "boolean": "tinyint"},
    }
    mysql.run(f"create table of_types ({', '.join(f'c{n} {t}' for n, t in enumerate(types))})")
    sqlalchemy = pytest.importorskip("sqlalchemy")
    address = {"unix_socket": mysql.connection.unix_socket, "user": "root", "database": "tests"}
    engine = sqlalchemy.create_engine("mysql+pymysql://", connect_args=address)
    for connection in mysql.connection, engine:
        columns = reader_for(connection).columns("select * from of_types limit 0")
        assert [column.type for column in columns] == list(types.values())
    engine.dispose()
    split = split_rows("""select cast('["a,b", "c"]' as json) as j""", "j")
    assert mysql.run(split.sql(connection=mysql.connection))[1] == [("a,b",), ("c",)]


def test_a_table_that_duckdb_lacks_is_likely_on_another_connection(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark", sys.modules.get("pyspark", MagicMock()))
    with pytest.raises(
        DataError, match=r"orders does not exist .* Say where it is: run\(spark\)"
    ) as info:
        split_rows("orders", "tags").run()
    assert "pg_" not in str(info.value)


@pytest.mark.parametrize(
    ("source", "cell"),
    [
        ("select $x$a;--b$x$ as c", "a;--b"),
        ("select $$a;\n--b$$ as c; /* a /* b */ ; */", "a;\n--b"),
        ("select /* a /* b */ ' ; */ 'x;\ny' as c; -- it's", "x;\ny"),
        ("/*a*/select/*b*/'é😀;' as c;;", "é😀;"),
    ],
)
def test_a_select_is_passed_on_as_written(source, cell):
    assert not is_file_path(source)
    text, names = parse_source(source, "duckdb", None)
    assert source.startswith(text) and names == ["c"]
    assert duckdb.sql(f"from ({text})").fetchall() == [(cell,)]


def test_a_connection_that_gives_rows_as_dicts(address):
    import psycopg

    with psycopg.connect(**address, row_factory=psycopg.rows.dict_row) as connection:
        sql = split_query("select '/?k=v' as url", "url", keep="none").sql(connection=connection)
        assert connection.execute(sql).fetchall() == [{"k": "v"}]


def test_a_sqlalchemy_engine_or_connection(driver, address):
    sqlalchemy = pytest.importorskip("sqlalchemy")
    engine = sqlalchemy.create_engine(f"postgresql+{driver.__name__}://", connect_args=address)
    source = "select 'a%% :x b' as s"
    sql = split_columns(source, "s", "%% :x ", keep="none").sql(connection=engine)
    assert engine.pool.checkedout() == 0
    with engine.connect() as connection:
        plain = connection.execution_options(no_parameters=True)
        assert plain.exec_driver_sql(sql).all() == [("a", "b")]
        plain.exec_driver_sql(f"create temporary table uncommitted as {source}")
        sql = split_columns("uncommitted", "s", "%% :x ", keep="none").sql(connection=connection)
        assert plain.exec_driver_sql(sql).all() == [("a", "b")]
    engine.dispose()


def test_the_bigquery_driver_on_a_mock_client():
    bigquery = pytest.importorskip("google.cloud.bigquery")
    from google.cloud.bigquery import dbapi

    client = MagicMock()
    result = client.query_and_wait.return_value
    result.total_rows = result.num_dml_affected_rows = 0
    result._should_use_bqstorage.return_value = False
    result.schema = [bigquery.SchemaField("a", "STRING", mode) for mode in ("REPEATED", "NULLABLE")]
    connection, query = (
        dbapi.connect(client, prefer_bqstorage_client=False),
        "select '%', '%%', '%%%s'",
    )
    types = [column.type for column in reader_for(connection).columns(query)]
    assert (dialect_of(connection), types) == ("bigquery", ["ARRAY<STRING>", "STRING"])
    assert client.query_and_wait.call_args.args == (query,)


def test_the_dialect_is_needed_only_if_no_connection_shows_it():
    split = split_columns("select 'a,b' as s", "s", count=2, keep="none")
    assert duckdb.sql(split.sql(connection=duckdb.connect())).fetchall() == [("a", "b")]
    with pytest.raises(SplitError, match="needs a dialect, as there is no connection"):
        split.sql()
    with pytest.raises(SplitError, match="needs a dialect, as a MagicMock does not show it"):
        split.sql(connection=MagicMock())


def recipe(heading, **names):
    page = (ROOT / "docs/python.md").read_text("utf-8")
    exec(re.search(rf"^#+ {heading}\n.*?^```py\n(.*?)^```", page, re.M | re.S)[1], names)
    return names


def test_the_ibis_recipe():
    pytest.importorskip("ibis")
    assert recipe("Ibis")["tags"].execute()["tags"].tolist() == ["gift", "express"]


def test_the_sqlalchemy_recipe(address):
    sqlalchemy = pytest.importorskip("sqlalchemy")
    engine = sqlalchemy.create_engine("postgresql+psycopg://", connect_args=address)
    assert recipe("SQLAlchemy", engine=engine)["rows"] == [("50%",)]
    engine.dispose()


def test_no_library_is_imported_unless_it_is_passed():
    split = "sqlsplit.split_rows(\"select 'a' as s\", 's')"
    # A namespace package can be loaded when Python starts.
    code = "import sys; before = set(sys.modules); import sqlsplit; "
    code += f"{split}.run(); {split}.sql('spark'); print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "duckdb" in loaded
    assert not {"pyspark", "snowflake", "sqlalchemy", "ibis", "pandas", "polars"} & set(loaded)
