{# The last SELECT: the input columns that are kept, then the new ones. #}

{#
    The whole query. `columns` are the new ones, each from `new_column`.
    `discovered` holds the options that were found in the data, for the comment on top.
#}
{% macro finish(split, stages, columns, discovered={}, filters=[], order=[]) %}
    {% set rules, keep, kept = sqlsplit.name_rules(), split.options.keep, sqlsplit.kept_names(split) %}
    {% set targets = split.targets if split.inputs is none else split.targets | select('in', split.inputs) | list %}
    {% set carried, replaced, added = {}, [], [] %}
    {% for name in (kept if kept is not none else targets if keep == 'all' else []) %}
        {% do carried.update({sqlsplit.identity(rules, name): true}) %}
    {% endfor %}
    {% for column in columns %}
        {% set in_place = column.in_place and sqlsplit.identity(rules, column.name) in carried %}
        {% do (replaced if in_place else added).append(column) %}
    {% endfor %}
    {% do sqlsplit.check_new_names(rules, carried, added) %}
    {% do sqlsplit.host_result(sqlsplit.result_columns(split, kept, replaced, added)) %}

    {% set query = sqlsplit.new_query(split, stages, sqlsplit.comment_on_top(split, discovered)) %}
    {% do query.update({
        'all': keep in ['all', 'others'], 'kept': kept, 'left_out': targets if keep == 'others' else [],
        'replaced': replaced, 'added': added, 'filters': filters, 'order': order
    }) %}
    {% set sql = sqlsplit.query(sqlsplit.tidy_query(query)) %}
    {% if sql %}
        {{ return(sqlsplit.unmarked(sql)) }}
    {% endif %}
    {% do sqlsplit.host_cannot_look(
        split.source.given,
        "this engine needs the source's column list to "
        ~ ('work out this expression' if split.selected else 'replace a column in place' if keep == 'all' else "honour keep='others'")
        ~ ', and it cannot be looked up here. List the columns in keep'
        ~ (', or name a new column with into.' if keep == 'all' and not split.selected else '.')
    ) %}
    {% do query.update({'kept': targets}) %}
    {{ return(sqlsplit.unmarked(sqlsplit.query(sqlsplit.tidy_query(query)))) }}
{% endmacro %}


{# `option` is the one to change if the name clashes. With `in_place`, it replaces the kept column of its name. #}
{% macro new_column(name, sql, option, type='text', in_place=false) %}
    {{ return({'name': name, 'sql': sqlsplit.on_one_line(sql), 'option': option, 'type': type, 'in_place': in_place}) }}
{% endmacro %}


{# The input columns to carry through, or none if that takes a column list and there is none. #}
{% macro kept_names(split) %}
    {% set keep = split.options.keep %}
    {% if keep is not string %}
        {{ return(sqlsplit.input_names(split, 'keep')) }}
    {% elif keep == 'none' %}
        {{ return([]) }}
    {% elif keep == 'all' or split.inputs is none %}
        {{ return(split.inputs) }}
    {% endif %}
    {{ return(split.inputs | reject('in', split.targets) | list) }}
{% endmacro %}


{% macro check_new_names(rules, carried, added) %}
    {% set taken = {} %}
    {% for column in added %}
        {% set identity = sqlsplit.identity(rules, column.name) %}
        {% if identity in carried or identity in taken %}
            {% do sqlsplit.refuse(
                'the new column ' ~ sqlsplit.shown(column.name) ~ ' clashes with '
                ~ ('an input column' if identity in carried else 'another new column') ~ '. Change ' ~ column.option
                ~ (', or leave that column out with keep.' if identity in carried else '.')
            ) %}
        {% endif %}
        {% do taken.update({identity: true}) %}
    {% endfor %}
{% endmacro %}


{# The result's [name, type] pairs, where they are known. #}
{% macro result_columns(split, kept, replaced, added) %}
    {% set columns, changed = [], {} %}
    {% for column in replaced %}
        {% do changed.update({column.name: column.type}) %}
    {% endfor %}
    {% for name in kept or [] %}
        {% do columns.append([name, changed.get(name) or split.types.get(name, '')]) %}
    {% endfor %}
    {% for column in added %}
        {% do columns.append([column.name, column.type]) %}
    {% endfor %}
    {{ return(none if kept is none else columns) }}
{% endmacro %}


{# What a dialect's `query` is given. dialects/default/stages.sql describes it. #}
{% macro new_query(split, stages, comment='') %}
    {% set subject = sqlsplit.snake_case(split.targets[0])[:30] %}
    {{ return({
        'comment': comment, 'source': split.source, 'selected': split.selected, 'stages': stages,
        'follows_with': sqlsplit.host_follows_with(),
        'subject': subject if sqlsplit.is_plain(subject) and subject != '_' else 'cell',
        'taken': (split.source.text ~ split.options.expression).lower(),
        'all': false, 'kept': [], 'left_out': [], 'replaced': [], 'added': [],
        'filters': [], 'order': [], 'clauses': []
    }) }}
{% endmacro %}


{% macro tidy_query(query) %}
    {% set uses = (query.replaced + query.added) | map(attribute='sql') | list + query.filters + query.order %}
    {% set tidied = sqlsplit.tidied(query.stages, uses) %}
    {% set result = sqlsplit.rewritten_query(query, tidied.written) %}
    {% do result.update({'steps': tidied.stages}) %}
    {{ return(result) }}
{% endmacro %}


{# A copy of `query` whose last SELECT has the helpers of `written` replaced. #}
{% macro rewritten_query(query, written) %}
    {% set result = {} %}
    {% do result.update(query) %}
    {% do result.update({'replaced': [], 'added': [], 'filters': [], 'order': []}) %}
    {% for field in ['replaced', 'added'] %}
        {% for column in query[field] %}
            {% do result[field].append({'name': column.name, 'sql': sqlsplit.with_helpers_written(query.stages, column.sql, written)}) %}
        {% endfor %}
    {% endfor %}
    {% for field in ['filters', 'order'] %}
        {% for sql in query[field] %}
            {% do result[field].append(sqlsplit.with_helpers_written(query.stages, sql, written)) %}
        {% endfor %}
    {% endfor %}
    {{ return(result) }}
{% endmacro %}
