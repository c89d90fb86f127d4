{# JSON and the engine's own nested values, on MySQL. #}

{# A JSON array is the only kind that MySQL has. #}
{% macro mysql__sqlsplit_array_list(value) -%}
    {{ sqlsplit.mysql_gathered("case when json_type(p) <> 'NULL' then json_unquote(p) end", sqlsplit.mysql_elements(value, 'json')) }}
{%- endmacro %}


{% macro mysql__sqlsplit_holds_array(value) -%}
    case when json_valid({{ value }}) then json_type({{ value }}) = 'ARRAY' else false end
{%- endmacro %}


{% macro mysql__sqlsplit_stage_json_branches(stages, text) %}
    {# For a constant cell, the subquery runs whatever the condition. #}
    {% set elements = sqlsplit.array_list(sqlsplit.when('json_valid(' ~ text ~ ')', text)) %}
    {{ return([[sqlsplit.is_flat_json(text), 'cast(' ~ text ~ ' as json)'], [sqlsplit.holds_array(text), elements]]) }}
{% endmacro %}


{% macro mysql__sqlsplit_quick_branches(text, syntax) %}
    {{ return(sqlsplit.simple_branches(text, syntax)) }}
{% endmacro %}


{% macro mysql__sqlsplit_own_matches(text, parts) %}
    {{ return(sqlsplit.mysql_matches(text, parts | join, sqlsplit.own_pattern(sqlsplit.enclosed(parts, '(?s).*?(', ')')))) }}
{% endmacro %}
