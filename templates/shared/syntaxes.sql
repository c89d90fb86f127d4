{# Cells that are lists already: an array, a variant, or a list written in JSON, Python or PostgreSQL. #}

{# As `stage_pieces`. Each syntax gives [condition, list] branches, and a cell that meets none is invalid. #}
{% macro stage_listed_pieces(stages, cell, options) %}
    {% if cell.syntax == 'array' and not cell.is_nested and sqlsplit.array_list(cell.sql) %}
        {% set list = sqlsplit.stage(stages, 'pieces', sqlsplit.array_list(cell.sql), holds='list') %}
        {{ return({
            'list': list, 'present': '(' ~ cell.sql ~ ') is not null', 'text': sqlsplit.list_join(list, options.delimiters[0]), 'listed': true
        }) }}
    {% endif %}

    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {% if cell.syntax == 'postgres' %}
        {% set branches = sqlsplit.quick_postgres_branches(text) + [sqlsplit.postgres_branch(text)] %}
    {% else %}
        {% set json = sqlsplit.stage_json(stages, cell, text) %}
        {% set branches = [sqlsplit.unmarked_branch(json, sqlsplit.stage_json_list(stages, json))] %}
    {% endif %}
    {% if cell.syntax == 'variant' %}
        {% do branches.append([sqlsplit.holds_scalar(cell, text), sqlsplit.split_on_any(text, options)]) %}
    {% endif %}
    {{ return(sqlsplit.stage_valid_pieces(stages, branches, text, sqlsplit.list_name(cell), options)) }}
{% endmacro %}


{% macro list_name(cell) %}
    {{ return('an array' if cell.syntax in ['array', 'variant'] else 'a ' ~ cell.syntax ~ ' list') }}
{% endmacro %}


{% macro holds_scalar(cell, text) -%}
    {{ text }} is not null and not {{ sqlsplit.is_nested(cell.sql) }}
{%- endmacro %}


{# Whether one of the engine's own values is an array or an object. #}
{% macro is_nested(value) -%}
    {{ sqlsplit.is_in(sqlsplit.substring(sqlsplit.as_json(value), 1, 1), ['[', '{']) }}
{%- endmacro %}


{# The pieces of the first branch that holds. Any other `text` but '' is not `expected`, and is invalid. #}
{% macro stage_valid_pieces(stages, branches, text, expected, options, name='pieces') %}
    {% if options.invalid == 'null' %}
        {% set branches = sqlsplit.stage_tests(stages, branches) %}
        {% set list, present = sqlsplit.list_case(branches), '(' ~ branches[-1][0] ~ ' or not ' ~ sqlsplit.not_empty(text) ~ ')' %}
    {% else %}
        {% set list = sqlsplit.stage_list_or_failure(stages, branches, text, 'not ' ~ expected ~ ' (invalid is error): ') %}
        {% set present = text ~ ' is not null' %}
    {% endif %}
    {{ return({'list': sqlsplit.stage(stages, name, list, holds='list'), 'present': present, 'text': text, 'listed': true}) }}
{% endmacro %}


{# The branches, with names for long conditions. Each takes in those before it, so the last is true of any valid cell. #}
{% macro stage_tests(stages, branches) %}
    {% if branches | length == 1 and branches[0][0] | length <= 90 %}
        {{ return(branches) }}
    {% endif %}
    {% set named = [] %}
    {% for condition, list in branches %}
        {% set test = (named[-1][0] ~ ' or ' if named else '') ~ condition %}
        {% do named.append([sqlsplit.stage(stages, 'is_valid' if loop.last else 'is_simple', test, holds='other'), list]) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# The cell is valid if, with each element replaced by 0, it has a list's shape: {a,"b c"} becomes {0,0}. #}
{% macro postgres_branch(text) %}
    {% set bare, space = '[^ \t\r\n,{}"\\\\]|\\\\[^\\\\]|\\\\\\\\', '[ \t\r\n]*' %}
    {% set element = [sqlsplit.regex_string('"') ~ '|', '(?:' ~ bare ~ ')', sqlsplit.repeated(space ~ '(?:' ~ bare ~ ')')] %}
    {% set shape = sqlsplit.regex_replace(text, sqlsplit.own_pattern(sqlsplit.enclosed(element, space ~ '(?:', ')' ~ space)), '0') %}
    {% set unquoted %}
        case
            when {{ sqlsplit.starts_with('p', '"') }} then {{ sqlsplit.inside('p') }}
            when lower(p) <> 'null' then p
        end
    {% endset %}
    {% set value = sqlsplit.regex_replace(unquoted, sqlsplit.own_pattern(['\\\\([^\\\\]|\\\\)']), '\\1') %}
    {{ return([
        sqlsplit.full_match(shape, ['\\s*\\{(?:0' ~ sqlsplit.repeated(',0') ~ '|\\s*)\\}\\s*']),
        sqlsplit.list_map(sqlsplit.matches(text, element), value)
    ]) }}
{% endmacro %}


{# Without the quote or bracket at each end. #}
{% macro inside(text) %}
    {{ return(sqlsplit.substring(text, 2, sqlsplit.text_length(text) ~ ' - 2')) }}
{% endmacro %}
