{# Operations on JSON, and on the engine's own nested values. A `json` is from `stage_json`. #}

{# The list of the elements of one of the engine's own arrays of scalars, as text; or none, to have it read as JSON. #}
{% macro array_list(value) %}
    {{ return(adapter.dispatch('sqlsplit_array_list', 'sqlsplit')(value)) }}
{% endmacro %}

{% macro default__sqlsplit_array_list(value) -%}
    {{ sqlsplit.list_map(value, sqlsplit.as_text('p', 'scalar')) }}
{%- endmacro %}


{# One of the engine's own arrays, maps, structs or variants, as JSON text. #}
{% macro as_json(value) %}
    {{ return(adapter.dispatch('sqlsplit_as_json', 'sqlsplit')(value)) }}
{% endmacro %}

{% macro default__sqlsplit_as_json(value) -%}
    {{ sqlsplit.as_text('to_json(' ~ value ~ ')', 'scalar') }}
{%- endmacro %}


{# As `as_text`, for a cell that may be JSON or a variant, whatever its `kind`. A variant's array or object gives its JSON. #}
{% macro nested_as_text(value, kind) %}
    {{ return(adapter.dispatch('sqlsplit_nested_as_text', 'sqlsplit')(value, kind)) }}
{% endmacro %}

{% macro default__sqlsplit_nested_as_text(value, kind) -%}
    {{ sqlsplit.as_text(value, 'scalar' if kind not in ['text', 'binary'] else kind) }}
{%- endmacro %}


{# Whether the next two operations would change a number, in text or else in the engine's `own` value. #}
{% macro rounds_numbers(own) %}
    {{ return(adapter.dispatch('sqlsplit_rounds_numbers', 'sqlsplit')(own)) }}
{% endmacro %}

{% macro default__sqlsplit_rounds_numbers(own) %}
    {{ return(true) }}
{% endmacro %}


{#
    [condition, list]: whether it is a well-nested array, and its elements. Neither may fail on any `json`.
    null is NULL, a string is its text unless `raw`, and anything else is its JSON.
#}
{% macro stage_json_list(stages, json, raw=false) %}
    {{ return(adapter.dispatch('sqlsplit_stage_json_list', 'sqlsplit')(stages, json, raw)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_json_list(stages, json, raw) %}
    {% do sqlsplit.refuse('this dialect cannot read JSON.') %}
    {{ return(none) }}
{% endmacro %}


{# The same for an object. The list has the value of each of `keys`, which are plain text; or, with none, each `marked_pair`. #}
{% macro stage_json_object(stages, json, keys) %}
    {{ return(adapter.dispatch('sqlsplit_stage_json_object', 'sqlsplit')(stages, json, keys)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_json_object(stages, json, keys) %}
    {% do sqlsplit.refuse('this dialect cannot read JSON.') %}
    {{ return(none) }}
{% endmacro %}


{# The character whose code is these eight hex digits, from 00010000 to 0010FFFF. #}
{% macro character_of(hex) %}
    {{ return(adapter.dispatch('sqlsplit_character_of', 'sqlsplit')(hex)) }}
{% endmacro %}

{% macro default__sqlsplit_character_of(hex) %}
    {% do sqlsplit.refuse('this dialect cannot read JSON.') %}
    {{ return(none) }}
{% endmacro %}


{# Branches for the simplest cells in PostgreSQL's syntax, where that is quicker than the general way. #}
{% macro quick_postgres_branches(text) %}
    {{ return(adapter.dispatch('sqlsplit_quick_postgres_branches', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_quick_postgres_branches(text) %}
    {{ return([]) }}
{% endmacro %}


{# The list of the first [condition, list] branch that holds. If none does, a `text` other than '' fails, after the plain text `message`. #}
{% macro stage_list_or_failure(stages, branches, text, message) %}
    {{ return(adapter.dispatch('sqlsplit_stage_list_or_failure', 'sqlsplit')(stages, branches, text, message)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {% set failure = sqlsplit.failing_branch(sqlsplit.not_empty(text), message, [text]) %}
    {{ return(sqlsplit.list_case(branches + [failure])) }}
{% endmacro %}
