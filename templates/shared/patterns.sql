{#
    Regular expressions that every engine reads alike. They have no lazy repeat or look-around,
    and give the same match whether an engine prefers the first alternative or the longest.
#}

{# A pattern that matches just `text`, or also with A to Z in `any_case`. One character at a time, as \Q...\E breaks on \E. #}
{% macro regex_for(text, any_case=false) %}
    {% set letters = [] %}
    {% for letter in text %}
        {% set either = any_case and letter.isascii() and letter.isalpha() %}
        {% do letters.append('[' ~ letter.lower() ~ letter.upper() ~ ']' if either else '\\' ~ letter if letter in '\\.[]{}()*+?^$|' else letter) %}
    {% endfor %}
    {{ return(letters | join) }}
{% endmacro %}


{# What goes between square brackets to stand for these characters. Sorted, they cannot spell (?: or [. #}
{% macro regex_set(characters) %}
    {% set letters = [] %}
    {% for letter in sqlsplit.distinct_texts(characters | list) | sort(case_sensitive=true) %}
        {% do letters.append('\\' ~ letter if letter in '\\[]^' or (letter == '-' and loop.length > 1) else letter) %}
    {% endfor %}
    {{ return(letters | join) }}
{% endmacro %}


{% macro whitespace() %}
    {{ return(' \t\r\n\u00a0') }}
{% endmacro %}


{# Matches any run of white space, other than the characters of `but`. #}
{% macro regex_spaces(but='') %}
    {% set spaces = sqlsplit.whitespace() | list | reject('in', but) | join %}
    {{ return('[' ~ spaces ~ ']*' if spaces else '') }}
{% endmacro %}


{# A pattern of our own, as a literal. If it is long, its `parts` are joined by the engine, one to a line. #}
{% macro own_pattern(parts) %}
    {% set written = [] %}
    {% for part in parts if parts | length > 1 and parts | join | length > 70 %}
        {% do written.append(sqlsplit.pattern(part, own=true)) %}
    {% endfor %}
    {{ return(sqlsplit.concat(written) if written else sqlsplit.pattern(parts | join, own=true)) }}
{% endmacro %}


{# Matches a string in these quotes, with backslash escapes. #}
{% macro regex_string(quote) %}
    {{ return(quote ~ sqlsplit.repeated('[^' ~ quote ~ '\\\\]|\\\\[^\\\\]|\\\\\\\\') ~ quote) }}
{% endmacro %}
