{# Spark 3.5 and Databricks Runtime 15.4, or later. dbt gives the databricks adapter spark's macros. #}

{# not_in_tables is what a Delta table without column mapping refuses. #}
{% macro spark__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({
        'quote': '`', 'escapes': [['`', '``']], 'refused': ['${'], 'not_in_tables': ' ,;{}()=\n\t'
    })) }}
{% endmacro %}


{# Two quotes in a literal are not one quote on every version, and notebooks expand $name. #}
{% macro spark__sqlsplit_literal(text, own) -%}
    '{{ sqlsplit.with_codes(sqlsplit.replaced(text, sqlsplit.backslash_escapes() + [["'", "\\'"], ['$', '\\$']]), '\\u', own) }}'
{%- endmacro %}


{% macro spark__sqlsplit_quoted_token() %}
    {{ return(sqlsplit.backslash_tokens('`[^`]*`|"(?:[^"\\\\]|\\\\.)*"')) }}
{% endmacro %}


{# || fails on an array, a map or a struct, and least on a variant. On Spark 4 the cast drops a collation. #}
{% macro spark__sqlsplit_as_text(value, kind) %}
    {% set forms = {'unknown': 'least(' ~ value ~ ", null) || ''", 'text or variant': sqlsplit.operand(value) ~ " || ''"} %}
    {{ return('cast(' ~ forms.get(kind, value) ~ ' as string)') }}
{% endmacro %}


{% macro spark__sqlsplit_position(text, mark) -%}
    instr({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro spark__sqlsplit_contains(text, mark) -%}
    contains({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro spark__sqlsplit_starts_with(text, mark) -%}
    startswith({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro spark__sqlsplit_before(text, mark) -%}
    substring_index({{ text }}, {{ sqlsplit.literal(mark) }}, 1)
{%- endmacro %}


{% macro spark__sqlsplit_after(text, mark) -%}
    get(split({{ text }}, {{ sqlsplit.literal(sqlsplit.regex_for(mark)) }}, 2), 1)
{%- endmacro %}


{% macro spark__sqlsplit_after_last(text, mark) -%}
    substring_index({{ text }}, {{ sqlsplit.literal(mark) }}, -1)
{%- endmacro %}


{% macro spark__sqlsplit_strip(text, characters, ends) %}
    {% set trimmed = sqlsplit.literal(characters) %}
    {{ return('trim(leading ' ~ trimmed ~ ' from ' ~ text ~ ')' if ends == 'leading' else 'btrim(' ~ text ~ ', ' ~ trimmed ~ ')') }}
{% endmacro %}


{% macro spark__sqlsplit_lower(text) -%}
    lower({{ sqlsplit.replacing(text, [['İ', 'i'], ['Σ', 'σ']]) }})
{%- endmacro %}


{% macro spark__sqlsplit_where_holds(text, mark, value, column) -%}
    {{ sqlsplit.when(sqlsplit.contains(column, mark), value) }}
{%- endmacro %}


{% macro spark__sqlsplit_fail(message, fault) -%}
    cast(raise_error({{ message }}) as string)
{%- endmacro %}


{# A possessive repeat keeps Java from overflowing its stack on a long piece. #}
{% macro spark__sqlsplit_repeated(body) %}
    {{ return('(?:' ~ body ~ ')*+') }}
{% endmacro %}


{% macro spark__sqlsplit_regex_replace(text, pattern, new) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ sqlsplit.literal(new.replace('\\1', '$1')) }})
{%- endmacro %}


{% macro spark__sqlsplit_only_where(condition, general, otherwise, short) -%}
    {{ general if short else sqlsplit.when(condition, general, otherwise) }}
{%- endmacro %}


{# split takes a regular expression. #}
{% macro spark__sqlsplit_split(text, delimiter) -%}
    split({{ text }}, {{ sqlsplit.literal(sqlsplit.regex_for(delimiter)) }})
{%- endmacro %}


{% macro spark__sqlsplit_list_of(texts) -%}
    array({{ texts | join(', ') }})
{%- endmacro %}


{# array_size and get behave alike with ANSI mode on and off; size and [i] do not. #}
{% macro spark__sqlsplit_list_size(list) -%}
    array_size({{ list }})
{%- endmacro %}


{% macro spark__sqlsplit_list_element(list, n) %}
    {{ return('get(' ~ list ~ ', ' ~ (n - 1) ~ ')' if n > 0 else 'try_element_at(' ~ list ~ ', ' ~ n ~ ')') }}
{% endmacro %}


{% macro spark__sqlsplit_list_join(list, glue) -%}
    array_join({{ list }}, {{ sqlsplit.literal(glue) }})
{%- endmacro %}


{% macro spark__sqlsplit_stage_list_lookup(stages, list, keys, value) -%}
    get({{ list }}, cast(array_position({{ keys }}, {{ sqlsplit.literal(value) }}) as int) - 1)
{%- endmacro %}


{% macro spark__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {{ return(sqlsplit.stage_fields_by_limit(stages, text, sqlsplit.literal(sqlsplit.regex_for(delimiter)), places, merge)) }}
{% endmacro %}


{# No collation affects / ? or =, so a single value searches the bare column. substr is slower, as it counts characters. #}
{% macro spark__sqlsplit_stage_query_of(stages, page, url, column) -%}
    {{ sqlsplit.query_in(page, column or page) if stages.single else sqlsplit.query_cut_from(page) }}
{%- endmacro %}


{% macro spark__sqlsplit_stage_value_after(stages, text, mark, end) -%}
    {{ sqlsplit.before(sqlsplit.list_element(sqlsplit.split(text, mark), 2), end) }}
{%- endmacro %}


{% macro spark__sqlsplit_stage_lookup(stages, text, spellings, options) %}
    {{ return(sqlsplit.stage_listed_if_many(stages, text, spellings, options)) }}
{% endmacro %}


{# Spark 3.5 has neither try_url_decode nor try_validate_utf8. #}
{% macro spark__sqlsplit_stage_decoded(stages, values, form) %}
    {% set value, stray = sqlsplit.each(), '%(?![0-9A-Fa-f]{2})' %}
    {% set sql %}
        case
            when not contains({{ value }}, '%') then {{ sqlsplit.replace_all(value, '+', ' ') if form else value }}
            when contains({{ value }}, '%00') then {{ value }}
            when contains(url_decode(regexp_replace({{ value }}, '(?i)\ufffd|%EF%BF%BD|{{ stray }}', '-')), '\ufffd')
                then {{ value }}
            else url_decode(regexp_replace({{ value if form else sqlsplit.replace_all(value, '+', '%2B') }}, '{{ stray }}', '%25'))
        end
    {% endset %}
    {% set comment = sqlsplit.decoding_comment() ~ '\nurl_decode shows bad UTF-8 as a new U+FFFD, and would raise on a % without two hex digits.' %}
    {{ return(sqlsplit.stage_each(stages, values, [sqlsplit.step('decoded', sql, comment)])) }}
{% endmacro %}


{% macro spark__sqlsplit_bind(name, value, body, holds) -%}
    transform(array({{ value }}), {{ name }} -> {{ body }})[0]
{%- endmacro %}


{# A generator in FROM: LATERAL VIEW and generators in the select list are deprecated. #}
{% macro spark__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set rows = stages.stem ~ 'rows' %}
    {% set list, pieces, position = lists[0], [rows ~ '.col'], rows ~ '.pos + 1L' %}
    {% if lists | length > 1 %}
        {# arrays_zip names each field after its column, and is NULL if any array is. #}
        {% set filled, pieces = [], [] %}
        {% for list in lists %}
            {% do filled.append(sqlsplit.stage(stages, 'list', 'coalesce(' ~ list ~ ', array())', holds='list', pinned=true)) %}
            {% do pieces.append(rows ~ '.col.' ~ filled[-1]) %}
        {% endfor %}
        {% set list = 'arrays_zip(' ~ filled | join(', ') ~ ')' %}
    {% elif how.distinct and how.numbered %}
        {% set sorted = sqlsplit.stage(
            stages, 'sorted', 'sort_array(transform(' ~ list ~ ", (p, i) -> named_struct('piece', p, 'pos', i)))",
            'Sorting brings equal pieces together, the first of them in front.', 'list'
        ) %}
        {% set list = 'filter(' ~ sorted ~ ', (p, i) -> i = 0 or p.piece is distinct from get(' ~ sorted ~ ', i - 1).piece)' %}
        {% set pieces, position = [rows ~ '.col.piece'], rows ~ '.col.pos + 1L' %}
    {% elif how.distinct %}
        {% set list = 'array_distinct(' ~ list ~ ')' %}
    {% elif how.may_be_empty and not how.outer %}
        {# From a bare column Spark infers a filter, which can run before the user's and fail on a row that they left out. #}
        {% set list = 'coalesce(' ~ list ~ ', array())' %}
    {% endif %}

    {% set generator = ('pos' if how.numbered and not how.distinct else '') ~ 'explode' ~ ('_outer' if how.outer else '') %}
    {% set join = ', lateral ' ~ generator ~ '(' ~ list ~ ') as ' ~ rows %}
    {{ return(sqlsplit.stage_of_rows(stages, pieces, position if how.numbered else none, join)) }}
{% endmacro %}


{% macro spark__sqlsplit_lateral_joins(steps, margin) %}
    {{ return(sqlsplit.one_lateral_each(steps, ',\n    ', '    ')) }}
{% endmacro %}


{# Spark 3.5 has no * except, so that is the last resort. #}
{% macro spark__sqlsplit_query(query) %}
    {{ return(sqlsplit.default__sqlsplit_query(query) or sqlsplit.databricks__sqlsplit_query(query)) }}
{% endmacro %}


{# There is no * replace. Without a column list that takes pipes, and so Runtime 16.2 or Spark 4. #}
{% macro databricks__sqlsplit_query(query) %}
    {% if query.kept is not none or not query.replaced %}
        {{ return(sqlsplit.query_in_ctes(query, 'except')) }}
    {% endif %}

    {% set frame, assignments = sqlsplit.open_query(query), [] %}
    {% for step in query.steps %}
        {% do sqlsplit.add_step(frame, step) %}
    {% endfor %}
    {% for column in query.replaced %}
        {% do assignments.append(sqlsplit.wrapped(sqlsplit.identifiers([column.name])[0] ~ ' = ' ~ column.sql, '    ')) %}
    {% endfor %}
    {% set pipes = ['|> set ' ~ assignments | join(',\n    ')]
        + (['|> extend ' ~ sqlsplit.aliased(query.added) | join(', ')] if query.added else [])
        + (['|> order by ' ~ query.order | join(', ')] if query.order else [])
        + ['|> drop ' ~ frame.helpers | join(', ')] %}
    {{ return(sqlsplit.close_query(dict(query, added=[], order=[]), frame, ['*'], 'from ' ~ frame.input, pipes)) }}
{% endmacro %}


{% macro databricks__sqlsplit_default_strategy() %}
    {{ return('merge') }}
{% endmacro %}
