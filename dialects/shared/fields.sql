{# Forms of `stage_fields`. #}

{% macro stage_fields_from_list(stages, text, delimiter, places, merge) %}
    {% set text = sqlsplit.stage(stages, 'text', text, holds='cell') %}
    {% set pieces = sqlsplit.stage(stages, 'pieces', sqlsplit.split(text, delimiter), holds='list') %}
    {% set fields = sqlsplit.elements_at(pieces, places) %}
    {% if not merge %}
        {{ return(fields) }}
    {% endif %}
    {% set rest = sqlsplit.list_join(sqlsplit.list_slice(pieces, places[-1], -1), delimiter) %}
    {{ return(fields[:-1] + [sqlsplit.when(sqlsplit.range_holds(pieces, places[-1], -1, 1), rest)]) }}
{% endmacro %}


{# For an engine whose split takes a limit. `argument` is the delimiter as that split wants it. #}
{% macro stage_fields_by_limit(stages, text, argument, places, merge) %}
    {% set split = 'split(' ~ text ~ ', ' ~ argument ~ ', ' ~ (places[-1] if merge else places[-1] + 1) ~ ')' %}
    {{ return(sqlsplit.elements_at(sqlsplit.stage(stages, 'pieces', split, holds='list'), places)) }}
{% endmacro %}


{# For an engine whose split_part gives '' for a missing part. Each field reads the text again, so this suits few. #}
{% macro stage_fields_by_split_part(stages, text, delimiter, places, merge) %}
    {% if places[-1] > 8 %}
        {{ return(sqlsplit.stage_fields_from_list(stages, text, delimiter, places, merge)) }}
    {% endif %}
    {% set text, parts, fields = sqlsplit.stage(stages, 'text', text, holds='cell'), [], [] %}
    {% for n in places %}
        {% set part = 'split_part(' ~ text ~ ', ' ~ sqlsplit.literal(delimiter) ~ ', ' ~ n ~ ')' %}
        {% if n == 1 %}
            {% do fields.append(text if merge and loop.last else part) %}
        {% elif merge and loop.last %}
            {% set start = sqlsplit.text_length(sqlsplit.concat(parts)) ~ ' + ' ~ ((n - 1) * delimiter | length + 1) %}
            {% do fields.append(sqlsplit.when(sqlsplit.holds_times(text, delimiter, n - 1), sqlsplit.substring(text, start))) %}
        {% else %}
            {% do fields.append(sqlsplit.when(sqlsplit.holds_times(text, delimiter, n - 1), part)) %}
        {% endif %}
        {% do parts.append(part) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{% macro holds_times(text, delimiter, times) %}
    {% set escaped = sqlsplit.replaced(delimiter, [['!', '!!'], ['%', '!%'], ['_', '!_']]) %}
    {% set escape = " escape '!'" if escaped != delimiter or '\\' in delimiter else '' %}
    {{ return(text ~ ' like ' ~ sqlsplit.literal('%' ~ (escaped ~ '%') * times) ~ escape) }}
{% endmacro %}


{% macro elements_at(list, places) %}
    {% set fields = [] %}
    {% for n in places %}
        {% do fields.append(sqlsplit.list_element(list, n)) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}
