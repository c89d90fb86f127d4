{# What is split, and how its type says that it is to be read. #}

{#
    sql         the value
    kind        from `kind_of_type`
    syntax      the option, or else what the kind implies. 'variant' is read by what each cell holds
    is_nested   whether its type shows it to be more than an array of scalars
    text        the value as text. Where its kind is unknown, this fails on a list, an object or bytes
#}
{% macro cell(sql, options, type='') %}
    {% set kind = sqlsplit.kind_of_type(type) %}
    {% set is_own = kind in ['array', 'object'] and options.syntax in ['json', 'python', 'postgres'] %}
    {% set syntax = options.syntax if options.syntax and not is_own else sqlsplit.syntax_of_kind(kind, options) %}
    {% do sqlsplit.check_syntax(syntax, options) %}
    {% if syntax in ['array', 'object'] %}
        {% set text = sqlsplit.as_json(sql) %}
    {% elif syntax == 'delimited' and kind not in ['array', 'json', 'variant', 'object'] %}
        {% set text = sqlsplit.as_text(sql, 'text or variant' if options.of_url and kind == 'unknown' else kind) %}
    {% else %}
        {% set text = sqlsplit.nested_as_text(sql, kind) %}
    {% endif %}
    {% if kind == 'variant' and not options.syntax and (options.quote or options.escape) %}
        {% set message = sqlsplit.concat(["'sqlsplit: quote and escape apply only to text: '", text]) %}
        {% set text = sqlsplit.when(sqlsplit.is_nested(sql), sqlsplit.fail(message, sqlsplit.is_nested(sql)), text) %}
    {% endif %}
    {% set cell = {
        'sql': sql, 'kind': kind, 'syntax': syntax, 'text': text,
        'is_nested': modules.re.search('(?i)struct|map|row|record|tuple|json|variant|dynamic|array.+array|\\]\\[', type) is not none
    } %}
    {# A single value reads its text several times, so its result is guarded instead. #}
    {{ return(cell if options.single else dict(cell, text=sqlsplit.unless_lost(text, cell))) }}
{% endmacro %}


{% macro syntax_of_kind(kind, options) %}
    {% set marked = options.quote or options.escape %}
    {% if kind == 'variant' %}
        {{ return('delimited' if marked or options.of_url else 'variant') }}
    {% elif kind not in ['array', 'json', 'object'] %}
        {{ return('delimited') }}
    {% elif kind == 'object' and options.fields %}
        {# Some adapters name an array of structs as they do a struct. #}
        {{ return('array') }}
    {% endif %}
    {% set held = {'array': 'arrays', 'json': 'JSON', 'object': 'maps or structs'}[kind] %}
    {% do sqlsplit.require(
        not (options.of_url or kind == ('array' if options.separator else 'object')),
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
