{# Forms of `query`: the steps as CTEs, or as lateral joins. #}

{#
    Each step is a CTE that passes every column on. The last SELECT must then leave the helpers out.

    exclude   the word that takes columns out of a star. Without it, the kept columns are listed
    replace   'together' if that star can also replace a column, 'apart' if it takes another SELECT.
              Without it, the kept columns are listed whenever one is replaced
    frame     from `open_query`, if the dialect has added to it
#}
{% macro query_in_ctes(query, exclude=none, replace=none, frame=none) %}
    {% set frame = frame or sqlsplit.open_query(query) %}
    {% set by_star = query.all and query.kept != [] and exclude and (replace or not query.replaced) %}
    {% set last = query.steps[-1] if query.steps and query.steps[-1].makes_rows else none %}
    {% set merges = last and (not (by_star and query.replaced) if last.join else sqlsplit.gives_whole_columns(last, query)) %}

    {% for step in (query.steps[:-1] if merges else query.steps) %}
        {% do sqlsplit.add_step(frame, step) %}
    {% endfor %}
    {% set query = sqlsplit.rewritten_query(query, sqlsplit.definitions_of(last)) if merges else query %}
    {% set join = last.join if merges else '' %}
    {% if not by_star %}
        {% set carried = sqlsplit.kept_entries(query, sqlsplit.alias_of(frame) if join else none) %}
        {{ return(sqlsplit.close_query(query, frame, carried, sqlsplit.from_clause(frame, join))) }}
    {% endif %}

    {% set replaced = ' replace (' ~ sqlsplit.aliased(query.replaced) | join(', ') ~ ')' if query.replaced else '' %}
    {% set hidden = frame.helpers + sqlsplit.identifiers(query.left_out) %}
    {% if replaced and hidden and replace == 'apart' %}
        {% do sqlsplit.add_cte(frame, 'replaced', sqlsplit.select_list(['*' ~ replaced], '    ') ~ '\n    from ' ~ frame.input) %}
    {% endif %}
    {% set star = (sqlsplit.alias_of(frame) ~ '.*' if join else '*')
        ~ (' ' ~ exclude ~ ' (' ~ hidden | join(', ') ~ ')' if hidden else '')
        ~ ('' if hidden and replace == 'apart' else replaced) %}
    {{ return(sqlsplit.close_query(query, frame, [star], sqlsplit.from_clause(frame, join))) }}
{% endmacro %}


{# Each step is joined beside the source, so `source.*` has no helper to shed. #}
{% macro query_in_laterals(query) %}
    {% if query.kept is none and (query.replaced or query.left_out or query.selected) %}
        {{ return(none) }}
    {% endif %}
    {% set frame, written, waiting, joins = sqlsplit.open_query(query), {}, [[]], [''] %}
    {% for step in query.steps %}
        {% set columns = [] %}
        {% for column in step.columns %}
            {% do columns.append(dict(column, sql=sqlsplit.with_helpers_written(query.stages, column.sql, written))) %}
        {% endfor %}
        {% set step = dict(step, columns=columns) %}
        {% if step.join or (loop.last and step.makes_rows and sqlsplit.gives_whole_columns(step, query)) %}
            {# Its columns are written where they are used. #}
            {% do written.update(sqlsplit.definitions_of(step)) %}
            {% set join = sqlsplit.join_lines(sqlsplit.qualified(step.join, sqlsplit.alias_of(frame)), '') %}
            {% do joins.append(joins[-1] ~ sqlsplit.lateral_joins(waiting[-1]) ~ join) %}
            {% do waiting.append([]) %}
        {% elif step.makes_rows and query.kept is not none %}
            {# Rows that a SELECT makes are quicker in a CTE, whose helpers a column list leaves out. #}
            {% set select = sqlsplit.select_list(['*'] + sqlsplit.helper_entries(step), '    ') %}
            {% set input = '    from ' ~ sqlsplit.aliased_input(frame) ~ sqlsplit.lateral_joins(waiting[-1], '    ') %}
            {% do sqlsplit.add_cte(frame, step.name, select ~ '\n' ~ input) %}
            {% do waiting.append([]) %}
        {% else %}
            {% do waiting[-1].append(dict(step, alias=sqlsplit.free_name(frame, step.name))) %}
        {% endif %}
    {% endfor %}

    {% set query, alias = sqlsplit.rewritten_query(query, written), sqlsplit.alias_of(frame) %}
    {% set carried = [alias ~ '.*'] if query.kept is none else sqlsplit.kept_entries(query, alias) %}
    {% set input = 'from ' ~ sqlsplit.aliased_input(frame) ~ joins[-1] ~ sqlsplit.lateral_joins(waiting[-1]) %}
    {{ return(sqlsplit.close_query(query, frame, carried, input)) }}
{% endmacro %}


{% macro one_lateral_each(steps, joiner, margin='') %}
    {% set joins = [] %}
    {% for step in steps %}
        {% do joins.append(
            joiner ~ 'lateral (\n' ~ sqlsplit.comment_lines(step.comment, margin ~ '    ')
            ~ sqlsplit.select_list(sqlsplit.helper_entries(step), margin ~ '    ') ~ '\n' ~ margin ~ ') as ' ~ step.alias
        ) %}
    {% endfor %}
    {{ return(joins | join) }}
{% endmacro %}


{# Whether each of a step's helpers is a whole column of the result, and is used for nothing else. #}
{% macro gives_whole_columns(step, query) %}
    {% set selected = (query.replaced + query.added) | map(attribute='sql') | list %}
    {% for column in step.columns if column.uses != 1 or column.helper not in selected %}
        {{ return(false) }}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}


{% macro definitions_of(step) %}
    {% set written = {} %}
    {% for column in step.columns %}
        {% do written.update({column.helper: column.sql}) %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}


{# `sql`, a whole query or none. It is refused if it takes more bytes than the engine's `limit`. #}
{% macro within_limit(sql, limit, engine) %}
    {% set size = sqlsplit.size_in_bytes(sqlsplit.unmarked(sql or '')) %}
    {% if size > limit %}
        {% do sqlsplit.refuse(
            'the query would take ' ~ size ~ ' bytes, and ' ~ engine ~ "'s limit is " ~ limit ~ '. Ask for fewer columns, or split into rows.'
        ) %}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}
