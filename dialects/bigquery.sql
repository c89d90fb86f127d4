{# BigQuery (GoogleSQL). #}

{% macro bigquery__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({
        'quote': '`', 'escapes': sqlsplit.backslash_escapes() + [['`', '\\`']], 'longest': 300,
        'only_in_tables': '_- \t\n&%=+:\'<>#|'
    })) }}
{% endmacro %}


{# https://docs.cloud.google.com/bigquery/docs/schemas #}
{% macro bigquery__sqlsplit_storable_name(name) %}
    {% set reserved = (
        '_TABLE_', '_FILE_', '_PARTITION', '_ROW_TIMESTAMP', '__ROOT__', '_COLIDENTIFIER',
        '_CHANGE_SEQUENCE_NUMBER', '_CHANGE_TYPE', '_CHANGE_TIMESTAMP'
    ) %}
    {{ return('_' ~ name if name.upper().startswith(reserved) else name) }}
{% endmacro %}


{# A quote is never doubled. #}
{% macro bigquery__sqlsplit_literal(text, own) -%}
    '{{ sqlsplit.with_codes(sqlsplit.replaced(text, sqlsplit.backslash_escapes() + [["'", "\\'"]]), '\\u', own) }}'
{%- endmacro %}


{% macro bigquery__sqlsplit_quoted_token() %}
    {{ return(sqlsplit.backslash_tokens('`(?:[^`\\\\]|\\\\.)*`|"(?:[^"\\\\]|\\\\.)*"')) }}
{% endmacro %}


{# No array, struct or JSON can be cast. #}
{% macro bigquery__sqlsplit_as_text(value, kind) -%}
    collate(cast({{ value }} as string), '')
{%- endmacro %}


{# There is no split_part. A text always has a first piece. #}
{% macro bigquery__sqlsplit_before(text, mark) -%}
    {{ sqlsplit.split(text, mark) }}[0]
{%- endmacro %}


{% macro bigquery__sqlsplit_after_last(text, mark) -%}
    {{ sqlsplit.list_element(sqlsplit.split(text, mark), -1) }}
{%- endmacro %}


{% macro bigquery__sqlsplit_lower(text) -%}
    lower(translate({{ text }}, 'İΣ', 'iσ'))
{%- endmacro %}


{% macro bigquery__sqlsplit_fail(message, fault) -%}
    cast(error({{ message }}) as string)
{%- endmacro %}


{% macro bigquery__sqlsplit_full_match(text, parts) -%}
    regexp_contains({{ text }}, {{ sqlsplit.own_pattern(sqlsplit.enclosed(parts, '^(?:', ')$')) }})
{%- endmacro %}


{% macro bigquery__sqlsplit_regex_group(text, own) -%}
    regexp_extract({{ text }}, {{ sqlsplit.pattern(own, own=true) }})
{%- endmacro %}


{% macro bigquery__sqlsplit_matches(text, parts, lead, lead_size) -%}
    regexp_extract_all({{ text }}, {{ sqlsplit.captured(parts, lead) }})
{%- endmacro %}


{% macro bigquery__sqlsplit_percent_decoded(text) %}
    {% set hex = sqlsplit.bytes_in_hex(text, 'to_hex(cast(' ~ sqlsplit.each() ~ ' as bytes))') %}
    {{ return('substr(safe_cast(from_hex(' ~ hex ~ ') as string), 2)') }}
{% endmacro %}


{% macro bigquery__sqlsplit_list_size(list) -%}
    array_length({{ list }})
{%- endmacro %}


{# A subquery over a NULL array gives an empty one. #}
{% macro bigquery__sqlsplit_lists_keep_null() %}
    {{ return(false) }}
{% endmacro %}


{% macro bigquery__sqlsplit_list_element(list, n) -%}
    {{ list if n > 0 else sqlsplit.list_reverse(list) }}[safe_offset({{ n | abs - 1 }})]
{%- endmacro %}


{% macro bigquery__sqlsplit_list_slice(list, first, last) -%}
    {{ sqlsplit.list_filter(list, 'n between ' ~ sqlsplit.place_in(list, first, -1) ~ ' and ' ~ sqlsplit.place_in(list, last, -1)) }}
{%- endmacro %}


{# Nothing is in a NULL array, so that is false and not NULL. #}
{% macro bigquery__sqlsplit_list_has(list, value, present) %}
    {% set has = sqlsplit.literal(value) ~ ' in unnest(' ~ list ~ ')' %}
    {{ return(sqlsplit.when(present, has) if present else has) }}
{% endmacro %}


{% macro bigquery__sqlsplit_stage_list_lookup(stages, list, keys, value) -%}
    {{ list }}[safe_offset(
        (select min(n) from unnest({{ keys }}) as p with offset as n where p = {{ sqlsplit.literal(value) }})
    )]
{%- endmacro %}


{% macro bigquery__sqlsplit_list_reverse(list) -%}
    array_reverse({{ list }})
{%- endmacro %}


{% macro bigquery__sqlsplit_stage_list_distinct(stages, list) -%}
    array(select p from unnest({{ list }}) as p with offset as n group by p order by min(n))
{%- endmacro %}


{% macro bigquery__sqlsplit_list_map(list, body) -%}
    array(select {{ body | trim }} from unnest({{ list }}) as p with offset as n order by n)
{%- endmacro %}


{% macro bigquery__sqlsplit_list_filter(list, condition) -%}
    array(select p from unnest({{ list }}) as p with offset as n where {{ condition }} order by n)
{%- endmacro %}


{% macro bigquery__sqlsplit_without_empty(list) -%}
    {{ sqlsplit.list_filter(list, "p is distinct from ''") }}
{%- endmacro %}


{# A cast takes no precision or scale. #}
{% macro bigquery__sqlsplit_type_sql(type) %}
    {% if type.name == 'decimal' %}
        {{ return('numeric' if type.scale <= 9 and type.precision - type.scale <= 29 else 'bignumeric') }}
    {% endif %}
    {{ return({'integer': 'int64', 'float': 'float64', 'boolean': 'bool', 'date': 'date'}[type.name]) }}
{% endmacro %}


{% macro bigquery__sqlsplit_try_cast(text, type) %}
    {% set value = 'safe_cast(' ~ text ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')' %}
    {{ return(sqlsplit.if_finite(value) if type.name == 'float' else value) }}
{% endmacro %}


{% macro bigquery__sqlsplit_bind(name, value, body, holds) -%}
    with({{ name }} as {{ value }}, {{ body }})
{%- endmacro %}


{% macro bigquery__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set item, offset = stages.stem ~ 'item', stages.stem ~ 'offset' %}
    {% set list, pieces, position = lists[0], [item], offset ~ ' + 1' %}
    {% if lists | length > 1 %}
        {% set lists, pieces = sqlsplit.stage_all(stages, 'pieces', lists, holds='list'), [] %}
        {% set list = 'generate_array(0, ' ~ sqlsplit.longest_size(lists) ~ ' - 1)' %}
        {% for list in lists %}
            {% do pieces.append(list ~ '[safe_offset(' ~ item ~ ')]') %}
        {% endfor %}
    {% elif how.distinct %}
        {% set firsts = 'array(select as struct p, min(n) as n from unnest(' ~ list ~ ') as p with offset as n group by p)' %}
        {% set list, pieces, position = firsts, [item ~ '.p'], item ~ '.n + 1' %}
    {% endif %}

    {# BigQuery refuses some joins whose array is a subquery, so that is a plain column. #}
    {% set list = sqlsplit.stage(stages, 'list', list, holds='list', pinned=true) %}
    {% set join = ('left' if how.outer else 'cross') ~ ' join unnest(' ~ list ~ ') as ' ~ item
        ~ (' with offset as ' ~ offset if how.numbered and not how.distinct else '') %}
    {{ return(sqlsplit.stage_of_rows(stages, pieces, position if how.numbered else none, join)) }}
{% endmacro %}


{% macro bigquery__sqlsplit_query(query) %}
    {{ return(sqlsplit.query_in_ctes(query, 'except', 'together')) }}
{% endmacro %}


{# The adapter gives a struct as its fields (device.os). No real name holds a dot. #}
{% macro bigquery__sqlsplit_probed_columns(probe) %}
    {% set columns = [] %}
    {% for name, type in sqlsplit.default__sqlsplit_probed_columns(probe) %}
        {% set entry = [name.split('.')[0], 'struct'] if '.' in name else [name, type] %}
        {% do columns.extend([] if entry in columns else [entry]) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro bigquery__sqlsplit_default_strategy() %}
    {{ return('merge') }}
{% endmacro %}
