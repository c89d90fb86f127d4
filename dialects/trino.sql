{# Trino 434 or later. #}

{% macro trino__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({'stores_case': false})) }}
{% endmacro %}


{% macro trino__sqlsplit_literal(text, own) %}
    {% set quoted = text.replace("'", "''") %}
    {% if sqlsplit.coded_characters(text, own) %}
        {{ return("U&'" ~ sqlsplit.with_codes(quoted.replace('\\', '\\\\'), '\\', own) ~ "'") }}
    {% endif %}
    {{ return("'" ~ quoted ~ "'") }}
{% endmacro %}


{% macro trino__sqlsplit_after_last(text, mark) -%}
    element_at({{ sqlsplit.split(text, mark) }}, -1)
{%- endmacro %}


{% macro trino__sqlsplit_strip(text, characters, ends) -%}
    trim({{ ends }} {{ sqlsplit.literal(characters) }} from {{ text }})
{%- endmacro %}


{% macro trino__sqlsplit_lower_ascii(text) -%}
    {{ sqlsplit.lower_if_ascii(text, 'length(to_utf8(' ~ text ~ '))') }}
{%- endmacro %}


{% macro trino__sqlsplit_fail(message, fault) -%}
    cast(fail({{ message }}) as varchar)
{%- endmacro %}


{% macro trino__sqlsplit_regex_replace(text, pattern, new) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ sqlsplit.literal(new.replace('\\1', '$1')) }})
{%- endmacro %}


{% macro trino__sqlsplit_only_where(condition, general, otherwise, short) -%}
    {{ sqlsplit.when(condition, general, otherwise) }}
{%- endmacro %}


{% macro trino__sqlsplit_where_holds(text, mark, value, column) -%}
    {{ sqlsplit.when(sqlsplit.contains(text, mark), value) }}
{%- endmacro %}


{# from_utf8 mends bad bytes, so only text that encodes back to the same bytes was valid. #}
{% macro trino__sqlsplit_percent_decoded(text) %}
    {% set hex = sqlsplit.bytes_in_hex(text, 'to_hex(to_utf8(' ~ sqlsplit.each() ~ '))') %}
    {{ return('transform(array[from_hex(' ~ hex ~ ')], b -> if(to_utf8(from_utf8(b)) = b, substr(from_utf8(b), 2)))[1]') }}
{% endmacro %}


{% macro trino__sqlsplit_list_of(texts) -%}
    array[{{ texts | join(', ') }}]
{%- endmacro %}


{% macro trino__sqlsplit_list_join(list, glue) -%}
    array_join({{ list }}, {{ sqlsplit.literal(glue) }})
{%- endmacro %}


{% macro trino__sqlsplit_list_has(list, value, present) -%}
    contains({{ list }}, {{ sqlsplit.literal(value) }})
{%- endmacro %}


{% macro trino__sqlsplit_as_type(text, type, message) %}
    {{ return(sqlsplit.small_integers_first(text, type, message)) }}
{% endmacro %}


{# A missing part is NULL here. #}
{% macro trino__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {% if places | length == 1 and not merge %}
        {{ return(['split_part(' ~ text ~ ', ' ~ sqlsplit.literal(delimiter) ~ ', ' ~ places[0] ~ ')']) }}
    {% endif %}
    {{ return(sqlsplit.stage_fields_by_limit(stages, text, sqlsplit.literal(delimiter), places, merge)) }}
{% endmacro %}


{% macro trino__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set rows = 'unnest(' ~ lists | join(', ') ~ ')' ~ (' with ordinality' if how.numbered else '') %}
    {% if how.distinct and how.numbered %}
        {% set list = sqlsplit.stage(stages, 'pieces', lists[0], holds='list') %}
        {% set places = sqlsplit.stage(
            stages, 'firsts', sqlsplit.trino_firsts(list), 'The place of the first of each set of equal pieces.', 'list'
        ) %}
        {% set rows = 'unnest(transform(' ~ places ~ ', i -> ' ~ list ~ '[i]), ' ~ places ~ ')' %}
    {% elif how.distinct %}
        {% set rows = 'unnest(array_distinct(' ~ lists[0] ~ '))' %}
    {% endif %}
    {{ return(sqlsplit.stage_joined_rows(stages, rows, lists | length, how)) }}
{% endmacro %}


{#
    Searching is quadratic, so a long list goes through a map, whose keys cannot be NULL.
    sequence gives at most 10,000 numbers, so the places come in blocks.
#}
{% macro trino_firsts(list) %}
    {% set size, keys = 'cardinality(' ~ list ~ ')', sqlsplit.list_map(list, "coalesce(':' || p, '')") %}
    case
        when {{ size }} > 64 or any_match({{ list }}, p -> p is null) then transform(
            map_values(multimap_from_entries(zip({{ keys }}, flatten(transform(
                sequence(0, ({{ size }} - 1) / 10000), b -> sequence(b * 10000 + 1, least({{ size }}, b * 10000 + 10000))
            ))))),
            n -> array_min(n)
        )
        when {{ size }} > 0 then filter(sequence(1, {{ size }}), i -> array_position({{ list }}, {{ list }}[i]) = i)
    end
{% endmacro %}


{# A query may have few UNION branches. #}
{% macro trino__sqlsplit_inline_rows(columns, rows) -%}
    select {{ columns | join(', ') }} from (values ({{ rows | map('join', ', ') | join('),\n(') }})) as inline_rows ({{ columns | join(', ') }})
{%- endmacro %}
