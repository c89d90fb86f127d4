{# JSON and the engine's own nested values, on BigQuery. #}

{% macro bigquery__sqlsplit_as_json(value) -%}
    nullif(to_json_string({{ value }}), 'null')
{%- endmacro %}


{# JSON cannot be cast to text, but any value can be written as JSON. #}
{% macro bigquery__sqlsplit_nested_as_text(value, kind) %}
    {% if kind in ['json', 'unknown'] %}
        {{ return(sqlsplit.as_text('coalesce(json_value(to_json_string(' ~ value ~ ')), ' ~ sqlsplit.as_json(value) ~ ')')) }}
    {% endif %}
    {{ return(sqlsplit.as_text(value, kind)) }}
{% endmacro %}


{% macro bigquery_json_text(value) -%}
    coalesce(json_value({{ value }}), {{ sqlsplit.as_json(value) }})
{%- endmacro %}


{% macro bigquery__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'safe.parse_json(' ~ json.sql ~ ')', holds='other') %}
    {% set element = sqlsplit.as_json('p') if raw else sqlsplit.bigquery_json_text('p') %}
    {{ return(['json_type(' ~ parsed ~ ") = 'array'", sqlsplit.list_map('json_query_array(' ~ parsed ~ ')', element)]) }}
{% endmacro %}


{# json_keys writes a key that holds a dot or the like as a JSON string. #}
{% macro bigquery__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'safe.parse_json(' ~ json.sql ~ ')', holds='other') %}
    {% if keys %}
        {% set list = sqlsplit.list_map(sqlsplit.values_at(parsed ~ '[' ~ sqlsplit.each() ~ ']', keys), sqlsplit.bigquery_json_text('p')) %}
    {% else %}
        {% set names = sqlsplit.list_map('json_keys(' ~ parsed ~ ', 1)', "if(starts_with(p, '\"'), json_value(p), p)") %}
        {% set list = sqlsplit.list_map(names, sqlsplit.marked_pair('p', sqlsplit.bigquery_json_text(parsed ~ '[p]'))) %}
    {% endif %}
    {{ return(['json_type(' ~ parsed ~ ") = 'object'", list]) }}
{% endmacro %}


{% macro bigquery__sqlsplit_character_of(hex) -%}
    chr(cast('0x' || {{ hex }} as int64))
{%- endmacro %}
