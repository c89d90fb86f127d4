{# Quoted pieces, by CSV's rules. #}

{# Where every delimiter is one character, a pattern can match the pieces themselves. Otherwise see marks.sql. #}
{% macro split_outside_quotes(job, text) %}
    {% set sql, delimiters, separator = job.sql, job.delimiters | join, job.options.separator %}
    {% if not sql.matches or delimiters | length > job.delimiters | length or separator | length > 1 %}
        {{ return(sqlsplit.marked_split(job, text)) }}
    {% endif %}
    {% set quoted = (sqlsplit.space_pattern(job, but=delimiters) if job.options.trim else '') ~ sqlsplit.quoted_pattern(job, '(?:') %}
    {% if separator %}
        {# In a pair, it is the value that a quote opens. #}
        {% set quoted = sqlsplit.regex_without(delimiters ~ separator) ~ '(?:' ~ sqlsplit.regex_for(separator) ~ quoted ~ ')?' %}
    {% endif %}
    {# A match starts with its delimiter, because engines disagree about empty matches. #}
    {% set pattern = '[' ~ sqlsplit.regex_set(delimiters) ~ ']' ~ quoted ~ sqlsplit.regex_without(delimiters) %}
    {{ return(sql.matches.format(sqlsplit.literal(job, delimiters[0]) ~ ' || ' ~ text, sqlsplit.literal(job, pattern))) }}
{% endmacro %}


{# Matches the quoted start of a piece, which may be unclosed or absent. `group` opens a group. #}
{% macro quoted_pattern(job, group) %}
    {% set quote = sqlsplit.regex_for(job.options.quote) %}
    {% set open = quote ~ sqlsplit.regex_without(job.options.quote) %}
    {{ return(group ~ open ~ quote ~ ')' ~ job.sql.many ~ group ~ open ~ ')?') }}
{% endmacro %}


{% macro unquoted(job, piece) %}
    {% set quote = job.options.quote %}
    {% set mark = sqlsplit.literal(job, quote) %}
    {% set body = 'substr(' ~ piece ~ ', 2)' %}
    {# With doubled quotes masked, the first one left closes the piece; the end of the text does too. #}
    {% set masked = sqlsplit.replacing(job, body, [[quote ~ quote, 'yy' if quote == 'x' else 'xx']]) %}
    {% set closing = job.sql.position.format(masked ~ ' || ' ~ mark, mark) %}
    {% set inside = sqlsplit.replacing(job, 'substr(' ~ piece ~ ', 2, ' ~ closing ~ ' - 1)', [[quote ~ quote, quote]]) %}
    {{ return(sqlsplit.when(
        job.sql.starts_with.format(piece, mark), inside ~ ' || substr(' ~ piece ~ ', ' ~ closing ~ ' + 2)', piece
    )) }}
{% endmacro %}
