{# JSON and the engine's own nested values, on BigQuery. #}

{% macro bigquery__sqlsplit_stage_json_branches(stages, text) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'safe.parse_json(' ~ text ~ ", wide_number_mode => 'round')", holds='other') %}
    {{ return([['json_type(' ~ parsed ~ ") = 'array'", sqlsplit.list_map('json_query_array(' ~ parsed ~ ')', sqlsplit.bigquery_json_text('p'))]]) }}
{% endmacro %}


{# JSON cannot be cast to text. #}
{% macro bigquery_json_text(value) -%}
    coalesce(json_value({{ value }}), nullif(to_json_string({{ value }}), 'null'))
{%- endmacro %}


{% macro bigquery__sqlsplit_nested_as_text(value, kind) -%}
    {{ sqlsplit.bigquery_json_text(value) if kind == 'json' else sqlsplit.as_text(value) }}
{%- endmacro %}
