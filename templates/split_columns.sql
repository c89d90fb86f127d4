{# One column per piece. #}
{% macro split_columns(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    count=none, into=none, prefix=none, suffix='', too_many='merge', too_few='null', from_end=false
) %}
    {% set job = sqlsplit.start(source, {
        'column': column, 'delimiter': delimiter, 'keep': keep, 'trim': trim, 'empty': empty,
        'quote': quote, 'count': count, 'into': into, 'prefix': prefix, 'suffix': suffix,
        'too_many': too_many, 'too_few': too_few, 'from_end': from_end
    }) %}
    {% set names = sqlsplit.field_names(job) %}
    {% for value in (sqlsplit.fields(job, names | length) if names else []) %}
        {% do sqlsplit.add_column(job, names[loop.index0], value, 'prefix' if into is none else 'into') %}
    {% endfor %}
    {{ return(sqlsplit.finish(job)) }}
{% endmacro %}


{% macro field_names(job) %}
    {% set options = job.options %}
    {% set names = [] %}
    {% if options.into is none %}
        {% for n in range(1, (options.count or sqlsplit.discover_count(job)) + 1) %}
            {% do names.append(sqlsplit.derived_name(job, n ~ options.suffix)) %}
        {% endfor %}
        {{ return(sqlsplit.told_apart(job, names)) }}
    {% endif %}

    {% for name in sqlsplit.as_list(options.into) %}
        {% do names.append(sqlsplit.given_name(job, name)) %}
    {% endfor %}
    {% do sqlsplit.require(
        options.count in [none, names | length],
        'count', 'must equal the number of names in into', options.count, 'Leave count out.'
    ) %}
    {% do sqlsplit.require(
        options.prefix is none and not options.suffix,
        'into', 'gives whole names, so prefix and suffix do not apply', options.into, 'Leave them out.'
    ) %}
    {{ return(names) }}
{% endmacro %}


{# An expression for each of the `count` columns. #}
{% macro fields(job, count) %}
    {% set options, sql = job.options, job.sql %}
    {% set cell = sqlsplit.cell(job) %}
    {% set merge = options.too_many == 'merge' %}
    {% set values = [] %}
    {% if sqlsplit.splits_plainly(job) and not options.from_end and 'error' not in [options.too_many, options.too_few] %}
        {% for field in sqlsplit.leading_fields(job, cell, job.delimiters[0], count, merge) %}
            {% do values.append(sqlsplit.cleaned(job, field)) %}
        {% endfor %}
        {{ return(values) }}
    {% endif %}

    {% set pieces = sqlsplit.counted_pieces(job, cell, count) %}
    {% set surplus = sql.size.format(pieces) ~ ' > ' ~ count %}
    {% for n in range(1, count + 1) %}
        {% set piece = sqlsplit.piece_at(job, pieces, n - count - 1 if options.from_end else n) %}
        {% if merge and n == (1 if options.from_end else count) %}
            {% set field = sqlsplit.when(surplus, sqlsplit.merged_rest(job, cell, pieces, count), piece) %}
            {% do values.append(sqlsplit.cleaned(job, field, as_written=surplus)) %}
        {% else %}
            {% do values.append(sqlsplit.cleaned(job, piece)) %}
        {% endif %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# The pieces, failing the query where their number is an error. #}
{% macro counted_pieces(job, cell, count) %}
    {% set sql = job.sql %}
    {% set pieces = sqlsplit.let(job, 'pieces', sqlsplit.surviving_pieces(job, cell)) %}
    {% set faults = [] %}
    {% for option, operator, word in [['too_many', '>', 'more'], ['too_few', '<', 'fewer']] %}
        {% if job.options[option] == 'error' %}
            {% set message = 'sqlsplit: ' ~ word ~ ' than ' ~ count ~ ' pieces (' ~ option ~ ' is error) in: ' %}
            {% set fault = sql.size.format(pieces) ~ ' ' ~ operator ~ ' ' ~ count ~ ' and ' ~ cell ~ ' is not null' %}
            {% set failure = sql.fail.format(sqlsplit.literal(job, message) ~ ' || ' ~ cell, fault) %}
            {% do faults.append([fault, sql.array_of.format(failure)]) %}
        {% endif %}
    {% endfor %}
    {% if faults %}
        {{ return(sqlsplit.let(job, 'checked', sqlsplit.when_each(faults, pieces))) }}
    {% endif %}
    {{ return(pieces) }}
{% endmacro %}


{# What the other columns leave of a cell that has more than `count` pieces. #}
{% macro merged_rest(job, cell, pieces, count) %}
    {% set sql, first, from_end = job.sql, job.delimiters[0], job.options.from_end %}
    {% if job.delimiters | length == 1 or job.options.empty == 'drop' %}
        {{ return(sqlsplit.joined_rest(job, pieces, first, count - 1, from_end)) }}
    {% elif job.delimiters | map('length') | unique | list | length > 1 %}
        {% set parts = sqlsplit.marked_split(job, cell, with_delimiters=true) %}
        {{ return(sqlsplit.joined_rest(job, parts, '', 2 * (count - 1), from_end)) }}
    {% endif %}

    {# Delimiters of one length may be swapped for the first without moving anything. #}
    {% if from_end %}
        {{ return('substr(' ~ cell ~ ', 1, length(' ~ sqlsplit.joined_rest(job, pieces, first, count - 1, true) ~ '))') }}
    {% endif %}
    {% set taken = sql.join.format(sql.head.format(pieces, count - 1), sqlsplit.literal(job, first)) %}
    {{ return('substr(' ~ cell ~ ', length(' ~ taken ~ ') + ' ~ (first | length + 1) ~ ')' if count > 1 else cell) }}
{% endmacro %}
