"""The SQL that people usually write by hand on each engine. It checks nothing."""

from .peers import COUNT_ON_MYSQL, SPLIT, each

PARAMETER = {
    "duckdb": "nullif(regexp_extract(url, '[?&]@=([^&#]*)', 1), '')",
    "databricks": "try_parse_url(url, 'QUERY', '@')",
    "postgres": "substring(url from '[?&]@=([^&#]*)')",
    "trino": "url_extract_parameter(url, '@')",
    "clickhouse": "nullif(extractURLParameter(url, '@'), '')",
    "mysql": "regexp_substr(url, '(?<=[?&]@=)[^&#]*')",
}
LIST_SIZE = {"duckdb": "len", "clickhouse": "length", "mysql": "json_length"}
# A row for each element of a list.
UNNEST = {
    "duckdb": "(select id, unnest(@) as p from cells)",
    "databricks": "(select id, explode(@) as p from cells)",
    "postgres": "(select id, unnest(@) as p from cells) as s",
    "trino": "cells cross join unnest(@) as u (p)",
    "clickhouse": "cells array join @ as p",
    "mysql": "cells join json_table(@, '$[*]' columns (p text path '$')) as u",
}
JSON_LIST = {
    "duckdb": "from_json(as_json, '[\"VARCHAR\"]')",
    "databricks": "from_json(as_json, 'array<string>')",
    "postgres": "array(select json_array_elements_text(as_json::json))",
    "trino": "cast(json_parse(as_json) as array(varchar))",
    "clickhouse": "JSONExtract(assumeNotNull(as_json), 'Array(String)')",
    "mysql": "concat(as_json)",
}
PYTHON_LIST = {
    "duckdb": "regexp_extract_all(as_python, '''([^'']*)''', 1)",
    "databricks": "regexp_extract_all(as_python, \"'([^']*)'\", 1)",
    "postgres": "array(select (regexp_matches(as_python, '''([^'']*)''', 'g'))[1])",
    "trino": "regexp_extract_all(as_python, '''([^'']*)''', 1)",
    "clickhouse": "extractAll(assumeNotNull(as_python), '''([^'']*)''')",
    "mysql": "replace(as_python, '''', '\"')",
}
_ELEMENT = '\'"[^"]*"|[^,{}]+\''
POSTGRES_LIST = {
    "duckdb": f"regexp_extract_all(as_postgres, {_ELEMENT})",
    "databricks": f"regexp_extract_all(as_postgres, {_ELEMENT}, 0)",
    "postgres": "as_postgres::text[]",
    "trino": f"regexp_extract_all(as_postgres, {_ELEMENT})",
    "clickhouse": f"extractAll(assumeNotNull(as_postgres), {_ELEMENT})",
    "mysql": "concat('[', regexp_replace(substr(as_postgres, 2, char_length(as_postgres) - 2), "
    """'"([^"]*)"|([^,]+)', '"$1$2"'), ']')""",
}
JSON_VALUE = {
    "duckdb": "props ->> '@'",
    "databricks": "get_json_object(props, '$.@')",
    "postgres": "props::json ->> '@'",
    "trino": "json_extract_scalar(props, '$.@')",
    "clickhouse": "JSONExtractString(props, '@')",
    "mysql": "props ->> '$.@'",
}
ORDER_LINES = {
    "duckdb": """select id, unnest(from_json(items, '[{"sku": "VARCHAR", "qty": "BIGINT"}]'), """
    "recursive := true) from cells",
    "databricks": "select id, inline(from_json(items, 'array<struct<sku: string, qty: bigint>>')) "
    "from cells",
    "postgres": "select id, sku, qty from cells, "
    "json_to_recordset(items::json) as u (sku text, qty bigint)",
    "trino": "select id, sku, qty from cells cross join "
    "unnest(cast(json_parse(items) as array(row(sku varchar, qty bigint)))) as u (sku, qty)",
    "clickhouse": "select id, line.1 as sku, line.2 as qty from cells array join "
    "JSONExtract(assumeNotNull(items), 'Array(Tuple(sku String, qty Int64))') as line",
    "mysql": "select id, sku, qty from cells join json_table(items, '$[*]' "
    "columns (sku text path '$.sku', qty bigint path '$.qty')) as u",
}
DECODED = {
    "postgres": "(select convert_from(string_agg(case when m[1] ^@ '%' "
    "then decode(substr(m[1], 2), 'hex') else convert_to(m[1], 'UTF8') end, ''), 'UTF8') "
    "from regexp_matches(term, '%..|[^%]+', 'g') as m)",
    "clickhouse": "decodeURLComponent(term)",
    # There is no function, so this knows only the escapes in the data.
    "mysql": "replace(replace(replace(term, '%20', ' '), '%26', '&'), '%C3%A9', 'é')",
}


def selected(*expressions):
    """Each is a function from a dialect to an expression."""

    def query(dialect):
        columns = (f"{sql(dialect)} as c_{n}" for n, sql in enumerate(expressions))
        return f"select id, {', '.join(columns)} from cells"

    return query


def for_keys(templates, keys):
    return lambda dialect: f"select id, {each(templates[dialect], keys)} from cells"


def unnested(list_in, value="p"):
    def query(dialect):
        return f"select id, {value} as piece from {UNNEST[dialect].replace('@', list_in(dialect))}"

    return query


def integers(dialect):
    cast = f"cast(p as {'signed' if dialect == 'mysql' else 'bigint'})"
    return unnested(lambda dialect: pieces(dialect, "amounts"), cast)(dialect)


def pieces(dialect, column="tags"):
    return {
        "clickhouse": f"splitByChar(';', ifNull({column}, ''))",
        "mysql": f"""cast(concat('["', replace({column}, ';', '","'), '"]') as json)""",
    }.get(dialect, f"{SPLIT.get(dialect, 'split')}({column}, ';')")


def piece_count(dialect):
    size = LIST_SIZE.get(dialect, "cardinality")
    return COUNT_ON_MYSQL if dialect == "mysql" else f"{size}({pieces(dialect)})"


def has_red(dialect):
    function = {"trino": "contains", "clickhouse": "has"}.get(dialect, "array_contains")
    return {
        "postgres": f"'red' = any({pieces(dialect)})",
        "mysql": "find_in_set('red', replace(tags, ';', ',')) > 0",
    }.get(dialect, f"{function}({pieces(dialect)}, 'red')")


def all_but_first(dialect):
    position = "strpos" if dialect in ("postgres", "trino") else "instr"
    return f"substr(tags, nullif({position}(tags, ';'), 0) + 1)"


def captured(dialect, text, pattern, on_mysql):
    """The group of `pattern`. MySQL gives only a whole match, so it has a pattern of its own."""
    return {
        "postgres": f"substring({text} from '{pattern}')",
        "clickhouse": f"extract({text}, '{pattern}')",
        "mysql": f"regexp_substr({text}, '{on_mysql}')",
    }.get(dialect, f"regexp_extract({text}, '{pattern}', 1)")


def red_value(dialect):
    return captured(dialect, "attrs", "(?:^|;)red=([^;]*)", "(?<=^red=|;red=)[^;]*")


def host(dialect):
    return f"lower({captured(dialect, 'url', '://(?:[^/@]*@)?([^/:?#]*)', '(?<=://)[^/:?#]*')})"


def path(dialect):
    return captured(dialect, "url", "://[^/?#]*([^?#]*)", "(?<![:/])/(?!/)[^?#]*")


def untracked(dialect):
    """Takes out gclid and utm_..., and then puts back the ? if that went with them."""
    function = "replaceRegexpAll" if dialect == "clickhouse" else "regexp_replace"
    group = {"duckdb": r"\1", "postgres": r"\1", "clickhouse": r"\\1"}.get(dialect, "$1")
    every = ", 'g'" if dialect in ("duckdb", "postgres") else ""
    rest = f"{function}(url, '[?&](?:gclid|utm_[^=&#]*)=[^&#]*', ''{every})"
    return f"{function}({rest}, '^([^?&]*)&', '{group}?')"


def decoded(dialect):
    return DECODED.get(dialect, "url_decode(term)")
