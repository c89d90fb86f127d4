{# Expressions for use inside a SELECT of the user's own. #}

{% macro split_piece(expression, delimiter, n, trim=false, empty='keep', quote=none) %}
    {% set job = sqlsplit.new_job({
        'expression': expression, 'delimiter': delimiter, 'n': n, 'trim': trim, 'empty': empty,
        'quote': quote
    }) %}
    {% set text = job.sql.text.format(expression) %}
    {% if job.sql.part and sqlsplit.splits_plainly(job) and n > 0 and n <= sqlsplit.most_split_parts() %}
        {% set piece = sqlsplit.field_by_split_part(job, text, job.delimiters[0], n) %}
    {% else %}
        {% set piece = sqlsplit.piece_at(job, sqlsplit.surviving_pieces(job, text), n) %}
    {% endif %}
    {{ return(sqlsplit.as_expression(job, sqlsplit.cleaned(job, piece))) }}
{% endmacro %}


{% macro query_value(
    expression, key, empty='keep', decode='none', duplicates='first', ignore_case=false, fragment=false
) %}
    {% set job = sqlsplit.new_job({
        'expression': expression, 'key': key, 'delimiter': '&', 'separator': '=', 'empty': empty,
        'decode': decode, 'duplicates': duplicates, 'ignore_case': ignore_case, 'fragment': fragment
    }) %}
    {% set url = job.sql.text.format(expression) %}
    {% set value = sqlsplit.as_expression(job, sqlsplit.value_for_key(job, sqlsplit.url_pairs(job, url), key)) %}
    {% if ignore_case or sqlsplit.spellings(job, key) | length > 1 %}
        {{ return(value) }}
    {% endif %}
    {# Most URLs lack any given key, and then there is no need to find their query. #}
    {{ return(sqlsplit.when(job.sql.contains.format(url, sqlsplit.literal(job, key ~ '=')), value)) }}
{% endmacro %}
