{# JSON and the engine's own nested values, on Snowflake. #}

{% macro snowflake__sqlsplit_array_list(value) -%}
    transform(as_array(to_variant({{ value }})), p -> p::varchar)
{%- endmacro %}


{% macro snowflake__sqlsplit_holds_array(value) -%}
    is_array(to_variant({{ value }}))
{%- endmacro %}


{# 'd' allows an object to repeat a key, as other parsers do. #}
{% macro snowflake__sqlsplit_stage_json_branches(stages, text) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', sqlsplit.when(sqlsplit.is_strict_json(text), 'try_parse_json(' ~ text ~ ", 'd')"),
        'try_parse_json alone would allow single quotes and stray commas.', 'other') %}
    {{ return([['is_array(' ~ parsed ~ ')', 'transform(as_array(' ~ parsed ~ '), p -> p::varchar)']]) }}
{% endmacro %}


{% macro snowflake__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {{ return(sqlsplit.stage_list_or_tested_failure(stages, branches, text, message)) }}
{% endmacro %}


{% macro snowflake__sqlsplit_own_matches(text, parts) -%}
    regexp_substr_all({{ text }}, {{ sqlsplit.own_pattern(parts) }})
{%- endmacro %}


{# A structured array, such as ARRAY(VARCHAR), cannot be cast to text. #}
{% macro snowflake__sqlsplit_nested_as_text(value, kind) -%}
    {{ sqlsplit.as_text('to_variant(' ~ value ~ ')' if kind == 'array' else value, 'scalar') }}
{%- endmacro %}
