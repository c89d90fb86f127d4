{# What is split, and how its type says that it is to be read. #}

{#
    sql      the value
    kind     from `kind_of_type`
    syntax   the option, or else what the kind implies
    text     the value as text. Where its kind is unknown, this fails on a list, an object or bytes
#}
{% macro cell(sql, options, type='') %}
    {% set kind = sqlsplit.kind_of_type(type) %}
    {% set syntax = options.syntax or sqlsplit.syntax_of_kind(kind, options) %}
    {% if syntax == 'delimited' and kind not in ['array', 'json', 'variant', 'object'] %}
        {% set text = sqlsplit.as_text(sql, 'text or variant' if options.of_url and kind == 'unknown' else kind) %}
    {% else %}
        {% set text = sqlsplit.nested_as_text(sql, 'array' if syntax == 'array' else kind) %}
    {% endif %}
    {{ return({'sql': sql, 'kind': kind, 'syntax': syntax, 'text': sqlsplit.unless_lost(text, sql, kind if syntax == 'delimited' else 'text')}) }}
{% endmacro %}


{% macro syntax_of_kind(kind, options) %}
    {% set marked = options.quote or options.escape %}
    {% if kind == 'variant' %}
        {{ return('delimited' if marked or options.of_url else 'array or delimited') }}
    {% elif kind not in ['array', 'json', 'object'] %}
        {{ return('delimited') }}
    {% endif %}
    {% set held = {'array': 'arrays', 'json': 'JSON', 'object': 'maps or structs'}[kind] %}
    {% do sqlsplit.require(
        not (options.of_url or kind == 'object' or (kind == 'array' and options.separator)),
        'column', 'must hold text, and this one holds ' ~ held, options.column,
        'Pass it through split_rows first.' if kind == 'array' else 'Reach the text with split_pairs or expression.'
    ) %}
    {% do sqlsplit.check_engine({'syntax': kind}) %}
    {% do sqlsplit.require(
        not marked, 'quote' if options.quote else 'escape', 'does not apply to ' ~ ('an array' if kind == 'array' else held), marked,
        "Leave it out, or pass syntax='delimited' to split the array's text."
    ) %}
    {{ return(kind) }}
{% endmacro %}


{#
    What a column holds, by the engine's name for its type. Only text, a boolean or a scalar is ever
    cast, so a type that is not listed is safe: it is 'unknown', like one that cannot be seen.
#}
{% macro kind_of_type(type) %}
    {% set name = modules.re.sub('^(?:nullable\\(|lowcardinality\\()*', '', type.lower().strip('"')) %}
    {% set kinds = {
        'array': 'array|list|super|.*(?:array|\\])$',
        'json': 'jsonb?',
        'variant': 'variant|dynamic',
        'object': 'map|struct|object|row|record|tuple',
        'binary': 'bytea|bytes|(?:var)?binary|varbyte|(?:tiny|medium|long)?blob',
        'text': '(?:fixed|var_)?string|(?:n|bp|n?var)?char|character|(?:ci|tiny|medium|long)?text|name',
        'boolean': 'bool|boolean',
        'scalar': 'u?(?:tiny|small|medium|big|huge)?int(?:eger)?|long(?:integer)?|short|byte|float|double|real|decimal|(?:big)?numeric|'
            ~ 'number|fixed|date|datetime|time|timestamp|interval|year|uuid|enum|inet|ipv|null|void|nothing'
    } %}
    {% for kind, names in kinds.items() if modules.re.match('(?s)(?:(?:' ~ names ~ ')(?:[0-9]*|_?[a-z]?tz|_[mn]?s)(?:$|[ (<)]))', name) %}
        {{ return(kind) }}
    {% endfor %}
    {{ return('unknown') }}
{% endmacro %}
