{#
    What a split reads: a dbt relation, a table name, a SELECT or another split.

    given      as it was passed
    table      its name, if it is a table
    select     otherwise its SELECT
    ctes       for another split, the WITH before that SELECT, so that a chain stays flat
    calls      and the comment on top of it
#}
{% macro read_source(source) %}
    {% set text = sqlsplit.without_semicolon((source | string).strip()) %}
    {% do sqlsplit.require(
        text and (source is string or source.identifier is defined),
        'source', 'must be a table, a SELECT or another split', source
    ) %}
    {% set read = {'given': source, 'text': text, 'table': none, 'select': none, 'ctes': '', 'calls': ''} %}
    {% if source is string and text.startswith('-- sqlsplit: ') %}
        {% do read.update(sqlsplit.parts_of_split(text)) %}
    {% elif source is string and sqlsplit.starts_as_query(text) %}
        {% do read.update({'select': text}) %}
    {% elif text.startswith('(') %}
        {# Under --empty or a microbatch, dbt renders a relation as a subquery that may have an alias. #}
        {% do read.update({'select': 'select * from ' ~ text, 'text': 'select * from ' ~ text}) %}
    {% else %}
        {% do read.update({'table': sqlsplit.table_name(text) if source is string else text}) %}
    {% endif %}
    {{ return(read) }}
{% endmacro %}


{# "select 1; -- done" becomes "select 1". An ending that might be the rest of a literal stays: select 'a;--b' #}
{% macro without_semicolon(text) %}
    {% set found = modules.re.search(';(?:[\\s;]|--[^\n]*(?:\n|$)|/\\*(?:[^*]|\\*+[^*/])*\\*+/)*$', text) %}
    {% set ending = found.group(0) if found else '' %}
    {% set start = text[:text | length - ending | length] %}
    {{ return(text if ["'", '"', '`', '$'] | select('in', ending) | select('in', start) | list else start.rstrip()) }}
{% endmacro %}


{% macro starts_as_query(text) %}
    {{ return(modules.re.match(
        '(?i)(?:(?:select|with|from|values|table|pivot|unpivot)(?:[\\s(*\'"`]|/\\*|--)|\\(|--|/\\*)', text
    ) is not none) }}
{% endmacro %}


{# The text of another split, taken apart. A blank line stands before its last SELECT. #}
{% macro parts_of_split(text) %}
    {% set calls = modules.re.match('(?:-- (?:sqlsplit: |    )[^\n]*\n)*', text).group(0) %}
    {% set query = text[calls | length:] %}
    {% set query = query[16:-19] if query.startswith('select * from (\n') and query.endswith('\n) as _split_result') else query %}
    {% set select = query.split('\n)\n\n')[-1] %}
    {% set opening = modules.re.match('with\\s', query) %}
    {% set tokens = sqlsplit.tokens_of(select) %}
    {% if opening and select != query and select.startswith('select') and tokens.count('(') == tokens.count(')') %}
        {{ return({'calls': calls, 'ctes': query[4:query | length - select | length - 2], 'select': select}) }}
    {% endif %}
    {{ return({'calls': calls, 'select': query}) }}
{% endmacro %}


{# The [name, ''] pairs of another split, if its last SELECT lists them. Otherwise none. #}
{% macro columns_of_split(source) %}
    {% if not (source.calls and source.select.startswith('select')) %}
        {{ return(none) }}
    {% endif %}
    {% set rules, columns = sqlsplit.name_rules(), [] %}
    {% set items = sqlsplit.grouped_tokens(sqlsplit.tokens_of(source.select)) %}
    {% for item in items %}
        {% set is_last = item == '\n' and items[loop.index:loop.index + 1] == ['from'] %}
        {% if item == '*' %}
            {{ return(none) }}
        {% elif item == ',' or is_last %}
            {% set written = sqlsplit.text_of([items[loop.index0 - 1]]) %}
            {% set name = written[1:-1] if written.startswith(rules.quote) else sqlsplit.folded(rules, written) %}
            {% if not (sqlsplit.is_plain(written) or sqlsplit.identifier(rules, name) == written) %}
                {{ return(none) }}
            {% endif %}
            {% do columns.append([name, '']) %}
            {% if is_last %}
                {{ return(columns) }}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Plain parts follow the rule for names. Anything else is already in the engine's own syntax. #}
{% macro table_name(text) %}
    {% set rules, parts = sqlsplit.name_rules(), [] %}
    {% for part in text.split('.') %}
        {% if not sqlsplit.is_plain(part) %}
            {{ return(text) }}
        {% endif %}
        {% do parts.append(sqlsplit.identifier(rules, sqlsplit.exact_name(rules, part))) %}
    {% endfor %}
    {{ return(parts | join('.')) }}
{% endmacro %}


{# A query for no rows, which shows the names and types of the source's columns, or of an expression. #}
{% macro probe(source, expression=none) %}
    {% set selected = sqlsplit.unmarked(expression) ~ ' as probed' if expression else '*' %}
    {{ return('select ' ~ selected ~ ' from ' ~ (source.table or '(\n' ~ source.text ~ '\n)') ~ ' as _split_probe limit 0') }}
{% endmacro %}
