{# Finding the columns to make, with one aggregate query over the whole source. #}

{% macro most_columns() %}
    {{ return(1000) }}
{% endmacro %}


{# The most pieces in any cell. #}
{% macro discover_count(split) %}
    {% set stages = sqlsplit.stages_for(split) %}
    {% set pieces = sqlsplit.stage_surviving_pieces(stages, split.cells[0], split.options) %}
    {% set found = sqlsplit.discover(split, stages, 'count', {'most': 'max(' ~ sqlsplit.list_size(pieces.list) ~ ')'}) %}
    {% set count = (found[0][0] or 0) | int if found else 0 %}
    {% do sqlsplit.check_found(split, found, count, 'count', 'pieces', 'use split_rows') %}
    {% do sqlsplit.host_check_discovered(split, 'count', sqlsplit.numbered_names(split.options, count)) %}
    {{ return(count) }}
{% endmacro %}


{# [column name, value] for each value that is a piece of some cell, in code point order. #}
{% macro discover_values(split) %}
    {% set stages, options = sqlsplit.stages_for(split), split.options %}
    {% set pieces = sqlsplit.stage_pieces(stages, split.cells[0], options) %}
    {% set row = sqlsplit.stage_unnest(stages, [pieces.list], sqlsplit.unnesting()) %}
    {% set value = sqlsplit.stage(stages, 'value', sqlsplit.stage_each(stages, row.pieces, sqlsplit.cleaning(options))[0]) %}
    {% set found = sqlsplit.discover(
        split, stages, 'values', {'found': sqlsplit.tagged(value), 'times': 'count(*)'},
        filters=[sqlsplit.not_empty(value)], group_by='1'
    ) %}
    {% set counts = {} %}
    {% for value, times in found or [] %}
        {% do counts.update({value[1:-1]: times | int}) %}
    {% endfor %}
    {% do sqlsplit.check_found(split, found, counts | length, 'values', 'values', 'use split_rows') %}
    {{ return(sqlsplit.discovered_names(split, 'values', counts | list | sort(case_sensitive=true), counts)) }}
{% endmacro %}


{# [column name, key] for each key that has a value, by the earliest place that it takes in any cell. An object's have no place. #}
{% macro discover_keys(split) %}
    {% set stages, options = sqlsplit.stages_for(split), split.options %}
    {% set text, is_text = sqlsplit.stage_text_of_pairs(stages, split.cells[0], options), split.cells[0].syntax == 'delimited' %}
    {% set pairs = sqlsplit.stage_pair_list(stages, text, options, filled=true) %}
    {% set row = sqlsplit.stage_unnest(stages, [pairs], sqlsplit.unnesting(numbered=is_text, may_be_empty=true)) %}
    {% set pair = row.pieces[0] %}
    {% set key = sqlsplit.stage(stages, 'key', sqlsplit.stage_each(stages, [pair], sqlsplit.key_steps(options, true))[0]) %}
    {% set selected = {
        'written': sqlsplit.tagged(key), 'decoded': sqlsplit.tagged(sqlsplit.stage_decoding(stages, [key], options)[0]),
        'place': 'min(' ~ (row.position or 1) ~ ')', 'times': 'count(*)'
    } %}
    {% set filters = ([sqlsplit.has_value(pair, options)] if is_text else []) + [sqlsplit.not_empty(key)]
        + ([sqlsplit.value_not_empty(pair, options)] if options.empty == 'drop' else []) %}
    {% if options.of_url or options.duplicates or not is_text %}
        {% set found = sqlsplit.discover(split, stages, 'keys', selected, filters, '1, 2') %}
    {% else %}
        {% set found = sqlsplit.discover_unrepeated(split, stages, selected, filters, sqlsplit.stage(stages, text.name, text.sql), pair) %}
    {% endif %}

    {% set ranked, counts = [], {} %}
    {% for row in found or [] %}
        {% set written, decoded, place, times = row[0], row[1], row[2], row[3] %}
        {# A spelling that the decoded key would not find, such as %61 for a, keeps a column of its own. #}
        {% set plain = sqlsplit.ascii_lower(decoded[1:-1]) if options.ignore_case else decoded[1:-1] %}
        {% set key = plain if written[1:-1] in sqlsplit.spellings(plain, options) else written[1:-1] %}
        {% do ranked.append([place | int, key]) %}
        {% do counts.update({key: counts.get(key, 0) + times | int}) %}
    {% endfor %}
    {% do sqlsplit.check_found(split, found, ranked | length, 'keys', 'keys', "use to='rows'") %}
    {{ return(sqlsplit.discovered_names(split, 'keys', ranked | sort(case_sensitive=true) | map('last') | list, counts)) }}
{% endmacro %}


{# A column holds one value of a key, so one that has two in a cell is refused. The pairs are grouped by their cell first. #}
{% macro discover_unrepeated(split, stages, selected, filters, cell, pair) %}
    {% set value = sqlsplit.stage_each(stages, [sqlsplit.value_of(pair, split.options)], sqlsplit.cleaning(split.options))[0] %}
    {% set value = sqlsplit.stage(stages, 'value', sqlsplit.tagged(value)) %}
    {% set by_cell = dict(selected, cell=sqlsplit.tagged(cell), low='min(' ~ sqlsplit.exact(value) ~ ')', high='max(' ~ sqlsplit.exact(value) ~ ')') %}
    {% set found = sqlsplit.discover(
        split, stages, 'keys', by_cell, filters, '1, 2, 5',
        'written, decoded, min(place), sum(times), min(case when ' ~ sqlsplit.exact('low') ~ ' <> high then cell end)'
    ) %}
    {% for row in found or [] if row[4] %}
        {% do sqlsplit.refuse(
            'the key ' ~ sqlsplit.shown(row[0][1:-1]) ~ ' has different values in the cell ' ~ sqlsplit.shown(row[4][1:-1])
            ~ ", and a column would keep only one. Pass to='rows' to keep all, or duplicates='first' or duplicates='last' to choose."
        ) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro discovered_names(split, option, texts, counts) %}
    {% set pairs = sqlsplit.named_texts(split.options, texts, counts) %}
    {% do sqlsplit.host_check_discovered(split, option, pairs) %}
    {{ return(pairs) }}
{% endmacro %}


{# Between colons, 007 or true is text to any driver, and a space at the end counts when grouping. #}
{% macro tagged(text) %}
    {{ return(sqlsplit.concat(["':'", sqlsplit.exact(text), "':'"])) }}
{% endmacro %}


{# The rows of the query for `selected`, or none where it cannot run and need not. `totals` groups them again, by two columns. #}
{% macro discover(split, stages, option, selected, filters=[], group_by=none, totals=none) %}
    {% set given = split.source.given %}
    {% set obstacle = sqlsplit.host_obstacle(given) %}
    {% if obstacle %}
        {% do sqlsplit.host_cannot_look(
            given, 'cannot discover the ' ~ option ~ ': ' ~ obstacle ~ '. Pass ' ~ option ~ (' or into.' if option == 'count' else '.')
        ) %}
        {{ return(none) }}
    {% endif %}

    {% set query = sqlsplit.new_query(split, stages) %}
    {% for name, sql in selected.items() %}
        {% do query.added.append(sqlsplit.new_column(sqlsplit.given_name(name), sql, option)) %}
    {% endfor %}
    {% do query.update({'filters': filters, 'clauses': ['group by ' ~ group_by] if group_by else []}) %}
    {% if given is not string %}
        {# The whole relation, not the part that --empty or a microbatch shows. #}
        {% do query.update({'source': sqlsplit.read_source(given.render())}) %}
    {% endif %}
    {% set sql = sqlsplit.unmarked(sqlsplit.query(dict(sqlsplit.tidy_query(query), follows_with=false))) %}
    {% set sql = 'select ' ~ totals ~ '\nfrom (\n' ~ sql ~ '\n) as groups_found\ngroup by 1, 2' if totals else sql %}
    {{ return(sqlsplit.host_rows(sql ~ ('\nlimit ' ~ (sqlsplit.most_columns() + 1) if group_by else ''))) }}
{% endmacro %}


{% macro check_found(split, rows, count, option, things, alternative) %}
    {% set column = sqlsplit.shown(split.options.column) %}
    {% if count > sqlsplit.most_columns() %}
        {% do sqlsplit.refuse(
            'found over 1,000 ' ~ things ~ ' in ' ~ column ~ ', too many for columns. Pass ' ~ option ~ ', or ' ~ alternative ~ '.'
        ) %}
    {% elif rows is not none and count == 0 %}
        {% set message = 'found no ' ~ things ~ ' in ' ~ column %}
        {% if sqlsplit.kept_names(split) == [] %}
            {% do sqlsplit.refuse(message ~ ', so no column would be left. Pass ' ~ option ~ '.') %}
        {% endif %}
        {% do exceptions.warn('sqlsplit: ' ~ message ~ ', so no column is added.') %}
    {% endif %}
{% endmacro %}
