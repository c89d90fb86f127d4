{#
    PostgreSQL 14 or later, in a UTF8 database.

    The user's SQL enters a subquery only in its FROM, where count(1) or a window function is an
    error. In its select list, they would silently see just that subquery's one row.
#}

{% macro postgres__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({'folds': 'lower', 'ignores_case': 'never', 'longest': 63, 'counts_bytes': true})) }}
{% endmacro %}


{% macro postgres__sqlsplit_literal(text, own) %}
    {% do sqlsplit.require('\u0000' not in text, 'text', 'cannot hold a NUL on this engine', text) %}
    {% set quoted = text.replace("'", "''") %}
    {% if sqlsplit.coded_characters(text, own) %}
        {{ return("e'" ~ sqlsplit.with_codes(sqlsplit.replaced(quoted, sqlsplit.backslash_escapes()), '\\u', own) ~ "'") }}
    {% endif %}
    {{ return("'" ~ quoted ~ "'") }}
{% endmacro %}


{#
    coalesce takes only text, citext and the like, and the planner removes it. The default collation
    is always exact, and unlike "C" it leaves the pieces sorting as usual.
#}
{% macro postgres__sqlsplit_as_text(value, kind) %}
    {% if kind in ['text', 'scalar', 'boolean'] %}
        {{ return('cast(' ~ value ~ ' as text) collate "default"') }}
    {% endif %}
    {{ return(('convert_from(' ~ value ~ ", 'UTF8')" if kind == 'binary' else 'coalesce(null::text, ' ~ value ~ ')') ~ ' collate "default"') }}
{% endmacro %}


{% macro postgres__sqlsplit_strip(text, characters, ends) -%}
    {{ 'ltrim' if ends == 'leading' else 'btrim' }}({{ text }}, {{ sqlsplit.literal(characters) }})
{%- endmacro %}


{% macro postgres__sqlsplit_lower_ascii(text) -%}
    (lower({{ text }} collate "C") collate "default")
{%- endmacro %}


{# No function raises, but a bad number does. #}
{% macro postgres__sqlsplit_fail(message, fault) -%}
    cast(cast({{ message }} as integer) as text)
{%- endmacro %}


{% macro postgres__sqlsplit_full_match(text, parts) -%}
    {{ text }} ~ ({{ sqlsplit.own_pattern(sqlsplit.enclosed(parts, '^(?:', ')$')) }})
{%- endmacro %}


{% macro postgres__sqlsplit_regex_group(text, own) -%}
    substring({{ text }}, {{ sqlsplit.pattern(own, own=true) }})
{%- endmacro %}


{% macro postgres__sqlsplit_regex_replace(text, pattern, new) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ sqlsplit.literal(new) }}, 'g')
{%- endmacro %}


{% macro postgres__sqlsplit_matches(text, parts, lead, lead_size) -%}
    array(select m[1] from regexp_matches({{ text }}, {{ sqlsplit.captured(parts, lead) }}, 'g') with ordinality as t (m, n) order by n)
{%- endmacro %}


{% macro postgres__sqlsplit_only_where(condition, general, otherwise, short) -%}
    {{ sqlsplit.when(condition, general, otherwise) }}
{%- endmacro %}


{% macro postgres__sqlsplit_where_holds(text, mark, value, column) -%}
    {{ sqlsplit.when(sqlsplit.contains(text, mark), value) }}
{%- endmacro %}


{# convert_from raises on bad UTF-8 and nothing can catch that, so the bytes are checked first. #}
{% macro postgres__sqlsplit_percent_decoded(text) %}
    {% set next = '[89ab].' %}
    {% set utf8 = [
        '^(?:[0-7].|(?:c[2-9a-f]|d.|e0[ab].|e[1-9abcef]' ~ next ~ '|ed[89].|',
        '(?:f0[9ab].|f[1-3]' ~ next ~ '|f48.)' ~ next ~ ')' ~ next ~ ')*$'
    ] %}
    {% set hex = sqlsplit.bytes_in_hex(text, 'encode(convert_to(' ~ sqlsplit.each() ~ ", 'UTF8'), 'hex')") %}
    {{ return(
        "(select substr(convert_from(decode(h, 'hex'), 'UTF8'), 2) from unnest(array[" ~ hex ~ ']) as t (h)'
        ~ ' where h ~* (' ~ sqlsplit.own_pattern(utf8) ~ '))'
    ) }}
{% endmacro %}


{% macro postgres__sqlsplit_split(text, delimiter) -%}
    case when {{ text }} = '' then array[''] else string_to_array({{ text }}, {{ sqlsplit.literal(delimiter) }}) end
{%- endmacro %}


{% macro postgres__sqlsplit_list_of(texts) -%}
    {{ 'array[' ~ texts | join(', ') ~ ']' if texts else "'{}'" }}
{%- endmacro %}


{# A subquery over a NULL array gives an empty one. #}
{% macro postgres__sqlsplit_lists_keep_null() %}
    {{ return(false) }}
{% endmacro %}


{% macro postgres__sqlsplit_list_element(list, n) -%}
    ({{ list }})[{{ sqlsplit.place_in(list, n) }}]
{%- endmacro %}


{% macro postgres__sqlsplit_list_slice(list, first, last) -%}
    ({{ list }})[{{ sqlsplit.place_in(list, first) }}:{{ '' if last == -1 else sqlsplit.place_in(list, last) }}]
{%- endmacro %}


{% macro postgres__sqlsplit_list_has(list, value, present) %}
    {% set has = sqlsplit.literal(value) ~ ' = any(' ~ list ~ ')' %}
    {{ return(sqlsplit.when(present, has) if present else has) }}
{% endmacro %}


{% macro postgres__sqlsplit_stage_list_lookup(stages, list, keys, value) -%}
    ({{ list }})[array_position({{ keys }}, {{ sqlsplit.literal(value) }})]
{%- endmacro %}


{% macro postgres__sqlsplit_list_reverse(list) -%}
    array(select p from unnest({{ list }}) with ordinality as t (p, n) order by n desc)
{%- endmacro %}


{% macro postgres__sqlsplit_stage_list_distinct(stages, list) -%}
    array(select p from unnest({{ list }}) with ordinality as t (p, n) group by p order by min(n))
{%- endmacro %}


{% macro postgres__sqlsplit_list_map(list, body) -%}
    array(select {{ body | trim }} from unnest({{ list }}) with ordinality as t (p, n) order by n)
{%- endmacro %}


{% macro postgres__sqlsplit_list_filter(list, condition) -%}
    array(select p from unnest({{ list }}) with ordinality as t (p, n) where {{ condition }} order by n)
{%- endmacro %}


{% macro postgres__sqlsplit_type_sql(type) -%}
    {{ 'double precision' if type.name == 'float' else sqlsplit.default__sqlsplit_type_sql(type) }}
{%- endmacro %}


{# There is no cast that cannot fail. #}
{% macro postgres__sqlsplit_try_cast(text, type) %}
    {% set value, number = 'cast(' ~ text ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')', 'cast(' ~ text ~ ' as numeric)' %}
    {% if type.name == 'integer' %}
        {{ return(sqlsplit.when(number ~ ' between -9223372036854775808 and 9223372036854775807', value)) }}
    {% elif type.name == 'float' %}
        {{ return(sqlsplit.case_of([
            ['abs(' ~ number ~ ') < 2.5e-324', '0'], ['abs(' ~ number ~ ') < 1.7976931348623158e308', value]
        ])) }}
    {% elif type.name == 'date' %}
        {# A real date is the same after counting its months and days from the start of its year. #}
        {% set counted %}
            make_date(left({{ text }}, 4)::int, 1, 1) + make_interval(0, substr({{ text }}, 6, 2)::int - 1, 0, right({{ text }}, 2)::int - 1)
        {% endset %}
        {{ return(sqlsplit.when('to_char(' ~ counted | trim ~ ", 'YYYY-MM-DD') = " ~ text, value)) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro postgres__sqlsplit_as_type(text, type, message) %}
    {{ return(sqlsplit.small_integers_first(text, type, message)) }}
{% endmacro %}


{% macro postgres__sqlsplit_one_or_zero(flag) -%}
    cast(cast({{ flag }} as integer) as bigint)
{%- endmacro %}


{# substr counts characters from the start and split_part does not, so that takes the usual URL. #}
{% macro postgres__sqlsplit_stage_query_of(stages, page, url, column) -%}
    case
        when {{ url }} not like 'https://%' and {{ sqlsplit.is_bare_query(page) }} then {{ page }}
        when {{ url }} not like '%?%?%' then split_part({{ page }}, '?', 2)
        else {{ sqlsplit.after(page, '?') }}
    end
{%- endmacro %}


{# A single value would work the text out twice, to test it and to cut it. #}
{% macro postgres__sqlsplit_stage_value_after(stages, text, mark, end) %}
    {% set value = sqlsplit.before('(string_to_array(' ~ text ~ ', ' ~ sqlsplit.literal(mark) ~ '))[2]', end) %}
    {{ return(value if stages.single else sqlsplit.default__sqlsplit_stage_value_after(stages, text, mark, end)) }}
{% endmacro %}


{% macro postgres__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {{ return(sqlsplit.stage_fields_by_split_part(stages, text, delimiter, places, merge)) }}
{% endmacro %}


{# Bare in any(...), a subquery would be read as a set of arrays. #}
{% macro postgres__sqlsplit_bind(name, value, body, holds) %}
    {% set bound = sqlsplit.bound_in_subquery(name, value, body, '(values (' ~ value ~ ') offset 0) as t (' ~ name ~ ')') %}
    {{ return('coalesce(' ~ bound ~ ')' if bound and holds[1] == 'list' else bound) }}
{% endmacro %}


{% macro postgres__sqlsplit_stage_unnest(stages, lists, how) %}
    {% if how.numbered %}
        {% set rows = 'unnest(' ~ lists | join(', ') ~ ') with ordinality' %}
        {% set rows = '(select p, min(n) from ' ~ rows ~ ' as t (p, n) group by p)' if how.distinct else rows %}
        {{ return(sqlsplit.stage_joined_rows(stages, 'lateral ' ~ rows, lists | length, how)) }}
    {% endif %}

    {# In the select list, several unnests run in step and store nothing, which is nearly twice as fast. #}
    {% set first = sqlsplit.stage(stages, 'pieces', lists[0], holds='list') %}
    {% set first = 'array(select distinct p from unnest(' ~ first ~ ') as t (p))' if how.distinct else first %}
    {# A subquery over a NULL list gives an empty one. #}
    {% set filled = first if how.split_from else 'nullif(' ~ first ~ ', array[]::text[])' %}
    {% set unnested = [] %}
    {% for list in ['coalesce(' ~ filled ~ ', array[null])' if how.outer else first] + lists[1:] %}
        {% do unnested.append('unnest(' ~ list ~ ')') %}
    {% endfor %}
    {{ return(sqlsplit.stage_of_rows(stages, unnested)) }}
{% endmacro %}


{# A CTE is no use for working something out once: the planner pastes its expressions into each use. #}
{% macro postgres__sqlsplit_query(query) %}
    {{ return(sqlsplit.query_in_laterals(query)) }}
{% endmacro %}


{#
    offset 0 stops the planner from pasting a step's SQL into each use. It also invites a cache that costs
    time and seldom hits, so a step that is used once goes without, and the others share one join.
#}
{% macro postgres__sqlsplit_lateral_joins(steps, margin) %}
    {% set free, runs, widths = [], [], [] %}
    {% for step in steps %}
        {% if not runs and not step.columns | selectattr('is_reused') | rejectattr('holds', 'equalto', 'cell') | list %}
            {% do free.append(step) %}
        {% elif runs and widths[-1] + step.columns | length <= 1600 %}
            {% do runs[-1].append(step) %}
            {% do widths.append(widths[-1] + step.columns | length) %}
        {% else %}
            {# A SELECT has at most 1,664 columns. #}
            {% do runs.append([step]) %}
            {% do widths.append(step.columns | length) %}
        {% endif %}
    {% endfor %}
    {% set joins = [sqlsplit.default__sqlsplit_lateral_joins(free, margin)] %}
    {% for run in runs %}
        {% do joins.append('\n' ~ margin ~ 'cross join lateral (\n' ~ sqlsplit.postgres_fenced(run, margin ~ '    ') ~ '\n' ~ margin ~ ') as ' ~ run[-1].alias) %}
    {% endfor %}
    {{ return(joins | join) }}
{% endmacro %}


{# One query for `steps`, each of which reads the one before. #}
{% macro postgres_fenced(steps, margin) %}
    {% set inner, ctes = margin ~ ('    ' if steps | length > 1 else ''), [] %}
    {% for step in steps %}
        {% set body = sqlsplit.comment_lines(step.comment, inner)
            ~ sqlsplit.select_list(([] if loop.first else ['*']) + sqlsplit.helper_entries(step), inner)
            ~ '\n' ~ inner ~ ('' if loop.first else 'from ' ~ steps[loop.index0 - 1].alias ~ ' ') ~ 'offset 0' %}
        {% if steps | length == 1 %}
            {{ return(body) }}
        {% endif %}
        {% do ctes.append(step.alias ~ ' as (\n' ~ body ~ '\n' ~ margin ~ ')') %}
    {% endfor %}
    {{ return(margin ~ 'with ' ~ ctes | join(',\n' ~ margin) ~ '\n' ~ margin ~ 'select * from ' ~ steps[-1].alias) }}
{% endmacro %}


{# The adapter has only a number for rarer types, such as uuid[] and each enum. #}
{% macro postgres__sqlsplit_type_of_column(column) %}
    {% set name = column.data_type | string %}
    {% set code = modules.re.match('unknown type_code ([0-9]+)', name) %}
    {% set lookup = "select case typtype when 'e' then 'enum' when 'c' then 'record' else format_type(oid, null) end from pg_type where oid = " %}
    {{ return(run_query(lookup ~ code.group(1)).rows[0][0] if code else name) }}
{% endmacro %}
