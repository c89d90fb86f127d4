{# A single value: from its options, through its stages, to one expression. #}

{# [options, stages, cell] for the call `name`. The cell is none where the options are only to be checked. #}
{% macro start_value(name, given, fixed={}, type='') %}
    {% set options = sqlsplit.options_from(name, given, fixed) %}
    {% if sqlsplit.host_only_checks() %}
        {{ return([options, none, none]) }}
    {% endif %}
    {% set stages, sql = sqlsplit.new_stages(given, single=true), sqlsplit.users_sql(given.expression) %}
    {% set sql = sql.replace('\u0000<', '\u0000.') if sqlsplit.is_column(sql) else sqlsplit.stage(stages, 'input', sql, holds='other') %}
    {{ return([options, stages, sqlsplit.cell(sql, options, type)]) }}
{% endmacro %}


{# The expression for a text, after `empty` and `type`. #}
{% macro finish_text(stages, cell, value, options) %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.stage_typed(stages, value, options.type, options), options.type or 'text')) }}
{% endmacro %}


{# The expression for `value`, safe beside any operator. `holds` is as in `stage`, or the name of its type. #}
{% macro finish_value(stages, cell, value, holds='text') %}
    {% set sql = sqlsplit.as_expression(stages, sqlsplit.unless_lost(value, cell), holds) %}
    {% set uses = modules.re.findall('\u0000<[^\u0000]*', sql) %}
    {% if uses and sqlsplit.is_random(uses[0]) %}
        {% do sqlsplit.require(
            uses | length == 1 and '(select ' not in sql.replace(uses[0], ''),
            'expression', 'must give the same value each time, as this call cannot work it out just once for each row',
            uses[0][2:], 'Select it in a CTE first.'
        ) %}
    {% endif %}
    {{ return(sqlsplit.unmarked(sqlsplit.wrapped(sqlsplit.bracketed(sql, '=', '='), '    '))) }}
{% endmacro %}


{#
    Each helper is put into the first stage that holds all its uses: written out at each, or bound to a name.

        _split_text: lower(url)        _split_page: f(_split_text, _split_text)

    becomes

        transform([lower(url)], _text -> f(_text, _text))[1]
#}
{% macro as_expression(stages, value, holds) %}
    {% set columns = [{'helper': '', 'sql': sqlsplit.on_one_line(value), 'holds': holds}] %}
    {% for stage in stages.all | reverse %}
        {% for column in stage.columns | reverse if column.helper in sqlsplit.helpers_in(stages, columns | map(attribute='sql') | join(' ')) %}
            {% do columns.append(column) %}
        {% endfor %}
    {% endfor %}

    {% set waiting = columns | reverse | list %}
    {% for _ in columns[1:] %}
        {% set needed, home = sqlsplit.next_to_fold(stages, waiting) %}
        {% set column = waiting.pop(home) %}
        {% do waiting.insert(home, dict(column, sql=sqlsplit.with_helper_folded(stages, column, waiting[needed]))) %}
        {% do waiting.pop(needed) %}
    {% endfor %}
    {{ return(waiting[0].sql) }}
{% endmacro %}


{# [helper, home], as places in `waiting`: the first column that alone uses a helper, and the last such helper. #}
{% macro next_to_fold(stages, waiting) %}
    {% set users = {} %}
    {% for column in waiting %}
        {% set place = loop.index0 %}
        {% for helper in sqlsplit.helpers_in(stages, column.sql) %}
            {% do users.update({helper: place if users.get(helper, place) == place else -1}) %}
        {% endfor %}
    {% endfor %}
    {% set choices = [] %}
    {% for column in waiting if users.get(column.helper, -1) >= 0 %}
        {% do choices.append([users[column.helper], 0 - waiting.index(column)]) %}
    {% endfor %}
    {% set home, back = (choices | sort)[0] %}
    {{ return([0 - back, home]) }}
{% endmacro %}


{# The user's SQL is worked out once, unless it is a column. Ours is bound where that makes it much shorter. #}
{% macro with_helper_folded(stages, column, needed) %}
    {% set written = sqlsplit.with_helpers_written(stages, column.sql, {needed.helper: needed.sql}) %}
    {% set is_users = sqlsplit.holds_users_sql(needed.sql) %}
    {% if sqlsplit.helpers_in(stages, column.sql).count(needed.helper) == 1 or (needed.holds == 'cell' and not is_users and 'case ' not in needed.sql) %}
        {{ return(written) }}
    {% endif %}
    {% set name = needed.helper[stages.stem | length - 1:] %}
    {% set name = needed.helper if modules.re.search('(?i)\\b' ~ name ~ '\\b', column.sql) else name %}
    {% set body = sqlsplit.with_helpers_written(stages, column.sql, {needed.helper: name}) %}
    {% set bound = sqlsplit.bind(name, needed.sql, body, [needed.holds, column.holds]) %}
    {{ return(bound if bound and (is_users or bound | length + 60 < written | length) else written) }}
{% endmacro %}
