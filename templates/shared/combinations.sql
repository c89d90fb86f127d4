{# Options that cannot go together. These checks need no data and no dialect. #}

{# `used` holds the options that are not off. #}
{% macro check_combinations(name, options, used) %}
    {% if not options.single %}
        {% set columns = sqlsplit.as_list(options.column) | length %}
        {% do sqlsplit.require(name == 'split_rows' or options.column is string, 'column', 'must be one name', options.column) %}
        {% do sqlsplit.require(
            sqlsplit.as_list(options.expression) | length in [0, columns], 'expression', 'must give one expression for each column', options.expression
        ) %}
    {% endif %}
    {% if options.quote or options.escape %}
        {% do sqlsplit.check_marks(options) %}
    {% endif %}
    {% if options.separator %}
        {% do sqlsplit.check_pairs(options, used) %}
    {% endif %}
    {% if options.syntax %}
        {% do sqlsplit.check_syntax(options.syntax, options) %}
    {% endif %}

    {% set into = sqlsplit.as_list(options.into) | length %}
    {% if name == 'split_rows' %}
        {% for option in (['into', 'distinct'] if options.fields else ['prefix', 'naming']) if option in used %}
            {% do sqlsplit.require(false, option, 'does not apply with fields' if options.fields else 'applies only with fields', used[option], 'Leave it out.') %}
        {% endfor %}
        {% do sqlsplit.require(columns == 1 or not options.fields, 'column', 'must be one column with fields', options.column) %}
        {% do sqlsplit.require(options.fields is not mapping or '' not in options.fields.values() | list, 'fields', 'must not hold an empty key', options.fields) %}
        {% do sqlsplit.require(into in [0, columns], 'into', 'must give one name for each column', options.into) %}
        {% do sqlsplit.require(
            columns == 1 or not (options.distinct or options.empty == 'drop'),
            'column', "must be one column with distinct or empty='drop', which would misalign lists",
            options.column, "Use empty='null', or split the columns one by one."
        ) %}
    {% elif name == 'split_columns' and into %}
        {% do sqlsplit.require(options.count in [none, into], 'count', 'must equal the number of names in into', options.count, 'Leave count out.') %}
        {% do sqlsplit.require(
            options.prefix is none and not options.suffix,
            'into', 'gives whole names, so prefix and suffix do not apply', options.into, 'Leave them out.'
        ) %}
    {% elif name == 'split_flags' %}
        {% for type in (options.types.values() if options.types is mapping else sqlsplit.as_list(options.types)) %}
            {% do sqlsplit.require(type in ['boolean', 'integer'], 'types', "must be 'boolean' or 'integer' for flags", type) %}
        {% endfor %}
    {% elif name == 'split_url' %}
        {% for part in (options.parts.values() if options.parts is mapping else options.parts or []) %}
            {% do sqlsplit.check_value('parts', part, sqlsplit.url_part_names()) %}
        {% endfor %}
    {% elif name == 'piece_count' %}
        {% do sqlsplit.require(options.min is not none or options.max is not none, 'min', 'or max must be given', none) %}
    {% elif name == 'required_keys' %}
        {% do sqlsplit.check_value('keys', options['keys'], 'texts') %}
    {% endif %}
{% endmacro %}


{# Without the option, this waits for the column's type to settle the syntax. #}
{% macro check_syntax(syntax, options) %}
    {% if options.fields %}
        {% do sqlsplit.require(
            syntax in ['json', 'python', 'array', 'variant'], 'syntax', "must be 'json', 'python' or 'array' with fields", options.syntax
        ) %}
    {% elif not options.separator %}
        {% do sqlsplit.require(syntax != 'object', 'syntax', 'must name a kind of list', syntax, 'Objects are read by split_pairs.') %}
    {% elif syntax != 'delimited' %}
        {% do sqlsplit.require(syntax not in ['array', 'postgres'], 'syntax', "must be 'delimited', 'json', 'python' or 'object' for pairs", syntax) %}
        {% for option in ['position', 'duplicates'] if options[option] %}
            {% do sqlsplit.require(
                false, option, 'does not apply to objects, whose keys have no order', options[option],
                'Leave it out' ~ (", or pass syntax='delimited' if the variant holds text." if syntax == 'variant' else '.')
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# A quote or an escape that could be read as something else would make the text ambiguous. #}
{% macro check_marks(options) %}
    {% for option in ['quote', 'escape'] if options[option] %}
        {% set mark = options[option] %}
        {% do sqlsplit.require(
            options.syntax in [none, 'delimited'],
            option, "does not apply with syntax='" ~ options.syntax ~ "', which has its own", mark, 'Leave it out.'
        ) %}
        {% do sqlsplit.require(
            mark not in (options.delimiters | join) ~ options.separator,
            option, 'must not be part of a delimiter or separator', mark
        ) %}
        {% do sqlsplit.require(
            not (options.trim and mark in sqlsplit.whitespace()),
            option, 'must not be white space when trim is on', mark
        ) %}
    {% endfor %}
    {% do sqlsplit.require(
        not options.escape or options.escape != options.quote,
        'escape', 'must differ from quote', options.escape, 'A doubled quote is one quote without it.'
    ) %}
{% endmacro %}


{% macro check_pairs(options, used) %}
    {% set separator, to = options.separator, options.to %}
    {% for delimiter in options.delimiters %}
        {% do sqlsplit.require(delimiter not in separator, 'separator', 'must not hold the delimiter, or no pair could have one', separator) %}
    {% endfor %}
    {% set bare = separator.strip(sqlsplit.whitespace()) %}
    {% do sqlsplit.require(
        not (options.quote and options.trim and bare and separator[0] != bare[0]),
        'separator', 'must not start with white space when both quote and trim are on', separator,
        'Pass ' ~ sqlsplit.shown(bare) ~ ': trim takes off the space around it.'
    ) %}

    {% set choosing = ['duplicates'] if options.duplicates == 'last' else [] %}
    {% for option in (['prefix', 'naming'] + choosing if to == 'rows' else ['into', 'position', 'keep_rows']) %}
        {% do sqlsplit.require(option not in used, option, "does not apply with to='" ~ to ~ "'", options[option], 'Leave it out, or change to.') %}
    {% endfor %}
    {% if to == 'rows' %}
        {% do sqlsplit.require(sqlsplit.as_list(options.into) | length in [0, 2], 'into', 'must be two names, for the key and the value', options.into) %}
        {% do sqlsplit.require(options['keys'] is not mapping, 'keys', "must be a list with to='rows'", options['keys']) %}
    {% endif %}
{% endmacro %}
