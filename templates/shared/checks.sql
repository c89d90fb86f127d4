{# What each kind of option accepts, and the wording of a refusal. #}

{% macro refuse(message) %}
    {% do exceptions.raise_compiler_error('sqlsplit: ' ~ message) %}
{% endmacro %}


{% macro require(condition, option, rule, value, way_out='') %}
    {% if not condition %}
        {% do sqlsplit.refuse((option ~ ' ' ~ rule ~ '; got ' ~ sqlsplit.shown(value) ~ '. ' ~ way_out) | trim) %}
    {% endif %}
{% endmacro %}


{# Inside a list, a text is printed in quotes with its control characters escaped. #}
{% macro shown(value) %}
    {% set text = ([value] | string)[1:-1] %}
    {{ return(text if text | length <= 300 else text[:300] ~ '...') }}
{% endmacro %}


{% macro check_value(option, value, accepts) %}
    {% set whole = value is integer and value is not boolean %}
    {% if accepts is not string %}
        {% set sound, rule = value in accepts, 'one of ' ~ accepts %}
    {% elif accepts == 'boolean' %}
        {% set sound, rule = value is boolean, 'true or false' %}
    {% elif accepts == 'count' %}
        {% set most = sqlsplit.most_columns() %}
        {% set sound, rule = whole and 1 <= value and value <= most, 'a whole number from 1 to ' ~ most %}
    {% elif accepts == 'place' %}
        {% set sound, rule = whole and value != 0, 'a whole number: 1 is the first piece, -1 the last' %}
    {% elif accepts == 'size' %}
        {% set sound, rule = whole and value >= 0, 'a whole number, 0 or more' %}
    {% elif accepts == 'character' %}
        {% set sound, rule = value is string and value | length == 1, 'one character' %}
    {% elif accepts == 'text' %}
        {% set sound, rule = value is string, 'text' %}
    {% elif accepts == 'filled text' %}
        {% set sound, rule = value is string and value, 'text, and not empty' %}
    {% elif accepts == 'texts' %}
        {% set sound = sqlsplit.are_texts([value] if value is string else value) %}
        {% set rule = 'text that is not empty, or a list of such texts' %}
    {% elif accepts == 'any texts' %}
        {% set sound, rule = value is string or sqlsplit.are_texts(value, blank_ok=true), 'text, or a list of texts' %}
    {% elif accepts == 'keep' %}
        {% set sound = value in ['all', 'others', 'none', []] or sqlsplit.are_texts(value) %}
        {% set rule = "'all', 'others', 'none' or a list of names" %}
    {% elif accepts == 'named texts' %}
        {% set sound = sqlsplit.is_text_mapping(value) or sqlsplit.are_texts(value) %}
        {% set rule = 'a list of non-empty texts, or a mapping from column name to text' %}
    {% elif accepts == 'types' and sqlsplit.is_text_mapping(value) %}
        {% set sound, rule = true, '' %}
        {% for type in value.values() %}
            {% do sqlsplit.check_value(option, type, 'type') %}
        {% endfor %}
    {% else %}
        {% set sound = value is string and sqlsplit.type_named(value) %}
        {% set rule = "'integer', 'decimal(p,s)' with s up to p and p from 1 to 38, 'float', 'boolean' or 'date'"
            ~ (', or a mapping from new column to one of those' if accepts == 'types' else '') %}
    {% endif %}
    {% do sqlsplit.require(sound, option, 'must be ' ~ rule, value) %}
{% endmacro %}


{% macro are_texts(value, blank_ok=false) %}
    {{ return(
        value is sequence and value is not string and value is not mapping and value | length > 0
        and value | reject('string') | list == [] and (blank_ok or '' not in value)
    ) }}
{% endmacro %}


{% macro is_text_mapping(value) %}
    {{ return(
        value is mapping and sqlsplit.are_texts(value | list)
        and sqlsplit.are_texts(value.values() | list, blank_ok=true)
    ) }}
{% endmacro %}


{% macro check_engine(used) %}
    {% set refusal = sqlsplit.refusal_of(used) %}
    {% if refusal %}
        {% do sqlsplit.require(
            false, 'this call' if refusal.option == 'call' else refusal.option, 'is not available on ' ~ adapter.type() ~ ', ' ~ refusal.reason, used[refusal.option],
            'Leave it out, or run this split on another engine.'
        ) %}
    {% endif %}
{% endmacro %}


{# The first of the dialect's refusals that the options in `used` meet, or none. #}
{% macro refusal_of(used) %}
    {% for refusal in sqlsplit.refusals() if refusal.option in used %}
        {% if 'choices' not in refusal or used[refusal.option] in refusal.choices %}
            {{ return(refusal) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
