{#
    What a table split knows before it writes any SQL. Nothing changes it afterwards.

    name, given, options   the macro, its arguments, and every option (options.sql)
    source                 what is read (source.sql)
    inputs                 the source's column names, or none if they cannot be had
    types                  the engine's name for the type of each of those
    targets                the columns to split, as the source spells them
    cells                  what is split: one `cell` for each target
#}
{% macro split_of(name, source, given, fixed={}) %}
    {% set options = sqlsplit.options_from(given, fixed) %}
    {% do sqlsplit.require(name == 'split_rows' or options.column is string, 'column', 'must be one name', options.column) %}
    {% do sqlsplit.require(
        sqlsplit.as_list(options.expression) | length in [0, sqlsplit.as_list(options.column) | length],
        'expression', 'must give one expression for each column', options.expression
    ) %}
    {% set source = sqlsplit.read_source(source) %}
    {% set columns = sqlsplit.host_columns(source.given, sqlsplit.probe(source)) %}
    {% set split = {
        'name': name, 'given': given, 'options': options, 'source': source,
        'inputs': none if columns is none else columns | map('first') | list, 'types': {}
    } %}
    {% for column, type in columns or [] %}
        {% do split.types.update({column: type}) %}
    {% endfor %}
    {% do split.update({'targets': sqlsplit.input_names(split, 'column', must_exist=not options.expression)}) %}
    {% do split.update({'cells': sqlsplit.cells_of(split)}) %}
    {{ return(split) }}
{% endmacro %}


{% macro cells_of(split) %}
    {% set options, cells = split.options, [] %}
    {% for target in split.targets %}
        {% if options.expression %}
            {% set sql = sqlsplit.users_sql(sqlsplit.as_list(options.expression)[loop.index0]) %}
            {% set type = sqlsplit.host_type(split.source.given, sqlsplit.probe(split.source, sql)) %}
        {% else %}
            {% set sql, type = sqlsplit.users_column(target), split.types.get(target, '') %}
        {% endif %}
        {% do cells.append(sqlsplit.cell(sql, options, type)) %}
    {% endfor %}
    {{ return(cells) }}
{% endmacro %}


{# The input columns that `option` names, spelt as the source spells them where that is known. #}
{% macro input_names(split, option, must_exist=true) %}
    {% set rules, spelt, names = sqlsplit.name_rules(), {}, [] %}
    {% for name in split.inputs or [] %}
        {% do spelt.update({sqlsplit.identity(rules, name): name}) %}
    {% endfor %}
    {% set seen = {} %}
    {% for given in sqlsplit.as_list(split.options[option]) %}
        {% set name = sqlsplit.exact_name(rules, given) %}
        {% set identity = sqlsplit.identity(rules, name) %}
        {% if must_exist and split.inputs is not none and identity not in spelt %}
            {% do sqlsplit.require(
                false, option, 'must name a column of the source', given,
                'The columns are ' ~ sqlsplit.shown(split.inputs) ~ '.' ~ sqlsplit.host_suggestion(given, split.inputs)
            ) %}
        {% endif %}
        {% do sqlsplit.require(identity not in seen, option, 'must not name a column twice', split.options[option]) %}
        {% do seen.update({identity: true}) %}
        {% do names.append(spelt.get(identity, name)) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
