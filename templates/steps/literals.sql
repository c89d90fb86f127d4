{# Users' text as SQL literals. #}

{% macro literal(job, text) %}
    {% if text.isalnum() %}
        {{ return("'" ~ text ~ "'") }}
    {% endif %}
    {% set sql, by_code = job.sql, sqlsplit.characters_written_by_code() %}
    {% do sqlsplit.require(sql.can_hold_nul or '\x00' not in text, 'text', 'cannot hold a NUL on this engine', text) %}
    {% set parts, runs = [], [[]] %}
    {% for letter in sqlsplit.replaced(text, sql.escapes) %}
        {% if letter not in by_code %}
            {% do runs[-1].append(letter) %}
        {% elif sql.code_escape %}
            {% do runs[-1].append(sql.code_escape ~ (letter | urlencode)[-2:].lower()) %}
        {% else %}
            {% do parts.extend(["'" ~ runs[-1] | join ~ "'"] if runs[-1] else []) %}
            {% do parts.append('chr(' ~ {'\x7f': 127, '\xa0': 160, '{': 123}.get(letter, by_code.find(letter)) ~ ')') %}
            {% do runs.append([]) %}
        {% endif %}
    {% endfor %}
    {% do parts.extend(["'" ~ runs[-1] | join ~ "'"] if runs[-1] or not parts else []) %}
    {{ return(parts[0] if parts | length == 1 else '(' ~ parts | join(' || ') ~ ')') }}
{% endmacro %}


{# Characters that cannot be seen, the first 32 in code order, and the brace that templating tools act on. #}
{% macro characters_written_by_code() %}
    {{ return(
        '\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f'
        ~ '\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x7f\xa0{'
    ) }}
{% endmacro %}


{% macro literals(job, texts) %}
    {% set written = [] %}
    {% for text in texts %}
        {% do written.append(sqlsplit.literal(job, text)) %}
    {% endfor %}
    {{ return(written | join(', ')) }}
{% endmacro %}


{# `text` after each [old, new] replacement in turn. #}
{% macro replaced(text, replacements) %}
    {% set versions = [text] %}
    {% for old, new in replacements %}
        {% do versions.append(versions[-1].replace(old, new)) %}
    {% endfor %}
    {{ return(versions[-1]) }}
{% endmacro %}


{# The same replacements, made by the engine. #}
{% macro replacing(job, text, replacements) %}
    {% set versions = [text] %}
    {% for old_and_new in replacements %}
        {% do versions.append('replace(' ~ versions[-1] ~ ', ' ~ sqlsplit.literals(job, old_and_new) ~ ')') %}
    {% endfor %}
    {{ return(versions[-1]) }}
{% endmacro %}
