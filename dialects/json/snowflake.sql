{# JSON and the engine's own nested values, on Snowflake. Its parser gives a VARIANT, so its own values need no parsing. #}

{% macro snowflake__sqlsplit_array_list(value) %}
    {{ return(none) }}
{% endmacro %}


{# A structured type, such as ARRAY(VARCHAR) or a MAP, is no VARIANT until it is made one. #}
{% macro snowflake__sqlsplit_as_json(value) -%}
    nullif(to_json(to_variant({{ value }})), 'null')
{%- endmacro %}


{% macro snowflake__sqlsplit_nested_as_text(value, kind) -%}
    {{ sqlsplit.as_text(value, kind) if kind in ['text', 'binary'] else sqlsplit.as_text('to_variant(' ~ value ~ ')', 'scalar') }}
{%- endmacro %}


{% macro snowflake__sqlsplit_rounds_numbers(own) %}
    {{ return(not own) }}
{% endmacro %}


{# 'd' allows an object to repeat a key, as other parsers do. #}
{% macro stage_snowflake_parsed(stages, json) %}
    {% set sql = 'to_variant(' ~ json.value ~ ')' if json.value else 'try_parse_json(' ~ json.sql ~ ", 'd')" %}
    {{ return(sqlsplit.stage(stages, 'parsed', sql, holds='other')) }}
{% endmacro %}


{# A cast keeps some ten digits of a double, and to_json sixteen. Only the engine's `own` values hold doubles. #}
{% macro snowflake_text(value, own) %}
    {% set is_rounded %}
        typeof({{ value }}) = 'DOUBLE' and try_cast({{ value }}::varchar as double) <> as_double({{ value }})
    {% endset %}
    {{ return(sqlsplit.when(is_rounded | trim, 'to_json(' ~ value ~ ')', value ~ '::varchar') if own else value ~ '::varchar') }}
{% endmacro %}


{% macro snowflake__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set parsed = sqlsplit.stage_snowflake_parsed(stages, json) %}
    {% set element = "nullif(to_json(p), 'null')" if raw else sqlsplit.snowflake_text('p', json.own) %}
    {{ return(['is_array(' ~ parsed ~ ')', 'transform(as_array(' ~ parsed ~ '), p -> ' ~ element ~ ')']) }}
{% endmacro %}


{% macro snowflake__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set parsed = sqlsplit.stage_snowflake_parsed(stages, json) %}
    {% if keys %}
        {% set list = sqlsplit.values_at('get(' ~ parsed ~ ', ' ~ sqlsplit.each() ~ ')' ~ ('' if json.own else '::varchar'), keys) %}
        {% set list = 'transform(' ~ list ~ ', p -> ' ~ sqlsplit.snowflake_text('p', true) ~ ')' if json.own else list %}
    {% else %}
        {% set pair = sqlsplit.marked_pair('p:key::varchar', sqlsplit.snowflake_text('p:value', json.own)) %}
        {% set list = 'transform(map_entries(as_object(' ~ parsed ~ ')::map(varchar, variant))::array, p -> ' ~ pair ~ ')' %}
    {% endif %}
    {{ return(['is_object(' ~ parsed ~ ')', list]) }}
{% endmacro %}


{% macro snowflake__sqlsplit_character_of(hex) -%}
    chr(to_number({{ hex }}, 'XXXXXXXX'))
{%- endmacro %}


{% macro snowflake__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {{ return(sqlsplit.stage_list_or_tested_failure(stages, branches, text, message)) }}
{% endmacro %}
