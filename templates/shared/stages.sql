{#
    A split is a list of stages. Each gives a name to some SQL, as a helper column that later
    stages can use. Only macros whose names start with `stage` add to the list.

    In a table split the stages become CTEs or lateral joins (dialects/shared/queries.sql); in a
    single value they become one expression. A short stage that is used once is written in place
    (tidying.sql), so a template can name every step without cluttering the SQL.
#}

{# `texts` is everything of the user's that the SQL may hold. No helper's name will be found in it. #}
{% macro new_stages(texts, single=false) %}
    {% set taken = (texts | string).lower() %}
    {% for n in range(1, taken.count('_split') + 2) %}
        {% set stem = '_split' ~ (n if n > 1 else '') ~ '_' %}
        {% if stem not in taken %}
            {{ return({'stem': stem, 'single': single, 'all': [], 'by_sql': {}, 'counts': {}}) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The stages of a table split. `columns` are the new ones, in case they came from the data. #}
{% macro stages_for(split, columns=[]) %}
    {% set source = split.source %}
    {# An earlier split's helpers are gone, but if it had to avoid their usual names, so must this one. #}
    {% set avoided = modules.re.findall('_split[0-9]+_', source.text) %}
    {% set written = source.calls if source.calls and not avoided else source.text ~ ('_split_' if source.calls else '') %}
    {{ return(sqlsplit.new_stages([split.given, split.inputs, columns, written])) }}
{% endmacro %}


{#
    Adds `sql` as a stage, and returns its helper's name. Stages of one name share a CTE if they can.

    comment   one line, for a step that is not obvious
    holds     'text', 'list' or 'other'; or 'cell' for text that costs nothing to work out
    pinned    never written in place, because a lambda uses it or its engine needs a plain column
#}
{% macro stage(stages, name, sql, comment=none, holds='text', pinned=false) %}
    {% set sql = sqlsplit.on_one_line(sql) %}
    {% if sql.startswith(stages.stem) and sqlsplit.is_plain(sql) and not pinned %}
        {{ return(sql) }}
    {% elif sql in stages.by_sql and not pinned %}
        {{ return(stages.by_sql[sql]) }}
    {% endif %}
    {% set used, homes = sqlsplit.helpers_in(stages, sql), [] %}
    {% for earlier in stages.all | reverse %}
        {% if earlier.makes_rows or used | select('in', earlier.helpers) | list %}
            {% break %}
        {% elif earlier.name == name %}
            {% do homes.append(earlier) %}
        {% endif %}
    {% endfor %}
    {% if not homes %}
        {% do stages.all.append(sqlsplit.empty_stage(name, comment)) %}
    {% endif %}
    {% set helper = sqlsplit.add_helper(stages, (homes or stages.all)[-1], name, sql, holds, pinned) %}
    {% do stages.by_sql.update({sql: helper}) %}
    {{ return(helper) }}
{% endmacro %}


{% macro stage_all(stages, name, values, comment=none, holds='text', pinned=false) %}
    {% set helpers = [] %}
    {% for sql in values %}
        {% do helpers.append(sqlsplit.stage(stages, name, sql, comment, holds, pinned)) %}
    {% endfor %}
    {{ return(helpers) }}
{% endmacro %}


{#
    Adds the stage that makes rows, for a dialect's `stage_unnest`. Returns the helpers for
    `pieces` and `position`, which read from `join` or, without one, make the rows themselves.
#}
{% macro stage_of_rows(stages, pieces, position=none, join='') %}
    {% set stage, helpers = sqlsplit.empty_stage('rows', none), [] %}
    {% do stage.update({'makes_rows': true, 'join': sqlsplit.on_one_line(join)}) %}
    {% do stages.all.append(stage) %}
    {% for sql in pieces %}
        {% do helpers.append(sqlsplit.add_helper(stages, stage, 'piece', sql)) %}
    {% endfor %}
    {{ return({
        'pieces': helpers,
        'position': sqlsplit.add_helper(stages, stage, 'position', position, 'other') if position else none
    }) }}
{% endmacro %}


{% macro empty_stage(name, comment) %}
    {{ return({'name': name, 'comment': comment, 'columns': [], 'helpers': {}, 'makes_rows': false, 'join': ''}) }}
{% endmacro %}


{% macro add_helper(stages, stage, name, sql, holds='text', pinned=false) %}
    {% set number = stages.counts.get(name, 0) + 1 %}
    {% set helper = stages.stem ~ name ~ ('_' ~ number if number > 1 else '') %}
    {% do stages.counts.update({name: number}) %}
    {% do stage.helpers.update({helper: true}) %}
    {% do stage.columns.append({'helper': helper, 'sql': sqlsplit.on_one_line(sql), 'holds': holds, 'pinned': pinned}) %}
    {{ return(helper) }}
{% endmacro %}


{# Each use of a helper. #}
{% macro helpers_in(stages, sql) %}
    {{ return(modules.re.findall(stages.stem ~ '[a-z0-9_]+', sql)) }}
{% endmacro %}


{#
    A step is SQL that turns one text into another, such as a trim. It is written in terms of
    `each`, so that it can be applied to a value or put in a lambda.
#}
{% macro step(name, sql, comment=none) %}
    {{ return({'name': name, 'sql': sqlsplit.on_one_line(sql), 'comment': comment}) }}
{% endmacro %}


{# The same work in fewer steps: one that reads its text once, and needs no comment, wraps the step before it. #}
{% macro fused(steps) %}
    {% set result = [] %}
    {% for step in steps %}
        {% if result and step.sql.count(sqlsplit.each()) == 1 and not step.comment %}
            {% set inner = result.pop() %}
            {% set around = step.sql.split(sqlsplit.each()) %}
            {% set sql = around[0] ~ sqlsplit.bracketed(inner.sql, around[0], around[1]) ~ around[1] %}
            {% do result.append(sqlsplit.step(inner.name ~ '_' ~ step.name, sql, inner.comment)) %}
        {% else %}
            {% do result.append(step) %}
        {% endif %}
    {% endfor %}
    {{ return(result) }}
{% endmacro %}


{% macro each() %}
    {{ return('\u0000v') }}
{% endmacro %}


{% macro applied(sql, value) %}
    {{ return(sql.replace(sqlsplit.each(), value)) }}
{% endmacro %}


{# A CASE of [condition, value] branches. #}
{% macro case_of(branches, otherwise=none) -%}
    case when {{ branches | map('join', ' then ') | join(' when ') }}{{ ' else ' ~ otherwise if otherwise else '' }} end
{%- endmacro %}


{% macro when(condition, value, otherwise=none) %}
    {{ return(sqlsplit.case_of([[condition, value]], otherwise)) }}
{% endmacro %}
