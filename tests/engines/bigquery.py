"""BigQuery's SQL on ZetaSQL, Google's reference implementation of the language."""

import re
from datetime import date, timedelta
from decimal import Decimal

import pytest

from . import Engine

# ZetaSQL accepts more than BigQuery does. These are in BigQuery's own function reference.
DOCUMENTED = """abs array array_agg array_concat array_length array_reverse array_to_string
    bignumeric cast chr coalesce collate concat count countif ends_with error format from_hex
    generate_array greatest if ifnull instr is_inf is_nan json_keys json_query json_query_array
    json_type json_value json_value_array least left length logical_or lower ltrim max min nullif
    numeric offset ordinal parse_date parse_json regexp_contains regexp_extract regexp_extract_all
    regexp_replace replace reverse right round row_number rtrim safe_cast
    safe_convert_bytes_to_string safe_offset safe_ordinal split starts_with string_agg strpos struct
    substr sum to_hex to_json_string translate trim unnest upper with"""
QUOTED = re.compile(r"--[^\n]*|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`")


def escaped(text):
    return "".join(f"\\U{ord(letter):08x}" for letter in text)


def literal(value):
    if isinstance(value, str):
        return f"'{escaped(value)}'"
    if isinstance(value, list):
        return f"array<string>[{', '.join(map(literal, value))}]"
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
        sql_type = {int: "int64", bool: "bool", str: "string", list: "array<string>"}
        fields = ", ".join(
            f"`{escaped(name)}` {sql_type[kind]}" for name, kind in zip(columns, types, strict=True)
        )
        values = ", ".join("struct(" + ", ".join(map(literal, row)) + ")" for row in rows)
        self.tables[table] = f"{table} as (select * from unnest(array<struct<{fields}>>[{values}]))"

    def run(self, sql):
        columns, rows = self.described(sql)
        return [name for name, _ in columns], rows

    def described(self, sql):
        called = set(re.findall(r"(\w+)\(", QUOTED.sub("", sql)))
        assert not called - set(DOCUMENTED.split())
        if used := [self.tables[name] for name in set(re.findall(r"\binput_\d+", sql))]:
            sql = re.sub(r"\A(--.*\n)*", "", sql)
            rest = ", " + sql.removeprefix("with") if sql.startswith("with") else sql
            sql = f"with {', '.join(used)} {rest}"
        builder = self.builder().set_sql(sql).set_analyzer_options(self.options)
        with builder.set_registered_catalog_id(self.catalog_id).prepare() as query:
            table = query.execute().content.table_data
            columns = [(column.name, type_name(column.type.to_proto())) for column in query.columns]
        rows = [row.to_proto().cell for row in (table.row if table else [])]
        # BigQuery gives a NULL array as an empty one.
        nulls = [[] if kind.startswith("ARRAY") else None for _, kind in columns]
        return columns, [tuple(map(python_value, row, nulls)) for row in rows]


def type_name(kind):
    if kind.HasField("array_type"):
        return f"ARRAY<{type_name(kind.array_type.element_type)}>"
    kinds = kind.DESCRIPTOR.fields_by_name["type_kind"].enum_type.values_by_number
    return kinds[kind.type_kind].name.removeprefix("TYPE_").replace("DOUBLE", "FLOAT64")


def scaled(digits, scale):
    return Decimal(f"{int.from_bytes(digits, 'little', signed=True)}e-{scale}")


def python_value(cell, null=None):
    field = cell.WhichOneof("value")
    convert = {
        "array_value": lambda array: list(map(python_value, array.element)),
        "bignumeric_value": lambda digits: scaled(digits, 38),
        "date_value": lambda days: date(1970, 1, 1) + timedelta(days),
        "numeric_value": lambda digits: scaled(digits, 9),
    }.get(field, lambda value: value)
    return convert(getattr(cell, field)) if field else null


def start(folder):
    yield BigQuery(*(pytest.importorskip(f"zetasql.{part}") for part in ("api", "types", "core")))
