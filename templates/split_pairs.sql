{# The values of a key=value list or of an object, as columns or as rows. #}
{% macro split_pairs(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    separator='=', keys=none, prefix='', duplicates=none, ignore_case=false,
    to='columns', into=none, position=none, keep_rows=true,
    naming='exact', escape=none, types=none, invalid='error', expression=none, syntax=none
) %}
    {% set split = sqlsplit.split_of('split_pairs', source, {
        'column': column, 'delimiter': delimiter, 'expression': expression, 'syntax': syntax, 'separator': separator, 'keep': keep,
        'keys': keys, 'prefix': none if prefix == '' else prefix, 'naming': naming, 'trim': trim, 'empty': empty,
        'quote': quote, 'escape': escape, 'duplicates': duplicates, 'ignore_case': ignore_case, 'to': to,
        'into': into, 'position': position, 'keep_rows': keep_rows, 'types': types, 'invalid': invalid
    }) %}
    {{ return(sqlsplit.pairs_split(split and dict(split, options=sqlsplit.pair_options(split.cells[0], split.options)))) }}
{% endmacro %}


{# split_query ends here too. #}
{% macro pairs_split(split) %}
    {% if not split %}
        {{ return(sqlsplit.unwritten()) }}
    {% endif %}
    {{ return(sqlsplit.pairs_to_rows(split) if split.options.to == 'rows' else sqlsplit.pairs_to_columns(split)) }}
{% endmacro %}


{% macro pairs_to_columns(split) %}
    {% set options, keys = split.options, split.options['keys'] %}
    {% set wanted = sqlsplit.discover_keys(split) if keys is none else sqlsplit.named_texts(options, keys) %}
    {% set stages = sqlsplit.stages_for(split, wanted) %}

    {% set texts = wanted | map('last') | list %}
    {% set values = sqlsplit.stage_values(stages, sqlsplit.stage_text_of_pairs(stages, split.cells[0], options), texts, options) %}
    {% set columns = sqlsplit.stage_columns(
        stages, wanted | map('first') | list, values, options, 'keys' if keys is mapping else 'prefix'
    ) %}
    {{ return(sqlsplit.finish(split, stages, columns, {'keys': sqlsplit.as_option(options, wanted)} if wanted and keys is none else {})) }}
{% endmacro %}


{% macro pairs_to_rows(split) %}
    {% set options, keys = split.options, split.options['keys'] %}
    {% set into = sqlsplit.as_list(options.into) or ['key', 'value'] %}
    {% set stages, spellings = sqlsplit.stages_for(split), [] %}
    {% for key in keys or [] %}
        {% do spellings.extend(sqlsplit.spellings(key, options)) %}
    {% endfor %}

    {# 1. The pairs become rows. #}
    {% set pairs = sqlsplit.stage_pair_list(stages, sqlsplit.stage_text_of_pairs(stages, split.cells[0], options), options, filled=true) %}
    {% if options.keep_rows and (spellings or options.empty == 'drop') %}
        {% set pairs = sqlsplit.stage_list_if(stages, sqlsplit.stage_any_pair_wanted(stages, pairs, spellings, options), pairs) %}
    {% endif %}
    {% set row = sqlsplit.stage_unnest(stages, [pairs], sqlsplit.unnesting(
        numbered=options.position is not none, outer=options.keep_rows, may_be_empty=true
    )) %}

    {# 2. Each is cut into its key and its value. #}
    {% set pair, steps = row.pieces[0], sqlsplit.key_steps(options) %}
    {% set written = [sqlsplit.applied(steps[0].sql, pair), sqlsplit.value_of(pair, options)] %}
    {% set cleaned = sqlsplit.stage_each(stages, written, steps[1:]) %}
    {% set key, value = sqlsplit.stage(stages, 'key', cleaned[0]), sqlsplit.stage(stages, 'value', cleaned[1]) %}

    {# 3. The rows that are not wanted go. #}
    {% set filters = [] %}
    {% if spellings %}
        {% set comparable = sqlsplit.lower_ascii(key) if options.ignore_case else key %}
        {% do filters.append(key ~ ' is null or ' ~ sqlsplit.is_in(comparable, spellings)) %}
    {% endif %}
    {% if options.empty == 'drop' %}
        {% do filters.append(value ~ ' is null or ' ~ sqlsplit.not_empty(value)) %}
    {% endif %}

    {% set decoded = sqlsplit.stage_decoding(stages, [key, value], options) %}
    {% set columns = [sqlsplit.new_column(sqlsplit.given_name(into[0]), decoded[0], 'into')]
        + sqlsplit.stage_columns(stages, [sqlsplit.given_name(into[1])], [decoded[1]], options, 'into') %}
    {{ return(sqlsplit.finish(split, stages, columns + sqlsplit.position_column(row, options), filters=filters)) }}
{% endmacro %}
