"""The SQL that the main splits are timed against, written for these benchmarks.

A baseline has the query shape of a peer. On DuckDB and Spark that is Prophecy's TextToColumns for
rows and columns. On the other engines it is the usual hand-written SQL: for rows on MySQL, a
recursive CTE. For query parameters it is dbt_utils' get_url_parameter, which finds id in gclid.

The quickest SQL is the quickest that we found for the benchmark's data alone: it may lose NULL rows
or misread other URLs.
"""

SPLIT = {"duckdb": "string_split", "postgres": "string_to_array"}
REST = {
    "postgres": "nullif(array_to_string((string_to_array(tags, ';'))[4:], ';'), '')",
    "trino": "nullif(array_join(slice(split(tags, ';'), 4, 1000), ';'), '')",
}
COUNT_ON_MYSQL = "1 + length(tags) - length(replace(tags, ';', ''))"


def each(template, items):
    return ", ".join(template.replace("@", str(item)) + f" as c_{item}" for item in items)


def part(dialect, text, delimiter, n):
    if dialect == "clickhouse":
        return f"splitByString('{delimiter}', ifNull({text}, ''))[{n}]"
    return f"split_part({text}, '{delimiter}', {n})"


def tag(dialect, n):
    if dialect != "mysql":
        return part(dialect, "tags", ";", n)
    through = f"substring_index(tags, ';', {n})"
    piece = f"if({COUNT_ON_MYSQL} >= {n}, substring_index({through}, ';', -1), null)"
    return through if n == 1 else piece


def rest_on_mysql(text, taken):
    return f"nullif(substr({text}, char_length(substring_index({text}, ';', {taken})) + 2), '')"


def baseline_rows(dialect):
    if dialect == "mysql":
        first, next = (
            f"select id, substring_index({text}, ';', 1) as piece, {rest_on_mysql(text, 1)} as rest"
            for text in ["tags", "rest"]
        )
        steps = f"{first} from cells union all {next} from cut where rest is not null"
        return f"with recursive cut as ({steps}) select id, piece from cut"
    if dialect == "duckdb":
        piece = r"regexp_replace(regexp_replace(p, '[{}_]', ' ', 'g'), '\s+', ' ', 'g')"
        rows = "cross join unnest(string_split(coalesce(tags, ''), ';')) as u (p)"
    elif dialect == "databricks":
        piece = "regexp_replace(p, '[{}_]', ' ')"
        rows = "lateral view explode(split(coalesce(tags, ''), '[;]')) u as p"
    elif dialect == "clickhouse":
        piece, rows = "p", "array join splitByString(';', coalesce(tags, '')) as p"
    else:
        split = "lateral unnest(string_to_array" if dialect == "postgres" else "unnest(split"
        piece, rows = "p", f"left join {split}(tags, ';')) as u (p) on true"
    return f"select id, {piece} as piece from cells {rows}"


def baseline_columns(dialect):
    if dialect == "mysql":
        fields = ", ".join(f"{tag(dialect, n)} as c_{n}" for n in (1, 2, 3))
        return f"select id, {fields}, {rest_on_mysql('tags', 3)} as c_4 from cells"
    if dialect == "duckdb":
        split = "string_split(regexp_replace(tags, ';', '%%CUT%%', 'g'), '%%CUT%%')"
        fields = each("trim(a[@], '\"')", [1, 2, 3])
        fields += ", case when len(a) >= 4 then array_to_string(a[4:], ';') end as c_4"
    elif dialect == "databricks":
        split, fields = "split(tags, '[;]', 4)", each("get(a, @)", range(4))
    elif dialect == "clickhouse":
        split = "splitByString(';', ifNull(tags, ''))"
        fields = each("a[@]", [1, 2, 3]) + ", arrayStringConcat(arraySlice(a, 4), ';') as c_4"
    else:
        fields = each("nullif(split_part(tags, ';', @), '')", [1, 2, 3])
        return f"select id, {fields}, {REST[dialect]} as c_4 from cells"
    return f"select id, {fields} from (select *, {split} as a from cells) as s"


def baseline_query(dialect, keys):
    if dialect == "mysql":
        value = (
            "if(instr(url, '@='), substring_index(substring_index(url, '@=', -1), '&', 1), null)"
        )
    else:
        value = f"nullif({part(dialect, part(dialect, 'url', '@=', 2), '&', 1)}, '')"
    return f"select id, {each(value, keys)} from cells"


def quickest_rows(dialect):
    if dialect == "mysql":
        numbers = " union all ".join(f"select {n} as n" for n in range(1, 9))
        join = f"join ({numbers}) as numbers on n <= {COUNT_ON_MYSQL}"
        piece = "substring_index(substring_index(tags, ';', n), ';', -1)"
        return f"select id, {piece} as p from cells {join}"
    if dialect == "clickhouse":
        return "select id, p from cells array join splitByChar(';', assumeNotNull(tags)) as p"
    if dialect == "trino":
        return "select id, p from cells cross join unnest(split(tags, ';')) as u (p)"
    explode = "explode" if dialect == "databricks" else "unnest"
    return f"select id, {explode}({SPLIT.get(dialect, 'split')}(tags, ';')) as p from cells"


def quickest_columns(dialect):
    if dialect == "mysql":
        return baseline_columns(dialect)
    if dialect == "clickhouse":
        lists = "select id, splitByChar(';', assumeNotNull(tags), 4) as a from cells"
        setting = "splitby_max_substrings_includes_remaining_string = 1"
        return f"select id, {each('a[@]', [1, 2, 3, 4])} from ({lists}) settings {setting}"
    if element := {"databricks": "get(a, @ - 1)", "trino": "element_at(a, @)"}.get(dialect):
        fields, array = each(element, [1, 2, 3, 4]), "split(tags, ';', 4)"
    else:
        fields = each("a[@]", [1, 2, 3]) + ", array_to_string(a[4:], ';') as c_4"
        array = f"{SPLIT[dialect]}(tags, ';')"
    return f"select id, {fields} from (select id, {array} as a from cells offset 0) as s"


def quickest_query(dialect, keys):
    if value := {
        "mysql": "substring_index(substr(url, nullif(instr(url, '@='), 0) + length('@=')), '&', 1)",
        "clickhouse": "extractURLParameter(url, '@')",
    }.get(dialect):
        return f"select id, {each(value, keys)} from cells"
    if dialect == "duckdb":
        tokens = "string_split(replace(string_split(url, '?')[-1], '=', '=&'), '&')"
        places = each("list_position(q, '@=')", keys)
        values = each("case when s.c_@ > 0 then q[s.c_@ + 1] end", keys)
        return f"select id, {values} from (select id, {tokens} as q, {places} from cells) as s"
    query, value = "split_part(url, '?', 2)", "split_part(split_part(q, '&@=', 2), '&', 1)"
    if dialect == "databricks":
        query = "substring_index(url, '?', -1)"
        value = "substring_index(substring_index(q, '&@=', -1), '&', 1)"
        value = f"case when contains(q, '&@=') then {value} end"
    queries = f"select id, '&' || {query} as q from cells offset 0"
    return f"select id, {each(value, keys)} from ({queries}) as s"
