{# DuckDB 2.0 or later. #}

{% macro duckdb__sqlsplit_phrases() %}
    {#
        split_part is a macro over string_split that only adds work.
        trim with a set, and translate, are several times slower than the tests that avoid them.
        In trim_space, NULLs leave first for speed; the test on a code is true for 0 to 32 and
        128 to 160; and the one on the text, for one space before a visible ASCII character.
        Reading a list's element copies a whole batch of texts if any list in it lacks one.
        Pieces lose their cell's collate C, and would compare by the default_collation setting.
    #}
    {{ return({
        'adapters': ['duckdb'],
        'ascii_case': true,

        'text': 'cast({0} as varchar) collate C',
        'exact': '{0} collate C',
        'before': 'string_split({0}, {1})[1]',
        'before_rare': 'case when contains({0}, {1}) then string_split({0}, {1})[1] else {0} end',
        'after': none,
        'after_first': 'string_split({0}, {1})[2]',
        'after_last': 'string_split({0}, {1})[-1]',
        'keys_worth_a_list': 4,
        'trim_space': 'case when {0} is null then null'
            ~ ' when unicode({0}[-1]) | 128 between 128 and 160 then trim({0}, {1})'
            ~ " when {0} between ' !' and ' ~' then ltrim({0})"
            ~ ' when unicode({0}) | 128 between 128 and 160 then trim({0}, {1}) else {0} end',
        'trims_whole_cell': true,
        'ascii_lower': sqlsplit.ascii_lower_phrase('strlen({0})'),
        'regex_replace': "regexp_replace({0}, {1}, {2}, 'g')",
        'matches': 'list_transform(regexp_extract_all({0}, {1}), lambda p: substr(p, 2))',
        'unescape': 'try(url_decode({0}))',

        'split': 'string_split({0}, {1})',
        'size': 'len({0})',
        'element': '{0}[{1}]',
        'missing_element_is_slow': true,
        'element_from_end': '{0}[-{1}]',
        'index_of': 'list_position({0}, {1} collate C)',
        'head': '{0}[:{1}]',
        'tail': '{0}[{1}:]',
        'map': 'list_transform({0}, lambda {1}: {2})',
        'filter': 'list_filter({0}, lambda {1}: {2})',
        'reverse': 'list_reverse({0})',
        'has': 'list_contains({0}, {1} collate C)',

        'exclude': 'exclude',
        'can_replace': true,
        'bind': 'list_transform([{0}], lambda {1}: {2})[1]'
    }) }}
{% endmacro %}


{#
    In the select list, unnest is a projection: over ten times as fast as a join, and in order.
    It works its argument out again for every 2,048 rows that it gives, so that is a plain column.
#}
{% macro duckdb__sqlsplit_explode(job, how) %}
    {% set reused = how.position or how.distinct or how.may_be_empty %}
    {% set arrays = sqlsplit.named_arrays(job, how.arrays) if reused else how.arrays %}
    {% set size = 'len(' ~ arrays[0] ~ ')' if arrays | length == 1 else 'greatest(len(' ~ arrays | join('), len(') ~ '))' %}
    {% set places = 'generate_series(1, ' ~ size ~ ')' %}
    {% if how.distinct %}
        {% set firsts, places = sqlsplit.duckdb_firsts(job, arrays[0], how.position) %}
        {% set arrays = [firsts] %}
    {% endif %}

    {# Several unnests run in step and pad with NULL, so one list of [null] keeps the row. #}
    {% set first = arrays[0] if not how.outer
        else sqlsplit.when(size ~ ' > 0', arrays[0], '[null]') if how.may_be_empty
        else 'coalesce(' ~ arrays[0] ~ ', [null])' %}
    {% set columns = [] %}
    {% for array in sqlsplit.named_arrays(job, [first] + arrays[1:] + ([places] if how.position else [])) %}
        {% do columns.append([(how.names + [how.position])[loop.index0], 'unnest(' ~ array ~ ')']) %}
    {% endfor %}
    {% do sqlsplit.add_layer(job, columns) %}
{% endmacro %}


{#
    The first of each set of equal elements and, if wanted, their places. Searching is quickest, but
    quadratic, so a long list is sorted.
#}
{% macro duckdb_firsts(job, array, with_places) %}
    {% set long = 'len(' ~ array ~ ') > 64' %}
    {% set sorted = sqlsplit.let(job, 'sorted', sqlsplit.when(
        long, 'list_sort(list_transform(' ~ array ~ ', lambda p, i: (p collate C, i)))'
    )) %}
    {% set firsts = 'list_filter(' ~ sorted ~ ', lambda p, i: i = 1 or p[1] <> ' ~ sorted ~ '[i - 1][1])' %}
    {% set by_sorting = 'list_sort(list_transform(' ~ firsts ~ ', lambda p: p[2]))' %}
    {% if not with_places %}
        {% set by_searching = 'list_filter(' ~ array ~ ', lambda p, i: list_position(' ~ array ~ ', p collate C) = i)' %}
        {{ return([sqlsplit.when(long, 'list_select(' ~ array ~ ', ' ~ by_sorting ~ ')', by_searching), none]) }}
    {% endif %}
    {% set places = sqlsplit.let(job, 'firsts', sqlsplit.when(
        long, by_sorting,
        'list_filter(generate_series(1, len(' ~ array ~ ')), lambda i: list_position(' ~ array ~ ', ' ~ array ~ '[i] collate C) = i)'
    )) %}
    {{ return(['list_select(' ~ array ~ ', ' ~ places ~ ')', places]) }}
{% endmacro %}
