{#
    A range of pieces with the delimiters between them: `through`, and the rest that too_many='merge' leaves.
    `first` and `last` count from 1, or from the end if negative. Of a/b/c, 2 to -1 is b/c.
#}

{# The range of `pieces`, whose `list` may have been checked since. It is clipped to the cell, and NULL if nothing is left. #}
{% macro stage_range(stages, pieces, list, first, last, options) %}
    {% set any, several = sqlsplit.range_holds(list, first, last, 1), sqlsplit.range_holds(list, first, last, 2) %}
    {% if not any %}
        {{ return(sqlsplit.when('false', pieces.text)) }}
    {% endif %}
    {% set joined = sqlsplit.stage_joined(stages, pieces, list, first, last, options) %}
    {% if not (pieces.listed or options.quote or options.escape) %}
        {{ return(sqlsplit.stage_each(stages, [sqlsplit.when(any, joined)], sqlsplit.cleaning(options))[0]) }}
    {% endif %}

    {# Several pieces keep their quotes and escapes. One alone is a piece like any other. #}
    {% set only = sqlsplit.list_element(sqlsplit.list_slice(list, first, last), 1) if first < 0 and last > 0
        else sqlsplit.list_element(list, first if first > 0 else last) %}
    {% set only = sqlsplit.stage_each(stages, [only], sqlsplit.cleaning(options))[0] %}
    {% set joined = sqlsplit.stage_each(stages, [joined], sqlsplit.cleaning(options, as_written=true))[0] %}
    {{ return(sqlsplit.case_of(([[several, joined]] if several else []) + [[any, only]])) }}
{% endmacro %}


{# The test that the range has at least `count` pieces, or none if it never has. #}
{% macro range_holds(list, first, last, count) %}
    {% set size = sqlsplit.list_size(list) %}
    {% if first > 0 and last < 0 %}
        {{ return(size ~ ' >= ' ~ (first - last - 2 + count)) }}
    {% elif first < 0 and last > 0 %}
        {{ return(size ~ ' between ' ~ count ~ ' and ' ~ (last - first - count) if last >= count and 0 - first >= count else none) }}
    {% endif %}
    {{ return(size ~ ' >= ' ~ ((first if first > 0 else 0 - last) + count - 1) if last - first + 1 >= count else none) }}
{% endmacro %}


{% macro stage_joined(stages, pieces, list, first, last, options) %}
    {% if not pieces.listed and options.delimiters | length > 1 and options.empty != 'drop' %}
        {{ return(sqlsplit.stage_range_as_written(stages, pieces.text, list, first, last, options)) }}
    {% endif %}
    {% set texts = sqlsplit.stage(stages, 'texts', sqlsplit.list_map(list, "coalesce(p, '')"), holds='list') if pieces.listed else list %}
    {{ return(sqlsplit.list_join(sqlsplit.list_slice(texts, first, last), options.delimiters[0])) }}
{% endmacro %}


{# A form of `stage_range_as_written`. a,b;c is cut into a and ,b and ;c, so that each delimiter stays when they are joined again. #}
{% macro stage_range_by_marks(stages, text, first, last, options) %}
    {% set mark = sqlsplit.marks(options) %}
    {% set fenced = sqlsplit.concat([sqlsplit.literal(mark.open), sqlsplit.fenced(sqlsplit.stage_masked(stages, text, options), options)]) %}
    {% set fenced = sqlsplit.stage(stages, 'fenced', fenced, 'Marks around each delimiter let the rest be joined as it was written.') %}
    {% if options.quote %}
        {% set delimiter = '[^' ~ mark.lead ~ ']*' ~ mark.open %}
        {% set parts = sqlsplit.matches(
            sqlsplit.concat([sqlsplit.literal(mark.close), fenced]), [delimiter ~ sqlsplit.piece_pattern(options, mark)], mark.close, 2
        ) %}
    {% else %}
        {% set parts = sqlsplit.split(fenced, mark.close) %}
    {% endif %}
    {% set parts = sqlsplit.stage(stages, 'parts', parts, holds='list') %}
    {% set joined = sqlsplit.stage(stages, 'joined', sqlsplit.list_join(sqlsplit.list_slice(parts, first, last), '')) %}
    {{ return(sqlsplit.unfenced(sqlsplit.after(joined, mark.open), options, [[mark.close, ''], [mark.open, '']])) }}
{% endmacro %}


{# SQL for the place of element `n`, counted from 1, plus `shift`. #}
{% macro place_in(list, n, shift=0) %}
    {% set offset = n + 1 + shift %}
    {{ return(n + shift if n > 0 else sqlsplit.list_size(list) ~ ((' + ' if offset > 0 else ' - ') ~ offset | abs if offset else '')) }}
{% endmacro %}


{# The same, but never before the first element. #}
{% macro clipped_place(list, n, shift=0) %}
    {{ return(n + shift if n > 0 else 'greatest(' ~ sqlsplit.place_in(list, n, shift) ~ ', ' ~ (1 + shift) ~ ')') }}
{% endmacro %}
