{# From a cell to its pieces: split, trim, unquote, empty. In a lambda, `p` is one piece. #}

{% macro split_on(job, text, delimiter) %}
    {{ return(job.sql.split.format(text, sqlsplit.split_argument(job, delimiter))) }}
{% endmacro %}


{% macro split_argument(job, delimiter) %}
    {{ return(sqlsplit.literal(job, sqlsplit.regex_for(delimiter) if job.sql.splits_on_regex else delimiter)) }}
{% endmacro %}


{# Whether the pieces are just what the engine's own split gives. #}
{% macro splits_plainly(job) %}
    {{ return(job.delimiters | length == 1 and not job.options.quote and job.options.empty != 'drop') }}
{% endmacro %}


{# The array of pieces, as written. #}
{% macro pieces(job, cell) %}
    {% set sql, quote = job.sql, job.options.quote %}
    {% set text = sqlsplit.let(job, 'text', cell) if quote else cell %}
    {% set array = sqlsplit.split_ignoring_quotes(job, text) %}
    {% if quote %}
        {% set has_quote = sql.contains.format(text, sqlsplit.literal(job, quote)) %}
        {% set array = sqlsplit.when(has_quote, sqlsplit.split_outside_quotes(job, text), array) %}
    {% endif %}
    {{ return(array if job.options.separator else sqlsplit.never_empty(job, text, array)) }}
{% endmacro %}


{% macro never_empty(job, text, array) %}
    {% set sql = job.sql %}
    {{ return(sqlsplit.when(text ~ " = ''", sql.array_of.format("''"), array) if sql.empty_text_has_no_pieces else array) }}
{% endmacro %}


{% macro split_ignoring_quotes(job, text) %}
    {% set short, long = [], [] %}
    {% for delimiter in job.delimiters %}
        {% do (short if delimiter | length == 1 else long).append(delimiter) %}
    {% endfor %}
    {% if job.delimiters | length == 1 %}
        {{ return(sqlsplit.split_on(job, text, job.delimiters[0])) }}
    {% elif not short or long | length > 1 %}
        {{ return(sqlsplit.marked_split(job, text)) }}
    {% endif %}

    {# No piece can hold a one-character delimiter, so the others can safely turn into it. #}
    {% set replacements = [] %}
    {% for delimiter in long + short[1:] %}
        {% do replacements.append([delimiter, short[0]]) %}
    {% endfor %}
    {{ return(sqlsplit.split_on(job, sqlsplit.replacing(job, text, replacements), short[0])) }}
{% endmacro %}


{# The pieces, as written, that empty='drop' leaves. #}
{% macro surviving_pieces(job, cell) %}
    {% set pieces = sqlsplit.pieces(job, cell) %}
    {{ return(sqlsplit.filtered(job, pieces, 'p', sqlsplit.not_empty(job, 'p')) if job.options.empty == 'drop' else pieces) }}
{% endmacro %}


{#
    The elements for which `condition`, written in terms of `name`, is true. Callers build it from
    several options, so whether it only asks for a non-empty element is judged here.
#}
{% macro filtered(job, array, name, condition) %}
    {% if job.sql.without_empty and condition == name ~ " <> ''" %}
        {{ return(job.sql.without_empty.format(array)) }}
    {% endif %}
    {{ return(job.sql.filter.format(array, name, condition)) }}
{% endmacro %}


{# Piece `n` from 1, or from the end if negative; NULL if there is none. #}
{% macro piece_at(job, pieces, n) %}
    {% if n > 0 %}
        {{ return(job.sql.element.format(pieces, n - 1 + job.sql.first_index)) }}
    {% endif %}
    {{ return(job.sql.element_from_end.format(sqlsplit.let(job, 'pieces', pieces), -n)) }}
{% endmacro %}


{# A piece after trim, unquote and empty. Where `as_written` is true, its quotes stay. #}
{% macro cleaned(job, piece, as_written=none) %}
    {% set repeated = job.options.trim and job.sql.trim_space %}
    {% set value = sqlsplit.trimmed(job, sqlsplit.let(job, 'raw', piece) if repeated else piece) %}
    {% if job.options.quote %}
        {% set quoted = sqlsplit.let(job, 'quoted', value) %}
        {% set value = sqlsplit.unquoted(job, quoted) %}
        {% set value = sqlsplit.when(as_written, quoted, value) if as_written else value %}
    {% endif %}
    {{ return(sqlsplit.emptied(job, value)) }}
{% endmacro %}


{# Every piece of an array, trimmed and unquoted. #}
{% macro unwrapped_all(job, pieces) %}
    {% set array = job.sql.map.format(pieces, 'p', sqlsplit.trimmed(job, 'p')) if job.options.trim else pieces %}
    {{ return(job.sql.map.format(array, 'p', sqlsplit.unquoted(job, 'p')) if job.options.quote else array) }}
{% endmacro %}


{% macro emptied(job, value) %}
    {% if job.options.empty != 'null' %}
        {{ return(value) }}
    {% endif %}
    {{ return('nullif(' ~ value ~ ", '')") }}
{% endmacro %}


{# True where a piece, as written, will not be '' once trimmed and unquoted. #}
{% macro not_empty(job, piece) %}
    {% set quote = job.options.quote %}
    {{ return(sqlsplit.trimmed(job, piece) ~ (
        ' not in (' ~ sqlsplit.literals(job, ['', quote, quote ~ quote]) ~ ')' if quote else " <> ''"
    )) }}
{% endmacro %}
