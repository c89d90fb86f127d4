{# Operations on JSON, and on the engine's own nested values. #}

{# The list of the elements of one of the engine's own arrays, as text. #}
{% macro array_list(value) %}
    {{ return(adapter.dispatch('sqlsplit_array_list', 'sqlsplit')(value)) }}
{% endmacro %}

{% macro default__sqlsplit_array_list(value) -%}
    {{ sqlsplit.list_map(value, sqlsplit.as_text('p', 'scalar')) }}
{%- endmacro %}


{# Whether such an array is there, be it empty. #}
{% macro array_is_present(value) %}
    {{ return(adapter.dispatch('sqlsplit_array_is_present', 'sqlsplit')(value)) }}
{% endmacro %}

{% macro default__sqlsplit_array_is_present(value) -%}
    ({{ value }}) is not null
{%- endmacro %}


{# Whether `value` is an array, or none where its type settles that. #}
{% macro holds_array(value) %}
    {{ return(adapter.dispatch('sqlsplit_holds_array', 'sqlsplit')(value)) }}
{% endmacro %}

{% macro default__sqlsplit_holds_array(value) %}
    {{ return(none) }}
{% endmacro %}


{#
    [condition, list] branches that between them take just the texts that are a JSON array.
    A string is its text, null is NULL, and anything else is its JSON.
#}
{% macro stage_json_branches(stages, text) %}
    {{ return(adapter.dispatch('sqlsplit_stage_json_branches', 'sqlsplit')(stages, text)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_json_branches(stages, text) %}
    {% do sqlsplit.refuse('this dialect cannot read JSON.') %}
    {{ return([]) }}
{% endmacro %}


{# Branches for the simplest cells of the `syntax` python or postgres, where that is quicker than the general way. #}
{% macro quick_branches(text, syntax) %}
    {{ return(adapter.dispatch('sqlsplit_quick_branches', 'sqlsplit')(text, syntax)) }}
{% endmacro %}

{% macro default__sqlsplit_quick_branches(text, syntax) %}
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


{# The list of all matches. #}
{% macro own_matches(text, parts) %}
    {{ return(adapter.dispatch('sqlsplit_own_matches', 'sqlsplit')(text, parts)) }}
{% endmacro %}

{% macro default__sqlsplit_own_matches(text, parts) -%}
    regexp_extract_all({{ text }}, {{ sqlsplit.own_pattern(parts) }})
{%- endmacro %}


{# As `as_text`, for an array, JSON, a variant or an object, and for any cell with a syntax other than delimited. #}
{% macro nested_as_text(value, kind) %}
    {{ return(adapter.dispatch('sqlsplit_nested_as_text', 'sqlsplit')(value, kind)) }}
{% endmacro %}

{% macro default__sqlsplit_nested_as_text(value, kind) -%}
    {{ sqlsplit.as_text(value, 'binary' if kind == 'binary' else 'scalar') }}
{%- endmacro %}
