{# One column per piece. #}
{% macro split_columns(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    count=none, into=none, prefix=none, suffix='', too_many='merge', too_few='null', from_end=false,
    syntax=none, escape=none, types=none, invalid='error', expression=none
) %}
    {% set split = sqlsplit.split_of('split_columns', source, {
        'column': column, 'delimiter': delimiter, 'expression': expression, 'syntax': syntax, 'keep': keep,
        'count': count, 'into': into, 'prefix': prefix, 'suffix': suffix, 'trim': trim, 'empty': empty,
        'quote': quote, 'escape': escape, 'too_many': too_many, 'too_few': too_few, 'from_end': from_end,
        'types': types, 'invalid': invalid
    }) %}
    {% if not split %}
        {{ return(sqlsplit.unwritten()) }}
    {% endif %}
    {% set options, cell, names = split.options, split.cells[0], sqlsplit.field_names(split) %}
    {% set stages = sqlsplit.stages_for(split, names) %}

    {% if not names %}
        {% set values = [] %}
    {% elif sqlsplit.splits_plainly(cell, options) and not from_end and 'error' not in [too_many, too_few] %}
        {% set places = range(1, names | length + 1) | list %}
        {% set fields = sqlsplit.stage_fields(stages, cell.text, options.delimiters[0], places, too_many == 'merge') %}
        {% set values = sqlsplit.stage_each(stages, fields, sqlsplit.cleaning(options)) %}
    {% else %}
        {% set values = sqlsplit.stage_counted_fields(stages, cell, names | length, options) %}
    {% endif %}

    {% set columns = sqlsplit.stage_columns(stages, names, values, options, 'prefix' if into is none else 'into') %}
    {{ return(sqlsplit.finish(split, stages, columns, {'count': names | length} if names and not (count or into) else {})) }}
{% endmacro %}


{% macro field_names(split) %}
    {% set options, names = split.options, [] %}
    {% if options.into is none %}
        {{ return(sqlsplit.numbered_names(options, options.count or sqlsplit.discover_count(split)) | map('first') | list) }}
    {% endif %}

    {% for name in sqlsplit.as_list(options.into) %}
        {% do names.append(sqlsplit.given_name(name)) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro numbered_names(options, count) %}
    {% set endings, counts = [], {} %}
    {% for n in range(1, count + 1) %}
        {% do endings.append(n ~ options.suffix) %}
        {% do counts.update({endings[-1]: 0 - n}) %}
    {% endfor %}
    {{ return(sqlsplit.named_texts(options, endings, counts)) }}
{% endmacro %}


{# The general way to `count` values: list the pieces, check how many there are, and merge the surplus. #}
{% macro stage_counted_fields(stages, cell, count, options) %}
    {% set pieces = sqlsplit.stage_surviving_pieces(stages, cell, options) %}
    {% set list = sqlsplit.stage_checked_count(stages, pieces, count, options) %}
    {% set single = count - 1 if options.too_many == 'merge' else count %}
    {% set fields = sqlsplit.elements_at(list, range(0 - single, 0) if options.from_end else range(1, single + 1)) %}
    {% set values = sqlsplit.stage_each(stages, fields, sqlsplit.cleaning(options)) %}
    {% if options.too_many != 'merge' %}
        {{ return(values) }}
    {% elif options.from_end %}
        {{ return([sqlsplit.stage_range(stages, pieces, list, 1, 0 - count, options)] + values) }}
    {% endif %}
    {{ return(values + [sqlsplit.stage_range(stages, pieces, list, count, -1, options)]) }}
{% endmacro %}


{# The list of pieces, failing the query where their number is an error. #}
{% macro stage_checked_count(stages, pieces, count, options) %}
    {% set faults = [] %}
    {% for option, operator, word in [['too_many', '>', 'more'], ['too_few', '<', 'fewer']] if options[option] == 'error' %}
        {% do faults.append(sqlsplit.failing_branch(
            sqlsplit.piece_total(pieces) ~ ' ' ~ operator ~ ' ' ~ count ~ (' and ' ~ pieces.present if option == 'too_few' else ''),
            word ~ ' than ' ~ count ~ ' pieces (' ~ option ~ ' is error) in: ', [pieces.text]
        )) %}
    {% endfor %}
    {{ return(sqlsplit.stage(stages, 'checked', sqlsplit.list_case(faults, pieces.list), holds='list') if faults else pieces.list) }}
{% endmacro %}
