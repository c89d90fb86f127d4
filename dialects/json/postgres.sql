{# JSON and the engine's own nested values, on PostgreSQL. #}

{# Unlike jsonb, json keeps its text. #}
{% macro postgres__sqlsplit_rounds_numbers(own) %}
    {{ return(false) }}
{% endmacro %}


{# Nothing can catch a failed cast, so the nesting is checked first. concat keeps the planner from trying it on a constant cell. #}
{% macro stage_postgres_parsed(stages, json, opening) %}
    {% set sql %}
        case
            when {{ sqlsplit.starts_with(sqlsplit.strip(json.sql, ' \t\r\n', 'leading'), opening) }}
                {% if not json.is_sound %} and {{ sqlsplit.postgres_is_well_nested(json.sql) }} {% endif %}
                then cast(concat({{ json.sql }}) as json)
        end
    {% endset %}
    {{ return(sqlsplit.stage(stages, 'parsed', sql, holds='other')) }}
{% endmacro %}


{# A pattern takes two levels. In deeper text, each value becomes " or 0, and inner lists and objects fold to 0 until one is left. #}
{% macro postgres_is_well_nested(text) %}
    {% set string, scalar = '"(?:[^"\\\\]|\\\\.)*"', '[^][{}:,"]' %}
    {% set nesting = '\\{(?: *' ~ string ~ ':\u0000(?:@)+,?)*\\}|\u0000\\[(?:,|@)*\\]' %}
    {% set two_levels = nesting.replace('@', string ~ '|' ~ scalar ~ '|\u0000' ~ nesting.replace('@', string ~ '|' ~ scalar)) %}
    {% set strings = sqlsplit.regex_replace(text, sqlsplit.own_pattern([string]), '"') %}
    {% set shape = sqlsplit.regex_replace("translate(" ~ strings ~ ", e' \\t\\r\\n', '')", sqlsplit.own_pattern([scalar ~ '+']), '0') %}
    {% set innermost = sqlsplit.own_pattern(['\\[[0",]*\\]|\\{(?:":[0"](?:,":[0"])*)?\\}']) %}
    (
        {{ sqlsplit.full_match(text, two_levels.split('\u0000')) }}
        or exists (
            with recursive folded (shape) as (
                select s from unnest(array[{{ shape }}]) as t (s)
                union select {{ sqlsplit.regex_replace('shape', innermost, '0') }} from folded
            )
            select from folded where shape = '0'
        )
    )
{% endmacro %}


{% macro postgres__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set parsed = sqlsplit.stage_postgres_parsed(stages, json, '[') %}
    {% set list %}
        array(
            select {{ "nullif(cast(p as text), 'null')" if raw else 'p' }}
            from json_array_elements{{ '' if raw else '_text' }}({{ parsed }}) with ordinality as t (p, n) order by n
        )
    {% endset %}
    {{ return([parsed ~ ' is not null', list]) }}
{% endmacro %}


{% macro postgres__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set parsed = sqlsplit.stage_postgres_parsed(stages, json, '{') %}
    {% set list = sqlsplit.values_at(parsed ~ ' ->> ' ~ sqlsplit.each(), keys) if keys
        else 'array(select ' ~ sqlsplit.marked_pair('k', 'v') ~ ' from json_each_text(' ~ parsed ~ ') as t (k, v))' %}
    {{ return([parsed ~ ' is not null', list]) }}
{% endmacro %}


{% macro postgres__sqlsplit_character_of(hex) -%}
    chr(cast(cast('x' || {{ hex }} as bit(32)) as integer))
{%- endmacro %}


{# Without the subquery, the planner would work out the failure for a constant cell, even a valid one. #}
{% macro postgres__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {% set failure = sqlsplit.failing_branch(sqlsplit.not_empty(text), message, ['(select ' ~ text ~ ')']) %}
    {{ return(sqlsplit.list_case(branches + [failure])) }}
{% endmacro %}


{% macro postgres__sqlsplit_quick_postgres_branches(text) %}
    {{ return([[sqlsplit.is_flat_postgres(text), 'cast(' ~ text ~ ' as text[])']]) }}
{% endmacro %}
