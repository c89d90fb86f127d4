{# Finding the columns to make, with one aggregate query over the whole source. #}

{% macro most_columns() %}
    {{ return(1000) }}
{% endmacro %}


{% macro discover_count(job) %}
    {% set search = sqlsplit.fork(job) %}
    {% set size = job.sql.size.format(sqlsplit.surviving_pieces(search, sqlsplit.cell(search))) %}
    {% set found = sqlsplit.discover(search, 'count', ['max(' ~ size ~ ') as most']) %}
    {% set count = (found[0][0] or 0) | int if found else 0 %}
    {% do sqlsplit.check_found(job, count, 'count', 'pieces', 'use split_rows') %}
    {{ return(count) }}
{% endmacro %}


{% macro discover_values(job) %}
    {% set search = sqlsplit.fork(job, {'keep': 'none', 'position': none, 'keep_rows': false, 'empty': 'keep'}) %}
    {% set row = sqlsplit.explode_where(search, [sqlsplit.pieces(search, sqlsplit.cell(search))]) %}
    {% set value = sqlsplit.let(search, 'value', sqlsplit.cleaned(search, row.pieces[0])) %}
    {% do search.filters.append(value ~ " <> ''") %}
    {% set values = [] %}
    {% for found in sqlsplit.discover(search, 'values', [sqlsplit.tagged(job, value, 'found')], group_by='1') %}
        {% do values.append(found[0][1:]) %}
    {% endfor %}
    {% do sqlsplit.check_found(job, values | length, 'values', 'values', 'use split_rows') %}
    {{ return(values | sort(case_sensitive=true)) }}
{% endmacro %}


{% macro discover_keys(job, text) %}
    {% set search = sqlsplit.fork(job, {'keep': 'none', 'position': 'place', 'keep_rows': false}) %}
    {% set row = sqlsplit.explode_pairs(search, text) %}
    {% set key = sqlsplit.let(search, 'key', sqlsplit.comparable_key(search, row.pieces[0])) %}
    {% do search.filters.extend([sqlsplit.has_value(search, row.pieces[0]), key ~ " <> ''"]) %}
    {% set selected = [
        sqlsplit.tagged(job, key, 'written'),
        sqlsplit.tagged(job, sqlsplit.decoded(search, key), 'decoded'),
        'min(' ~ row.position ~ ') as place'
    ] %}
    {% set found = sqlsplit.discover(search, 'keys', selected, group_by='1, 2') %}

    {% set ranked = [] %}
    {% for written, decoded, place in found %}
        {# A spelling that the decoded key would not find keeps a column of its own. #}
        {% set name = sqlsplit.ascii_lower(decoded[1:]) if job.options.ignore_case else decoded[1:] %}
        {% do ranked.append([place, name if written[1:] in sqlsplit.spellings(job, name) else written[1:]]) %}
    {% endfor %}
    {% do sqlsplit.check_found(job, found | length, 'keys', 'keys', "use to='rows'") %}
    {{ return(ranked | sort | map('last') | list) }}
{% endmacro %}


{# A leading character stops a driver from reading 007 or true as anything but text. #}
{% macro tagged(job, text, name) %}
    {{ return("':' || " ~ job.sql.exact.format(text) ~ ' as ' ~ name) }}
{% endmacro %}


{% macro discover(search, option, selected, group_by=none) %}
    {% if not execute %}
        {{ return([]) }}
    {% endif %}
    {% set obstacle = sqlsplit.host_obstacle(search.source.given) %}
    {% if obstacle %}
        {% do sqlsplit.refuse(
            'cannot discover the ' ~ option ~ ': ' ~ obstacle ~ '. Pass ' ~ option ~ (' or into.' if option == 'count' else '.')
        ) %}
    {% endif %}
    {% if search.source.given is not string %}
        {# The whole relation, not the part that --empty or a microbatch shows. #}
        {% do search.update({'source': sqlsplit.read_source(search.source.given.render())}) %}
    {% endif %}
    {% set clauses = ['group by ' ~ group_by, 'limit ' ~ (sqlsplit.most_columns() + 1)] if group_by else [] %}
    {{ return(sqlsplit.host_rows(sqlsplit.as_query(search, selected, clauses))) }}
{% endmacro %}


{% macro check_found(job, count, option, things, alternative) %}
    {% set column = sqlsplit.shown(job.options.column) %}
    {% if count > sqlsplit.most_columns() %}
        {% do sqlsplit.refuse(
            'found over 1,000 ' ~ things ~ ' in ' ~ column ~ ', too many for columns. Pass ' ~ option ~ ', or ' ~ alternative ~ '.'
        ) %}
    {% elif execute and count == 0 %}
        {% set message = 'found no ' ~ things ~ ' in ' ~ column %}
        {% if sqlsplit.kept_names(job) == [] %}
            {% do sqlsplit.refuse(message ~ ', so no column would be left. Pass ' ~ option ~ '.') %}
        {% endif %}
        {% do exceptions.warn('sqlsplit: ' ~ message ~ ', so no column is added.') %}
    {% endif %}
{% endmacro %}
