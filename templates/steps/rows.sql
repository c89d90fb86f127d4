{# From arrays to rows. #}

{% macro exploded_name(job, n=1) %}
    {{ return(job.stem ~ '_piece' ~ (n if n > 1 else '')) }}
{% endmacro %}


{#
    A row for each element that passes `condition`, which is written in terms of exploded_name.
    Returns the expressions for the elements and their position.
#}
{% macro explode_where(job, arrays, condition=none, may_be_empty=false) %}
    {% set options, sql = job.options, job.sql %}
    {% set names = [] %}
    {% for array in arrays %}
        {% do names.append(sqlsplit.exploded_name(job, loop.index)) %}
    {% endfor %}
    {% set position = job.stem ~ '_position' if options.position or options.order_by else none %}
    {% set how = {
        'arrays': arrays, 'names': names, 'position': position, 'outer': options.keep_rows,
        'distinct': options.distinct, 'may_be_empty': may_be_empty
    } %}

    {% if not (condition and position) %}
        {% if condition %}
            {% do how.update({'arrays': [sqlsplit.filtered(job, arrays[0], names[0], condition)], 'may_be_empty': true}) %}
        {% endif %}
        {% do sqlsplit.explode(job, how) %}
        {{ return({'pieces': names, 'position': position}) }}
    {% elif not options.keep_rows %}
        {% do sqlsplit.explode(job, how) %}
        {% do job.filters.append(condition) %}
        {{ return({'pieces': names, 'position': position}) }}
    {% endif %}

    {# Positions count what is dropped, so drop afterwards. If nothing survives, the first row stays, as NULLs. #}
    {% set array = sqlsplit.let(job, 'pieces', arrays[0]) %}
    {% set survivors = sqlsplit.let(job, 'survivors', sql.size.format(sqlsplit.filtered(job, array, names[0], condition))) %}
    {% do how.update({'arrays': [array]}) %}
    {% do sqlsplit.explode(job, how) %}
    {% do job.filters.append(
        '(' ~ condition ~ ' or (coalesce(' ~ survivors ~ ', 0) = 0 and coalesce(' ~ position ~ ', 1) = 1))'
    ) %}
    {{ return({
        'pieces': [sqlsplit.when(survivors ~ ' > 0', names[0])],
        'position': sqlsplit.when(survivors ~ ' > 0', position)
    }) }}
{% endmacro %}


{% macro finish_rows(job, row) %}
    {% if job.options.position %}
        {% do sqlsplit.add_column(job, sqlsplit.given_name(job, job.options.position), row.position, 'position') %}
    {% endif %}
    {% set order = [] %}
    {% for name in sqlsplit.input_names(job, 'order_by') %}
        {# As a helper, because the name itself may by then mean a new column. #}
        {% do order.append(sqlsplit.let(job, 'order', sqlsplit.identifier(job.sql, name)) ~ ' nulls last') %}
    {% endfor %}
    {{ return(sqlsplit.finish(job, ['order by ' ~ (order + [job.stem ~ '_position']) | join(', ')] if order else [])) }}
{% endmacro %}


{# The rest serve the dialects' explode macros. #}

{% macro named_arrays(job, arrays) %}
    {% set names = [] %}
    {% for array in arrays %}
        {% do names.append(sqlsplit.let(job, 'pieces', array)) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro longest_size(job, arrays) %}
    {% set sizes = [] %}
    {% for array in arrays %}
        {% do sizes.append('coalesce(' ~ job.sql.size.format(array) ~ ', 0)') %}
    {% endfor %}
    {{ return('greatest(' ~ sizes | join(', ') ~ ')') }}
{% endmacro %}


{# [name, expression] for each array's element at `index`. #}
{% macro elements_at(job, arrays, names, index) %}
    {% set columns = [] %}
    {% for array in arrays %}
        {% do columns.append([names[loop.index0], job.sql.element.format(array, index)]) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
