{# The query parameters of a URL: find the query, then treat it as a list of pairs. #}
{% macro split_query(
    source, column, keep='all', empty='keep', keys=none, prefix='', decode='none',
    duplicates='first', ignore_case=false, fragment=false,
    to='columns', into=none, position=none, keep_rows=true
) %}
    {% set job = sqlsplit.start(source, {
        'column': column, 'delimiter': '&', 'separator': '=', 'keep': keep, 'empty': empty,
        'keys': keys, 'prefix': prefix, 'decode': decode, 'duplicates': duplicates,
        'ignore_case': ignore_case, 'fragment': fragment, 'to': to, 'into': into,
        'position': position, 'keep_rows': keep_rows
    }) %}
    {{ return(sqlsplit.finish_pairs(job, sqlsplit.url_pairs(job, sqlsplit.cell(job)))) }}
{% endmacro %}


{# The part of a URL that holds its pairs. #}
{% macro url_pairs(job, url) %}
    {% if not job.options.fragment %}
        {{ return(sqlsplit.query_of(job, (job.sql.before_rare or job.sql.before).format(url, "'#'"))) }}
    {% endif %}
    {% set page, fragment = sqlsplit.cut_at(job, url, '#') %}
    {{ return(job.sql.exact.format(
        'coalesce(' ~ sqlsplit.query_of(job, page) ~ ", '') || coalesce('&' || " ~ sqlsplit.query_of(job, fragment) ~ ", '')"
    )) }}
{% endmacro %}


{# The whole text if an = comes before any / or ?; otherwise what follows the first ?. #}
{% macro query_of(job, text) %}
    {% set sql, page = job.sql, sqlsplit.let(job, 'page', text) %}
    {% set path, query = sqlsplit.cut_at(job, page, '?') %}
    {% if sql.after %}
        {% set bare = sql.contains.format(sql.before.format(sql.before.format(page, "'/'"), "'?'"), "'='") %}
    {% else %}
        {# The first test follows from the second, but is cheap and settles almost every URL. #}
        {% set bare = sql.contains.format(path, "'='") ~ '\n                and '
            ~ sql.contains.format(sql.before.format(path, "'/'"), "'='") %}
    {% endif %}
    {{ return(sqlsplit.case_lines(['case', 'when ' ~ bare, 'then ' ~ page, 'else ' ~ query])) }}
{% endmacro %}


{# The text before the first `mark`, and the text after it: NULL or '' if there is none. #}
{% macro cut_at(job, text, mark) %}
    {% if not job.sql.after %}
        {{ return(sqlsplit.leading_fields(job, text, mark, 2, true)) }}
    {% endif %}
    {{ return([job.sql.before.format(text, sqlsplit.literal(job, mark)), job.sql.after.format(text, mark)]) }}
{% endmacro %}
