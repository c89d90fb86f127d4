{# Snowflake. Its lambdas here use only their own argument and literals, and none is nested. #}

{% macro snowflake__sqlsplit_phrases() %}
    {#
        The Snowflake CLI expands &name and <% name %> even inside literals.
        Array elements are VARIANT, so each is cast; the array itself is not, as a structured
        array raises past its end. There is no function that raises, but a bad number does,
        and a CASE is not promised to skip the branches that it does not take.
    #}
    {{ return({
        'adapters': ['snowflake'],
        'folds': 'upper',
        'escapes': [
            ['\\', '\\\\'], ["'", "''"], ['\n', '\\n'], ['\r', '\\r'], ['\t', '\\t'], ['&', '\\u0026'], ['<%', '\\u003c%']
        ],
        'code_escape': '\\u00',

        'text': "collate(cast({0} as varchar), '')",
        'starts_with': 'startswith({0}, {1})',
        'position': 'position({1}, {0})',
        'after': "substr({0}, nullif(position('{1}', {0}), 0) + 1)",
        'part': 'split_part({0}, {1}, {2})',
        'pattern_escapes': [],
        'to_hex': 'hex_encode({0})',
        'from_hex': 'try_hex_decode_string({0})',
        'fail': 'to_number(case when {1} then {0} end)::varchar',

        'array_of': 'array_construct({0})',
        'first_index': 0,
        'size': 'array_size({0})',
        'element': 'get({0}, {1})::varchar',
        'element_from_end': 'get(array_reverse({0}), {1} - 1)::varchar',
        'index_of': 'array_position({1}::variant, {0})',
        'head': 'array_slice({0}, 0, {1})',
        'tail': 'array_slice({0}, {1}, array_size({0}))',
        'map': 'transform({0}, {1} varchar -> {2})',
        'filter': 'filter({0}, {1} varchar -> {2})',
        'has': 'case when {0} is not null then array_contains({1}::variant, {0}) end',

        'exclude': 'exclude',
        'can_replace': true,
        'replaces_apart': true
    }) }}
{% endmacro %}


{# SPLIT_TO_TABLE would lose NULL rows. The array is named first, as FLATTEN has a VALUE and an INDEX of its own. #}
{% macro snowflake__sqlsplit_explode(job, how) %}
    {% set rows, arrays = job.stem ~ '_rows', sqlsplit.named_arrays(job, how.arrays) %}
    {% set input, columns = arrays[0], [[how.names[0], rows ~ '.value::varchar']] %}
    {% if arrays | length > 1 %}
        {% set input = 'array_generate_range(0, ' ~ sqlsplit.longest_size(job, arrays) ~ ')' %}
        {% set columns = sqlsplit.elements_at(job, arrays, how.names, rows ~ '.index') %}
    {% elif how.distinct and not how.position %}
        {% set input = 'array_distinct(' ~ input ~ ')' %}
    {% endif %}

    {% set join = ',\n        lateral flatten(input => ' ~ input ~ (', outer => true' if how.outer else '') ~ ') as ' ~ rows %}
    {% if how.distinct and how.position %}
        {% set join = join ~ '\n    qualify ' ~ rows ~ '.index is null or ' ~ rows ~ '.index = min(' ~ rows ~ '.index)'
            ~ ' over (partition by ' ~ rows ~ '.seq, ' ~ rows ~ '.value::varchar)' %}
    {% endif %}
    {% do sqlsplit.add_layer(job, columns + ([[how.position, rows ~ '.index + 1']] if how.position else []), join) %}
{% endmacro %}


{% macro snowflake__sqlsplit_leading_fields(job, text, delimiter, count, merge) %}
    {{ return(sqlsplit.fields_by_split_part(job, text, delimiter, count, merge)) }}
{% endmacro %}
