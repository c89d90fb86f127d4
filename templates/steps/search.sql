{# A key's value, found in the text itself. #}

{# Whether delimiter, key and separator in a row are always the start of that key's pair. #}
{% macro can_search(job, spellings) %}
    {% set options, key, delimiter = job.options, spellings[0], job.delimiters | join %}
    {% set marks = delimiter ~ options.separator %}
    {% set one_form = spellings | length == 1 and delimiter | length == 1 and not options.quote %}
    {% set can_be_a_key = delimiter not in key and (key ~ options.separator).split(options.separator)[0] == key %}
    {% set takes_first = options.duplicates == 'first' and options.empty != 'drop' %}
    {% set can_lower = takes_first and marks.lower() == marks.upper() %}
    {% set can_trim = takes_first and not options.ignore_case and not sqlsplit.holds_space(marks)
        and key and key == key.strip(sqlsplit.whitespace()) %}
    {{ return(one_form and can_be_a_key and (can_lower or not options.ignore_case) and (can_trim or not options.trim)) }}
{% endmacro %}


{# The quick way: look for &key= in the text itself, and read up to the next &. #}
{% macro searched_value(job, text, key) %}
    {% set options, sql, delimiter = job.options, job.sql, job.delimiters[0] %}
    {% set mark, wanted = sqlsplit.literal(job, delimiter), delimiter ~ key ~ options.separator %}
    {% set needle = sqlsplit.literal(job, wanted) %}

    {% if options.empty == 'drop' %}
        {# With a delimiter of its own at each end, an empty pair can be deleted whole. #}
        {% set spaced = mark ~ ' || ' ~ sqlsplit.replacing(job, text, [[delimiter, delimiter ~ delimiter]]) ~ ' || ' ~ mark %}
        {% set pairs = sqlsplit.let(job, 'pairs', spaced) %}
        {% set pairs = sqlsplit.let(job, 'filled', sqlsplit.replacing(job, pairs, [[wanted ~ delimiter, '']])) %}
    {% else %}
        {% set pairs = sqlsplit.let(job, 'pairs', mark ~ ' || ' ~ text) %}
    {% endif %}

    {% if options.ignore_case %}
        {% set lowered = sqlsplit.let(job, 'lowered', sql.ascii_lower.format(pairs)) %}
        {% set rest = 'substr(' ~ pairs ~ ', ' ~ sql.position.format(lowered, needle) ~ ' + ' ~ wanted | length ~ ')' %}
        {{ return(sqlsplit.when(sql.contains.format(lowered, needle), sql.before.format(rest, mark))) }}
    {% endif %}
    {{ return(sqlsplit.value_after(job, pairs, needle)) }}
{% endmacro %}


{# With trim. Most often the key first appears as its pair, bare or after one space, and no pattern runs. #}
{% macro searched_padded_value(job, text, key) %}
    {% set sql, delimiter, separator = job.sql, job.delimiters[0], job.options.separator %}
    {% set pairs = sqlsplit.let(job, 'pairs', sqlsplit.literal(job, delimiter ~ ' ') ~ ' || ' ~ text) %}
    {% set lines = ['case ' ~ sql.position.format(pairs, sqlsplit.literal(job, key)), 'when 0 then null'] %}
    {% for lead in [delimiter ~ ' ', delimiter] %}
        {% set needle = sqlsplit.literal(job, lead ~ key ~ separator) %}
        {% do lines.append(
            'when ' ~ sql.position.format(pairs, needle) ~ ' + ' ~ lead | length
            ~ ' then ' ~ sqlsplit.value_after(job, pairs, needle, guarded=false)
        ) %}
    {% endfor %}

    {% set parts = [] %}
    {% for part in [delimiter, key, separator] %}
        {% do parts.append('(' ~ sqlsplit.regex_for(part) ~ ')') %}
    {% endfor %}
    {# The separator is written twice, so that a value that is there is never ''. #}
    {% set closed_up = sqlsplit.rewriting(job, pairs, parts | join(sqlsplit.space_pattern(job)), sql.group ~ [1, 2, 3, 3] | join(sql.group)) %}
    {% set marked = sqlsplit.value_after(job, closed_up, sqlsplit.literal(job, delimiter ~ key ~ separator), guarded=false) %}
    {% set otherwise = 'substr(nullif(' ~ marked ~ ", ''), " ~ (separator | length + 1) ~ ')' %}
    {{ return(sqlsplit.case_lines(lines + ['else ' ~ otherwise])) }}
{% endmacro %}


{# From `needle` to the next delimiter. With no needle it is NULL or, if not `guarded`, perhaps ''. #}
{% macro value_after(job, pairs, needle, guarded=true) %}
    {% set sql, duplicates = job.sql, job.options.duplicates %}
    {% set value = sql.before.format(sql['after_' ~ duplicates].format(pairs, needle), sqlsplit.literal(job, job.delimiters[0])) %}
    {% set self_guarding = sql.missing_part_is_null and duplicates == 'first' %}
    {{ return(sqlsplit.when(sql.contains.format(pairs, needle), value) if guarded and not self_guarding else value) }}
{% endmacro %}
