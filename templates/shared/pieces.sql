{# From a cell to its pieces: split, then trim, unquote, unescape and `empty`. #}

{#
    The pieces of a cell, as written.

    list      the list. For a cell with no pieces it is NULL or empty, as suits the engine
    present   true unless the cell is NULL, or is invalid and to be taken for NULL
    text      the cell as text
    listed    whether the cell was a list already, and so may hold NULLs or nothing
#}
{% macro stage_pieces(stages, cell, options) %}
    {% if cell.syntax != 'delimited' %}
        {{ return(sqlsplit.stage_listed_pieces(stages, cell, options)) }}
    {% endif %}
    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {{ return({
        'list': sqlsplit.stage_split(stages, text, options), 'present': text ~ ' is not null', 'text': text, 'listed': false
    }) }}
{% endmacro %}


{# The same, less those that empty='drop' takes out. #}
{% macro stage_surviving_pieces(stages, cell, options) %}
    {% set pieces = sqlsplit.stage_pieces(stages, cell, options) %}
    {% if options.empty != 'drop' %}
        {{ return(pieces) }}
    {% elif options.trim or options.quote %}
        {% set filled = sqlsplit.filled_pieces(pieces.list, options) %}
    {% else %}
        {% set filled = sqlsplit.without_empty(pieces.list) %}
    {% endif %}
    {{ return(dict(pieces, list=sqlsplit.stage(stages, 'filled', filled, holds='list'))) }}
{% endmacro %}


{% macro stage_split(stages, text, options) %}
    {% set text = sqlsplit.stage_masked(stages, text, options) %}
    {% if options.quote %}
        {{ return(sqlsplit.stage_split_outside_quotes(stages, text, options)) }}
    {% endif %}
    {{ return(sqlsplit.stage(stages, 'pieces', sqlsplit.split_on_any(text, options), holds='list')) }}
{% endmacro %}


{% macro split_on_any(text, options) %}
    {% set short, long = [], [] %}
    {% for delimiter in options.delimiters %}
        {% do (short if delimiter | length == 1 else long).append(delimiter) %}
    {% endfor %}
    {% if options.delimiters | length == 1 %}
        {{ return(sqlsplit.split(text, options.delimiters[0])) }}
    {% elif not short or long | length > 1 %}
        {{ return(sqlsplit.split_on_several(text, options)) }}
    {% endif %}

    {# No piece can hold a one-character delimiter, so the others can safely turn into it. #}
    {% set replacements = [] %}
    {% for delimiter in long + short[1:] %}
        {% do replacements.append([delimiter, short[0]]) %}
    {% endfor %}
    {{ return(sqlsplit.split(sqlsplit.replacing(text, replacements), short[0])) }}
{% endmacro %}


{# Whether the pieces are just what the engine's own split gives. #}
{% macro splits_plainly(cell, options) %}
    {{ return(
        cell.syntax == 'delimited' and options.delimiters | length == 1
        and not (options.quote or options.escape) and options.empty != 'drop'
    ) }}
{% endmacro %}


{# The steps from a piece to its value. A range of pieces stays `as_written`, with its quotes and escapes. #}
{% macro cleaning(options, as_written=false) %}
    {% set piece, steps = sqlsplit.each(), [] %}
    {% if options.trim %}
        {% do steps.append(sqlsplit.step('trimmed', sqlsplit.trimmed(piece, options.single))) %}
    {% endif %}
    {% if options.quote and not as_written %}
        {% do steps.append(sqlsplit.step(
            'unquoted', sqlsplit.unquoted(piece, options.quote),
            'With doubled quotes masked, the next quote is the one that closes the piece.'
        )) %}
    {% endif %}
    {% if options.escape %}
        {% do steps.append(sqlsplit.step('unescaped', sqlsplit.unmasked(piece, options, as_written))) %}
    {% endif %}
    {{ return(steps) }}
{% endmacro %}


{# The step for empty='null', where that cannot wait for the last SELECT. #}
{% macro emptying(options) %}
    {{ return([sqlsplit.step('emptied', sqlsplit.null_if_empty(sqlsplit.each()))] if options.empty == 'null' else []) }}
{% endmacro %}


{# A list with `steps` applied to each of its pieces. #}
{% macro stage_each_piece(stages, list, steps) %}
    {% set lists = [list] %}
    {% for step in steps %}
        {% do lists.append(sqlsplit.stage(stages, step.name, sqlsplit.list_after(lists[-1], step), step.comment, 'list')) %}
    {% endfor %}
    {{ return(lists[-1]) }}
{% endmacro %}


{# True where a piece, as written, will not be '' once it is trimmed and unquoted. #}
{% macro is_filled(piece, options) %}
    {% set text, quote = sqlsplit.strip(piece, sqlsplit.whitespace()) if options.trim else piece, options.quote %}
    {{ return('not ' ~ sqlsplit.is_in(text, ['', quote, quote ~ quote]) if quote else sqlsplit.not_empty(text)) }}
{% endmacro %}


{% macro piece_total(pieces) %}
    {{ return('coalesce(' ~ sqlsplit.list_size(pieces.list) ~ ', 0)') }}
{% endmacro %}


{# A list that is never made: the query fails, showing `shown`, where `fault` is true. #}
{% macro failing_branch(fault, message, shown) %}
    {{ return([fault, sqlsplit.list_of([sqlsplit.fail(sqlsplit.concat([sqlsplit.literal('sqlsplit: ' ~ message)] + shown), fault)])]) }}
{% endmacro %}
