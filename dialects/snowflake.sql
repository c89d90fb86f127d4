{#
    Snowflake. Its lambdas here use only their own argument and literals, and none is nested.
    An element of an array is a VARIANT, so each is cast. The array is not, as a typed one raises past its end.
#}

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


{% macro snowflake__sqlsplit_lower(text) -%}
    lower(translate({{ text }}, 'İΣ', 'iσ'))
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


{% macro snowflake__sqlsplit_regex_group(text, own) %}
    {% set group = own.replace('(?:', '\u0000').split('(')[0].count('\u0000') + 1 %}
    {{ return('regexp_substr(' ~ text ~ ', ' ~ sqlsplit.pattern(own, own=true) ~ ", 1, 1, 'e', " ~ group ~ ')') }}
{% endmacro %}


{# The docs do not say what a group that matches nothing gives, so whole matches are taken. #}
{% macro snowflake__sqlsplit_matches(text, parts, lead, lead_size) %}
    {% set whole = 'regexp_substr_all(' ~ text ~ ', ' ~ sqlsplit.captured(parts, lead) ~ ')' %}
    {{ return(sqlsplit.list_map(whole, sqlsplit.substring('p', lead_size + 1)) if lead else whole) }}
{% endmacro %}


{#
    There is no URL decoder, and one with a lambda could not stand in another. So the text is written in hex,
    and an escape's two digits lose one more round of it than the rest:

    a%C3   in hex is   61 25 43 33   marked   61<4333   in hex again   3631 3C34333333   unmarked   36314333
    and, decoded once,   61C3
#}
{% macro snowflake__sqlsplit_percent_decoded(text) -%}
    try_hex_decode_string(hex_decode_string(regexp_replace(
        hex_encode(replace(regexp_replace(
            regexp_replace(hex_encode({{ text }}), '(..)', '\\1 '), '25 (3[0-9]|[46][1-6]) (3[0-9]|[46][1-6])', '<\\1\\2'
        ), ' ', '')),
        '3C3(.)3(.)3(.)3(.)', '\\1\\2\\3\\4'
    )))
{%- endmacro %}


{% macro snowflake__sqlsplit_list_of(texts) -%}
    array_construct({{ texts | join(', ') }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_size(list) -%}
    array_size({{ list }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_element(list, n) -%}
    {{ list if n > 0 else sqlsplit.list_reverse(list) }}[{{ n | abs - 1 }}]::varchar
{%- endmacro %}


{% macro snowflake__sqlsplit_list_slice(list, first, last) -%}
    array_slice({{ list }}, {{ sqlsplit.clipped_place(list, first, -1) }}, {{ last + 1 if last < -1 else sqlsplit.place_in(list, last) }})
{%- endmacro %}


{% macro snowflake__sqlsplit_list_has(list, value, present) -%}
    array_contains({{ sqlsplit.snowflake_variant(value) }}, {{ list }})
{%- endmacro %}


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


{# array_distinct promises no order. #}
{% macro snowflake__sqlsplit_stage_list_distinct(stages, list) -%}
    reduce({{ list }}, [], (kept, p) -> iff(array_contains(p, kept), kept, array_append(kept, p)))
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


{# The message takes the place of a text that does not fit, so the cast fails and shows it. bigint has 38 digits here. #}
{% macro snowflake__sqlsplit_as_type(text, type, message) %}
    {% do sqlsplit.require(type.get('scale') != 38, "a decimal's scale", 'must be at most 37 on this engine', 38) %}
    {% set in_range = {
        'integer': ' and try_cast(' ~ text ~ ' as bigint) between -9223372036854775808 and 9223372036854775807',
        'float': ' and abs(try_cast(' ~ text ~ ' as double)) <= 1.7976931348623157e308',
        'date': ' and try_to_date(' ~ text ~ ", 'YYYY-MM-DD') is not null"
    }.get(type.name, '') %}
    {% set chosen = sqlsplit.case_of(
        [[sqlsplit.is_written_as(text, type) ~ in_range, text]] + ([[sqlsplit.not_empty(text), message]] if message else [])
    ) %}
    {{ return('to_date(' ~ chosen ~ ", 'YYYY-MM-DD')" if type.name == 'date' else 'cast(' ~ chosen ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')') }}
{% endmacro %}


{% macro snowflake__sqlsplit_one_or_zero(flag) -%}
    case {{ flag }} when true then 1 when false then 0 end
{%- endmacro %}


{# Only for a body that reads no column or other helper, and holds no lambda. #}
{% macro snowflake__sqlsplit_bind(name, value, body, holds) %}
    {% set types = {'text': 'varchar', 'cell': 'varchar', 'list': 'array'} %}
    {% if holds[0] not in types or holds[1] == 'other' or modules.re.search('\u0000| -> |_split', body) %}
        {{ return(none) }}
    {% endif %}
    {% set type = types.get(holds[1]) or sqlsplit.type_sql(sqlsplit.type_named(holds[1])) %}
    {{ return('transform([' ~ value ~ '], ' ~ name ~ ' ' ~ types[holds[0]] ~ ' -> ' ~ body ~ ')[0]::' ~ type) }}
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
