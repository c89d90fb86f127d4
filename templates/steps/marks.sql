{#
    Splitting where a plain split cannot: around quotes, or on several long delimiters. The places
    to cut are marked in the text, which is then split on the mark. A mark is a tilde and a letter,
    and the cell's own tildes are escaped first, so no cell can be mistaken for one.

    The patterns have no lazy repeat, look-around or anchor, and give one match whether an engine
    prefers the first alternative or the longest.
#}

{% macro marked_split(job, cell, with_delimiters=false) %}
    {% set mark = sqlsplit.marks(job) %}
    {% set text = sqlsplit.replacing(job, cell, [[mark.lead, mark.escaped]]) %}
    {% if job.options.quote %}
        {% set text = sqlsplit.cut_outside_quotes(job, text, mark, with_delimiters) %}
    {% else %}
        {% set text = sqlsplit.mark_delimiters(job, text, mark.cut, with_delimiters) %}
    {% endif %}
    {% set restored = sqlsplit.replacing(job, 'p', [[mark.escaped, mark.lead]]) %}
    {{ return(job.sql.map.format(sqlsplit.split_on(job, text, mark.cut), 'p', restored)) }}
{% endmacro %}


{# Marks made of characters that the delimiters, quote and separator do not use. #}
{% macro marks(job) %}
    {% set used = job.delimiters | join ~ (job.options.quote or '') ~ job.options.separator %}
    {% set free = '~efcsabdghijklmnopqrtuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ' | reject('in', used) | list %}
    {% do sqlsplit.require(free | length >= 5, 'delimiter', 'must leave five ASCII letters unused', job.delimiters) %}
    {{ return({
        'lead': free[0], 'escaped': free[0] ~ free[1], 'fence': free[0] ~ free[2],
        'cut': free[0] ~ free[3], 'separator': free[0] ~ free[4]
    }) }}
{% endmacro %}


{# Each delimiter replaced by `mark` or, if it is kept, put between two. #}
{% macro mark_delimiters(job, text, mark, kept) %}
    {% set replacements, longest_first, letters = [], [], [] %}
    {% for delimiter in job.delimiters %}
        {% do replacements.append([delimiter, mark ~ delimiter ~ mark if kept else mark]) %}
        {% do longest_first.append([0 - delimiter | length, sqlsplit.regex_for(delimiter)]) %}
        {% do letters.extend(delimiter | unique(case_sensitive=true) | list) %}
    {% endfor %}
    {% if letters | unique(case_sensitive=true) | list == letters %}
        {# Delimiters that share no character cannot overlap. #}
        {{ return(sqlsplit.replacing(job, text, replacements)) }}
    {% endif %}
    {% set pattern = '(' ~ longest_first | sort | map('last') | join('|') ~ ')' %}
    {{ return(sqlsplit.rewriting(job, text, pattern, mark ~ job.sql.group ~ 1 ~ mark if kept else mark)) }}
{% endmacro %}


{#
    Every delimiter is fenced, with an empty one before the cell. A match is a fenced delimiter and
    any quoted text that it introduces, so the fences inside quotes are passed over, then removed.
#}
{% macro cut_outside_quotes(job, text, mark, with_delimiters) %}
    {% set sql, separator = job.sql, job.options.separator %}
    {% set quoted = (sqlsplit.space_pattern(job) if job.options.trim else '') ~ sqlsplit.quoted_pattern(job, '(') %}
    {% set fenced = sqlsplit.literal(job, mark.fence ~ mark.fence)
        ~ ' || ' ~ sqlsplit.mark_delimiters(job, text, mark.fence, true) %}
    {% if separator %}
        {# In a pair, it is the value that a quote opens. #}
        {% set plain = '[^' ~ mark.lead ~ ']*' %}
        {% set quoted = '(' ~ plain ~ '(' ~ mark.escaped ~ plain ~ ')' ~ sql.many ~ mark.separator ~ quoted ~ ')?' %}
        {% set fenced = sqlsplit.replacing(job, fenced, [[separator, mark.separator]]) %}
    {% endif %}

    {% set pattern = mark.fence ~ '([^' ~ mark.fence[1] ~ ']*)' ~ mark.fence ~ '(' ~ quoted ~ ')' %}
    {% set cut = mark.cut ~ sql.group ~ 1 ~ mark.cut if with_delimiters else mark.cut %}
    {% set tidied = sqlsplit.replacing(
        job, sqlsplit.rewriting(job, fenced, pattern, cut ~ sql.group ~ 2),
        [[mark.fence, '']] + ([[mark.separator, separator]] if separator else [])
    ) %}
    {{ return('substr(' ~ tidied ~ ', ' ~ (5 if with_delimiters else 3) ~ ')') }}
{% endmacro %}
