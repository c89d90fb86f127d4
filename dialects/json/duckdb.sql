{# JSON and the engine's own nested values, on DuckDB. #}

{% macro duckdb__sqlsplit_array_list(value) -%}
    {{ sqlsplit.list_map(value, 'cast(p as varchar)') }}
{%- endmacro %}


{# A literal has no escape for the marks, but a pattern has. #}
{% macro duckdb__sqlsplit_pattern(text, own) -%}
    {{ sqlsplit.default__sqlsplit_pattern(sqlsplit.replaced(text, [['\ufdd0', '\\x{fdd0}'], ['\ufdd1', '\\x{fdd1}']]), own) }}
{%- endmacro %}


{# typeof is settled while planning, so text pays nothing for it. #}
{% macro duckdb__sqlsplit_nested_as_text(value, kind) %}
    {% set sql %}
        case
            when typeof({{ value }}) = 'VARIANT' and cast({{ value }} as json) not like '"%' then cast(cast({{ value }} as json) as varchar)
            else cast({{ value }} as varchar)
        end collate C
    {% endset %}
    {{ return(sql if kind in ['variant', 'unknown'] else sqlsplit.default__sqlsplit_nested_as_text(value, kind)) }}
{% endmacro %}


{% macro duckdb__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set list = 'try(from_json(' ~ json.sql ~ ', \'["' ~ ('json' if raw else 'varchar') ~ '"]\'))' %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'cast(' ~ list ~ ' as varchar[])' if raw else list, holds='list') %}
    {{ return([parsed ~ ' is not null', parsed]) }}
{% endmacro %}


{# A map would be NULL if a key were written twice. Unlike a path, a JSON pointer can name any key. #}
{% macro duckdb__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set pointers = [] %}
    {% for key in keys or [] %}
        {% do pointers.append('/' ~ key.replace('~', '~0').replace('/', '~1')) %}
    {% endfor %}
    {% set list %}
        {% if keys %}
            try(json_extract_string({{ json.sql }}, {{ sqlsplit.list_of(sqlsplit.literals(pointers)) }}))
        {% else %}
            {{ sqlsplit.list_map(
                'try(list_zip(json_keys(' ~ json.sql ~ '), json_extract_string(' ~ json.sql ~ ", '$.*')))", sqlsplit.marked_pair('p[1]', 'p[2]')
            ) }}
        {% endif %}
    {% endset %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', list, holds='list') %}
    {{ return([parsed ~ ' is not null and regexp_matches(' ~ json.sql ~ ", '^\\s*\\{')", parsed]) }}
{% endmacro %}


{% macro duckdb__sqlsplit_character_of(hex) -%}
    chr(cast('0x' || {{ hex }} as integer))
{%- endmacro %}


{% macro duckdb__sqlsplit_quick_postgres_branches(text) %}
    {{ return(sqlsplit.split_postgres_branches(text)) }}
{% endmacro %}
