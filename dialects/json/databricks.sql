{# JSON and the engine's own nested values, on Spark and Databricks. #}

{% macro spark__sqlsplit_array_list(value) -%}
    cast({{ value }} as array<string>)
{%- endmacro %}


{% macro spark__sqlsplit_stage_json_branches(stages, text) %}
    {% set sql %}
        from_json('[' || {{ text }} || ', []]', 'array<array<string>>', map('allowSingleQuotes', 'false'))
    {% endset %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', sql, 'from_json ignores text after a list, so a second list must follow the cell.', 'list') %}
    {{ return([['array_size(' ~ parsed ~ ') = 2 and get(' ~ parsed ~ ', 0) is not null', 'get(' ~ parsed ~ ', 0)']]) }}
{% endmacro %}


{# split takes a pattern anyway, so the elements are matched. #}
{% macro spark__sqlsplit_quick_branches(text, syntax) %}
    {% set element = "'([^']*)'" if syntax == 'python' else '[{,]"?+((?<=")[^"]*+|[^,}]++)' %}
    {% set fits = sqlsplit.simple_form(text, syntax)[0] if syntax == 'python' else sqlsplit.is_plain_postgres(text) %}
    {{ return([[fits, 'regexp_extract_all(' ~ text ~ ', ' ~ sqlsplit.own_pattern([element]) ~ ', 1)']]) }}
{% endmacro %}


{% macro spark__sqlsplit_own_matches(text, parts) -%}
    regexp_extract_all({{ text }}, {{ sqlsplit.own_pattern(parts) }}, 0)
{%- endmacro %}
