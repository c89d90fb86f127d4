{# The query parameters of a URL: find the query, then treat it as a list of pairs. #}
{% macro split_query(
    source, column, keep='all', empty='keep', keys=none, prefix='', decode='none',
    duplicates=none, ignore_case=false, fragment=false,
    to='columns', into=none, position=none, keep_rows=true,
    naming='exact', types=none, invalid='error', expression=none
) %}
    {{ return(sqlsplit.pairs_split(sqlsplit.split_of('split_query', source, {
        'column': column, 'expression': expression, 'keep': keep, 'keys': keys,
        'prefix': none if prefix == '' else prefix, 'naming': naming, 'decode': decode, 'empty': empty,
        'duplicates': duplicates, 'ignore_case': ignore_case, 'fragment': fragment, 'to': to, 'into': into,
        'position': position, 'keep_rows': keep_rows, 'types': types, 'invalid': invalid
    }, sqlsplit.query_syntax()))) }}
{% endmacro %}


{% macro query_syntax() %}
    {{ return({'delimiter': '&', 'separator': '=', 'of_url': true}) }}
{% endmacro %}


{# {sql, name, comment} for the part of a URL that holds its pairs. `column` is for `stage_query_of`. #}
{% macro stage_query(stages, cell, options, column=none) %}
    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {% set sql = sqlsplit.stage_query_of(stages, sqlsplit.stage(stages, 'page', sqlsplit.before(text, '#')), text, column) %}
    {% if options.fragment %}
        {% set fragment = sqlsplit.stage(stages, 'fragment', sqlsplit.after(text, '#')) %}
        {% set fragment = sqlsplit.stage_query_of(stages, fragment, fragment, none) %}
        {% set sql = sqlsplit.concat(['coalesce(' ~ sql ~ ", '')", sqlsplit.literal('&'), 'coalesce(' ~ fragment ~ ", '')"]) %}
    {% endif %}
    {{ return({'sql': sql, 'name': 'query', 'comment': 'An = before any / or ? means that the cell is a bare query string.'}) }}
{% endmacro %}


{% macro is_bare_query(page) -%}
    {{ sqlsplit.contains(sqlsplit.before(sqlsplit.before(page, '/'), '?'), '=') }}
{%- endmacro %}


{# The query of `page`, which is read only once: `searched` shows where it starts. #}
{% macro query_in(page, searched) %}
    {% set start = sqlsplit.when(sqlsplit.is_bare_query(searched), '1', 'nullif(' ~ sqlsplit.position(searched, '?') ~ ', 0) + 1') %}
    {{ return(sqlsplit.substring(page, start)) }}
{% endmacro %}


{# The same by cutting, for an engine whose places are slow. #}
{% macro query_cut_from(page) %}
    {{ return(sqlsplit.when(sqlsplit.is_bare_query(page), page, sqlsplit.after(page, '?'))) }}
{% endmacro %}


{% macro stage_query_value(stages, cell, key, options) %}
    {% set spellings, text = sqlsplit.spellings(key, options), sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {% set column = text if sqlsplit.is_plain(cell.sql) else cell.sql %}
    {% set value = sqlsplit.stage_lookup(stages, sqlsplit.stage_query(stages, cell, options, column), [spellings], options)[0] %}
    {% if spellings | length == 1 and not options.ignore_case %}
        {% set value = sqlsplit.where_holds(text, key ~ '=', sqlsplit.stage(stages, 'found', value), column) %}
    {% endif %}
    {{ return(sqlsplit.stage_decoding(stages, [value], options)[0]) }}
{% endmacro %}


{# No key holds an &, = or #, so one that does matches nothing. #}
{% macro stage_url_without(stages, cell, options) %}
    {% set url, unwanted = sqlsplit.stage(stages, 'text', cell.text, holds='cell'), [] %}
    {% for option, rest in [['keys', ''], ['prefixes', '[^=#]*']] %}
        {% for key in sqlsplit.as_list(options[option]) if not modules.re.search('[&=#]', key) %}
            {# RE2 can widen [kK] to the Kelvin sign, and [sS] to the long s. A third member stops that. #}
            {% do unwanted.append(sqlsplit.regex_for(key, options.ignore_case).replace('[kK]', '[kK&]').replace('[sS]', '[sS&]') ~ rest) %}
        {% endfor %}
    {% endfor %}
    {% if not unwanted %}
        {{ return(url) }}
    {% endif %}

    {% set page, pattern = sqlsplit.stage(stages, 'page', sqlsplit.before(url, '#')), '&(?:' ~ unwanted | join('|') ~ ')(?:=[^#]*)?#|#' %}
    {% set query = sqlsplit.null_if_empty(sqlsplit.without_pairs(sqlsplit.after(page, '?'), pattern)) %}
    {% set sql %}
        case
            when {{ sqlsplit.is_bare_query(page) }} then {{ sqlsplit.without_pairs(page, pattern) }}
            else {{ sqlsplit.concat([sqlsplit.before(page, '?'), sqlsplit.led_by('?', query)]) }}
        end
    {% endset %}
    {{ return(sqlsplit.concat([sqlsplit.stage(stages, 'cleaned', sql), sqlsplit.led_by('#', sqlsplit.after(url, '#'))])) }}
{% endmacro %}


{# No query holds a #, so that can end each pair: a=1&gclid=2 becomes &a=1#&gclid=2#, then &a=1, then a=1. #}
{% macro without_pairs(query, pattern) %}
    {% set pairs = sqlsplit.concat(["'&'", sqlsplit.replace_all(query, '&', '#&'), "'#'"]) %}
    {{ return(sqlsplit.substring(sqlsplit.regex_replace(pairs, sqlsplit.pattern(pattern), ''), 2)) }}
{% endmacro %}


{% macro led_by(mark, text) -%}
    coalesce({{ sqlsplit.concat([sqlsplit.literal(mark), text]) }}, '')
{%- endmacro %}
