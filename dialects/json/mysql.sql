{# JSON on MySQL, which has no other arrays or objects. #}

{% macro mysql__sqlsplit_array_list(value) %}
    {{ return(none) }}
{% endmacro %}


{% macro mysql__sqlsplit_as_json(value) -%}
    {{ sqlsplit.as_text(value) }}
{%- endmacro %}


{# A subquery over a constant cell runs whatever the condition around it, so it is given only valid JSON. #}
{% macro stage_mysql_parsed(stages, json) %}
    {{ return(sqlsplit.stage(stages, 'parsed', 'cast(' ~ sqlsplit.when('json_valid(' ~ json.sql ~ ')', json.sql) ~ ' as json)', holds='other')) }}
{% endmacro %}


{% macro mysql_json_text(value, raw=false) -%}
    case when json_type({{ value }}) <> 'NULL' then {{ 'cast(' ~ value ~ ' as char)' if raw else 'json_unquote(' ~ value ~ ')' }} end
{%- endmacro %}


{# An array of strings is a list already. #}
{% macro mysql__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set parsed = sqlsplit.stage_mysql_parsed(stages, json) %}
    {% set list = sqlsplit.mysql_gathered(sqlsplit.mysql_json_text('p', raw), sqlsplit.mysql_elements(parsed, 'json')) %}
    {% set string = '"[^"\\\\]*"' %}
    {% set texts = sqlsplit.when(sqlsplit.full_match(json.sql, ['\\[(?:' ~ string ~ sqlsplit.repeated(', ?' ~ string) ~ ')?\\]']), parsed, list) %}
    {{ return(['json_type(' ~ parsed ~ ") = 'ARRAY'", list if raw else sqlsplit.stage(stages, 'marked', texts, holds='list')]) }}
{% endmacro %}


{% macro mysql__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set parsed = sqlsplit.stage_mysql_parsed(stages, json) %}
    {% set value = sqlsplit.mysql_json_text('json_extract(' ~ parsed ~ ", concat('$.', json_quote(" ~ sqlsplit.each() ~ ')))') %}
    {% set list = sqlsplit.values_at(value, keys) if keys
        else sqlsplit.list_map('json_keys(' ~ parsed ~ ')', sqlsplit.marked_pair('p', sqlsplit.applied(value, 'p'))) %}
    {{ return(['json_type(' ~ parsed ~ ") = 'OBJECT'", sqlsplit.stage(stages, 'marked', list, holds='list')]) }}
{% endmacro %}


{% macro mysql__sqlsplit_character_of(hex) -%}
    {{ sqlsplit.as_text('convert(unhex(' ~ hex ~ ') using utf32)') }}
{%- endmacro %}


{% macro mysql__sqlsplit_quick_postgres_branches(text) %}
    {{ return(sqlsplit.split_postgres_branches(text)) }}
{% endmacro %}
