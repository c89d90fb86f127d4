{# Expressions for use inside a SELECT of the user's own. Each uses the stages of its table split. #}

{% macro split_piece(
    expression, delimiter, n, trim=false, empty='keep', quote=none, syntax=none, escape=none, type=none, invalid='error',
    through=none
) %}
    {% set options, stages, cell = sqlsplit.start_value('split_piece', {
        'expression': expression, 'delimiter': delimiter, 'n': n, 'through': through, 'trim': trim, 'empty': empty,
        'quote': quote, 'syntax': syntax, 'escape': escape, 'type': type, 'invalid': invalid
    }) %}
    {{ return(sqlsplit.finish_text(stages, cell, sqlsplit.stage_piece(stages, cell, options), options) if cell else sqlsplit.unwritten()) }}
{% endmacro %}


{% macro split_list(
    expression, delimiter=',', trim=false, empty='keep', quote=none, syntax=none, escape=none, distinct=false,
    type=none, invalid='error'
) %}
    {% set options, stages, cell = sqlsplit.start_value('split_list', {
        'expression': expression, 'delimiter': delimiter, 'trim': trim, 'empty': empty, 'quote': quote,
        'syntax': syntax, 'escape': escape, 'distinct': distinct, 'type': type, 'invalid': invalid
    }) %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.stage_array(stages, cell, options), 'list') if cell else sqlsplit.unwritten()) }}
{% endmacro %}


{% macro count_pieces(expression, delimiter=',', trim=false, empty='keep', quote=none, syntax=none, escape=none, invalid='error') %}
    {% set options, stages, cell = sqlsplit.start_value('count_pieces', {
        'expression': expression, 'delimiter': delimiter, 'trim': trim, 'empty': empty, 'quote': quote,
        'syntax': syntax, 'escape': escape, 'invalid': invalid
    }) %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.stage_count(stages, cell, options), 'integer') if cell else sqlsplit.unwritten()) }}
{% endmacro %}


{% macro has_piece(expression, delimiter, values, trim=false, empty='keep', quote=none, syntax=none, escape=none, invalid='error') %}
    {% set options, stages, cell = sqlsplit.start_value('has_piece', {
        'expression': expression, 'delimiter': delimiter, 'values': values, 'trim': trim, 'empty': empty, 'quote': quote,
        'syntax': syntax, 'escape': escape, 'invalid': invalid
    }) %}
    {% if not cell %}
        {{ return(sqlsplit.unwritten()) }}
    {% endif %}
    {% set flags = sqlsplit.stage_flags(stages, cell, sqlsplit.distinct_texts(sqlsplit.as_list(values)), options) %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.true_or_false(flags | join(' or ')), 'boolean')) }}
{% endmacro %}


{% macro pair_value(
    expression, key, delimiter=',', separator='=', trim=false, empty='keep', quote=none, escape=none, syntax=none,
    duplicates=none, ignore_case=false, type=none, invalid='error'
) %}
    {% set options, stages, cell = sqlsplit.start_value('pair_value', {
        'expression': expression, 'key': key, 'delimiter': delimiter, 'separator': separator, 'trim': trim, 'empty': empty,
        'quote': quote, 'escape': escape, 'syntax': syntax, 'duplicates': duplicates, 'ignore_case': ignore_case,
        'type': type, 'invalid': invalid
    }) %}
    {% if not cell %}
        {{ return(sqlsplit.unwritten()) }}
    {% endif %}
    {% set value = sqlsplit.stage_values(stages, sqlsplit.stage_text_of_pairs(stages, cell, options), [key], sqlsplit.pair_options(cell, options))[0] %}
    {{ return(sqlsplit.finish_text(stages, cell, value, options)) }}
{% endmacro %}


{% macro query_value(
    expression, key, empty='keep', decode='none', duplicates=none, ignore_case=false, fragment=false,
    type=none, invalid='error'
) %}
    {% set options, stages, cell = sqlsplit.start_value('query_value', {
        'expression': expression, 'key': key, 'empty': empty, 'decode': decode, 'duplicates': duplicates,
        'ignore_case': ignore_case, 'fragment': fragment, 'type': type, 'invalid': invalid
    }, sqlsplit.query_syntax()) %}
    {{ return(sqlsplit.finish_text(stages, cell, sqlsplit.stage_query_value(stages, cell, key, options), options) if cell else sqlsplit.unwritten()) }}
{% endmacro %}


{% macro url_part(expression, part, type=none, invalid='error') %}
    {% set options, stages, cell = sqlsplit.start_value('url_part', {
        'expression': expression, 'part': part, 'type': type, 'invalid': invalid
    }, {'of_url': true}) %}
    {{ return(sqlsplit.finish_text(stages, cell, sqlsplit.stage_url_part(stages, cell, part), options) if cell else sqlsplit.unwritten()) }}
{% endmacro %}


{% macro url_without(expression, keys=[], prefixes=[], ignore_case=false) %}
    {% set options, stages, cell = sqlsplit.start_value('url_without', {
        'expression': expression, 'keys': keys, 'prefixes': prefixes, 'ignore_case': ignore_case
    }, {'of_url': true}) %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.stage_url_without(stages, cell, options)) if cell else sqlsplit.unwritten()) }}
{% endmacro %}


{% macro url_decode(expression, decode='percent') %}
    {% set options, stages, cell = sqlsplit.start_value('url_decode', {'expression': expression, 'decode': decode}, {'of_url': true}) %}
    {% if not cell %}
        {{ return(sqlsplit.unwritten()) }}
    {% endif %}
    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {{ return(sqlsplit.finish_value(stages, cell, sqlsplit.stage_decoding(stages, [text], options)[0])) }}
{% endmacro %}


{% macro stage_piece(stages, cell, options) %}
    {% set n, last = sqlsplit.reachable(options.n), sqlsplit.reachable(options.through or options.n) %}
    {% set delimiter, plain = options.delimiters[0], sqlsplit.splits_plainly(cell, options) %}
    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {% if plain and [n, last] == [1, 1] %}
        {% set piece = sqlsplit.before(text, delimiter) %}
    {% elif plain and [n, last] == [2, -1] %}
        {% set piece = sqlsplit.after(text, delimiter) %}
    {% elif plain and [n, last] == [-1, -1] and delimiter | length == 1 %}
        {% set piece = sqlsplit.after_last(text, delimiter) %}
    {% elif plain and n == last and n > 0 %}
        {% set piece = sqlsplit.stage_fields(stages, text, delimiter, [n], false)[0] %}
    {% else %}
        {% set pieces = sqlsplit.stage_surviving_pieces(stages, cell, options) %}
        {% if n != last %}
            {{ return(sqlsplit.stage_range(stages, pieces, pieces.list, n, last, options)) }}
        {% endif %}
        {% set piece = sqlsplit.list_element(pieces.list, n) %}
    {% endif %}
    {{ return(sqlsplit.stage_each(stages, [piece], sqlsplit.cleaning(options))[0]) }}
{% endmacro %}


{# No cell has a billion pieces, and some engines count them in 32 bits. #}
{% macro reachable(n) %}
    {{ return([[n, 1000000000] | min, -1000000000] | max) }}
{% endmacro %}


{% macro stage_array(stages, cell, options) %}
    {% set pieces = sqlsplit.stage_pieces(stages, cell, options) %}
    {% set list = sqlsplit.stage_each_piece(stages, pieces.list, sqlsplit.fused(sqlsplit.cleaning(options) + sqlsplit.emptying(options))) %}
    {% if options.empty == 'drop' %}
        {% set list = sqlsplit.stage(stages, 'filled', sqlsplit.without_empty(list), holds='list') %}
    {% endif %}
    {% if options.distinct %}
        {% set list = sqlsplit.stage(stages, 'distinct', sqlsplit.stage_list_distinct(stages, list), holds='list') %}
    {% endif %}
    {% set list = sqlsplit.list_map(list, sqlsplit.typed('p', options.type, options)) if options.type else list %}
    {% if sqlsplit.lists_keep_null() and not pieces.listed %}
        {{ return(list) }}
    {% endif %}
    {% set may_lack = pieces.listed or options.empty == 'drop' %}
    {{ return(sqlsplit.list_case([[pieces.present, 'coalesce(' ~ list ~ ', ' ~ sqlsplit.list_of([]) ~ ')' if may_lack else list]])) }}
{% endmacro %}


{% macro stage_count(stages, cell, options) %}
    {% set pieces = sqlsplit.stage_surviving_pieces(stages, cell, options) %}
    {% set is_exact = sqlsplit.lists_keep_null() and not pieces.listed %}
    {% set count = sqlsplit.list_size(pieces.list) if is_exact else sqlsplit.when(pieces.present, sqlsplit.piece_total(pieces)) %}
    {{ return('cast(' ~ count ~ ' as ' ~ sqlsplit.type_sql({'name': 'integer'}) ~ ')') }}
{% endmacro %}
