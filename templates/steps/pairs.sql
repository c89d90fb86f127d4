{# Keys and values of key=value text. #}

{% macro key_of(job, pair) %}
    {{ return(sqlsplit.trimmed(job, job.sql.before.format(pair, sqlsplit.literal(job, job.options.separator)))) }}
{% endmacro %}


{# The value as written; NULL for a bare key. #}
{% macro value_of(job, pair) %}
    {{ return(sqlsplit.when(sqlsplit.has_value(job, pair), sqlsplit.after_separator(job, pair))) }}
{% endmacro %}


{% macro after_separator(job, pair) %}
    {% set separator = job.options.separator %}
    {% set start = job.sql.position.format(pair, sqlsplit.literal(job, separator)) ~ ' + ' ~ separator | length %}
    {{ return('substr(' ~ pair ~ ', ' ~ start ~ ')') }}
{% endmacro %}


{% macro has_value(job, pair) %}
    {{ return(job.sql.contains.format(pair, sqlsplit.literal(job, job.options.separator))) }}
{% endmacro %}


{% macro comparable_key(job, pair) %}
    {% set key = sqlsplit.key_of(job, pair) %}
    {{ return(job.sql.ascii_lower.format(key) if job.options.ignore_case else key) }}
{% endmacro %}


{% macro all_pairs(job, text) %}
    {% set pairs, separator = sqlsplit.pieces(job, text), job.options.separator %}
    {% if job.options.trim and separator.strip(sqlsplit.whitespace()) != separator %}
        {# The space around a pair must not be taken for its separator. #}
        {{ return(job.sql.map.format(pairs, 'p', sqlsplit.trimmed(job, 'p'))) }}
    {% endif %}
    {{ return(pairs) }}
{% endmacro %}


{# A row for each pair or, given `keys`, for each pair that has one of them. #}
{% macro explode_pairs(job, text, keys=none) %}
    {% set pair, conditions, spellings = sqlsplit.exploded_name(job), [], [] %}
    {% for key in keys or [] %}
        {% do spellings.extend(sqlsplit.spellings(job, key)) %}
    {% endfor %}
    {% if spellings %}
        {% set key = job.sql.exact.format(sqlsplit.comparable_key(job, pair)) %}
        {% do conditions.append(key ~ ' in (' ~ sqlsplit.literals(job, spellings) ~ ')') %}
    {% endif %}
    {% if job.options.empty == 'drop' %}
        {% do conditions.append('coalesce(' ~ sqlsplit.not_empty(job, sqlsplit.value_of(job, pair)) ~ ', true)') %}
    {% endif %}
    {% set pairs = sqlsplit.filtered(job, sqlsplit.all_pairs(job, text), 'p', sqlsplit.trimmed(job, 'p') ~ " <> ''") %}
    {{ return(sqlsplit.explode_where(job, [pairs], conditions | join(' and '), may_be_empty=true)) }}
{% endmacro %}
