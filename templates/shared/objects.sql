{#
    Cells that are objects, and lists of objects.

    An object's pairs are listed with `pair_mark` as their separator, and a null value as a bare key.
    From there on they are the pairs of any text.
#}

{# The options for the pairs of `cell`. For an object, `of_text` keeps those for a variant that holds text. #}
{% macro pair_options(cell, options) %}
    {{ return(options if cell.syntax == 'delimited' else dict(options, separator=sqlsplit.pair_mark(), of_text=options)) }}
{% endmacro %}


{# The list of a cell's pairs or, given `keys`, of the value of each. #}
{% macro stage_object(stages, cell, options, keys=none) %}
    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {% set json = sqlsplit.stage_json(stages, cell, text) %}
    {% set branches = [sqlsplit.unmarked_branch(json, sqlsplit.stage_json_object(stages, json, keys))] %}
    {% if cell.syntax == 'variant' %}
        {% set pairs = sqlsplit.stage_pair_list(stages, {'name': 'text', 'sql': text, 'comment': none}, options.of_text, filled=true) %}
        {% set pair = sqlsplit.marked_pair(sqlsplit.before('p', options.of_text.separator), sqlsplit.after('p', options.of_text.separator)) %}
        {% do branches.append([sqlsplit.holds_scalar(cell, text), sqlsplit.list_map(pairs, pair)]) %}
    {% endif %}
    {% set name = {'json': 'a json object', 'python': 'a python dict'}.get(cell.syntax, 'an object') %}
    {{ return(sqlsplit.stage_valid_pieces(stages, branches, text, name, options, 'values' if keys else 'pairs').list) }}
{% endmacro %}


{% macro marked_pair(key, value) %}
    {{ return(sqlsplit.concat([key, 'coalesce(' ~ sqlsplit.concat([sqlsplit.literal(sqlsplit.pair_mark()), value]) ~ ", '')"])) }}
{% endmacro %}


{# As `stage_lookup`. The engine finds the keys itself, unless an option changes which pair counts. Not all find ''. #}
{% macro stage_object_lookup(stages, text, spellings, options) %}
    {% if options.trim or options.ignore_case or options.empty == 'drop' or text.cell.syntax == 'variant' or [''] in spellings %}
        {{ return(sqlsplit.stage_listed_values(stages, text, spellings, options)) }}
    {% endif %}
    {% set values = sqlsplit.stage_object(stages, text.cell, options, spellings | map('first') | list) %}
    {{ return(sqlsplit.elements_at(values, range(1, spellings | length + 1))) }}
{% endmacro %}


{# split_rows with fields: a row for each object of a list, whose fields take the place of the cell. #}
{% macro fields_to_rows(split) %}
    {% set options, cell = split.options, split.cells[0] %}
    {% set wanted = sqlsplit.named_texts(dict(options, prefix=options.prefix or ''), options.fields) %}
    {% set stages = sqlsplit.stages_for(split) %}
    {% set order = sqlsplit.stage_sort_keys(stages, split) %}

    {# 1. Each element becomes a row, as JSON. #}
    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {% set json = sqlsplit.stage_json(stages, cell, text) %}
    {% set elements = sqlsplit.stage_valid_pieces(stages, [sqlsplit.stage_json_list(stages, json, raw=true)], text, sqlsplit.list_name(cell), options) %}
    {% set row = sqlsplit.stage_unnest(stages, [elements.list], sqlsplit.unnesting(
        numbered=options.position is not none or options.order_by is not none, outer=options.keep_rows, may_be_empty=true, may_hold_null=true
    )) %}

    {# 2. Its fields become columns. #}
    {% set element = dict(json, sql=row.pieces[0], value=none, is_sound=true) %}
    {% set branch = sqlsplit.unmarked_branch(element, sqlsplit.stage_json_object(stages, element, wanted | map('last') | list)) %}
    {% set fields = sqlsplit.stage_valid_pieces(stages, [branch], element.sql, 'an object', options, 'fields').list %}
    {% set values = sqlsplit.stage_each(stages, sqlsplit.elements_at(fields, range(1, wanted | length + 1)), sqlsplit.cleaning(options)) %}
    {% set columns = sqlsplit.stage_columns(
        stages, wanted | map('first') | list, values, dict(options, empty='keep' if options.empty == 'keep' else 'null'),
        'fields' if options.fields is mapping else 'prefix'
    ) %}
    {{ return(sqlsplit.finish(
        dict(split, options=dict(options, keep='others' if options.keep == 'all' else options.keep)),
        stages, columns + sqlsplit.position_column(row, options), order=order + [row.position] if order else []
    )) }}
{% endmacro %}
