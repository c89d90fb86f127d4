{# The value of one key: by searching the text (search.sql) where that is quicker, else from a list. #}

{# `key_count` is how many keys the query looks up in all. #}
{% macro value_for_key(job, text, key, key_count=1) %}
    {% set spellings = sqlsplit.spellings(job, key) %}
    {# With trim, every key in a list must be trimmed, so it takes more keys to repay that. #}
    {% set enough = (job.sql.keys_worth_a_list or 0) * (2 if job.options.trim else 1) %}
    {% set list_is_quicker = enough and key_count >= enough %}
    {% if list_is_quicker or not sqlsplit.can_search(job, spellings) %}
        {% set value = sqlsplit.listed_value(job, text, spellings) %}
    {% elif job.options.trim %}
        {% set value = sqlsplit.searched_padded_value(job, text, spellings[0]) %}
    {% else %}
        {% set value = sqlsplit.searched_value(job, text, spellings[0]) %}
    {% endif %}
    {{ return(sqlsplit.decoded(job, sqlsplit.cleaned(job, value))) }}
{% endmacro %}


{# The general way: list the pairs and their keys, and take the pair at the key's place. #}
{% macro listed_value(job, text, spellings) %}
    {% set options, sql = job.options, job.sql %}
    {% set pairs = sqlsplit.all_pairs(job, text) %}
    {% if options.empty == 'drop' %}
        {% set pairs = sqlsplit.filtered(job, pairs, 'p', sqlsplit.not_empty(job, sqlsplit.value_of(job, 'p'))) %}
    {% elif options.trim and spellings == [''] %}
        {% set pairs = sqlsplit.filtered(job, pairs, 'p', sqlsplit.has_value(job, 'p')) %}
    {% endif %}
    {% set pairs = sqlsplit.let(job, 'list', sql.reverse.format(pairs) if options.duplicates == 'last' else pairs) %}
    {% set place, guarded = sqlsplit.place_of_key(job, pairs, spellings), sql.missing_element_is_slow %}
    {% set place = sqlsplit.let(job, 'place', place) if guarded else place %}

    {% set pair = sql.element.format(pairs, place) %}
    {% if spellings | length == 1 and not options.trim %}
        {% set value = 'substr(' ~ pair ~ ', ' ~ ((spellings[0] ~ options.separator) | length + 1) ~ ')' %}
    {% else %}
        {% set value = sqlsplit.after_separator(job, pair if guarded else sqlsplit.let(job, 'pair', pair)) %}
    {% endif %}
    {{ return(sqlsplit.when(place ~ ' is not null', value) if guarded else value) }}
{% endmacro %}


{# The index of the first pair with this key. A pair with no separator is listed as ''. #}
{% macro place_of_key(job, pairs, spellings) %}
    {% set options, sql = job.options, job.sql %}
    {% set at = sql.position.format('p', sqlsplit.literal(job, options.separator)) %}
    {# Unless it is to be trimmed, a key is listed with the separator's first character, which is less work. #}
    {% set keys = sql.map.format(pairs, 'p', sql.left.format('p', 'greatest(' ~ at ~ ' - 1, 0)' if options.trim else at)) %}
    {% set ending = '' if options.trim else options.separator[0] %}
    {% if options.trim %}
        {% set keys = sql.map.format(keys, 'p', sqlsplit.trimmed(job, 'p')) %}
    {% endif %}
    {% if options.ignore_case %}
        {% set keys, ending = sql.map.format(keys, 'p', sql.ascii_lower.format('p')), sqlsplit.ascii_lower(ending) %}
    {% endif %}

    {% set keys, wanted = sqlsplit.let(job, 'keys', keys), [] %}
    {% for spelling in spellings %}
        {% do wanted.append(sqlsplit.literal(job, spelling ~ ending)) %}
    {% endfor %}
    {% if wanted | length > 1 %}
        {% set keys = sql.map.format(keys, 'p', sqlsplit.when(sql.exact.format('p') ~ ' in (' ~ wanted[1:] | join(', ') ~ ')', wanted[0], 'p')) %}
    {% endif %}
    {{ return(sql.index_of.format(keys, wanted[0])) }}
{% endmacro %}
