{# The query parameters of a URL: find the query, then treat it as a list of pairs. #}
{% macro split_query(
    source, column, keep='all', empty='keep', keys=none, prefix='', decode='none',
    duplicates='first', ignore_case=false, fragment=false,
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


{# {sql, name, comment} for the part of a URL that holds its pairs. It may be NULL if the URL lacks `mark`. #}
{% macro stage_query(stages, url, options, mark=none) %}
    {% set text = sqlsplit.stage(stages, 'text', url, holds='cell') %}
    {% set page = sqlsplit.before(text, '#') %}
    {% set page = sqlsplit.stage(stages, 'page', sqlsplit.where_url_holds(text, mark, page) if mark else page) %}
    {# Without the mark the page is NULL, so it is quicker to test than the URL. #}
    {% set sql = sqlsplit.stage_query_of(stages, page, page if mark else text) %}
    {% if options.fragment %}
        {% set fragment = sqlsplit.stage(stages, 'fragment', sqlsplit.after(text, '#')) %}
        {% set fragment = sqlsplit.stage_query_of(stages, fragment, fragment) %}
        {% set sql = sqlsplit.concat(['coalesce(' ~ sql ~ ", '')", sqlsplit.literal('&'), 'coalesce(' ~ fragment ~ ", '')"]) %}
    {% endif %}
    {{ return({'sql': sql, 'name': 'query', 'comment': 'An = before any / or ? means that the cell is a bare query string.'}) }}
{% endmacro %}


{# If only one key is wanted and it has one spelling, the text that every URL with that key holds. #}
{% macro mark_of_only_key(keys, options) %}
    {% set plain = keys | length == 1 and not options.ignore_case and sqlsplit.spellings(keys[0], options) | length == 1 %}
    {{ return(keys[0] ~ '=' if plain else none) }}
{% endmacro %}
