{#
    What a table split knows before it writes any SQL. Nothing changes it afterwards.
    It is none where the options are only to be checked.

    name, given, options   the macro, its arguments, and every option (options.sql)
    source                 what is read (source.sql)
    inputs                 the source's column names, or none if they cannot be had
    types                  the engine's name for the type of each of those
    targets                the columns to split, as the source spells them
    cells                  what is split: one `cell` for each target
    selected               [name, sql] for each expression that is selected beside the source, and read as a column
#}
{% macro split_of(name, source, given, fixed={}) %}
    {% set options = sqlsplit.options_from(name, given, fixed) %}
    {% if sqlsplit.host_only_checks() %}
        {{ return(none) }}
    {% endif %}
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
    {% do split.update(sqlsplit.cells_of(split)) %}
    {{ return(split) }}
{% endmacro %}


{% macro cells_of(split) %}
    {% set options, cells, selected = split.options, [], [] %}
    {% for target in split.targets %}
        {% if options.expression %}
            {% set sql = sqlsplit.users_sql(sqlsplit.as_list(options.expression)[loop.index0]) %}
            {% set type = sqlsplit.host_type(split.source.given, sqlsplit.probe(split.source, sql)) %}
            {# In a lateral join a window would see one row, and random() or any other f() might run once for all. #}
            {% if sqlsplit.is_random(sql) or modules.re.search('(?i)\\)\\s*(?:\\w+\\s+nulls\\s+)?over\\b|\\bcount\\s*\\(|\\w\\s*\\(\\s*\\)', sql) %}
                {% do selected.append([sqlsplit.stages_for(split).stem ~ 'input' ~ (loop.index if loop.index > 1 else ''), sql]) %}
                {% set sql = sqlsplit.users_column(sqlsplit.given_name(selected[-1][0])) %}
            {% endif %}
        {% else %}
            {% set sql, type = sqlsplit.users_column(target), split.types.get(target, '') %}
        {% endif %}
        {% do cells.append(sqlsplit.cell(sql, options, type)) %}
    {% endfor %}
    {{ return({'cells': cells, 'selected': selected}) }}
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
            {% set is_path = option == 'column' and modules.re.search('\\w[.:\\[(]', given) %}
            {% do sqlsplit.require(
                false, option, 'must name a column of the source', given,
                'The columns are ' ~ sqlsplit.shown(split.inputs) ~ '.' ~ sqlsplit.host_suggestion(given, split.inputs)
                ~ (' To reach inside a column, pass that as expression, and give column a plain name.' if is_path else '')
            ) %}
        {% endif %}
        {% do sqlsplit.require(identity not in seen, option, 'must not name a column twice', split.options[option]) %}
        {% do seen.update({identity: true}) %}
        {% do names.append(spelt.get(identity, name)) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
