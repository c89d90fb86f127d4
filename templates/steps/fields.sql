{# The ways to get leading_fields: the first `count` pieces, the last holding the rest if `merge`. #}

{% macro fields_by_indexing(job, text, delimiter, count, merge) %}
    {% set pieces = sqlsplit.let(job, 'pieces', sqlsplit.never_empty(job, text, sqlsplit.split_on(job, text, delimiter))) %}
    {% set fields = sqlsplit.first_pieces(job, pieces, count) %}
    {% if not merge %}
        {{ return(fields) }}
    {% endif %}
    {% set size, rest = job.sql.size.format(pieces), sqlsplit.joined_rest(job, pieces, delimiter, count - 1) %}
    {{ return(fields[:-1] + [sqlsplit.when_each([[size ~ ' > ' ~ count, rest], [size ~ ' = ' ~ count, fields[-1]]])]) }}
{% endmacro %}


{# For an engine whose split takes a limit. #}
{% macro fields_by_limited_split(job, text, delimiter, count, merge) %}
    {% set split = 'split(' ~ text ~ ', ' ~ sqlsplit.split_argument(job, delimiter) ~ ', ' ~ (count if merge else count + 1) ~ ')' %}
    {{ return(sqlsplit.first_pieces(job, sqlsplit.let(job, 'pieces', split), count)) }}
{% endmacro %}


{# For an engine whose arrays are slow. Each field reads the text again, so this suits few fields. #}
{% macro fields_by_split_part(job, text, delimiter, count, merge) %}
    {% if count > sqlsplit.most_split_parts() %}
        {{ return(sqlsplit.fields_by_indexing(job, text, delimiter, count, merge)) }}
    {% endif %}
    {% set text, parts, fields = sqlsplit.let(job, 'text', text), [], [] %}
    {% for n in range(1, count + 1) %}
        {% set part = job.sql.part.format(text, sqlsplit.literal(job, delimiter), n) %}
        {% if not (merge and loop.last) %}
            {% do fields.append(sqlsplit.field_by_split_part(job, text, delimiter, n)) %}
        {% elif loop.first %}
            {% do fields.append(text) %}
        {% else %}
            {% set start = 'length(' ~ parts | join(' || ') ~ ') + ' ~ ((n - 1) * delimiter | length + 1) %}
            {% do fields.append(sqlsplit.when_each([
                [sqlsplit.holds_times(job, text, delimiter, n), 'substr(' ~ text ~ ', ' ~ start ~ ')'],
                [sqlsplit.holds_times(job, text, delimiter, n - 1), part]
            ])) %}
        {% endif %}
        {% do parts.append(part) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{% macro most_split_parts() %}
    {{ return(8) }}
{% endmacro %}


{# Piece `n`, or NULL if there is none, where split_part may give ''. #}
{% macro field_by_split_part(job, text, delimiter, n) %}
    {% set part = job.sql.part.format(text, sqlsplit.literal(job, delimiter), n) %}
    {% if n == 1 or job.sql.missing_part_is_null %}
        {{ return(part) }}
    {% endif %}
    {{ return(sqlsplit.when(sqlsplit.holds_times(job, text, delimiter, n - 1), part)) }}
{% endmacro %}


{% macro holds_times(job, text, delimiter, times) %}
    {% set escaped = sqlsplit.replaced(delimiter, [['!', '!!'], ['%', '!%'], ['_', '!_']]) %}
    {% set escape = " escape '!'" if escaped != delimiter or '\\' in delimiter else '' %}
    {{ return(text ~ ' like ' ~ sqlsplit.literal(job, '%' ~ (escaped ~ '%') * times) ~ escape) }}
{% endmacro %}


{% macro first_pieces(job, pieces, count) %}
    {% set fields = [] %}
    {% for n in range(1, count + 1) %}
        {% do fields.append(sqlsplit.piece_at(job, pieces, n)) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# The elements of an array, joined, but for `taken` of them at its start or its end. #}
{% macro joined_rest(job, array, glue, taken, from_end=false) %}
    {% set sql = job.sql %}
    {% if from_end %}
        {% set named = sqlsplit.let(job, 'parts', array) %}
        {% set rest = sql.head.format(named, sql.size.format(named) ~ ' - ' ~ taken) %}
    {% else %}
        {% set rest = sql.tail.format(array, taken + sql.first_index) %}
    {% endif %}
    {{ return(sql.join.format(rest, sqlsplit.literal(job, glue))) }}
{% endmacro %}
