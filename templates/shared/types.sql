{# Typed columns. The text must fit one grammar on every engine, since their own casts disagree. #}

{# {name, precision, scale} for a type's name, or none. #}
{% macro type_named(text) %}
    {% if not modules.re.fullmatch('decimal\\([0-9]{1,2}, ?[0-9]{1,2}\\)', text) %}
        {{ return({'name': text} if text in ['integer', 'float', 'boolean', 'date'] else none) }}
    {% endif %}
    {% set precision, scale = modules.re.findall('[0-9]+', text) | map('int') | list %}
    {% set sound = 1 <= precision and precision <= 38 and scale <= precision %}
    {{ return({'name': 'decimal', 'precision': precision, 'scale': scale} if sound else none) }}
{% endmacro %}


{# The name of the type that the option `types` gives each of the new columns `names`, or none. #}
{% macro types_of(names, options) %}
    {% if options.types is not mapping %}
        {{ return([options.types] * names | length) }}
    {% endif %}
    {% set rules, by_name, types = sqlsplit.name_rules(), {}, [] %}
    {% for name in names %}
        {% do by_name.update({sqlsplit.identity(rules, name): none}) %}
    {% endfor %}
    {% for given, type in options.types.items() if names %}
        {% set identity = sqlsplit.identity(rules, sqlsplit.exact_name(rules, given)) %}
        {% do sqlsplit.require(
            identity in by_name, 'types', 'must name new columns, other than the position and the key', given,
            'Those are ' ~ sqlsplit.shown(names) ~ '.' ~ sqlsplit.host_suggestion(given, names)
        ) %}
        {% do by_name.update({identity: type}) %}
    {% endfor %}
    {% for name in names %}
        {% do types.append(by_name[sqlsplit.identity(rules, name)]) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}


{# The new columns `names`, holding `values` after `empty` and `types`. #}
{% macro stage_columns(stages, names, values, options, option, in_place=false) %}
    {% set columns = [] %}
    {% for type in sqlsplit.types_of(names, options) %}
        {% set sql = sqlsplit.stage_typed(stages, values[loop.index0], type, options) %}
        {% do columns.append(sqlsplit.new_column(names[loop.index0], sql, option, type or 'text', in_place)) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro stage_typed(stages, value, type_name, options) %}
    {{ return(sqlsplit.typed(sqlsplit.stage(stages, 'untyped', value) if type_name else value, type_name, options)) }}
{% endmacro %}


{# `text` after `empty` and its type, if it has one. It is then a name. #}
{% macro typed(text, type_name, options) %}
    {% if not type_name %}
        {{ return(sqlsplit.null_if_empty(text) if options.empty == 'null' else text) }}
    {% endif %}
    {% set message = sqlsplit.concat([sqlsplit.literal('sqlsplit: does not fit ' ~ type_name ~ ' (invalid is error): '), text]) %}
    {{ return(sqlsplit.as_type(text, sqlsplit.type_named(type_name), message if options.invalid == 'error' else none)) }}
{% endmacro %}


{# Whether `text` is written as a value of this type is. It may yet be out of range. #}
{% macro is_written_as(text, type) %}
    {% if type.name == 'boolean' %}
        {{ return(sqlsplit.is_in('lower(' ~ text ~ ')', ['true', 'yes', '1', 'false', 'no', '0'])) }}
    {% endif %}
    {{ return(
        sqlsplit.full_match(text, [sqlsplit.type_pattern(type)])
        ~ (' and not ' ~ sqlsplit.starts_with(text, '0000') if type.name == 'date' else '')
    ) }}
{% endmacro %}


{% macro type_pattern(type) %}
    {% if type.name == 'decimal' %}
        {% set room = type.precision - type.scale %}
        {% set whole = '0*[0-9]{1,' ~ room ~ '}' if room else '0+' %}
        {% set fraction = '[0-9]{1,' ~ type.scale ~ '}0*' if type.scale else '0+' %}
        {{ return('[+-]?(?:' ~ whole ~ '\\.?|(?:' ~ whole ~ ')?\\.' ~ fraction ~ ')') }}
    {% endif %}
    {{ return({
        'integer': '[+-]?[0-9]+',
        'float': '[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?0*[0-9]{1,3})?',
        'date': '[0-9]{4}-[0-9]{2}-[0-9]{2}'
    }[type.name]) }}
{% endmacro %}
