{#
    Snowflake. Its lambdas here use only their own argument and literals, and none is nested.
    An element of an array is a VARIANT, so each is cast. The array is not, as a typed one raises past its end.
#}

{% macro snowflake__sqlsplit_refusals() %}
    {{ return([]) }}
{% endmacro %}


{% macro snowflake__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({'folds': 'upper', 'ignores_case': 'never'})) }}
{% endmacro %}


{# The Snowflake CLI expands &name and <% name %> even in a literal, so '&id=' is written '&' || 'id='. #}
{% macro snowflake__sqlsplit_literal(text, own) %}
    {% set escaped = sqlsplit.with_codes(sqlsplit.replaced(text, sqlsplit.backslash_escapes() + [["'", "''"]]), '\\u', own) %}
    {{ return(("'" ~ escaped.replace('&', "&' || '").replace('<%', "<' || '%") ~ "'").removesuffix(" || ''" if text.endswith('&') else '')) }}
{% endmacro %}


{% macro snowflake__sqlsplit_quoted_token() %}
    {{ return(sqlsplit.backslash_tokens('"[^"]*"|\\$\\$.*?\\$\\$')) }}
{% endmacro %}


{# collate takes only text, and || also takes a variant. #}
{% macro snowflake__sqlsplit_as_text(value, kind) %}
    {% set forms = {
        'scalar': 'cast(' ~ value ~ ' as varchar)',
        'boolean': 'cast(' ~ value ~ ' as varchar)',
        'binary': 'to_varchar(' ~ value ~ ", 'utf-8')",
        'text or variant': sqlsplit.operand(value) ~ " || ''"
    } %}
    {{ return('collate(' ~ forms.get(kind, value) ~ ", '')") }}
{% endmacro %}


{% macro snowflake__sqlsplit_position(text, mark) -%}
    position({{ sqlsplit.literal(mark) }}, {{ text }})
{%- endmacro %}


{% macro snowflake__sqlsplit_contains(text, mark) -%}
    contains({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro snowflake__sqlsplit_starts_with(text, mark) -%}
    startswith({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{# No function raises, but a bad number does. A CASE is not promised to skip a branch, so the fault is tested again. #}
{% macro snowflake__sqlsplit_fail(message, fault) -%}
    to_number(case when {{ fault }} then {{ message }} end)::varchar
{%- endmacro %}


{# Patterns are POSIX, so every group captures. #}
{% macro snowflake__sqlsplit_pattern(text, own) -%}
    {{ sqlsplit.literal(text.replace('(?:', '('), own) }}
{%- endmacro %}


{% macro snowflake__sqlsplit_full_match(text, parts) -%}
    regexp_like({{ text }}, {{ sqlsplit.own_pattern(parts) }})
{%- endmacro %}


{# The docs do not say what a group that matches nothing gives, so whole matches are taken. #}
{% macro snowflake__sqlsplit_matches(text, lead, lead_size, wanted) -%}
    {{ sqlsplit.list_map('regexp_substr_all(' ~ text ~ ', ' ~ sqlsplit.pattern(lead ~ wanted) ~ ')', sqlsplit.substring('p', lead_size + 1)) }}
{%- endmacro %}


{% macro snowflake__sqlsplit_list_of(texts) -%}
    array_construct({{ texts | join(', ') }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_size(list) -%}
    array_size({{ list }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_element(list, n) -%}
    get({{ list if n > 0 else sqlsplit.list_reverse(list) }}, {{ n | abs - 1 }})::varchar
{%- endmacro %}


{% macro snowflake__sqlsplit_list_head(list, size) -%}
    array_slice({{ list }}, 0, {{ size }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_tail(list, skipped) -%}
    array_slice({{ list }}, {{ skipped }}, array_size({{ list }}))
{%- endmacro %}


{% macro snowflake__sqlsplit_list_has(list, value, present) %}
    {% set has = 'array_contains(' ~ sqlsplit.snowflake_variant(value) ~ ', ' ~ list ~ ')' %}
    {{ return(sqlsplit.when(list ~ ' is not null', has) if present else has) }}
{% endmacro %}


{% macro snowflake__sqlsplit_stage_list_lookup(stages, list, keys, value) -%}
    get({{ list }}, array_position({{ sqlsplit.snowflake_variant(value) }}, {{ keys }}))::varchar
{%- endmacro %}


{% macro snowflake_variant(text) %}
    {% set literal = sqlsplit.literal(text) %}
    {{ return(('(' ~ literal ~ ')' if "' || '" in literal else literal) ~ '::variant') }}
{% endmacro %}


{% macro snowflake__sqlsplit_list_reverse(list) -%}
    array_reverse({{ list }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_map(list, body) -%}
    transform({{ list }}, p varchar -> {{ body | trim }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_filter(list, condition) -%}
    filter({{ list }}, p varchar -> {{ condition }})
{%- endmacro %}


{% macro snowflake__sqlsplit_without_empty(list) -%}
    {{ sqlsplit.list_filter(list, "p is distinct from ''") }}
{%- endmacro %}


{% macro snowflake__sqlsplit_try_cast(text, type) %}
    {% do sqlsplit.require(type.get('scale') != 38, "a decimal's scale", 'must be at most 37 on this engine', 38) %}
    {% if type.name == 'integer' %}
        {# bigint has 38 digits here. #}
        {% set value = 'try_cast(' ~ text ~ ' as bigint)' %}
        {{ return(sqlsplit.when(value ~ ' between -9223372036854775808 and 9223372036854775807', value)) }}
    {% elif type.name == 'date' %}
        {{ return('try_to_date(' ~ text ~ ", 'YYYY-MM-DD')") }}
    {% endif %}
    {{ return(sqlsplit.default__sqlsplit_try_cast(text, type)) }}
{% endmacro %}


{% macro snowflake__sqlsplit_one_or_zero(flag) -%}
    case {{ flag }} when true then 1 when false then 0 end
{%- endmacro %}


{% macro snowflake__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {{ return(sqlsplit.stage_fields_by_split_part(stages, text, delimiter, places, merge)) }}
{% endmacro %}


{# There is no URL decoder. This one needs a lambda, so it cannot stand in another and is written for each value. #}
{% macro snowflake__sqlsplit_stage_decoded(stages, values, form) %}
    {% set decoded, to_hex = [], 'hex_encode(' ~ sqlsplit.each() ~ ')' %}
    {% for value in sqlsplit.stage_all(stages, 'encoded', values) %}
        {% set spaced = sqlsplit.replacing(value, ([['+', ' ']] if form else [])) %}
        {% set hex = sqlsplit.stage(
            stages, 'hex', sqlsplit.bytes_in_hex(spaced, to_hex, nul="'not hex'"),
            'Each %XX gives its byte and the rest its own bytes, after a space (20) that comes off again.\n' ~ sqlsplit.decoding_comment()
        ) %}
        {% do decoded.append('coalesce(substr(try_hex_decode_string(' ~ hex ~ '), 2), ' ~ value ~ ')') %}
    {% endfor %}
    {{ return(decoded) }}
{% endmacro %}


{% macro snowflake__sqlsplit_bind(value, links, holds) %}
    {% if holds | reject('in', ['text', 'cell']) | list %}
        {{ return(none) }}
    {% endif %}
    {% set array = sqlsplit.through_lambdas('transform', 'array_construct(' ~ value ~ ')', links, '', ' varchar -> ') %}
    {{ return('get(' ~ array ~ ', 0)::varchar') }}
{% endmacro %}


{# SPLIT_TO_TABLE would lose NULL rows. SEQ is not used, as it stops a dynamic table from refreshing incrementally. #}
{% macro snowflake__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set rows = stages.stem ~ 'rows' %}
    {% set input, pieces, position = lists[0], [rows ~ '.value::varchar'], rows ~ '.index + 1' %}
    {% if lists | length > 1 %}
        {% set lists, pieces = sqlsplit.stage_all(stages, 'pieces', lists, holds='list'), [] %}
        {% set input = 'array_generate_range(0, ' ~ sqlsplit.longest_size(lists) ~ ')' %}
        {% for list in lists %}
            {% do pieces.append('get(' ~ list ~ ', ' ~ rows ~ '.index)::varchar') %}
        {% endfor %}
    {% elif how.may_hold_null %}
        {% set input = sqlsplit.stage(
            stages, 'elements', sqlsplit.list_map(input, "coalesce(p::variant, parse_json('null'))"),
            'FLATTEN passes over a NULL element, but not a JSON null.', 'list'
        ) %}
    {% endif %}
    {% if how.distinct %}
        {% set list = sqlsplit.stage(stages, 'pieces', input, holds='list') %}
        {% set input, position = 'array_distinct(' ~ list ~ ')', 'array_position(' ~ rows ~ '.value, ' ~ list ~ ') + 1' %}
    {% endif %}

    {% set join = ', lateral flatten(input => ' ~ input ~ (', outer => true' if how.outer else '') ~ ') as ' ~ rows %}
    {{ return(sqlsplit.stage_of_rows(stages, pieces, position if how.numbered else none, join)) }}
{% endmacro %}


{# The docs do not say that a star can replace a column from one that it excludes. #}
{% macro snowflake__sqlsplit_query(query) %}
    {{ return(sqlsplit.query_in_ctes(query, 'exclude', 'apart')) }}
{% endmacro %}


{% macro snowflake__sqlsplit_default_strategy() %}
    {{ return('merge') }}
{% endmacro %}
