{#
    Operations on lists of text. A list is whatever the dialect says: an array in these forms, but
    it can be a text with marks in it. No template tells a NULL list from an empty one.
    A `delimiter`, `glue` or `value` is plain text. In a `body` or `condition`, p is one element.
#}

{# The pieces of `text`, which is a name. '' has one piece, and NULL has none. #}
{% macro split(text, delimiter) %}
    {{ return(adapter.dispatch('sqlsplit_split', 'sqlsplit')(text, delimiter)) }}
{% endmacro %}

{% macro default__sqlsplit_split(text, delimiter) -%}
    split({{ text }}, {{ sqlsplit.literal(delimiter) }})
{%- endmacro %}


{# The same for `options.delimiters`. Of those that match at one place, the longest wins. #}
{% macro split_on_several(text, options) %}
    {{ return(adapter.dispatch('sqlsplit_split_on_several', 'sqlsplit')(text, options)) }}
{% endmacro %}

{% macro default__sqlsplit_split_on_several(text, options) %}
    {% set pieces = sqlsplit.split(sqlsplit.fenced(text, options, kept=false), sqlsplit.marks(options).close) %}
    {{ return(pieces if options.escape else sqlsplit.list_map(pieces, sqlsplit.unfenced('p', options, []))) }}
{% endmacro %}


{% macro list_of(texts) %}
    {{ return(adapter.dispatch('sqlsplit_list_of', 'sqlsplit')(texts)) }}
{% endmacro %}

{% macro default__sqlsplit_list_of(texts) -%}
    [{{ texts | join(', ') }}]
{%- endmacro %}


{# Whether NULL always makes a NULL list, and text never does, even once every element is filtered out. #}
{% macro lists_keep_null() %}
    {{ return(adapter.dispatch('sqlsplit_lists_keep_null', 'sqlsplit')()) }}
{% endmacro %}

{% macro default__sqlsplit_lists_keep_null() %}
    {{ return(true) }}
{% endmacro %}


{# The list of the first [condition, list] branch that holds; else `otherwise`, or no pieces. #}
{% macro list_case(branches, otherwise=none) %}
    {{ return(adapter.dispatch('sqlsplit_list_case', 'sqlsplit')(branches, otherwise)) }}
{% endmacro %}

{% macro default__sqlsplit_list_case(branches, otherwise) -%}
    {{ sqlsplit.case_of(branches, otherwise) }}
{%- endmacro %}


{# The number of elements: 0 or NULL if there are none. #}
{% macro list_size(list) %}
    {{ return(adapter.dispatch('sqlsplit_list_size', 'sqlsplit')(list)) }}
{% endmacro %}

{% macro default__sqlsplit_list_size(list) -%}
    cardinality({{ list }})
{%- endmacro %}


{# Element `n`, a number from 1, or from the end if it is negative. NULL if there is none. #}
{% macro list_element(list, n) %}
    {{ return(adapter.dispatch('sqlsplit_list_element', 'sqlsplit')(list, n)) }}
{% endmacro %}

{% macro default__sqlsplit_list_element(list, n) -%}
    element_at({{ list }}, {{ n }})
{%- endmacro %}


{# Elements `first` to `last`, counted as in `list_element` and clipped to the list. If there are none, it is not used. #}
{% macro list_slice(list, first, last) %}
    {{ return(adapter.dispatch('sqlsplit_list_slice', 'sqlsplit')(list, first, last)) }}
{% endmacro %}

{% macro default__sqlsplit_list_slice(list, first, last) %}
    {% set start = sqlsplit.clipped_place(list, first) %}
    {% set size = sqlsplit.list_size(list) if last == -1 else 'greatest(' ~ sqlsplit.place_in(list, last, 1) ~ ' - ' ~ start ~ ', 0)' %}
    {{ return('slice(' ~ list ~ ', ' ~ start ~ ', ' ~ size ~ ')') }}
{% endmacro %}


{# The elements, none of them NULL, as one text. #}
{% macro list_join(list, glue) %}
    {{ return(adapter.dispatch('sqlsplit_list_join', 'sqlsplit')(list, glue)) }}
{% endmacro %}

{% macro default__sqlsplit_list_join(list, glue) -%}
    array_to_string({{ list }}, {{ sqlsplit.literal(glue) }})
{%- endmacro %}


{# Whether an element equals `value`. If `present` is given, the answer is NULL where that is false. #}
{% macro list_has(list, value, present=none) %}
    {{ return(adapter.dispatch('sqlsplit_list_has', 'sqlsplit')(list, value, present)) }}
{% endmacro %}

{% macro default__sqlsplit_list_has(list, value, present) -%}
    array_contains({{ list }}, {{ sqlsplit.literal(value) }})
{%- endmacro %}


{% macro list_reverse(list) %}
    {{ return(adapter.dispatch('sqlsplit_list_reverse', 'sqlsplit')(list)) }}
{% endmacro %}

{% macro default__sqlsplit_list_reverse(list) -%}
    reverse({{ list }})
{%- endmacro %}


{# The first of each set of equal elements, in order. NULL equals NULL. `list` is a name. #}
{% macro stage_list_distinct(stages, list) %}
    {{ return(adapter.dispatch('sqlsplit_stage_list_distinct', 'sqlsplit')(stages, list)) }}
{% endmacro %}

{% macro default__sqlsplit_stage_list_distinct(stages, list) -%}
    array_distinct({{ list }})
{%- endmacro %}


{% macro list_map(list, body) %}
    {{ return(adapter.dispatch('sqlsplit_list_map', 'sqlsplit')(list, body)) }}
{% endmacro %}

{% macro default__sqlsplit_list_map(list, body) -%}
    transform({{ list }}, p -> {{ body | trim }})
{%- endmacro %}


{% macro list_filter(list, condition) %}
    {{ return(adapter.dispatch('sqlsplit_list_filter', 'sqlsplit')(list, condition)) }}
{% endmacro %}

{% macro default__sqlsplit_list_filter(list, condition) -%}
    filter({{ list }}, p -> {{ condition }})
{%- endmacro %}


{# Without each ''. A NULL stays. #}
{% macro without_empty(list) %}
    {{ return(adapter.dispatch('sqlsplit_without_empty', 'sqlsplit')(list)) }}
{% endmacro %}

{% macro default__sqlsplit_without_empty(list) -%}
    array_remove({{ list }}, '')
{%- endmacro %}


{# The pieces, as written, that will not be '' once they are trimmed and unquoted. A NULL stays. #}
{% macro filled_pieces(list, options) %}
    {{ return(adapter.dispatch('sqlsplit_filled_pieces', 'sqlsplit')(list, options)) }}
{% endmacro %}

{% macro default__sqlsplit_filled_pieces(list, options) -%}
    {{ sqlsplit.list_filter(list, 'p is null or ' ~ sqlsplit.is_filled('p', options)) }}
{%- endmacro %}


{# The list with a `step` applied to each element. #}
{% macro list_after(list, step) %}
    {{ return(adapter.dispatch('sqlsplit_list_after', 'sqlsplit')(list, step)) }}
{% endmacro %}

{% macro default__sqlsplit_list_after(list, step) -%}
    {{ sqlsplit.list_map(list, sqlsplit.applied(step.sql, 'p')) }}
{%- endmacro %}
