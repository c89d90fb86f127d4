{#
    Every option: its value when it is off, and what it accepts. `accepts` is a list of choices or
    the name of a rule in checks.sql. An option that a split does not have is off.
#}
{% macro known_options() %}
    {{ return({
        'column': {'off': none, 'accepts': 'texts', 'required': true},
        'expression': {'off': none, 'accepts': 'texts'},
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
        'keys': {'off': none, 'accepts': 'named texts'},
        'values': {'off': none, 'accepts': 'named texts'},
        'fields': {'off': none, 'accepts': 'named texts'},
        'parts': {'off': none, 'accepts': 'named texts'},
        'decode': {'off': 'none', 'accepts': ['none', 'form', 'percent']},
        'duplicates': {'off': 'first', 'accepts': ['first', 'last']},
        'ignore_case': {'off': false, 'accepts': 'boolean'},
        'fragment': {'off': false, 'accepts': 'boolean'},
        'to': {'off': 'columns', 'accepts': ['columns', 'rows']},
        'types': {'off': none, 'accepts': 'types'},
        'type': {'off': none, 'accepts': 'type'},
        'invalid': {'off': 'error', 'accepts': ['error', 'null']},
        'key': {'off': none, 'accepts': 'text', 'required': true},
        'part': {'off': none, 'accepts': sqlsplit.url_part_names(), 'required': true},
        'n': {'off': none, 'accepts': 'place', 'required': true},
        'min': {'off': none, 'accepts': 'size'},
        'max': {'off': none, 'accepts': 'size'}
    }) }}
{% endmacro %}


{#
    All the options, once `given` is checked. `fixed` holds those that the split sets itself.
    `delimiters` is always a list, and `separator` is '' unless the pieces are pairs.
#}
{% macro options_from(given, fixed={}) %}
    {% set known, options = sqlsplit.known_options(), {} %}
    {% for option, value in given.items() %}
        {% set rule = known[option] %}
        {% if value is not none or rule.off is not none or rule.get('required') %}
            {% do sqlsplit.check_value(option, value, rule.accepts) %}
        {% endif %}
    {% endfor %}
    {% for option, rule in known.items() %}
        {% do options.update({option: fixed.get(option, given.get(option, rule.off))}) %}
    {% endfor %}
    {% do options.update({
        'delimiters': sqlsplit.distinct_texts(sqlsplit.as_list(options.delimiter)),
        'separator': options.separator if 'separator' in given or 'separator' in fixed else '',
        'of_url': fixed.get('of_url', false)
    }) %}
    {% do sqlsplit.check_engine(sqlsplit.options_in_use(given)) %}
    {% do sqlsplit.check_marks(options) %}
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
