{# Forms of `stage_lookup`. #}

{# Whether delimiter, key and separator in a row are always the start of that key's pair, and the only way to write it. #}
{% macro can_search(spellings, options) %}
    {% set delimiter, separator = options.delimiters | join, options.separator %}
    {% for key in spellings %}
        {% if key | length > 1 or delimiter in key[0] or (key[0] ~ separator).split(separator)[0] != key[0] %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(
        delimiter | length == 1 and options.empty != 'drop'
        and not (options.trim or options.quote or options.escape or options.ignore_case)
    ) }}
{% endmacro %}


{# Looks for &key= in the text itself, and reads up to the next &. #}
{% macro stage_searched_values(stages, text, spellings, options) %}
    {% set delimiter, values = options.delimiters[0], [] %}
    {% set pairs = sqlsplit.stage(
        stages, text.name, sqlsplit.concat([sqlsplit.literal(delimiter), text.sql]),
        (text.comment ~ '\n' if text.comment else '') ~ 'With a delimiter before every key, keys match whole.'
    ) %}
    {% for key in spellings %}
        {% set mark = delimiter ~ key[0] ~ options.separator %}
        {% if options.duplicates == 'last' %}
            {% do values.append(sqlsplit.when(sqlsplit.contains(pairs, mark), sqlsplit.before(sqlsplit.after_last(pairs, mark), delimiter))) %}
        {% else %}
            {% do values.append(sqlsplit.stage_value_after(stages, pairs, mark, delimiter)) %}
        {% endif %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# Lists the pairs and their keys, and takes the pair at each key's place. #}
{% macro stage_listed_values(stages, text, spellings, options) %}
    {% set pair, separator, steps = sqlsplit.each(), options.separator, sqlsplit.key_steps(options, comparable=true) %}
    {% set pairs = sqlsplit.stage_pair_list(stages, text, options) %}
    {% set has_value = sqlsplit.value_not_empty(pair, options) if options.empty == 'drop' else sqlsplit.has_value(pair, options) %}
    {% if spellings | length == 1 and sqlsplit.fused(steps) | length == 1 %}
        {# One key needs no list of keys. #}
        {% set is_wanted = sqlsplit.applied(has_value ~ ' and ' ~ sqlsplit.is_in(sqlsplit.fused(steps)[0].sql, spellings[0]), 'p') %}
        {% set wanted = sqlsplit.stage(stages, 'wanted', sqlsplit.list_filter(pairs, is_wanted), holds='list') %}
        {{ return([sqlsplit.value_of(sqlsplit.stage(stages, 'pair', sqlsplit.list_element(wanted, -1 if options.duplicates == 'last' else 1)), options)]) }}
    {% elif options.duplicates == 'last' %}
        {% set pairs = sqlsplit.stage(stages, 'reversed', sqlsplit.list_reverse(pairs), holds='list') %}
    {% endif %}

    {# A pair with no value must match no key. Where keys are taken as written, keeping their `ending` sees to that. #}
    {% set ending = separator if steps | length == 1 and separator | length == 1 and options.empty != 'drop' else '' %}
    {% set key = sqlsplit.substring(pair, 1, sqlsplit.position(pair, ending)) if ending else sqlsplit.when(has_value, steps[0].sql) %}
    {% set keys = sqlsplit.stage_each_piece(stages, pairs, sqlsplit.fused([sqlsplit.step('keys', key)] + steps[1:])) %}

    {% set values = [] %}
    {% for key in spellings %}
        {% set wanted = [] %}
        {% for spelling in key %}
            {% do wanted.append(spelling ~ ending) %}
        {% endfor %}
        {% set listed = keys %}
        {% if wanted | length > 1 %}
            {% set respelt = sqlsplit.when(sqlsplit.is_in('p', wanted[1:]), sqlsplit.literal(wanted[0]), 'p') %}
            {% set listed = sqlsplit.stage(stages, 'respelt', sqlsplit.list_map(keys, respelt), holds='list') %}
        {% endif %}
        {% set found = sqlsplit.stage_list_lookup(stages, pairs, listed, wanted[0]) %}
        {% do values.append(
            sqlsplit.substring(found, wanted[0] | length + 1) if ending and wanted | length == 1
            else sqlsplit.value_of(sqlsplit.stage(stages, 'pair', found), options)
        ) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# From four keys on, one list is quicker than a search for each. #}
{% macro stage_listed_if_many(stages, text, spellings, options) %}
    {% if spellings | length < 4 %}
        {{ return(sqlsplit.default__sqlsplit_stage_lookup(stages, text, spellings, options)) }}
    {% endif %}
    {{ return(sqlsplit.stage_listed_values(stages, text, spellings, options)) }}
{% endmacro %}
