"""run() on Spark: classic, through a local Spark Connect server, and streaming."""

import re
from importlib.metadata import distributions

import pytest

from sqlsplit import SplitError, split_columns, split_flags, split_pairs, split_query, split_rows

from .engines import free_port
from .support import ROOT

ORDERS = """select * from values (1, 'a;b', '/?x=1&y=2', 'k=v'), (2, null, null, null)
    as orders (id, tags, url, attrs)"""
TAGS = [(1, "a"), (1, "b"), (2, None)]
# PySpark 3.5 comes without the Connect server.
IS_OLD = any(found.version.startswith("3.") for found in distributions(name="pyspark"))


@pytest.fixture(scope="module")
def classic(started):
    return started("spark-legacy").connection


@pytest.fixture(scope="module")
def connect(classic):
    """A server in the JVM that is already running, and a client that reaches it by gRPC."""
    pytest.importorskip("grpc")
    from pyspark.sql.connect.session import SparkSession

    port, spark = free_port(), classic._jvm.org.apache.spark
    settings = classic._jsc.sc().conf()
    settings.set("spark.connect.grpc.binding.address", "127.0.0.1")
    settings.set("spark.connect.grpc.binding.port", str(port))
    service = spark.sql.connect.service.SparkConnectService
    service.start(classic._jsc.sc())
    client = SparkSession(f"sc://127.0.0.1:{port}")
    yield client
    client.stop()


@pytest.fixture(params=["classic"] if IS_OLD else ["classic", "connect"])
def spark(request):
    return request.getfixturevalue(request.param)


def rows(frame):
    return [tuple(row) for row in frame.collect()]


def test_every_split_of_a_frame_gives_a_frame(spark):
    orders, views = spark.sql(ORDERS), rows(spark.sql("show views"))
    chain = split_rows(split_query(orders, "url", keep=["tags"]), "tags", ";")
    for split, columns, first in [
        (split_rows(orders.select("id", "tags"), "tags", ";"), "id tags", (1, "a")),
        (split_columns(orders, "tags", ";", keep="none"), "tags_1 tags_2", ("a", "b")),
        (split_flags(orders, "tags", ";", keep="none", prefix=""), "a b", (True, True)),
        (split_pairs(orders, "attrs", keep=["id"], prefix=""), "id k", (1, "v")),
        (chain, "tags x y", ("a", "1", "2")),
    ]:
        result = split.run()
        assert type(result) is type(orders)
        assert (result.columns, rows(result.where("true"))[0]) == (columns.split(), first)
    assert rows(spark.sql("show views")) == views
    with pytest.raises(SplitError, match="Did you mean 'tags'"):
        split_rows(orders, "tgas").run()


def test_a_table_or_a_select_runs_on_the_session(spark):
    spark.sql(ORDERS).createOrReplaceTempView("frame_orders")
    for source in "frame_orders", ORDERS:
        assert rows(split_rows(source, "tags", ";", keep=["id"]).run(spark)) == TAGS
    assert (
        rows(spark.sql(split_rows(ORDERS, "tags", ";", keep=["id"]).sql(connection=spark))) == TAGS
    )


def test_no_row_is_read_before_the_result_is(spark):
    failing = spark.sql("select id, string(raise_error('a row was read')) as tags from range(1)")
    result = split_rows(failing, "tags").run()
    assert result.columns == ["id", "tags"]
    with pytest.raises(Exception, match="a row was read"):
        result.collect()


@pytest.mark.parametrize("text", ["{frame}", "}{", "${spark.app.name}", "%s%%", ":x?"])
def test_user_text_stays_text(spark, text):
    frame = spark.sql(f"select string(unhex('{f'a{text}b'.encode().hex()}')) as `{{cell}} $ %`")
    result = split_columns(frame, "{cell} $ %", text).run()
    assert (result.columns[0], rows(result)) == ("{cell} $ %", [(f"a{text}b", "a", "b")])


def test_a_row_that_the_frame_filters_out_cannot_fail(classic, tmp_path):
    """Only over a file are the filters merged and reordered."""
    cells = """values ('[{"a": 1}]', '{"a": 1}'), ('oops', 'oops') as t (c, o)"""
    classic.sql(cells).write.parquet(str(tmp_path / "cells"))
    frame = classic.read.parquet(str(tmp_path / "cells")).where("c != 'oops'")
    for split in [
        split_rows(frame, "c", syntax="json", keep_rows=False),
        split_rows(frame, "c", syntax="json", fields=["a"], keep_rows=False),
        split_pairs(frame, "o", syntax="json", to="rows", keep_rows=False),
    ]:
        assert len(rows(split.run())) == 1


def test_a_cached_frame_stays_cached(spark):
    orders = spark.sql(ORDERS).cache()
    assert rows(split_rows(orders, "tags", ";", keep=["id"]).run()) == TAGS
    assert orders.storageLevel.useMemory
    orders.unpersist()


def test_a_streaming_frame(spark, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/1.csv").write_text("1,a;b\n2,\n")
    stream = spark.readStream.schema("id int, tags string").csv(str(tmp_path / "in"))
    result = split_rows(stream, "tags", ";").run()
    assert result.isStreaming
    writer = result.writeStream.format("memory").queryName("streamed").trigger(availableNow=True)
    writer.option("checkpointLocation", str(tmp_path / "state")).start().awaitTermination()
    assert rows(spark.table("streamed")) == TAGS
    with pytest.raises(SplitError, match="cannot discover.*streaming.*count or into"):
        split_columns(stream, "tags", ";").run()


def test_what_spark_cannot_run(classic):
    with pytest.raises(SplitError, match="source must be a Spark DataFrame.*'orders.csv'"):
        split_rows("orders.csv", "tags").run(classic)
    with pytest.raises(SplitError, match="connection must be a Spark session here; got a str"):
        split_rows(classic.sql(ORDERS), "tags").run("dsn")


def test_the_examples_in_the_manual(classic):
    section = (ROOT / "docs/python.md").read_text("utf-8").split("\n## Spark")[1].split("\n## ")[0]
    names = {"spark": classic}
    exec("".join(re.findall(r"^```py\n(.*?)^```", section, re.M | re.S)), names)
    assert rows(names["tags"]) == [(1, "gift"), (1, "express")]
    assert rows(names["sources"]) == [("news",)]
    assert rows(names["terms"]) == [("green tea",)]
