{# JSON and the engine's own nested values, on ClickHouse. #}

{# A cast also takes the array that a Variant or a Dynamic holds. #}
{% macro clickhouse__sqlsplit_array_list(value) -%}
    cast({{ value }} as Array(Nullable(String)))
{%- endmacro %}


{% macro clickhouse__sqlsplit_stage_json_branches(stages, text) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'JSONExtract(ifNull(' ~ text ~ ", ''), 'Array(Nullable(String))')", holds='list') %}
    {{ return([['(notEmpty(' ~ parsed ~ ') or JSONType(' ~ text ~ ") = 'Array')", parsed]]) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {{ return(sqlsplit.stage_list_or_tested_failure(stages, branches, text, message)) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_quick_branches(text, syntax) %}
    {% set fits, inside, delimiter = sqlsplit.simple_form(text, syntax) %}
    {{ return([[fits, sqlsplit.own_matches(text, ["'([^']*)'"]) if syntax == 'python' else sqlsplit.clickhouse_pieces(inside, delimiter)]]) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_own_matches(text, parts) -%}
    extractAll(ifNull({{ text }}, ''), {{ sqlsplit.own_pattern(parts) }})
{%- endmacro %}
