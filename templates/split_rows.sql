{# One row per piece. A list of columns is split in step. #}
{% macro split_rows(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    into=none, position=none, keep_rows=true, distinct=false, order_by=none
) %}
    {% set job = sqlsplit.start(source, {
        'column': column, 'delimiter': delimiter, 'keep': keep, 'trim': trim, 'empty': empty,
        'quote': quote, 'into': into, 'position': position, 'keep_rows': keep_rows,
        'distinct': distinct, 'order_by': order_by
    }, parallel=true) %}
    {% set names = sqlsplit.as_list(into) %}
    {% do sqlsplit.require(
        into is none or names | length == job.targets | length,
        'into', 'must give one name for each column', into
    ) %}
    {% do sqlsplit.require(
        job.targets | length == 1 or not (distinct or empty == 'drop'),
        'column', "must be one column with distinct or empty='drop', which would misalign lists",
        column, "Use empty='null', or split the columns one by one."
    ) %}

    {% set arrays = [] %}
    {% for cell in sqlsplit.cells_trimmed_early(job) %}
        {% set pieces = sqlsplit.pieces(job, cell) %}
        {% do arrays.append(sqlsplit.unwrapped_all(job, pieces) if distinct else pieces) %}
    {% endfor %}

    {% set piece = sqlsplit.exploded_name(job) %}
    {% set survives = piece ~ " <> ''" if distinct else sqlsplit.not_empty(job, piece) %}
    {% set row = sqlsplit.explode_where(job, arrays, survives if empty == 'drop' else none) %}

    {% for piece in row.pieces %}
        {% set value = sqlsplit.emptied(job, piece) if distinct else sqlsplit.cleaned(job, piece) %}
        {% if into is none %}
            {% do sqlsplit.replace_column(job, job.targets[loop.index0], value) %}
        {% else %}
            {% do sqlsplit.add_column(job, sqlsplit.given_name(job, names[loop.index0]), value, 'into') %}
        {% endif %}
    {% endfor %}
    {{ return(sqlsplit.finish_rows(job, row)) }}
{% endmacro %}
