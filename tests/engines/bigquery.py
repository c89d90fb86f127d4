"""BigQuery's SQL on ZetaSQL, Google's reference implementation of the language."""

import re

import pytest

from . import Engine

# ZetaSQL accepts more than BigQuery does. These are in BigQuery's own function reference.
DOCUMENTED = """array array_length array_reverse array_to_string cast coalesce collate count error
    from_hex generate_array greatest left length max min nullif regexp_replace replace safe_cast
    safe_offset safe_ordinal split starts_with strpos substr sum to_hex translate trim unnest
    with"""
QUOTED = re.compile(r"--[^\n]*|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`")


def escaped(text):
    return "".join(f"\\U{ord(letter):08x}" for letter in text)


def literal(value):
    if isinstance(value, str):
        return f"'{escaped(value)}'"
    return "null" if value is None else str(value)


class BigQuery(Engine):
    def __init__(self, api, types, core):
        language = types.LanguageOptions.maximum_features()
        language.enabled_language_features.append(types.LanguageFeature.FEATURE_COLLATION_SUPPORT)
        language.product_mode = types.ProductMode.PRODUCT_EXTERNAL
        functions = types.ZetaSQLBuiltinFunctionOptions(language_options=language)
        catalog = api.CatalogBuilder("test").with_builtin_functions(functions).build()
        service = core.ZetaSqlLocalService.get_instance()
        self.catalog_id = service.register_catalog(simple_catalog=catalog).registered_id
        self.options = types.AnalyzerOptions(language_options=language)
        self.builder = api.PreparedQuery.builder
        self.tables = {}

    def create(self, table, columns, types, rows):
        sql_type = {int: "int64", bool: "bool", str: "string"}
        fields = ", ".join(
            f"`{escaped(name)}` {sql_type[kind]}" for name, kind in zip(columns, types, strict=True)
        )
        values = ", ".join("struct(" + ", ".join(map(literal, row)) + ")" for row in rows)
        self.tables[table] = f"{table} as (select * from unnest(array<struct<{fields}>>[{values}]))"

    def run(self, sql):
        called = set(re.findall(r"(\w+)\(", QUOTED.sub("", sql)))
        assert called <= set(DOCUMENTED.split())
        if used := [self.tables[name] for name in set(re.findall(r"\binput_\d+", sql))]:
            rest = ", " + sql.removeprefix("with") if sql.startswith("with") else sql
            sql = f"with {', '.join(used)} {rest}"
        builder = self.builder().set_sql(sql).set_analyzer_options(self.options)
        with builder.set_registered_catalog_id(self.catalog_id).prepare() as query:
            table = query.execute().content.table_data
            names = [column.name for column in query.columns]
        return names, [tuple(map(python_value, row.cell)) for row in (table.row if table else [])]


def python_value(cell):
    message = cell.to_proto()
    field = message.WhichOneof("value")
    return getattr(message, field) if field else None


def start(folder):
    yield BigQuery(*(pytest.importorskip(f"zetasql.{part}") for part in ("api", "types", "core")))
