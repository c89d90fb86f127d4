{# Expressions for use inside a SELECT of the user's own. #}

{% macro split_piece(
    expression, delimiter, n, trim=false, empty='keep', quote=none, syntax=none, escape=none, type=none, invalid='error'
) %}
    {% set options, stages, cell = sqlsplit.start_value({
        'expression': expression, 'delimiter': delimiter, 'n': n, 'trim': trim, 'empty': empty, 'quote': quote,
        'syntax': syntax, 'escape': escape, 'type': type, 'invalid': invalid
    }) %}
    {% if sqlsplit.splits_plainly(cell, options) and n > 0 %}
        {% set pieces = sqlsplit.stage_fields(stages, cell.text, options.delimiters[0], [n], false) %}
    {% else %}
        {% set pieces = [sqlsplit.list_element(sqlsplit.stage_surviving_pieces(stages, cell, options).list, n)] %}
    {% endif %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.stage_each(stages, pieces, sqlsplit.cleaning(options))[0], options)) }}
{% endmacro %}


{% macro query_value(
    expression, key, empty='keep', decode='none', duplicates='first', ignore_case=false, fragment=false,
    type=none, invalid='error'
) %}
    {% set options, stages, cell = sqlsplit.start_value({
        'expression': expression, 'key': key, 'empty': empty, 'decode': decode, 'duplicates': duplicates,
        'ignore_case': ignore_case, 'fragment': fragment, 'type': type, 'invalid': invalid
    }, sqlsplit.query_syntax()) %}
    {% set mark = sqlsplit.mark_of_only_key([key], options) %}
    {% set query = dict(sqlsplit.stage_query(stages, cell.text, options), key_is_likely=mark is not none) %}
    {% set value = sqlsplit.stage(stages, 'value', sqlsplit.stage_values(stages, query, [key], options)[0]) %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.where_url_holds(cell.text, mark, value) if mark else value, options)) }}
{% endmacro %}


{% macro url_part(expression, part, type=none, invalid='error') %}
    {% set options, stages, cell = sqlsplit.start_value({
        'expression': expression, 'part': part, 'type': type, 'invalid': invalid
    }, {'of_url': true}) %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.stage_url_part(stages, cell.text, part), options)) }}
{% endmacro %}


{# [options, stages, cell] for a single value. #}
{% macro start_value(given, fixed={}, type='') %}
    {% do sqlsplit.check_value('expression', given.expression, 'filled text') %}
    {% set options = sqlsplit.options_from(given, fixed) %}
    {{ return([options, sqlsplit.new_stages(given), sqlsplit.cell(sqlsplit.users_sql(given.expression), options, type)]) }}
{% endmacro %}


{% macro finish_value(stages, cell, value, options) %}
    {% set typed = sqlsplit.stage_typed(stages, value, options.type, options) %}
    {{ return(sqlsplit.as_expression(stages, typed, 'other' if options.type else 'text')) }}
{% endmacro %}
