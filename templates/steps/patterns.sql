{# Users' text in regular expressions. #}

{# A pattern that matches just `text`. One character at a time, as \Q...\E breaks on \E. #}
{% macro regex_for(text) %}
    {% set letters = [] %}
    {% for letter in text %}
        {% do letters.append('\\' ~ letter if letter in '\\.[]{}()*+?^$|' else letter) %}
    {% endfor %}
    {{ return(letters | join) }}
{% endmacro %}


{# What goes between square brackets to stand for these characters. #}
{% macro regex_set(characters) %}
    {% set letters = [] %}
    {% for letter in characters %}
        {% do letters.append('\\' ~ letter if letter in '\\[]^' or (letter == '-' and loop.length > 1) else letter) %}
    {% endfor %}
    {{ return(letters | join) }}
{% endmacro %}


{# Matches any run of other characters than these. #}
{% macro regex_without(characters) %}
    {{ return('[^' ~ sqlsplit.regex_set(characters) ~ ']*') }}
{% endmacro %}


{% macro rewriting(job, text, pattern, replacement) %}
    {{ return(job.sql.regex_replace.format(text, sqlsplit.literal(job, pattern), sqlsplit.literal(job, replacement))) }}
{% endmacro %}
