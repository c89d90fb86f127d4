{# BigQuery (GoogleSQL). #}

{% macro bigquery__sqlsplit_phrases() %}
    {# A quote is never doubled, in a literal or in a name. There is no SPLIT_PART. #}
    {% set controls = [['\\', '\\\\'], ['\n', '\\n'], ['\r', '\\r'], ['\t', '\\t']] %}
    {{ return({
        'adapters': ['bigquery'],
        'name_quote': '`',
        'name_escapes': controls + [['`', '\\`']],
        'longest_name': 300,
        'only_in_tables': '_- \t\n&%=+:\'<>#|',
        'reserved_prefixes': (
            '_TABLE_', '_FILE_', '_PARTITION', '_ROW_TIMESTAMP', '__ROOT__', '_COLIDENTIFIER',
            '_CHANGE_SEQUENCE_NUMBER', '_CHANGE_TYPE', '_CHANGE_TIMESTAMP'
        ),
        'escapes': controls + [["'", "\\'"]],
        'code_escape': '\\u00',

        'text': "collate(cast({0} as string), '')",
        'contains': 'strpos({0}, {1}) > 0',
        'before': 'split({0}, {1})[safe_offset(0)]',
        'after_first': 'split({0}, {1})[safe_offset(1)]',
        'after_last': 'array_reverse(split({0}, {1}))[safe_offset(0)]',
        'pattern_escapes': [],
        'to_hex': 'to_hex(cast({0} as bytes))',
        'from_hex': 'safe_cast(from_hex({0}) as string)',
        'fail': 'cast(error({0}) as string)',

        'first_index': 0,
        'size': 'array_length({0})',
        'element': '{0}[safe_offset({1})]',
        'element_from_end': 'array_reverse({0})[safe_ordinal({1})]',
        'index_of': '(select min(n) from unnest({0}) as k with offset as n where k = {1})',
        'head': 'array(select p from unnest({0}) as p with offset as n where n < {1} order by n)',
        'tail': 'array(select p from unnest({0}) as p with offset as n where n >= {1} order by n)',
        'map': 'array(select {2} from unnest({0}) as {1} with offset as n order by n)',
        'filter': 'array(select {1} from unnest({0}) as {1} with offset as n where {2} order by n)',
        'has': 'case when {0} is not null then {1} in unnest({0}) end',

        'exclude': 'except',
        'can_replace': true,
        'bind': 'with({1} as {0}, {2})'
    }) }}
{% endmacro %}


{% macro bigquery__sqlsplit_explode(job, how) %}
    {% set item, offset = job.stem ~ '_item', job.stem ~ '_offset' %}
    {% set array, place, columns = how.arrays[0], offset ~ ' + 1', [[how.names[0], item]] %}
    {% if how.arrays | length > 1 %}
        {% set arrays = sqlsplit.named_arrays(job, how.arrays) %}
        {% set array = 'generate_array(0, ' ~ sqlsplit.longest_size(job, arrays) ~ ' - 1)' %}
        {% set columns = sqlsplit.elements_at(job, arrays, how.names, item) %}
    {% elif how.distinct %}
        {% set array = 'array(select as struct p, min(n) as n from unnest(' ~ array ~ ') as p with offset as n group by p)' %}
        {% set array, place, columns = sqlsplit.let(job, 'firsts', array), item ~ '.n + 1', [[how.names[0], item ~ '.p']] %}
    {% endif %}

    {% set join = '\n    ' ~ ('left' if how.outer else 'cross') ~ ' join unnest(' ~ array ~ ') as ' ~ item %}
    {% do sqlsplit.add_layer(
        job, columns + ([[how.position, place]] if how.position else []),
        join ~ (' with offset as ' ~ offset if how.position and not how.distinct else '')
    ) %}
{% endmacro %}
