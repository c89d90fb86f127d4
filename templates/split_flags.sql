{# One true/false column per value. #}
{% macro split_flags(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    values=none, prefix=none
) %}
    {% set job = sqlsplit.start(source, {
        'column': column, 'delimiter': delimiter, 'keep': keep, 'trim': trim, 'empty': empty,
        'quote': quote, 'values': values, 'prefix': prefix
    }) %}
    {% set wanted = sqlsplit.discover_values(job) if values is none else values %}
    {% set cell = sqlsplit.cell(job) %}
    {% set written = sqlsplit.pieces(job, sqlsplit.cells_trimmed_early(job)[0]) if wanted else none %}
    {% set pieces = sqlsplit.let(job, 'pieces', sqlsplit.unwrapped_all(job, written)) if wanted else none %}

    {% for name, value in sqlsplit.named_texts(job, wanted) %}
        {% set flag = job.sql.has.format(pieces, sqlsplit.literal(job, value)) %}
        {% if value == '' and empty != 'keep' %}
            {% set flag = sqlsplit.when(cell ~ ' is not null', 'false') %}
        {% elif job.options.trim or quote or job.delimiters | length > 1 %}
            {# On some engines, working through a NULL array gives an empty one. #}
            {% set flag = sqlsplit.when(cell ~ ' is not null', flag) %}
        {% endif %}
        {% do sqlsplit.add_column(job, name, flag, 'values' if values is mapping else 'prefix') %}
    {% endfor %}
    {{ return(sqlsplit.finish(job)) }}
{% endmacro %}
