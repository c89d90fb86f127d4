{# Taking white space off the ends of pieces. #}

{% macro whitespace() %}
    {{ return(' \t\r\n\xa0') }}
{% endmacro %}


{# Matches any run of white space, other than the characters of `but`. #}
{% macro space_pattern(job, but='') %}
    {% set spaces = sqlsplit.whitespace() | reject('in', but) | join %}
    {{ return('[' ~ sqlsplit.replaced(spaces, job.sql.pattern_escapes) ~ ']*' if spaces else '') }}
{% endmacro %}


{% macro holds_space(text) %}
    {{ return(text | select('in', sqlsplit.whitespace()) | list | length > 0) }}
{% endmacro %}


{% macro trimmed(job, piece) %}
    {% if not job.options.trim %}
        {{ return(piece) }}
    {% endif %}
    {{ return((job.sql.trim_space or job.sql.trim).format(piece, sqlsplit.literal(job, sqlsplit.whitespace()))) }}
{% endmacro %}


{#
    The cells to split, for a split that needs no piece as written. Where it is quicker, the space
    around their delimiters is already gone, and the job's trim is then turned off.
#}
{% macro cells_trimmed_early(job) %}
    {% set options, delimiter = job.options, job.delimiters | join %}
    {# Closing up the text beside a longer delimiter could spell a new one. #}
    {% set early = options.trim and job.sql.trims_whole_cell and not options.quote
        and delimiter | length == 1 and not sqlsplit.holds_space(delimiter) %}
    {% set cells = [] %}
    {% for target in job.targets %}
        {% set cell = sqlsplit.cell(job, target) %}
        {% do cells.append(sqlsplit.closed_up(job, cell, delimiter) if early else cell) %}
    {% endfor %}
    {% do options.update({'trim': options.trim and not early}) %}
    {{ return(cells) }}
{% endmacro %}


{# The usual padding is one space after each delimiter. Only a cell with more needs a pattern. #}
{% macro closed_up(job, cell, delimiter) %}
    {% set sql, space = job.sql, sqlsplit.space_pattern(job) %}
    {% set text = sqlsplit.let(job, 'text', sqlsplit.replacing(job, cell, [[delimiter ~ ' ', delimiter]])) %}
    {% set holds = [] %}
    {% for part in [' ' ~ delimiter, delimiter ~ ' '] + sqlsplit.whitespace() | list %}
        {% do holds.append(sql.contains.format(text, sqlsplit.literal(job, part))) %}
    {% endfor %}
    {% set at_an_edge = holds[:2] + [text ~ " like ' %'", text ~ " like '% '"] %}
    {% set padded = [holds[2] ~ ' and (' ~ at_an_edge | join(' or ') ~ ')'] + holds[3:] %}
    {% set pattern = space ~ sqlsplit.regex_for(delimiter) ~ space %}
    {% set closed = sqlsplit.rewriting(job, text, pattern, delimiter.replace('\\', '\\\\')) %}
    {{ return(sqlsplit.case_lines([
        'case',
        'when ' ~ padded | join('\n                or '),
        'then ' ~ sql.trim.format(closed, sqlsplit.literal(job, sqlsplit.whitespace())),
        'else ' ~ text
    ])) }}
{% endmacro %}
