{# The larger operations: those that add stages, and those that make SQL of them. #}

{#
    How lists become rows.

    numbered        a position counts the elements from 1
    outer           a row whose lists have no elements comes out once, with NULLs
    distinct        of equal elements only the first comes out, with its own position
    may_be_empty    a list may have no elements without being NULL
    may_hold_null   an element may be NULL
    split_from      [text, delimiter] if the one list is just their `split`, in case an engine has a quicker way
#}
{% macro unnesting(numbered=false, outer=false, distinct=false, may_be_empty=false, may_hold_null=false, split_from=none) %}
    {{ return({
        'numbered': numbered, 'outer': outer, 'distinct': distinct, 'may_be_empty': may_be_empty, 'may_hold_null': may_hold_null,
        'split_from': split_from
    }) }}
{% endmacro %}


{# A row for each element of `lists`, in step, the shorter padded with NULL. It ends in `stage_of_rows`. #}
{% macro stage_unnest(stages, lists, how) %}
    {{ return(adapter.dispatch('sqlsplit_stage_unnest', 'sqlsplit')(stages, lists, how)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_unnest(stages, lists, how) %}
    {% do sqlsplit.refuse('this dialect cannot turn lists into rows.') %}
    {{ return(none) }}
{% endmacro %}


{#
    The pieces of `text` at `places`, a list of rising numbers; NULL where there is none. With `merge`,
    the places are 1 to n, and the last takes the rest of the text.
#}
{% macro stage_fields(stages, text, delimiter, places, merge) %}
    {{ return(adapter.dispatch('sqlsplit_stage_fields', 'sqlsplit')(stages, text, delimiter, places, merge)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {{ return(sqlsplit.stage_fields_from_list(stages, text, delimiter, places, merge)) }}
{% endmacro %}


{# Pieces `first` to `last` of `text`, whose `list` has some there, with whichever of several delimiters stand between them. #}
{% macro stage_range_as_written(stages, text, list, first, last, options) %}
    {{ return(adapter.dispatch('sqlsplit_stage_range_as_written', 'sqlsplit')(stages, text, list, first, last, options)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_range_as_written(stages, text, list, first, last, options) %}
    {{ return(sqlsplit.stage_range_by_marks(stages, text, first, last, options)) }}
{% endmacro %}


{#
    The query of `page`, which is `url` without its fragment: all of a bare query string, else what follows the first ?.
    Where there is none, it is NULL or ''. `column` is given where only values are looked up: it is the URL, and may be
    a column as the user wrote it. An = in the fragment may then make a page with no = a query, which has no values.
#}
{% macro stage_query_of(stages, page, url, column) %}
    {{ return(adapter.dispatch('sqlsplit_stage_query_of', 'sqlsplit')(stages, page, url, column)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_query_of(stages, page, url, column) %}
    {{ return(sqlsplit.query_in(page, url if column else page)) }}
{% endmacro %}


{# The text from the first `mark` up to the next `end`, or NULL. `mark` starts with `end`, and holds no other. #}
{% macro stage_value_after(stages, text, mark, end) %}
    {{ return(adapter.dispatch('sqlsplit_stage_value_after', 'sqlsplit')(stages, text, mark, end)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_value_after(stages, text, mark, end) -%}
    {{ sqlsplit.before(sqlsplit.stage_fields(stages, text, mark, [2], false)[0], end) }}
{%- endmacro %}


{#
    For each key's list of `spellings`, its value as written in `text`, from `stage_text_of_pairs`.
    It honours duplicates, ignore_case and empty='drop'.
#}
{% macro stage_lookup(stages, text, spellings, options) %}
    {{ return(adapter.dispatch('sqlsplit_stage_lookup', 'sqlsplit')(stages, text, spellings, options)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_lookup(stages, text, spellings, options) %}
    {% if sqlsplit.can_search(spellings, options) %}
        {{ return(sqlsplit.stage_searched_values(stages, text, spellings, options)) }}
    {% endif %}
    {{ return(sqlsplit.stage_listed_values(stages, text, spellings, options)) }}
{% endmacro %}


{# The element of `list` at the first place where `keys` holds `value`, which is plain text, or NULL. Both lists are names. #}
{% macro stage_list_lookup(stages, list, keys, value) %}
    {{ return(adapter.dispatch('sqlsplit_stage_list_lookup', 'sqlsplit')(stages, list, keys, value)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_list_lookup(stages, list, keys, value) -%}
    element_at({{ list }}, nullif(array_position({{ keys }}, {{ sqlsplit.literal(value) }}), 0))
{%- endmacro %}


{# Whether a list holds a pair that empty='drop' leaves and, if there are `spellings`, whose key is one of them. #}
{% macro stage_any_pair_wanted(stages, pairs, spellings, options) %}
    {{ return(adapter.dispatch('sqlsplit_stage_any_pair_wanted', 'sqlsplit')(stages, pairs, spellings, options)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_any_pair_wanted(stages, pairs, spellings, options) %}
    {% set wanted = pairs %}
    {% if options.empty == 'drop' %}
        {% set wanted = sqlsplit.list_filter(pairs, 'coalesce(' ~ sqlsplit.value_not_empty('p', options) ~ ', true)') %}
    {% endif %}
    {% if spellings %}
        {% set keys = sqlsplit.stage_each_piece(stages, wanted, sqlsplit.key_steps(options, comparable=true)) %}
        {% set wanted = sqlsplit.list_filter(keys, sqlsplit.is_in('p', spellings)) %}
    {% endif %}
    {{ return(sqlsplit.list_size(wanted) ~ ' > 0') }}
{% endmacro %}


{# Each of `values` after `steps`, which are from `step`. #}
{% macro stage_each(stages, values, steps) %}
    {{ return(adapter.dispatch('sqlsplit_stage_each', 'sqlsplit')(stages, values, steps)) }}
{% endmacro %}

{# Long steps are written once, over a list of the values. #}
{% macro default__sqlsplit_stage_each(stages, values, steps) %}
    {% if values | length < 2 or steps | map(attribute='sql') | join | length <= 100 %}
        {{ return(sqlsplit.stage_each_in_turn(stages, values, steps)) }}
    {% endif %}
    {% set list = sqlsplit.stage(stages, 'values', sqlsplit.list_of(values), holds='list') %}
    {{ return(sqlsplit.elements_at(sqlsplit.stage_each_piece(stages, list, steps), range(1, values | length + 1))) }}
{% endmacro %}


{#
    Each of `values` with %XX decoded as UTF-8 and, for a `form`, + as a space. A % without two hex
    digits stays. A value that would not be UTF-8, or holds %00, stays exactly as written.
#}
{% macro stage_decoded(stages, values, form) %}
    {{ return(adapter.dispatch('sqlsplit_stage_decoded', 'sqlsplit')(stages, values, form)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_decoded(stages, values, form) %}
    {% set value = sqlsplit.each() %}
    {% set spaced = sqlsplit.replace_all(value, '+', ' ') if form else value %}
    {% set sql %}
        case
            when {{ sqlsplit.contains(value, '%00') }} then {{ value }}
            when {{ sqlsplit.contains(value, '%') }} then coalesce({{ sqlsplit.percent_decoded(spaced) }}, {{ value }})
            else {{ spaced }}
        end
    {% endset %}
    {{ return(sqlsplit.stage_each(stages, values, [sqlsplit.step('decoded', sql, sqlsplit.decoding_comment())])) }}
{% endmacro %}


{# For that plainest form: `text` with %XX decoded, or NULL if that is not UTF-8. #}
{% macro percent_decoded(text) %}
    {{ return(adapter.dispatch('sqlsplit_percent_decoded', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_percent_decoded(text) %}
    {% do sqlsplit.refuse('this dialect cannot decode.') %}
    {{ return(none) }}
{% endmacro %}


{#
    For a single value: `body`, in which `name` stands for `value`, or none to have the value written out at each use.
    `holds` says what the value and the body are, as in `finish_value`.
#}
{% macro bind(name, value, body, holds) %}
    {{ return(adapter.dispatch('sqlsplit_bind', 'sqlsplit')(name, value, body, holds)) }}
{% endmacro %}

{% macro default__sqlsplit_bind(name, value, body, holds) -%}
    transform(array[{{ value }}], {{ name }} -> {{ body }})[1]
{%- endmacro %}


{% macro nulls_last(key) %}
    {{ return(adapter.dispatch('sqlsplit_nulls_last', 'sqlsplit')(key)) }}
{% endmacro %}

{% macro default__sqlsplit_nulls_last(key) -%}
    {{ key }} nulls last
{%- endmacro %}


{#
    The whole query, or none if it needs a column list that it lacks. `query` holds:

    selected          the user's SQL to select beside the source (split.sql). A dialect may add a `fence` to end that SELECT
    steps             the stages that stayed (tidying.sql)
    all, left_out     whether every input column is kept, but for those left out
    kept              the names of the kept columns, or none if they are not known
    replaced, added   the new columns, {name, sql}: in the place of kept ones, and after them
    filters, order    for the WHERE and the ORDER BY
    follows_with      whether the query may stand after a WITH of the user's

    dialects/shared/queries.sql has the forms to build it from.
#}
{% macro query(query) %}
    {{ return(adapter.dispatch('sqlsplit_query', 'sqlsplit')(query)) }}
{% endmacro %}

{% macro default__sqlsplit_query(query) %}
    {% if query.kept is not none %}
        {{ return(sqlsplit.query_in_ctes(query)) }}
    {% endif %}
    {{ return(sqlsplit.query_in_laterals(query)) }}
{% endmacro %}


{# For `query_in_laterals`: the joins for a run of steps that make no rows, or make them in their SELECT. #}
{% macro lateral_joins(steps, margin='') %}
    {{ return(adapter.dispatch('sqlsplit_lateral_joins', 'sqlsplit')(steps, margin)) }}
{% endmacro %}

{% macro default__sqlsplit_lateral_joins(steps, margin) %}
    {{ return(sqlsplit.one_lateral_each(steps, '\n' ~ margin ~ 'cross join ', margin)) }}
{% endmacro %}


{# For the self-test: a SELECT of `rows`, lists of SQL values, under the names `columns`. #}
{% macro inline_rows(columns, rows) %}
    {{ return(adapter.dispatch('sqlsplit_inline_rows', 'sqlsplit')(columns, rows)) }}
{% endmacro %}

{% macro default__sqlsplit_inline_rows(columns, rows) %}
    {% set first = [] %}
    {% for value in rows[0] %}
        {% do first.append(value ~ ' as ' ~ columns[loop.index0]) %}
    {% endfor %}
    {{ return('select ' ~ ([first] + rows[1:]) | map('join', ', ') | join('\nunion all select ')) }}
{% endmacro %}
