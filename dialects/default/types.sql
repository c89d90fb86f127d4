{# Operations on types. A `type` is from `type_named`. #}

{% macro type_sql(type) %}
    {{ return(adapter.dispatch('sqlsplit_type_sql', 'sqlsplit')(type)) }}
{% endmacro %}

{% macro default__sqlsplit_type_sql(type) %}
    {% if type.name == 'decimal' %}
        {{ return('decimal(' ~ type.precision ~ ', ' ~ type.scale ~ ')') }}
    {% endif %}
    {{ return({'integer': 'bigint', 'float': 'double'}.get(type.name, type.name)) }}
{% endmacro %}


{# The value of `text`, which is a name. If it does not fit, it is NULL or, given a `message` and unless it is '', it fails. #}
{% macro as_type(text, type, message) %}
    {{ return(adapter.dispatch('sqlsplit_as_type', 'sqlsplit')(text, type, message)) }}
{% endmacro %}

{% macro default__sqlsplit_as_type(text, type, message) %}
    {{ return(sqlsplit.checked_cast(text, type, message)) }}
{% endmacro %}


{# `quick` is a [condition, value] branch for the commonest texts. #}
{% macro checked_cast(text, type, message, quick=none) %}
    {% set is_boolean = type.name == 'boolean' %}
    {% set value = sqlsplit.true_or_false(sqlsplit.is_in('lower(' ~ text ~ ')', ['true', 'yes', '1'])) if is_boolean else sqlsplit.try_cast(text, type) %}
    {% set value = sqlsplit.case_of(([quick] if quick else []) + [[sqlsplit.is_written_as(text, type), value]]) %}
    {% if not message %}
        {{ return(value) }}
    {% endif %}
    {% set failure = sqlsplit.fail(message, value ~ ' is null and ' ~ sqlsplit.not_empty(text)) %}
    {% set failure = sqlsplit.true_or_false(sqlsplit.not_empty(failure)) if is_boolean else 'cast(' ~ failure ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')' %}
    {{ return('coalesce(' ~ value ~ ', ' ~ sqlsplit.when(sqlsplit.not_empty(text), failure) ~ ')') }}
{% endmacro %}


{#
    A text that matches `type_pattern`, as a value. It is NULL if the integer needs over 64 bits,
    the float is too large or the date is not real. A float that is too small is 0.
#}
{% macro try_cast(text, type) %}
    {{ return(adapter.dispatch('sqlsplit_try_cast', 'sqlsplit')(text, type)) }}
{% endmacro %}

{% macro default__sqlsplit_try_cast(text, type) %}
    {% set value = 'try_cast(' ~ text ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')' %}
    {{ return(sqlsplit.if_finite(value) if type.name == 'float' else value) }}
{% endmacro %}


{% macro if_finite(number) -%}
    case when abs({{ number }}) <= 1.7976931348623157e308 then {{ number }} end
{%- endmacro %}


{# A condition as a column of the boolean type. #}
{% macro true_or_false(flag) %}
    {{ return(adapter.dispatch('sqlsplit_true_or_false', 'sqlsplit')(flag)) }}
{% endmacro %}

{% macro default__sqlsplit_true_or_false(flag) -%}
    {{ flag }}
{%- endmacro %}


{# A true or false as an integer. #}
{% macro one_or_zero(flag) %}
    {{ return(adapter.dispatch('sqlsplit_one_or_zero', 'sqlsplit')(flag)) }}
{% endmacro %}

{% macro default__sqlsplit_one_or_zero(flag) -%}
    cast({{ flag }} as {{ sqlsplit.type_sql({'name': 'integer'}) }})
{%- endmacro %}
