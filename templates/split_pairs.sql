{# The values of a key=value list, as columns or as rows. #}
{% macro split_pairs(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    separator='=', keys=none, prefix='', duplicates='first', ignore_case=false,
    to='columns', into=none, position=none, keep_rows=true
) %}
    {% set job = sqlsplit.start(source, {
        'column': column, 'delimiter': delimiter, 'keep': keep, 'trim': trim, 'empty': empty,
        'quote': quote, 'separator': separator, 'keys': keys, 'prefix': prefix,
        'duplicates': duplicates, 'ignore_case': ignore_case, 'to': to, 'into': into,
        'position': position, 'keep_rows': keep_rows
    }) %}
    {% for delimiter in job.delimiters %}
        {% do sqlsplit.require(
            delimiter not in separator,
            'separator', 'must not hold the delimiter, or no pair could have one', separator
        ) %}
    {% endfor %}
    {% do sqlsplit.require(
        not (quote and trim and separator[0] in sqlsplit.whitespace()),
        'separator', 'must not start with white space when both quote and trim are on', separator,
        'Leave trim off.'
    ) %}
    {{ return(sqlsplit.finish_pairs(job, sqlsplit.cell(job))) }}
{% endmacro %}


{# The query for the pairs in `text`. split_query ends here too. #}
{% macro finish_pairs(job, text) %}
    {% set options = job.options %}
    {% set keys = options['keys'] %}
    {% set unused = {'prefix': '', 'duplicates': 'first'} if options.to == 'rows'
        else {'into': none, 'position': none, 'keep_rows': true} %}
    {% for option, default in unused.items() %}
        {% do sqlsplit.require(
            options[option] == default,
            option, "does not apply with to='" ~ options.to ~ "'", options[option], 'Leave it out, or change to.'
        ) %}
    {% endfor %}
    {% if options.to == 'rows' %}
        {{ return(sqlsplit.pairs_to_rows(job, text)) }}
    {% endif %}

    {% set wanted = sqlsplit.discover_keys(job, text) if keys is none else keys %}
    {% for name, key in sqlsplit.named_texts(job, wanted) %}
        {% set value = sqlsplit.value_for_key(job, text, key, loop.length) %}
        {% do sqlsplit.add_column(job, name, value, 'keys' if keys is mapping else 'prefix') %}
    {% endfor %}
    {{ return(sqlsplit.finish(job)) }}
{% endmacro %}


{% macro pairs_to_rows(job, text) %}
    {% set keys = job.options['keys'] %}
    {% set into = sqlsplit.as_list(job.options.into) or ['key', 'value'] %}
    {% do sqlsplit.require(
        into | length == 2, 'into', 'must be two names, for the key and the value', job.options.into
    ) %}
    {% do sqlsplit.require(keys is not mapping, 'keys', "must be a list with to='rows'", keys) %}

    {% set row = sqlsplit.explode_pairs(job, text, keys) %}
    {% set pair = sqlsplit.let(job, 'pair', row.pieces[0]) %}
    {% set key = sqlsplit.decoded(job, sqlsplit.key_of(job, pair)) %}
    {% set value = sqlsplit.decoded(job, sqlsplit.cleaned(job, sqlsplit.value_of(job, pair))) %}
    {% do sqlsplit.add_column(job, sqlsplit.given_name(job, into[0]), key, 'into') %}
    {% do sqlsplit.add_column(job, sqlsplit.given_name(job, into[1]), value, 'into') %}
    {{ return(sqlsplit.finish_rows(job, row)) }}
{% endmacro %}
