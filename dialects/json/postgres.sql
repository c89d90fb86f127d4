{# JSON and the engine's own nested values, on PostgreSQL. #}

{#
    Nothing can catch a failed cast to json, so the grammar is checked first. concat keeps the planner
    from trying the cast on a constant cell. Plain strings are in an array's syntax already.
#}
{% macro postgres__sqlsplit_stage_json_branches(stages, text) %}
    {% set elements = 'array(select p from json_array_elements_text(cast(concat(' ~ text ~ ') as json)) with ordinality as t (p, n) order by n)' %}
    {{ return([
        [sqlsplit.is_flat_json(text), "cast('{' || " ~ sqlsplit.inside(text) ~ " || '}' as text[])"],
        [sqlsplit.postgres_is_json_list(text), elements]
    ]) }}
{% endmacro %}


{# Without the subquery, the planner would work out the failure for a constant cell, even a valid one. #}
{% macro postgres__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {% set failure = sqlsplit.failing_branch(sqlsplit.not_empty(text), message, ['(select ' ~ text ~ ')']) %}
    {{ return(sqlsplit.list_case(branches + [failure])) }}
{% endmacro %}


{% macro postgres__sqlsplit_quick_branches(text, syntax) %}
    {% if syntax == 'postgres' %}
        {{ return([[sqlsplit.is_flat_postgres(text), 'cast(' ~ text ~ ' as text[])']]) }}
    {% endif %}
    {{ return(sqlsplit.simple_branches(text, syntax)) }}
{% endmacro %}


{% macro postgres__sqlsplit_own_matches(text, parts) -%}
    {{ sqlsplit.postgres_matches(text, sqlsplit.own_pattern(parts)) }}
{%- endmacro %}


{# Each string becomes "" and each scalar 0. Then inner lists and objects fold to 0, until a flat list is left. #}
{% macro postgres_is_json_list(text) %}
    {% set string = ['"(?:[^"\\\\\\x01-\\x1f]|\\\\["\\\\/bfnrt]|\\\\u[0-9a-fA-F]{4})*"'] %}
    {% set scalar = ['-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null'] %}
    {% set scalars = sqlsplit.regex_replace(sqlsplit.regex_replace(text, sqlsplit.own_pattern(string), '""'), sqlsplit.own_pattern(scalar), '0') %}
    {% set shape = sqlsplit.regex_replace(scalars, sqlsplit.own_pattern(['[ \t\r\n]*([][{}:,])[ \t\r\n]*']), '\\1') %}
    {% set list, object = '\\[(?:(?:0|"")(?:,(?:0|""))*)?\\]', '\\{(?:"":(?:0|"")(?:,"":(?:0|""))*)?\\}' %}
    {% set sql %}
        exists (
            with recursive folded (shape) as (
                select s from unnest(array[{{ shape }}]) as t (s)
                union select {{ sqlsplit.regex_replace('shape', sqlsplit.own_pattern([list ~ '|', object]), '0') }} from folded
                where shape like '%]'
            )
            select from folded where {{ sqlsplit.full_match('shape', [list]) }}
        )
    {% endset %}
    {{ return(sqlsplit.on_one_line(sql)) }}
{% endmacro %}
