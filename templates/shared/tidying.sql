{# Leaves only the stages that a person would write. #}

{#
    Returns the stages that stay, and `written`, the SQL to put in place of the other helpers.
    `uses` is the SQL of the last SELECT.

        with a as (select *, cast(s as text) as _split_text from t)
        select split(_split_text, ',')[1] from a

    becomes

        select split(cast(s as text), ',')[1] from t
#}
{% macro tidied(stages, uses) %}
    {% set counts, later, once_a_cell = {}, {}, {} %}
    {% do sqlsplit.count_helpers(stages, uses | join(' '), counts) %}
    {% for stage in stages.all | reverse %}
        {% do later.update(stage.helpers) %}
        {% for helper in (counts if stage.makes_rows else []) if helper not in later %}
            {# Written in place after this stage, it would be worked out again for every piece. #}
            {% do once_a_cell.update({helper: true}) %}
        {% endfor %}
        {% for column in stage.columns if column.helper in counts or stage.makes_rows %}
            {% do sqlsplit.count_helpers(stages, column.sql, counts) %}
        {% endfor %}
        {% do sqlsplit.count_helpers(stages, stage.join, counts) %}
    {% endfor %}

    {% set written, staying, whole = {}, [], {} %}
    {% for sql in uses %}
        {% do whole.update({sql: true}) %}
    {% endfor %}
    {% set joins = stages.all | map(attribute='join') | join(' ') %}
    {% for stage in stages.all %}
        {% set columns = [] %}
        {% for column in stage.columns if column.helper in counts or (stage.makes_rows and not stage.join) %}
            {% set sql, helper = sqlsplit.with_helpers_written(stages, column.sql, written), column.helper %}
            {% set movable = counts.get(helper) == 1 and not (stage.makes_rows or column.pinned or helper in once_a_cell) %}
            {# The user's own SQL cannot be qualified, so it stays out of a join, where its names could be ambiguous. #}
            {% set joined = sqlsplit.holds_users_sql(sql) and helper in sqlsplit.helpers_in(stages, joins) %}
            {% if movable and not joined and not stage.comment and (sql | length <= 90 or helper in whole) %}
                {% do written.update({helper: sql}) %}
            {% else %}
                {% do columns.append({
                    'helper': helper, 'sql': sql, 'holds': column.holds, 'uses': counts.get(helper, 0), 'is_reused': not movable
                }) %}
            {% endif %}
        {% endfor %}
        {% if columns and sqlsplit.can_join_previous(stages, stage, columns, staying) %}
            {% do staying[-1].columns.extend(columns) %}
        {% elif columns or stage.makes_rows %}
            {% do staying.append({
                'name': stage.name, 'comment': stage.comment, 'columns': columns, 'makes_rows': stage.makes_rows,
                'join': sqlsplit.with_helpers_written(stages, stage.join, written)
            }) %}
        {% endif %}
    {% endfor %}
    {{ return({'stages': staying, 'written': written}) }}
{% endmacro %}


{# Whether a stage needs nothing from the one before it, and so can share its SELECT. #}
{% macro can_join_previous(stages, stage, columns, staying) %}
    {% if not staying or stage.comment or stage.makes_rows or staying[-1].makes_rows or staying[-1].comment %}
        {{ return(false) }}
    {% endif %}
    {% set used = sqlsplit.helpers_in(stages, columns | map(attribute='sql') | join(' ')) %}
    {{ return(not staying[-1].columns | map(attribute='helper') | select('in', used) | list) }}
{% endmacro %}


{% macro count_helpers(stages, sql, counts) %}
    {% for helper in sqlsplit.helpers_in(stages, sql) %}
        {% do counts.update({helper: counts.get(helper, 0) + 1}) %}
    {% endfor %}
{% endmacro %}


{# `sql` with each helper that is in `written` replaced. #}
{% macro with_helpers_written(stages, sql, written) %}
    {% set helpers = sqlsplit.helpers_in(stages, sql) %}
    {% if not helpers | select('in', written) | list %}
        {{ return(sql) }}
    {% endif %}
    {% set around = modules.re.sub(stages.stem ~ '[a-z0-9_]+', '\u0000h', sql).split('\u0000h') %}
    {% set parts = [around[0]] %}
    {% for helper in helpers %}
        {% set before, after = around[loop.index0], around[loop.index] %}
        {% do parts.append(sqlsplit.bracketed(written[helper], before, after) if helper in written else helper) %}
        {% do parts.append(after) %}
    {% endfor %}
    {{ return(parts | join) }}
{% endmacro %}


{# `sql`, in brackets if it would not hold together between `before` and `after`. #}
{% macro bracketed(sql, before, after) %}
    {% set starts = not before or before.endswith(('(', '[', ', ', 'when ', 'then ', 'else ', '=> ')) %}
    {% set ends = not after or after.startswith((')', ']', ',', ' when ', ' then ', ' else ', ' end', ' as ')) %}
    {% if starts and ends %}
        {{ return(sql) }}
    {% endif %}
    {% set items = sqlsplit.grouped_tokens(sqlsplit.tokens_of(sql)) %}
    {% set loose = ' ' in items or (items == [sql] and sqlsplit.holds_users_sql(sql)) %}
    {{ return('(' ~ sql ~ ')' if loose or (sql.startswith('case ') and after.startswith(('[', ':', '.'))) else sql) }}
{% endmacro %}
