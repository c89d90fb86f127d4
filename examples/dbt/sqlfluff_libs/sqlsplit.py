"""Stands in for the package under sqlfluff's jinja templater."""

TABLE_SPLITS = ["rows", "columns", "flags", "query", "pairs", "url"]


def table_split(source, *_, **__):
    is_select = len(str(source).split()) > 1
    return f"select 1 as piece from {f'({source}) as t' if is_select else source}"


def __getattr__(name):
    return table_split if name.removeprefix("split_") in TABLE_SPLITS else lambda *_, **__: "null"
