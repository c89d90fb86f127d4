{# DuckDB 1.4 or later. #}

{% macro duckdb__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({'ignores_case': 'ascii'})) }}
{% endmacro %}


{% macro duckdb__sqlsplit_literal(text, own) %}
    {% set quoted = text.replace("'", "''") %}
    {% if modules.re.search('[\t\r\n]', text) %}
        {{ return(sqlsplit.with_chr_calls(sqlsplit.replaced(quoted, sqlsplit.backslash_escapes()), own, "e'")) }}
    {% endif %}
    {{ return(sqlsplit.with_chr_calls(quoted, own)) }}
{% endmacro %}


{# Only text takes a collation, so without a cast anything else fails. #}
{% macro duckdb__sqlsplit_as_text(value, kind) %}
    {% if kind in ['scalar', 'boolean'] %}
        {{ return('cast(' ~ value ~ ' as varchar) collate C') }}
    {% endif %}
    {{ return(('decode(' ~ value ~ ')' if kind == 'binary' else sqlsplit.operand(value)) ~ ' collate C') }}
{% endmacro %}


{# Pieces lose their cell's collation, and would compare by the default_collation setting. #}
{% macro duckdb__sqlsplit_exact(text) -%}
    {{ text }} collate C
{%- endmacro %}


{% macro duckdb__sqlsplit_contains(text, mark) -%}
    contains({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{# split_part is a macro over split that only adds work. #}
{% macro duckdb__sqlsplit_before(text, mark) -%}
    {{ sqlsplit.split(text, mark) }}[1]
{%- endmacro %}


{% macro duckdb__sqlsplit_after_last(text, mark) -%}
    {{ sqlsplit.split(text, mark) }}[-1]
{%- endmacro %}


{# trim with a set is three times slower than ltrim, which will do for visible ASCII after at most one space. #}
{% macro duckdb__sqlsplit_trimmed(text, short) %}
    {% set visible %}
        ({{ text }} between '!' and '~' or {{ text }} between ' !' and ' ~') and ({{ text }}[-1] between '!' and '~')
    {% endset %}
    {% set stripped = sqlsplit.strip(text, sqlsplit.whitespace()) %}
    {{ return(stripped if short else sqlsplit.when(visible | trim, 'ltrim(' ~ text ~ ')', stripped)) }}
{% endmacro %}


{% macro duckdb__sqlsplit_lower_ascii(text) -%}
    {{ sqlsplit.lower_if_ascii(text, 'strlen(' ~ text ~ ')') }}
{%- endmacro %}


{% macro duckdb__sqlsplit_full_match(text, parts) -%}
    regexp_full_match({{ text }}, {{ sqlsplit.own_pattern(parts) }})
{%- endmacro %}


{% macro duckdb__sqlsplit_regex_replace(text, pattern, new) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ sqlsplit.literal(new) }}, 'g')
{%- endmacro %}


{% macro duckdb__sqlsplit_only_where(condition, general, otherwise, short) -%}
    {{ sqlsplit.when(condition, general, otherwise) }}
{%- endmacro %}


{% macro duckdb__sqlsplit_where_holds(text, mark, value, column) -%}
    {{ sqlsplit.when(sqlsplit.contains(column, mark), value) }}
{%- endmacro %}


{% macro duckdb__sqlsplit_percent_decoded(text) -%}
    try(url_decode({{ text }}))
{%- endmacro %}


{% macro duckdb__sqlsplit_list_size(list) -%}
    len({{ list }})
{%- endmacro %}


{% macro duckdb__sqlsplit_list_element(list, n) -%}
    {{ list }}[{{ n }}]
{%- endmacro %}


{% macro duckdb__sqlsplit_list_slice(list, first, last) -%}
    {{ list }}[{{ first }}:{{ last }}]
{%- endmacro %}


{% macro duckdb__sqlsplit_list_has(list, value, present) -%}
    list_contains({{ list }}, {{ sqlsplit.exact(sqlsplit.literal(value)) }})
{%- endmacro %}


{% macro duckdb__sqlsplit_list_reverse(list) -%}
    list_reverse({{ list }})
{%- endmacro %}


{% macro duckdb__sqlsplit_list_map(list, body) -%}
    list_transform({{ list }}, lambda p: {{ body | trim }})
{%- endmacro %}


{% macro duckdb__sqlsplit_list_filter(list, condition) -%}
    list_filter({{ list }}, lambda p: {{ condition }})
{%- endmacro %}


{% macro duckdb__sqlsplit_without_empty(list) -%}
    {{ sqlsplit.list_filter(list, "p is distinct from ''") }}
{%- endmacro %}


{# A single value compares places, which copies nothing. Otherwise one split serves both the test and the result. #}
{% macro duckdb__sqlsplit_stage_query_of(stages, page, url, column) %}
    {% if column %}
        {% set is_url %}
            strpos({{ column }}, '/') between 1 and strpos({{ column }}, '=') or strpos({{ column }}, '?') between 1 and strpos({{ column }}, '=')
        {% endset %}
        {{ return(sqlsplit.substring(page, sqlsplit.when(is_url | trim, 'nullif(strpos(' ~ column ~ ", '?'), 0) + 1", '1'))) }}
    {% endif %}
    {% set parts = sqlsplit.stage(stages, 'parts', sqlsplit.split(page, '?'), holds='list') %}
    case
        when contains({{ parts }}[1], '=') and contains({{ sqlsplit.before(parts ~ '[1]', '/') }}, '=')
            then array_to_string({{ parts }}, '?')
        when len({{ parts }}) = 2 then {{ parts }}[2]
        when len({{ parts }}) > 2 then array_to_string({{ parts }}[2:], '?')
    end
{% endmacro %}


{# A single value has made this test already. #}
{% macro duckdb__sqlsplit_stage_value_after(stages, text, mark, end) %}
    {% set value = sqlsplit.before(sqlsplit.split(text, mark) ~ '[2]', end) %}
    {{ return(value if stages.single else sqlsplit.when(sqlsplit.contains(text, mark), value)) }}
{% endmacro %}


{# Reading an element that is missing makes DuckDB copy a whole batch of texts. #}
{% macro duckdb__sqlsplit_stage_list_lookup(stages, list, keys, value) %}
    {% set place = 'list_position(' ~ keys ~ ', ' ~ sqlsplit.exact(sqlsplit.literal(value)) ~ ')' %}
    {% set place = sqlsplit.stage(stages, 'place', place, holds='other') %}
    {{ return(sqlsplit.when(place ~ ' is not null', list ~ '[' ~ place ~ ']')) }}
{% endmacro %}


{% macro duckdb__sqlsplit_stage_lookup(stages, text, spellings, options) %}
    {{ return(sqlsplit.stage_listed_if_many(stages, text, spellings, options)) }}
{% endmacro %}


{% macro duckdb__sqlsplit_bind(name, value, body, holds) -%}
    list_transform([{{ value }}], lambda {{ name }}: {{ body }})[1]
{%- endmacro %}


{#
    In the select list, unnest is a projection: over ten times as fast as a join, and in order.
    It works its argument out again for every 2,048 rows that it gives, so that is a plain column.
#}
{% macro duckdb__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set lists = sqlsplit.stage_all(stages, 'pieces', lists, holds='list') %}
    {% set places = 'generate_series(1, ' ~ (sqlsplit.longest_size(lists) if lists | length > 1 else 'len(' ~ lists[0] ~ ')') ~ ')' %}
    {% if how.distinct %}
        {% set places = sqlsplit.stage_duckdb_firsts(stages, lists[0]) %}
        {% set lists = [sqlsplit.stage(stages, 'distinct', 'list_select(' ~ lists[0] ~ ', ' ~ places ~ ')', holds='list')] %}
    {% endif %}

    {# Several unnests run in step and pad with NULL, so one list of [null] keeps the row. #}
    {% set first = lists[0] if not how.outer
        else sqlsplit.when('len(' ~ lists[0] ~ ') > 0', lists[0], '[null]') if how.may_be_empty
        else 'coalesce(' ~ lists[0] ~ ', [null])' %}
    {% set unnested = [] %}
    {% for list in [first] + lists[1:] + ([places] if how.numbered else []) %}
        {% set name = 'places' if how.numbered and loop.last else 'list' %}
        {% do unnested.append('unnest(' ~ sqlsplit.stage(stages, name, list, holds='list', pinned=true) ~ ')') %}
    {% endfor %}
    {{ return(sqlsplit.stage_of_rows(stages, unnested[:lists | length], unnested[-1] if how.numbered else none)) }}
{% endmacro %}


{#
    The place of the first of each set of equal elements. Searching is quadratic, so a long list is sorted.
    sqlfluff cannot read a lambda of two arguments, so each runs over places.
#}
{% macro stage_duckdb_firsts(stages, list) %}
    {% set places = 'generate_series(1, len(' ~ list ~ '))' %}
    {% set sorted = sqlsplit.stage(stages, 'sorted', sqlsplit.when(
        'len(' ~ list ~ ') > 64', 'list_sort(list_transform(' ~ places ~ ', lambda i: (' ~ list ~ '[i] collate C, i)))'
    ), 'A long list is sorted, to bring equal pieces together. A short one is searched.', 'list') %}
    {% set sql %}
        case
            when {{ sorted }} is null then list_filter({{ places }}, lambda i: list_position({{ list }}, {{ list }}[i] collate C) = i)
            else list_sort(list_transform(
                list_filter({{ places }}, lambda i: i = 1 or {{ sorted }}[i][1] is distinct from {{ sorted }}[i - 1][1]),
                lambda i: {{ sorted }}[i][2]
            ))
        end
    {% endset %}
    {{ return(sqlsplit.stage(stages, 'firsts', sql, holds='list')) }}
{% endmacro %}


{% macro duckdb__sqlsplit_stage_list_distinct(stages, list) -%}
    list_select({{ list }}, {{ sqlsplit.stage_duckdb_firsts(stages, list) }})
{%- endmacro %}


{#
    Of two columns with one name DuckDB renames the second, so a clash would give the old values.
    Where the source's columns are not known, a UNION BY NAME refuses it.
#}
{% macro duckdb__sqlsplit_query(query) %}
    {% set frame, unchecked, nulls = sqlsplit.open_query(query), [], [] %}
    {% set gone = query.left_out | map('lower') | list %}
    {% for column in query.added if query.kept is none and column.name.lower() not in gone %}
        {% do unchecked.append(column.name) %}
        {% do nulls.append({'name': column.name, 'sql': 'null'}) %}
    {% endfor %}
    {% if unchecked %}
        {% set entries = sqlsplit.aliased(nulls) %}
        {% set body = sqlsplit.select_list(['*'] + entries, '    ') ~ '\n    from ' ~ frame.input
            ~ '\n    union all by name\n    select ' ~ entries[0] ~ ' where false' %}
        {% do sqlsplit.add_cte(frame, 'checked', body, 'Fails if the source already has a column of a new name.') %}
        {% do frame.helpers.extend(sqlsplit.identifiers(unchecked)) %}
    {% endif %}
    {{ return(sqlsplit.query_in_ctes(query, 'exclude', 'together', frame)) }}
{% endmacro %}


{# The adapter would give a struct as its fields, which look like names that hold a dot. #}
{% macro duckdb__sqlsplit_probed_columns(probe) %}
    {% set columns = [] %}
    {% for row in run_query('describe ' ~ probe).rows %}
        {% do columns.append([row[0], row[1]]) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
