{# What several engines use to read lists and objects. #}

{# A form of `stage_list_or_failure`, for an engine whose `fail` tests its fault again. #}
{% macro stage_list_or_tested_failure(stages, branches, text, message) %}
    {% set branches = sqlsplit.stage_tests(stages, branches) %}
    {% set fault = sqlsplit.not_empty(text) ~ ' and not coalesce(' ~ branches[-1][0] ~ ', false)' %}
    {{ return(sqlsplit.list_case(branches + [[sqlsplit.not_empty(text), sqlsplit.failing_branch(fault, message, [text])[1]]])) }}
{% endmacro %}


{# The list of `lookup`, which is in terms of `each`, for each of the plain texts `keys`. #}
{% macro values_at(lookup, keys) %}
    {% set values = [] %}
    {% for key in sqlsplit.literals(keys) %}
        {% do values.append(sqlsplit.applied(lookup, key)) %}
    {% endfor %}
    {{ return(sqlsplit.list_of(values)) }}
{% endmacro %}


{# A form of `quick_postgres_branches`: {a,"b c"} is split once its quotes are gone. #}
{% macro split_postgres_branches(text) %}
    {{ return([[sqlsplit.is_plain_postgres(text, but=','), sqlsplit.split(sqlsplit.replace_all(sqlsplit.inside(text), '"', ''), ',')]]) }}
{% endmacro %}


{# `is_flat_postgres`, with no element that might be NULL. #}
{% macro is_plain_postgres(text, but='') -%}
    {{ sqlsplit.is_flat_postgres(text, but) }} and not {{ sqlsplit.contains('lower(' ~ text ~ ')', 'null') }}
{%- endmacro %}


{# Whether it is an array with no escape or odd spacing, and none of `but` in quotes. #}
{% macro is_flat_postgres(text, but='') %}
    {% set element = '(?:"[^"' ~ but ~ '\\\\]*"|[^\\s,{}"\\\\]+)' %}
    {{ return(sqlsplit.full_match(text, ['\\{' ~ element ~ sqlsplit.repeated(',' ~ element) ~ '\\}'])) }}
{% endmacro %}
