{# One row per piece. A list of columns is split in step. #}
{% macro split_rows(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    into=none, position=none, keep_rows=true, distinct=false, order_by=none,
    syntax=none, escape=none, too_few='null', types=none, invalid='error', expression=none,
    fields=none, prefix='', naming='exact'
) %}
    {% set split = sqlsplit.split_of('split_rows', source, {
        'column': column, 'delimiter': delimiter, 'expression': expression, 'syntax': syntax, 'keep': keep,
        'into': into, 'trim': trim, 'empty': empty, 'quote': quote, 'escape': escape, 'position': position,
        'keep_rows': keep_rows, 'distinct': distinct, 'order_by': order_by, 'too_few': too_few,
        'fields': fields, 'prefix': none if prefix == '' else prefix, 'naming': naming, 'types': types, 'invalid': invalid
    }) %}
    {% if not split %}
        {{ return(sqlsplit.unwritten()) }}
    {% elif fields %}
        {{ return(sqlsplit.fields_to_rows(split)) }}
    {% endif %}
    {% set options, names, stages = split.options, sqlsplit.piece_names(split), sqlsplit.stages_for(split) %}
    {% set order = sqlsplit.stage_sort_keys(stages, split) %}

    {# 1. Each cell becomes a list. #}
    {% set cells = [] %}
    {% for cell in split.cells %}
        {% do cells.append(sqlsplit.stage_pieces(stages, cell, options)) %}
    {% endfor %}
    {% set lists = cells | map(attribute='list') | list %}
    {% if too_few == 'error' and cells | length > 1 %}
        {% set lists = [sqlsplit.stage_in_step(stages, cells)] + lists[1:] %}
    {% endif %}

    {# 2. Pieces that are to be compared are cleaned while they are in their list. #}
    {% set compares, listed = distinct or empty == 'drop', cells | selectattr('listed') | list | length > 0 %}
    {% if compares %}
        {% set lists = [sqlsplit.stage_each_piece(stages, lists[0], sqlsplit.cleaning(options) + (sqlsplit.emptying(options) if listed else []))] %}
    {% endif %}

    {# 3. Empty pieces leave the list, unless they have to be counted: then their rows go at the end. #}
    {% set numbered = position is not none or order_by is not none %}
    {% if empty == 'drop' and not numbered %}
        {% set lists = [sqlsplit.stage(stages, 'filled', sqlsplit.without_empty(lists[0]), holds='list')] %}
    {% elif empty == 'drop' and keep_rows %}
        {% set survives = sqlsplit.list_size(sqlsplit.without_empty(lists[0])) ~ ' > 0' %}
        {% set lists = [sqlsplit.stage_list_if(stages, survives, lists[0])] %}
    {% endif %}

    {# 4. The lists become rows. #}
    {% set plain = cells | length == 1 and not compares and sqlsplit.splits_plainly(split.cells[0], options) %}
    {% set row = sqlsplit.stage_unnest(stages, lists, sqlsplit.unnesting(
        numbered=numbered, outer=keep_rows, distinct=distinct,
        may_be_empty=listed or (empty == 'drop' and not numbered), may_hold_null=listed,
        split_from=[cells[0].text, options.delimiters[0]] if plain else none
    )) %}
    {% set piece = row.pieces[0] %}
    {% set filters = [piece ~ ' is null or ' ~ sqlsplit.not_empty(piece)] if empty == 'drop' and numbered else [] %}

    {# 5. The pieces become columns. #}
    {% set values = row.pieces if compares else sqlsplit.stage_each(stages, row.pieces, sqlsplit.cleaning(options)) %}
    {% set columns = sqlsplit.stage_columns(stages, names, values, options, 'into', in_place=into is none) %}
    {{ return(sqlsplit.finish(
        split, stages, columns + sqlsplit.position_column(row, options),
        filters=filters, order=order + [row.position] if order else []
    )) }}
{% endmacro %}


{% macro piece_names(split) %}
    {% set names = [] %}
    {% for name in sqlsplit.as_list(split.options.into) %}
        {% do names.append(sqlsplit.given_name(name)) %}
    {% endfor %}
    {{ return(names or split.targets) }}
{% endmacro %}


{# Each is copied to a helper, because by the end its name may mean a new column. #}
{% macro stage_sort_keys(stages, split) %}
    {% set keys = [] %}
    {% for name in sqlsplit.input_names(split, 'order_by') %}
        {% set helper = sqlsplit.stage(stages, 'order', sqlsplit.users_column(name), holds='cell', pinned=true) %}
        {% do keys.append(sqlsplit.nulls_last(helper)) %}
    {% endfor %}
    {{ return(keys) }}
{% endmacro %}


{# The first of the parallel lists, failing the query where their lengths differ. #}
{% macro stage_in_step(stages, cells) %}
    {% set faults, shown = [], [] %}
    {% for pieces in cells %}
        {% do faults.append(sqlsplit.piece_total(cells[0]) ~ ' <> ' ~ sqlsplit.piece_total(pieces)) %}
        {% do shown.extend(["' and '", 'coalesce(' ~ pieces.text ~ ", 'NULL')"]) %}
    {% endfor %}
    {% set failing = sqlsplit.failing_branch(faults[1:] | join(' or '), 'lists of different lengths (too_few is error): ', shown[1:]) %}
    {{ return(sqlsplit.stage(stages, 'checked', sqlsplit.list_case([failing], cells[0].list), holds='list')) }}
{% endmacro %}


{% macro stage_list_if(stages, survives, list) %}
    {{ return(sqlsplit.stage(
        stages, 'surviving', sqlsplit.list_case([[survives, list]]),
        'A cell that would lose every piece has none from the start, so that its row stays.', 'list'
    )) }}
{% endmacro %}


{% macro position_column(row, options) %}
    {{ return([sqlsplit.new_column(sqlsplit.given_name(options.position), row.position, 'position', 'integer')] if options.position else []) }}
{% endmacro %}
