{# JSON and the engine's own nested values, on DuckDB. #}

{% macro duckdb__sqlsplit_array_list(value) -%}
    {{ sqlsplit.list_map(value, 'cast(p as varchar)') }}
{%- endmacro %}


{# DuckDB's parser allows a trailing comma. #}
{% macro duckdb__sqlsplit_stage_json_branches(stages, text) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'try(from_json(' ~ text ~ ', \'["varchar"]\'))', holds='list') %}
    {% set strict = 'not regexp_matches(' ~ text ~ ", ',\\s*[\\]}]') or " ~ sqlsplit.is_strict_json(text) %}
    {{ return([[parsed ~ ' is not null and (' ~ strict ~ ')', parsed]]) }}
{% endmacro %}


{% macro duckdb__sqlsplit_quick_branches(text, syntax) %}
    {{ return(sqlsplit.simple_branches(text, syntax)) }}
{% endmacro %}
