{#
    SQL text as tokens, for laying it out.

    While a split is compiled, the user's own SQL and columns stand between NUL marks. No literal
    or name can hold a NUL, so each is one token, and is never re-spaced or broken across lines.
#}

{% macro users_sql(expression) %}
    {% do sqlsplit.require('\u0000' not in expression, 'expression', 'cannot hold a NUL', expression) %}
    {# A comment at its end must not swallow what follows. Only a literal that is plainly one is passed over. #}
    {% set last = expression.split('\n')[-1] %}
    {% set code = last if modules.re.search('["`\\\\$]|/\\*', last) or last.count("'") % 2 else modules.re.sub("'[^']*'", '', last) %}
    {{ return('\u0000<' ~ expression ~ ('\n' if modules.re.search('--|#|//', code) else '') ~ '\u0000>') }}
{% endmacro %}


{% macro users_column(name) %}
    {{ return('\u0000.' ~ sqlsplit.identifier(sqlsplit.name_rules(), name) ~ '\u0000>') }}
{% endmacro %}


{% macro holds_users_sql(sql) %}
    {{ return('\u0000<' in sql) }}
{% endmacro %}


{# Whether `sql` is just a column, such as o."Tags", which costs nothing to repeat. #}
{% macro is_column(sql) %}
    {% set name = '(?:[A-Za-z_]\\w*|"[^"]*"|`[^`]*`)' %}
    {{ return(modules.re.fullmatch(name ~ '(?:\\.' ~ name ~ ')*', sqlsplit.unmarked(sql)) is not none) }}
{% endmacro %}


{# `sql`, safe beside an operator. #}
{% macro operand(sql) %}
    {{ return(sql if sqlsplit.is_column(sql) else '(' ~ sql ~ ')') }}
{% endmacro %}


{# Whether a user's SQL calls a function that is known to give a new value each time. #}
{% macro is_random(sql) %}
    {{ return(modules.re.search('(?i)\\b(?:rand\\w*|uniform|nextval)\\s*\\(|(?:uuid\\w*|clock_timestamp)\\s*\\(\\s*\\)', sql) is not none) }}
{% endmacro %}


{# `sql` with the user's columns said to be those of `table`. #}
{% macro qualified(sql, table) %}
    {{ return(sql.replace('\u0000.', '\u0000<' ~ table ~ '.')) }}
{% endmacro %}


{% macro unmarked(sql) %}
    {{ return(sql.replace('\u0000<', '').replace('\u0000.', '').replace('\u0000>', '')) }}
{% endmacro %}


{# The tokens join back into the text. A literal, a quoted name or a comment is one token. #}
{% macro tokens_of(sql) %}
    {{ return(modules.re.findall(
        '(?s)\u0000[<.][^\u0000]*\u0000>|--[^\n]*|/\\*.*?\\*/|' ~ sqlsplit.quoted_token() ~ '|\\w+|\\s+|\\|\\||.', sql
    )) }}
{% endmacro %}


{# SQL that a macro wrote on several lines, on one. #}
{% macro on_one_line(sql) %}
    {% if '\n' not in sql %}
        {{ return(sql.strip()) }}
    {% endif %}
    {% set tokens, kept = sqlsplit.tokens_of(sql.strip()), [] %}
    {% for token in tokens %}
        {% if token.strip() %}
            {% do kept.append(token) %}
        {% elif kept[-1] not in ['(', '['] and tokens[loop.index] not in [')', ']', ','] %}
            {% do kept.append(' ') %}
        {% endif %}
    {% endfor %}
    {{ return(kept | join) }}
{% endmacro %}


{# The tokens, with each outermost (...), [...] and case...end gathered into a list. #}
{% macro grouped_tokens(tokens) %}
    {% set items, open = [], [] %}
    {% for token in tokens %}
        {% if token in ['(', '[', 'case'] %}
            {% do open.append(loop.index0) %}
        {% elif not open %}
            {% do items.append(token) %}
        {% elif token in [')', ']', 'end'] %}
            {% set start = open.pop() %}
            {% if not open %}
                {% do items.append(tokens[start:loop.index]) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}
