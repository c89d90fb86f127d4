{# What several engines use for single texts, for decoding and for lists. #}

{# A form of `stage_each` that writes each step out for each value. #}
{% macro stage_each_in_turn(stages, values, steps) %}
    {% set results = [] %}
    {% for value in values %}
        {% set versions = [sqlsplit.stage(stages, 'written', value) if steps else value] %}
        {% for step in steps %}
            {% do versions.append(sqlsplit.stage(stages, step.name, sqlsplit.applied(step.sql, versions[-1]), step.comment)) %}
        {% endfor %}
        {% do results.append(versions[-1]) %}
    {% endfor %}
    {{ return(results) }}
{% endmacro %}


{#
    A form of `bind`, where `one_row` is a table that holds the value under its name. An aggregate or
    a window function fails there, so the value is written out unless that gets very long.
#}
{% macro bound_in_subquery(name, value, body, one_row) %}
    {{ return('(select ' ~ body ~ ' from ' ~ one_row ~ ')' if value | length * body.count(name) >= 2500 else none) }}
{% endmacro %}


{% macro decoding_comment() %}
    {{ return('A value that is not UTF-8 once decoded, or holds %00, stays as written.') }}
{% endmacro %}


{% macro only_has(text, characters) -%}
    {{ sqlsplit.is_in(sqlsplit.strip(text, characters, 'leading'), ['']) }}
{%- endmacro %}


{#
    The bytes of percent-encoded text, in hex, after a leading space. A character can span several
    escapes, so they are decoded all together. `to_hex` is the engine's SQL for the bytes of `each`.

    "a%C3%A9!" is split, after the 20 that makes its first part like the rest, into 20a, C3 and A9!.
    Those become 2061, C3 and A921.
#}
{% macro bytes_in_hex(text, to_hex) %}
    {% set escape = sqlsplit.substring('p', 1, 2) %}
    {% set part %}
        case
            when {{ sqlsplit.text_length('p') }} > 1 and {{ sqlsplit.only_has(escape, '0123456789abcdefABCDEF') }}
                then {{ sqlsplit.concat([escape, sqlsplit.applied(to_hex, sqlsplit.substring('p', 3))]) }}
            else {{ sqlsplit.concat(["'25'", sqlsplit.applied(to_hex, 'p')]) }}
        end
    {% endset %}
    {{ return(sqlsplit.list_join(sqlsplit.list_map(sqlsplit.split(sqlsplit.concat(["'20'", text]), '%'), part), '')) }}
{% endmacro %}


{# Quicker than translate: ASCII text has as many bytes as characters, and lower is then safe. #}
{% macro lower_if_ascii(text, bytes) -%}
    case when length({{ text }}) = {{ bytes }} then lower({{ text }}) else {{ sqlsplit.default__sqlsplit_lower_ascii(text) }} end
{%- endmacro %}


{# A form of `as_type` that spares most integers their pattern. #}
{% macro small_integers_first(text, type, message) %}
    {% set is_small = sqlsplit.only_has(text, '0123456789') ~ ' and length(' ~ text ~ ') between 1 and 18' %}
    {{ return(sqlsplit.checked_cast(text, type, message, [is_small, 'cast(' ~ text ~ ' as bigint)'] if type.name == 'integer' else none)) }}
{% endmacro %}


{% macro longest_size(lists) %}
    {% set sizes = [] %}
    {% for list in lists %}
        {% do sizes.append('coalesce(' ~ sqlsplit.list_size(list) ~ ', 0)') %}
    {% endfor %}
    {{ return('greatest(' ~ sizes | join(', ') ~ ')') }}
{% endmacro %}


{# A form of `quoted_token`, for an engine whose literals have backslash escapes. #}
{% macro backslash_tokens(name) %}
    {{ return("'(?:[^'\\\\]|\\\\.)*'|" ~ name) }}
{% endmacro %}


{# For `stage_unnest`: joins `rows`, a table with a column for each of `count` lists and then, if numbered, the place. #}
{% macro stage_joined_rows(stages, rows, count, how) %}
    {% set alias, names, pieces = stages.stem ~ 'rows', [], [] %}
    {% for n in range(1, count + 1) %}
        {% do names.append('piece' ~ ('_' ~ n if n > 1 else '')) %}
        {% do pieces.append(alias ~ '.' ~ names[-1]) %}
    {% endfor %}
    {% set join = ' join ' ~ rows ~ ' as ' ~ alias ~ ' (' ~ (names + (['place'] if how.numbered else [])) | join(', ') ~ ')' %}
    {{ return(sqlsplit.stage_of_rows(
        stages, pieces, alias ~ '.place' if how.numbered else none, 'left' ~ join ~ ' on true' if how.outer else 'cross' ~ join
    )) }}
{% endmacro %}
