{# PostgreSQL 14 or later, in a UTF8 database. #}

{% macro postgres__sqlsplit_phrases() %}
    {# convert_from raises on bad UTF-8 and nothing can catch that, so the bytes are checked first. #}
    {% set next = '[89ab].' %}
    {% set utf8 = '^(?:[0-7].|(?:c[2-9a-f]|d.|e0[ab].|e[1-9abcef]' ~ next ~ '|ed[89].'
        ~ '|(?:f0[9ab].|f[1-3]' ~ next ~ '|f48.)' ~ next ~ ')' ~ next ~ ')*$' %}
    {#
        The default collation is always exact, and unlike "C" it leaves the pieces sorting as usual.
        offset 0 stops the planner from pasting a helper's expression into each use.
        There is no function that raises, but a bad number does.
    #}
    {{ return({
        'adapters': ['postgres'],
        'folds': 'lower',
        'longest_name': 63,
        'name_limit_in_bytes': true,
        'can_hold_nul': false,

        'text': 'cast({0} as text) collate "default"',
        'contains': 'strpos({0}, {1}) > 0',
        'after': "case when {0} like '%{1}%{1}%' then substr({0}, strpos({0}, '{1}') + 1) else split_part({0}, '{1}', 2) end",
        'part': 'split_part({0}, {1}, {2})',
        'trim': 'btrim({0}, {1})',
        'ascii_lower': 'lower({0} collate "C")',
        'regex_replace': "regexp_replace({0}, {1}, {2}, 'g')",
        'matches': "array(select substr((regexp_matches({0}, {1}, 'g'))[1], 2))",
        'to_hex': "encode(convert_to({0}, 'UTF8'), 'hex')",
        'from_hex': "(select case when h ~* '" ~ utf8 ~ "' then convert_from(decode(h, 'hex'), 'UTF8') end"
            ~ ' from (select {0} as h offset 0) as t)',
        'fail': 'cast(cast({0} as integer) as text)',

        'split': 'string_to_array({0}, {1})',
        'empty_text_has_no_pieces': true,
        'array_of': 'array[{0}]',
        'element': '({0})[{1}]',
        'element_from_end': '({0})[cardinality({0}) + 1 - {1}]',
        'index_of': 'array_position({0}, {1})',
        'head': '({0})[:{1}]',
        'tail': '({0})[{1}:]',
        'map': 'array(select {2} from unnest({0}) with ordinality as t ({1}, n) order by n)',
        'filter': 'array(select {1} from unnest({0}) with ordinality as t ({1}, n) where {2} order by n)',
        'without_empty': "array_remove({0}, '')",
        'reverse': 'array(select p from unnest({0}) with ordinality as t (p, n) order by n desc)',
        'has': '{1} = any({0})',

        'fence': 'offset 0',
        'bind': '(select {2} from (select {0} as {1} offset 0) as t)',
        'binds_in_subquery': true
    }) }}
{% endmacro %}


{% macro postgres__sqlsplit_explode(job, how) %}
    {% set numbered = how.position and how.arrays | length == 1 %}
    {% set arrays = [sqlsplit.postgres_distinct(job, how.arrays[0])] if how.distinct and not numbered else how.arrays %}
    {% if not numbered and sqlsplit.kept_names(job) is not none %}
        {{ return(sqlsplit.postgres_explode_in_select(job, how, arrays)) }}
    {% endif %}

    {% set rows = 'unnest(' ~ arrays | join(', ') ~ ')' ~ (' with ordinality' if how.position else '') %}
    {% if numbered %}
        {# with ordinality stores each row's pieces before it reads them. #}
        {% set rows = job.sql.bind.format(arrays[0], 'a', 'unnest(a), generate_subscripts(a, 1)') %}
        {% set rows = '(select p, min(n) from ' ~ rows ~ ' as t (p, n) group by p)' if how.distinct else rows %}
    {% endif %}
    {% set names = how.names + ([how.position] if how.position else []) %}
    {% set join = ' join lateral ' ~ rows ~ ' as ' ~ job.stem ~ '_rows (' ~ names | join(', ') ~ ')' %}
    {% do sqlsplit.add_layer(job, [], 'left' ~ join ~ ' on true' if how.outer else 'cross' ~ join) %}
{% endmacro %}


{# Quicker than a join, but only a column list can then leave the helpers out. #}
{% macro postgres_explode_in_select(job, how, arrays) %}
    {% set columns = [] %}
    {% for array in arrays %}
        {% set filled = 'nullif(' ~ array ~ ', array[]::text[])' %}
        {% set outer = 'coalesce(' ~ filled ~ ', array[null])' if how.outer and loop.first else array %}
        {% do columns.append([how.names[loop.index0], 'unnest(' ~ outer ~ ')']) %}
    {% endfor %}
    {% if how.position %}
        {% do columns.append([how.position, 'generate_series(1, ' ~ sqlsplit.longest_size(job, arrays) ~ ')']) %}
    {% endif %}
    {% do sqlsplit.add_layer(job, columns) %}
{% endmacro %}


{# A tsvector is a set of texts, and quicker than select distinct. It takes no '' and nothing of 2 kB. #}
{% macro postgres_distinct(job, array) %}
    {{ return(job.sql.bind.format(array, 'a', sqlsplit.when(
        "pg_column_size(a) < 2000 and '' <> all(a)",
        'tsvector_to_array(array_to_tsvector(a))', 'array(select distinct unnest(a))'
    ))) }}
{% endmacro %}


{% macro postgres__sqlsplit_leading_fields(job, text, delimiter, count, merge) %}
    {{ return(sqlsplit.fields_by_split_part(job, text, delimiter, count, merge)) }}
{% endmacro %}
