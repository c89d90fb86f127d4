{# Databricks Runtime 16.2 or Spark 4.0, or later. dbt gives the databricks adapter spark's macros. #}

{% macro spark__sqlsplit_phrases() %}
    {#
        Two quotes in a literal are not one quote on every version, and notebooks expand $name.
        get and array_size behave alike with ANSI mode on and off; [i] and size do not.
        trim with no set takes off spaces only, and is several times quicker than btrim with one.
        A possessive repeat keeps Java from overflowing its stack on a long quoted piece.
        not_in_tables is what a Delta table without column mapping refuses.
    #}
    {{ return({
        'adapters': ['databricks', 'spark'],
        'name_quote': '`',
        'name_escapes': [['`', '``']],
        'never_in_names': ['\x00', '${'],
        'not_in_tables': ' ,;{}()=\n\t',
        'escapes': [['\\', '\\\\'], ["'", "\\'"], ['$', '\\$'], ['\n', '\\n'], ['\r', '\\r'], ['\t', '\\t']],

        'text': 'cast({0} as string) collate utf8_binary',
        'starts_with': 'startswith({0}, {1})',
        'position': 'instr({0}, {1})',
        'before': 'substring_index({0}, {1}, 1)',
        'before_rare': 'case when contains({0}, {1}) then substring_index({0}, {1}, 1) else {0} end',
        'after': none,
        'after_first': 'substring_index(substring_index({0}, {1}, 2), {1}, -1)',
        'after_last': 'substring_index({0}, {1}, -1)',
        'keys_worth_a_list': 2,
        'trim': 'btrim({0}, {1})',
        'trim_space': "case when contains({0}, '\\t') or contains({0}, '\\r') or contains({0}, '\\n') or contains({0}, chr(160))"
            ~ ' then btrim({0}, {1}) else trim({0}) end',
        'ascii_lower': sqlsplit.ascii_lower_phrase('octet_length({0})'),
        'matches': 'transform(regexp_extract_all({0}, {1}, 0), p -> substr(p, 2))',
        'group': '$',
        'many': '*+',
        'pattern_escapes': [],
        'to_hex': 'hex({0})',
        'from_hex': 'try_validate_utf8(cast(unhex({0}) as string))',
        'fail': 'cast(raise_error({0}) as string)',

        'splits_on_regex': true,
        'array_of': 'array({0})',
        'first_index': 0,
        'size': 'array_size({0})',
        'element': 'get({0}, {1})',
        'element_from_end': 'try_element_at({0}, -{1})',
        'index_of': 'nullif(cast(array_position({0}, {1}) as int), 0) - 1',
        'head': 'slice({0}, 1, {1})',
        'tail': 'slice({0}, {1} + 1, 2147483647 - {1})',
        'without_empty': "array_remove({0}, '')",
        'reverse': 'reverse({0})',
        'join': 'array_join({0}, {1})',

        'exclude': 'except',
        'pipes': true,
        'bind': 'get(transform(array({0}), {1} -> {2}), 0)'
    }) }}
{% endmacro %}


{# A generator in FROM: LATERAL VIEW and generators in the select list are deprecated. #}
{% macro spark__sqlsplit_explode(job, how) %}
    {% set rows = job.stem ~ '_rows' %}
    {% set array, place, columns = how.arrays[0], rows ~ '.pos + 1', [[how.names[0], rows ~ '.col']] %}
    {% if how.arrays | length > 1 %}
        {% set filled, columns = [], [] %}
        {% for array in how.arrays %}
            {# arrays_zip names each field after its column, and is NULL if any array is. #}
            {% do filled.append(sqlsplit.let(job, 'pieces', 'coalesce(' ~ array ~ ', array())')) %}
            {% do columns.append([how.names[loop.index0], rows ~ '.col.' ~ filled[-1]]) %}
        {% endfor %}
        {% set array = 'arrays_zip(' ~ filled | join(', ') ~ ')' %}
    {% elif how.distinct and how.position %}
        {% set sorted = sqlsplit.let(job, 'sorted', "sort_array(transform(" ~ array ~ ", (p, i) -> named_struct('p', p, 'i', i)))") %}
        {% set array = 'filter(' ~ sorted ~ ', (x, i) -> i = 0 or x.p <> get(' ~ sorted ~ ', i - 1).p)' %}
        {% set place, columns = rows ~ '.col.i + 1', [[how.names[0], rows ~ '.col.p']] %}
    {% elif how.distinct %}
        {% set array = 'array_distinct(' ~ array ~ ')' %}
    {% endif %}

    {% set generator = ('pos' if how.position else '') ~ 'explode' ~ ('_outer' if how.outer else '') %}
    {% do sqlsplit.add_layer(
        job, columns + ([[how.position, place]] if how.position else []),
        ',\n        lateral ' ~ generator ~ '(' ~ array ~ ') as ' ~ rows
    ) %}
{% endmacro %}


{% macro spark__sqlsplit_leading_fields(job, text, delimiter, count, merge) %}
    {{ return(sqlsplit.fields_by_limited_split(job, text, delimiter, count, merge)) }}
{% endmacro %}
