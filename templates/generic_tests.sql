{# dbt's generic tests. Each gives the rows that fail, and passes NULL cells. #}

{% test piece_count(
    model, column_name, delimiter=',', min=none, max=none, trim=false, empty='keep', quote=none,
    syntax=none, escape=none, invalid='error'
) %}
    {% set options, stages, cell = sqlsplit.start_test('piece_count', model, {
        'expression': column_name, 'delimiter': delimiter, 'min': min, 'max': max, 'trim': trim, 'empty': empty,
        'quote': quote, 'syntax': syntax, 'escape': escape, 'invalid': invalid
    }) %}
    {% if cell %}
        select *
        from {{ model }}
        where {{ sqlsplit.finish_value(stages, cell, sqlsplit.stage_count(stages, cell, options), 'integer') }}
            {{ '< ' ~ min if max is none else 'not between ' ~ (min or 0) ~ ' and ' ~ max }}
    {% endif %}
{% endtest %}


{% test accepted_pieces(
    model, column_name, values, delimiter=',', trim=false, empty='keep', quote=none, syntax=none, escape=none, invalid='error'
) %}
    {% set options, stages, cell = sqlsplit.start_test('accepted_pieces', model, {
        'expression': column_name, 'values': values, 'delimiter': delimiter, 'trim': trim, 'empty': empty,
        'quote': quote, 'syntax': syntax, 'escape': escape, 'invalid': invalid
    }) %}
    {% if cell %}
        {% set accepted = sqlsplit.as_list(values) + ([] if empty == 'keep' else ['']) %}
        {% set pieces = sqlsplit.stage_each_piece(stages, sqlsplit.stage_pieces(stages, cell, options).list, sqlsplit.cleaning(options)) %}
        {% set others = sqlsplit.list_filter(pieces, 'not (' ~ sqlsplit.is_in('p', accepted) ~ ')') %}
        select *
        from {{ model }}
        where {{ sqlsplit.finish_value(stages, cell, sqlsplit.list_size(others), 'integer') }} > 0
    {% endif %}
{% endtest %}


{# utm_source= has no value, and neither has a bare utm_source. #}
{% test required_keys(model, column_name, keys, decode='none', ignore_case=false, fragment=false) %}
    {% set options, stages, cell = sqlsplit.start_test('required_keys', model, {
        'expression': column_name, 'keys': keys, 'decode': decode, 'ignore_case': ignore_case, 'fragment': fragment
    }, dict(sqlsplit.query_syntax(), empty='drop')) %}
    {% if cell %}
        {% set spellings = [] %}
        {% for key in sqlsplit.as_list(keys) %}
            {% do spellings.append(sqlsplit.spellings(key, options)) %}
        {% endfor %}
        {% set values = sqlsplit.stage_lookup(stages, sqlsplit.stage_query(stages, cell, options), spellings, options) %}
        {% set lacking = cell.sql ~ ' is not null and (' ~ values | join(' is null or ') ~ ' is null)' %}
        select *
        from {{ model }}
        where {{ sqlsplit.finish_value(stages, cell, lacking, 'boolean') }}
    {% endif %}
{% endtest %}


{# `start_value` for a column of `model`, which is a relation or, with a `where`, a subquery and its alias. #}
{% macro start_test(name, model, given, fixed={}) %}
    {% set source = 'select * from ' ~ model if model is string else model %}
    {% set type = sqlsplit.host_type(source, sqlsplit.probe(sqlsplit.read_source(source), given.expression)) if execute else '' %}
    {{ return(sqlsplit.start_value(name, given, fixed, type)) }}
{% endmacro %}
