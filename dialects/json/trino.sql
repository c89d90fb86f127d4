{# JSON and the engine's own nested values, on Trino. #}

{% macro trino__sqlsplit_as_json(value) -%}
    json_format(cast({{ value }} as json))
{%- endmacro %}


{# Of JSON, a cast takes only a scalar. format takes that and text alike, and would write NULL as null. #}
{% macro trino__sqlsplit_nested_as_text(value, kind) %}
    {% if kind in ['json', 'unknown'] %}
        {{ return(sqlsplit.when(sqlsplit.operand(value) ~ ' is not null', "format('%s', " ~ value ~ ')')) }}
    {% endif %}
    {{ return(sqlsplit.default__sqlsplit_nested_as_text(value, kind)) }}
{% endmacro %}


{% macro trino_json_text(value, raw=false) %}
    {% set json = 'nullif(json_format(' ~ value ~ "), 'null')" %}
    {{ return(json if raw else 'coalesce(json_extract_scalar(' ~ value ~ ", '$'), " ~ json ~ ')') }}
{% endmacro %}


{% macro trino__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'try(cast(json_parse(' ~ json.sql ~ ') as array(json)))', holds='other') %}
    {{ return([parsed ~ ' is not null', sqlsplit.list_map(parsed, sqlsplit.trino_json_text('p', raw))]) }}
{% endmacro %}


{# Cast straight from json_parse, an object could not repeat a key. #}
{% macro trino__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'try_cast(try(json_parse(' ~ json.sql ~ ')) as map(varchar, json))', holds='other') %}
    {% if keys %}
        {% set list = sqlsplit.list_map(sqlsplit.values_at('element_at(' ~ parsed ~ ', ' ~ sqlsplit.each() ~ ')', keys), sqlsplit.trino_json_text('p')) %}
    {% else %}
        {% set list = sqlsplit.list_map('map_entries(' ~ parsed ~ ')', sqlsplit.marked_pair('p[1]', sqlsplit.trino_json_text('p[2]'))) %}
    {% endif %}
    {{ return([parsed ~ ' is not null', list]) }}
{% endmacro %}


{% macro trino__sqlsplit_character_of(hex) -%}
    chr(from_base({{ hex }}, 16))
{%- endmacro %}


{% macro trino__sqlsplit_quick_postgres_branches(text) %}
    {{ return(sqlsplit.split_postgres_branches(text)) }}
{% endmacro %}
