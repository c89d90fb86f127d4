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


{# `text` but for `taken` pieces at its start or, with from_end, its end. It has more, and several delimiters. #}
{% macro stage_rest_of_text(stages, text, taken, options) %}
    {{ return(adapter.dispatch('sqlsplit_stage_rest_of_text', 'sqlsplit')(stages, text, taken, options)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_rest_of_text(stages, text, taken, options) %}
    {{ return(sqlsplit.stage_rest_as_written(stages, text, taken, options)) }}
{% endmacro %}


{#
    The query of `page`, which is `url` without its fragment: all of a bare query string, else what follows the first ?.
    Where there is none, it is NULL or ''.
#}
{% macro stage_query_of(stages, page, url) %}
    {{ return(adapter.dispatch('sqlsplit_stage_query_of', 'sqlsplit')(stages, page, url)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_query_of(stages, page, url) -%}
    case when {{ sqlsplit.is_bare_query(page) }} then {{ page }} else {{ sqlsplit.after(page, '?') }} end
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


{# For a single value: one `part` of a URL. Without `bind`, the plainest form is very long. #}
{% macro stage_url_part(stages, url, part) %}
    {{ return(adapter.dispatch('sqlsplit_stage_url_part', 'sqlsplit')(stages, url, part)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_url_part(stages, url, part) %}
    {{ return(sqlsplit.stage_url_parts(stages, url)[part]) }}
{% endmacro %}


{# Each of `values` after `steps`, which are from `step`. #}
{% macro stage_each(stages, values, steps) %}
    {{ return(adapter.dispatch('sqlsplit_stage_each', 'sqlsplit')(stages, values, steps)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_each(stages, values, steps) %}
    {% set long = steps | map(attribute='sql') | join | length > 100 %}
    {% if long and values | length > 1 %}
        {{ return(sqlsplit.stage_each_in_list(stages, values, steps)) }}
    {% endif %}
    {{ return(sqlsplit.stage_each_in_turn(stages, values, steps)) }}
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
    For a single value: `value` passed through `links`, each a [name, body] in which the name stands
    for the result so far. `holds` says what the value and each body are, as in `stage`.
    If this gives none, each is written out at every use.
#}
{% macro bind(value, links, holds) %}
    {{ return(adapter.dispatch('sqlsplit_bind', 'sqlsplit')(value, links, holds)) }}
{% endmacro %}

{% macro default__sqlsplit_bind(value, links, holds) %}
    {{ return(none) }}
{% endmacro %}


{% macro nulls_last(key) %}
    {{ return(adapter.dispatch('sqlsplit_nulls_last', 'sqlsplit')(key)) }}
{% endmacro %}

{% macro default__sqlsplit_nulls_last(key) -%}
    {{ key }} nulls last
{%- endmacro %}


{#
    The whole query, or none if it needs a column list that it lacks. `query` holds:

    steps             the stages that stayed (tidying.sql)
    all, left_out     whether every input column is kept, but for those left out
    kept              the names of the kept columns, or none if they are not known
    replaced, added   the new columns, {name, sql}: in the place of kept ones, and after them
    filters, order    for the WHERE and the ORDER BY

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
