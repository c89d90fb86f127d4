{# What the dialects build their `literal` from, and replacements in text. #}

{% macro backslash_escapes() %}
    {{ return([['\\', '\\\\'], ['\n', '\\n'], ['\r', '\\r'], ['\t', '\\t']]) }}
{% endmacro %}


{#
    The characters of `text` that are written by their code, as [character, code]: those that cannot
    be seen, and the brace that templating tools act on. A pattern of our `own` keeps its braces.
#}
{% macro coded_characters(text, own=false) %}
    {% set controls = '\u0000\u0001\u0002\u0003\u0004\u0005\u0006\u0007\u0008\u0009\u000a\u000b\u000c\u000d\u000e\u000f'
        ~ '\u0010\u0011\u0012\u0013\u0014\u0015\u0016\u0017\u0018\u0019\u001a\u001b\u001c\u001d\u001e\u001f' %}
    {% set found = [] %}
    {% for letter in modules.re.findall('[\\x00-\\x1f\\x7f\\xa0\ufdd0\ufdd1' ~ (']' if own else '{]'), text) %}
        {% do found.append([letter, {'\u007f': 127, '\u00a0': 160, '{': 123, '\ufdd0': 64976, '\ufdd1': 64977}.get(letter, controls.find(letter))]) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# `text` with each such character as `lead` and four hex digits: \u00a0. #}
{% macro with_codes(text, lead, own=false) %}
    {% set replacements, digits = [], '0123456789abcdef' %}
    {% for letter, code in sqlsplit.coded_characters(text, own) %}
        {% do replacements.append([letter, lead ~ ('fd' if code > 255 else '00') ~ digits[code // 16 % 16] ~ digits[code % 16]]) %}
    {% endfor %}
    {{ return(sqlsplit.replaced(text, replacements)) }}
{% endmacro %}


{# `text`, already escaped, in quotes, with each such character as a call: 'a' || chr(160) || 'b'. #}
{% macro with_chr_calls(text, own=false, opening="'") %}
    {% set parts, rests = [], [text] %}
    {% for letter, code in sqlsplit.coded_characters(text, own) %}
        {% set before = rests[-1].split(letter)[0] %}
        {% do parts.extend(([opening ~ before ~ "'"] if before else []) + ['chr(' ~ code ~ ')']) %}
        {% do rests.append(rests[-1][before | length + 1:]) %}
    {% endfor %}
    {{ return(sqlsplit.concat(parts + ([opening ~ rests[-1] ~ "'"] if rests[-1] or not parts else []))) }}
{% endmacro %}


{% macro literals(texts) %}
    {% set written = [] %}
    {% for text in texts %}
        {% do written.append(sqlsplit.literal(text)) %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}


{# `text` after each [old, new] replacement in turn. #}
{% macro replaced(text, replacements) %}
    {% set versions = [text] %}
    {% for old, new in replacements %}
        {% do versions.append(versions[-1].replace(old, new)) %}
    {% endfor %}
    {{ return(versions[-1]) }}
{% endmacro %}


{% macro replace_all(text, old, new) -%}
    replace({{ text }}, {{ sqlsplit.literal(old) }}, {{ sqlsplit.literal(new) }})
{%- endmacro %}


{# The same replacements, made by the engine. #}
{% macro replacing(text, replacements) %}
    {% set versions = [text] %}
    {% for old, new in replacements %}
        {% do versions.append(sqlsplit.replace_all(versions[-1], old, new)) %}
    {% endfor %}
    {{ return(versions[-1]) }}
{% endmacro %}
