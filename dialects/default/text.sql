{#
    Operations on text. NULL gives NULL, places count characters from 1, and comparisons are exact.
    A `mark`, `characters` and `texts` are plain text.
#}

{#
    A value of this `kind` as text, without a collation that would ignore case. Bytes are read as UTF-8, or fail.
    If the kind is 'unknown', a list, an object or a variant must fail; 'text or variant' takes a variant's text too.
#}
{% macro as_text(value, kind='text') %}
    {{ return(adapter.dispatch('sqlsplit_as_text', 'sqlsplit')(value, kind)) }}
{% endmacro %}

{% macro default__sqlsplit_as_text(value, kind) -%}
    cast({{ value }} as varchar)
{%- endmacro %}


{# `result`, which is worked out from `cell`. Where the engine would silently lose or misread the cell, it fails. #}
{% macro unless_lost(result, cell) %}
    {{ return(adapter.dispatch('sqlsplit_unless_lost', 'sqlsplit')(result, cell)) }}
{% endmacro %}

{% macro default__sqlsplit_unless_lost(result, cell) -%}
    {{ result }}
{%- endmacro %}


{# A piece, made to compare and group exactly if splitting undoes `as_text`. #}
{% macro exact(text) %}
    {{ return(adapter.dispatch('sqlsplit_exact', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_exact(text) -%}
    {{ text }}
{%- endmacro %}


{% macro concat(parts) %}
    {{ return(adapter.dispatch('sqlsplit_concat', 'sqlsplit')(parts)) }}
{% endmacro %}

{% macro default__sqlsplit_concat(parts) -%}
    {{ parts | join(' || ') }}
{%- endmacro %}


{% macro text_length(text) %}
    {{ return(adapter.dispatch('sqlsplit_text_length', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_text_length(text) -%}
    length({{ text }})
{%- endmacro %}


{% macro substring(text, start, size=none) %}
    {{ return(adapter.dispatch('sqlsplit_substring', 'sqlsplit')(text, start, size)) }}
{% endmacro %}

{% macro default__sqlsplit_substring(text, start, size) -%}
    substr({{ text }}, {{ start }}{{ '' if size is none else ', ' ~ size }})
{%- endmacro %}


{# Where `mark` first is, or 0. #}
{% macro position(text, mark) %}
    {{ return(adapter.dispatch('sqlsplit_position', 'sqlsplit')(text, mark)) }}
{% endmacro %}

{% macro default__sqlsplit_position(text, mark) -%}
    strpos({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro contains(text, mark) %}
    {{ return(adapter.dispatch('sqlsplit_contains', 'sqlsplit')(text, mark)) }}
{% endmacro %}

{% macro default__sqlsplit_contains(text, mark) -%}
    {{ sqlsplit.position(text, mark) }} > 0
{%- endmacro %}


{% macro starts_with(text, mark) %}
    {{ return(adapter.dispatch('sqlsplit_starts_with', 'sqlsplit')(text, mark)) }}
{% endmacro %}

{% macro default__sqlsplit_starts_with(text, mark) -%}
    starts_with({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro is_in(text, texts) %}
    {{ return(adapter.dispatch('sqlsplit_is_in', 'sqlsplit')(text, texts)) }}
{% endmacro %}

{% macro default__sqlsplit_is_in(text, texts) %}
    {% set written = sqlsplit.literals(texts) | join(', ') %}
    {% set compared = text if texts == [''] else sqlsplit.exact(text) %}
    {{ return(compared ~ (' = ' ~ written if texts | length == 1 else ' in (' ~ written ~ ')')) }}
{% endmacro %}


{% macro not_empty(text) %}
    {{ return(adapter.dispatch('sqlsplit_not_empty', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_not_empty(text) -%}
    {{ text }} <> ''
{%- endmacro %}


{% macro null_if_empty(text) %}
    {{ return(adapter.dispatch('sqlsplit_null_if_empty', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_null_if_empty(text) -%}
    nullif({{ text }}, '')
{%- endmacro %}


{# The text up to the first `mark`, or all of it. #}
{% macro before(text, mark) %}
    {{ return(adapter.dispatch('sqlsplit_before', 'sqlsplit')(text, mark)) }}
{% endmacro %}

{% macro default__sqlsplit_before(text, mark) -%}
    split_part({{ text }}, {{ sqlsplit.literal(mark) }}, 1)
{%- endmacro %}


{# The text after the first `mark`, or NULL. #}
{% macro after(text, mark) %}
    {{ return(adapter.dispatch('sqlsplit_after', 'sqlsplit')(text, mark)) }}
{% endmacro %}

{% macro default__sqlsplit_after(text, mark) -%}
    {{ sqlsplit.substring(text, 'nullif(' ~ sqlsplit.position(text, mark) ~ ', 0) + ' ~ mark | length) }}
{%- endmacro %}


{# The text after the last `mark`, or all of it. #}
{% macro after_last(text, mark) %}
    {{ return(adapter.dispatch('sqlsplit_after_last', 'sqlsplit')(text, mark)) }}
{% endmacro %}

{% macro default__sqlsplit_after_last(text, mark) -%}
    split_part({{ text }}, {{ sqlsplit.literal(mark) }}, -1)
{%- endmacro %}


{# The text without any of `characters` at `ends`: 'both' or 'leading'. #}
{% macro strip(text, characters, ends='both') %}
    {{ return(adapter.dispatch('sqlsplit_strip', 'sqlsplit')(text, characters, ends)) }}
{% endmacro %}

{% macro default__sqlsplit_strip(text, characters, ends) -%}
    {{ 'ltrim' if ends == 'leading' else 'trim' }}({{ text }}, {{ sqlsplit.literal(characters) }})
{%- endmacro %}


{# `strip` of white space, for the option trim. `text` is a name, and may be repeated unless the SQL must be `short`. #}
{% macro trimmed(text, short) %}
    {{ return(adapter.dispatch('sqlsplit_trimmed', 'sqlsplit')(text, short)) }}
{% endmacro %}

{% macro default__sqlsplit_trimmed(text, short) -%}
    {{ sqlsplit.strip(text, sqlsplit.whitespace()) }}
{%- endmacro %}


{# A to Z in lower case, and nothing else. `text` may be repeated. #}
{% macro lower_ascii(text) %}
    {{ return(adapter.dispatch('sqlsplit_lower_ascii', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_lower_ascii(text) -%}
    translate({{ text }}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')
{%- endmacro %}


{# Every letter in lower case, one for one. Some engines would make two of İ, and a final ς of Σ. #}
{% macro lower(text) %}
    {{ return(adapter.dispatch('sqlsplit_lower', 'sqlsplit')(text)) }}
{% endmacro %}

{% macro default__sqlsplit_lower(text) -%}
    lower({{ text }})
{%- endmacro %}


{#
    `value`, which is NULL for a `text` without `mark`. An engine can test for that first, as most URLs lack any one key.
    `column` is the same text, or a column as the user wrote it.
#}
{% macro where_holds(text, mark, value, column) %}
    {{ return(adapter.dispatch('sqlsplit_where_holds', 'sqlsplit')(text, mark, value, column)) }}
{% endmacro %}

{% macro default__sqlsplit_where_holds(text, mark, value, column) -%}
    {{ value }}
{%- endmacro %}


{# A text that ends the query, showing `message`. It stands in a CASE, where `fault` is true. #}
{% macro fail(message, fault) %}
    {{ return(adapter.dispatch('sqlsplit_fail', 'sqlsplit')(message, fault)) }}
{% endmacro %}

{% macro default__sqlsplit_fail(message, fault) -%}
    error({{ message }})
{%- endmacro %}
