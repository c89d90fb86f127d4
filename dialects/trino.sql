{# Trino 434 or later, and Athena engine version 3. #}

{% macro trino__sqlsplit_phrases() %}
    {#
        from_utf8 mends bad bytes, so only text that encodes back to the same bytes was valid.
        Planning time grows exponentially with nested lambdas, so few values are bound.
    #}
    {{ return({
        'adapters': ['trino', 'athena'],

        'contains': 'strpos({0}, {1}) > 0',
        'after_last': 'element_at(split({0}, {1}), -1)',
        'part': 'split_part({0}, {1}, {2})',
        'missing_part_is_null': true,
        'left': 'substr({0}, 1, {1})',
        'trim': 'trim(both {1} from {0})',
        'ascii_lower': sqlsplit.ascii_lower_phrase('length(to_utf8({0}))'),
        'matches': 'transform(regexp_extract_all({0}, {1}), p -> substr(p, 2))',
        'group': '$',
        'to_hex': 'to_hex(to_utf8({0}))',
        'from_hex': 'transform(array[from_hex({0})], b -> if(to_utf8(from_utf8(b)) = b, from_utf8(b)))[1]',
        'fail': 'cast(fail({0}) as varchar)',

        'array_of': 'array[{0}]',
        'element': 'element_at({0}, {1})',
        'element_from_end': 'element_at({0}, -{1})',
        'index_of': 'nullif(array_position({0}, {1}), 0)',
        'head': 'slice({0}, 1, {1})',
        'tail': 'slice({0}, {1}, 2147483647)',
        'without_empty': "array_remove({0}, '')",
        'reverse': 'reverse({0})',
        'join': 'array_join({0}, {1})',
        'has': 'contains({0}, {1})',

        'limits_unions': true,
        'bind': 'transform(array[{0}], {1} -> {2})[1]',
        'shares_repeats': true
    }) }}
{% endmacro %}


{% macro trino__sqlsplit_explode(job, how) %}
    {% set names = how.names + ([how.position] if how.position else []) %}
    {% set rows = 'unnest(' ~ how.arrays | join(', ') ~ ')' ~ (' with ordinality' if how.position else '') %}
    {% if how.distinct and how.position %}
        {% set array = sqlsplit.let(job, 'pieces', how.arrays[0]) %}
        {% set places = sqlsplit.let(job, 'firsts', sqlsplit.trino_firsts(array)) %}
        {% set rows = 'unnest(transform(' ~ places ~ ', i -> ' ~ array ~ '[i]), ' ~ places ~ ')' %}
    {% elif how.distinct %}
        {% set rows = 'unnest(array_distinct(' ~ how.arrays[0] ~ '))' %}
    {% endif %}
    {% set join = ' join ' ~ rows ~ ' as ' ~ job.stem ~ '_rows (' ~ names | join(', ') ~ ')' %}
    {% do sqlsplit.add_layer(job, [], 'left' ~ join ~ ' on true' if how.outer else 'cross' ~ join) %}
{% endmacro %}


{#
    The place of the first of each set of equal elements. Searching is quickest, but quadratic, so a
    long array goes through a map. sequence gives at most 10,000 numbers, so those come in blocks.
#}
{% macro trino_firsts(array) %}
    {% set size = 'cardinality(' ~ array ~ ')' %}
    {% set places = 'flatten(transform(sequence(0, (' ~ size ~ ' - 1) / 10000),'
        ~ ' b -> sequence(b * 10000 + 1, least(' ~ size ~ ', b * 10000 + 10000))))' %}
    {{ return(sqlsplit.case_lines([
        'case',
        'when ' ~ size ~ ' > 64',
        'then transform(map_values(multimap_from_entries(zip(' ~ array ~ ', ' ~ places ~ '))), n -> array_min(n))',
        'else filter(sequence(1, ' ~ size ~ '), i -> array_position(' ~ array ~ ', ' ~ array ~ '[i]) = i)'
    ])) }}
{% endmacro %}


{% macro trino__sqlsplit_leading_fields(job, text, delimiter, count, merge) %}
    {{ return(sqlsplit.fields_by_limited_split(job, text, delimiter, count, merge)) }}
{% endmacro %}


{# dbt's athena adapter has no parent to fall back on. Its tables are Hive's, which a comma breaks. #}
{% macro athena__sqlsplit_phrases() %}
    {% set sql = sqlsplit.trino__sqlsplit_phrases() %}
    {% do sql.update({'not_in_tables': ',', 'name_limit_in_bytes': true}) %}
    {{ return(sql) }}
{% endmacro %}


{% macro athena__sqlsplit_explode(job, how) %}
    {% do sqlsplit.trino__sqlsplit_explode(job, how) %}
{% endmacro %}


{% macro athena__sqlsplit_leading_fields(job, text, delimiter, count, merge) %}
    {{ return(sqlsplit.trino__sqlsplit_leading_fields(job, text, delimiter, count, merge)) }}
{% endmacro %}
