{#
    Every option: its value when it is off, and what it accepts. `accepts` is a list of choices or
    the name of a rule in checks.sql. An option that a split does not have is off.
    `in_values` is the rule in single values and dbt's tests, where that differs.
#}
{% macro known_options() %}
    {{ return({
        'column': {'off': none, 'accepts': 'texts', 'required': true},
        'expression': {'off': none, 'accepts': 'texts', 'in_values': {'off': none, 'accepts': 'filled text', 'required': true}},
        'delimiter': {'off': ',', 'accepts': 'texts'},
        'syntax': {'off': none, 'accepts': ['delimited', 'array', 'json', 'python', 'postgres', 'object']},
        'keep': {'off': 'all', 'accepts': 'keep'},
        'trim': {'off': false, 'accepts': 'boolean'},
        'empty': {'off': 'keep', 'accepts': ['keep', 'null', 'drop']},
        'quote': {'off': none, 'accepts': 'character'},
        'escape': {'off': none, 'accepts': 'character'},
        'into': {'off': none, 'accepts': 'texts'},
        'position': {'off': none, 'accepts': 'filled text'},
        'keep_rows': {'off': true, 'accepts': 'boolean'},
        'distinct': {'off': false, 'accepts': 'boolean'},
        'order_by': {'off': none, 'accepts': 'texts'},
        'count': {'off': none, 'accepts': 'count'},
        'prefix': {'off': none, 'accepts': 'text'},
        'suffix': {'off': '', 'accepts': 'text'},
        'naming': {'off': 'exact', 'accepts': ['exact', 'snake']},
        'too_many': {'off': 'merge', 'accepts': ['merge', 'drop', 'error']},
        'too_few': {'off': 'null', 'accepts': ['null', 'error']},
        'from_end': {'off': false, 'accepts': 'boolean'},
        'separator': {'off': '=', 'accepts': 'filled text'},
        'keys': {'off': none, 'accepts': 'named texts', 'in_values': {'off': [], 'accepts': 'texts'}},
        'values': {'off': none, 'accepts': 'named texts', 'in_values': {'off': none, 'accepts': 'any texts', 'required': true}},
        'fields': {'off': none, 'accepts': 'named texts'},
        'parts': {'off': none, 'accepts': 'named texts'},
        'decode': {'off': 'none', 'accepts': ['none', 'form', 'percent']},
        'duplicates': {'off': none, 'accepts': ['first', 'last']},
        'ignore_case': {'off': false, 'accepts': 'boolean'},
        'fragment': {'off': false, 'accepts': 'boolean'},
        'to': {'off': 'columns', 'accepts': ['columns', 'rows']},
        'types': {'off': none, 'accepts': 'types'},
        'type': {'off': none, 'accepts': 'type'},
        'invalid': {'off': 'error', 'accepts': ['error', 'null']},
        'key': {'off': none, 'accepts': 'text', 'required': true},
        'part': {'off': none, 'accepts': sqlsplit.url_part_names(), 'required': true},
        'n': {'off': none, 'accepts': 'place', 'required': true},
        'through': {'off': none, 'accepts': 'place'},
        'prefixes': {'off': [], 'accepts': 'texts'},
        'min': {'off': none, 'accepts': 'size'},
        'max': {'off': none, 'accepts': 'size'}
    }) }}
{% endmacro %}


{#
    All the options of the call `name`, once `given` is checked. `fixed` holds those that it sets itself.
    `delimiters` is always a list, and `separator` is '' unless the pieces are pairs.
    `of_url` is true of the calls on URLs, and `single` of single values.
#}
{% macro options_from(name, given, fixed={}) %}
    {% set known, options, single = sqlsplit.known_options(), {}, 'column' not in given %}
    {% for option, value in given.items() %}
        {% set rule = known[option].get('in_values', known[option]) if single else known[option] %}
        {% if value != rule.off or (value is boolean) != (rule.off is boolean) or rule.get('required') %}
            {% do sqlsplit.check_value(option, value, rule.accepts) %}
        {% endif %}
    {% endfor %}
    {% for option, rule in known.items() %}
        {% do options.update({option: fixed.get(option, given.get(option, rule.off))}) %}
    {% endfor %}
    {% do options.update({
        'delimiters': sqlsplit.distinct_texts(sqlsplit.as_list(options.delimiter)),
        'separator': options.separator if 'separator' in given or 'separator' in fixed else '',
        'of_url': fixed.get('of_url', false),
        'single': single
    }) %}
    {% set used = sqlsplit.options_in_use(given) %}
    {% do sqlsplit.host_check_delimiter(options.delimiter) %}
    {% do sqlsplit.check_engine(dict(used, call=name)) %}
    {% do sqlsplit.check_combinations(name, options, used) %}
    {{ return(options) }}
{% endmacro %}


{% macro options_in_use(given) %}
    {% set known, used = sqlsplit.known_options(), {} %}
    {% for option, value in given.items() if value != known[option].off %}
        {% do used.update({option: value}) %}
    {% endfor %}
    {{ return(used) }}
{% endmacro %}


{% macro as_list(value) %}
    {{ return([] if value is none else [value] if value is string else value | list) }}
{% endmacro %}


{% macro distinct_texts(texts) %}
    {% set seen, result = {}, [] %}
    {% for text in texts %}
        {% if text not in seen %}
            {% do seen.update({text: true}) %}
            {% do result.append(text) %}
        {% endif %}
    {% endfor %}
    {{ return(result) }}
{% endmacro %}


{# Texts of one length are in code point order. #}
{% macro longest_first(texts) %}
    {% set ranked = [] %}
    {% for text in texts %}
        {% do ranked.append([0 - text | length, text]) %}
    {% endfor %}
    {{ return(ranked | sort(case_sensitive=true) | map('last') | list) }}
{% endmacro %}
