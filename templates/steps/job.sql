{#
    A job is one split while it is being compiled:

    options, delimiters   what was asked for
    sql                   the engine's phrases (dialects/default.sql)
    stem                  what every helper name starts with
    layers, helpers       the working columns so far (layers.sql)
    source, inputs        what is read, and its columns if they are known (source.sql)
    targets               the columns to split
    added, replaced       the result's new columns (output.sql)
#}

{% macro new_job(given, other_texts=[]) %}
    {% set sql = sqlsplit.phrases() %}
    {% do sqlsplit.check_options(given) %}
    {# The steps are shared, so an option that this split does not have is off. #}
    {% set options = {
        'trim': false, 'quote': none, 'separator': '', 'decode': 'none', 'distinct': false,
        'order_by': none, 'expression': none
    } %}
    {% do options.update(given) %}
    {% set job = {
        'options': options,
        'delimiters': sqlsplit.as_list(options.delimiter) | unique(case_sensitive=true) | list,
        'sql': sql,
        'stem': sqlsplit.free_stem((given ~ other_texts).lower()),
        'inlines': options.expression and not sqlsplit.can_bind(sql, options.expression),
        'layers': [], 'helpers': {}, 'uses': {}, 'filters': [], 'added': [], 'replaced': {}
    } %}
    {% if options.quote %}
        {% do sqlsplit.check_quote(job) %}
    {% endif %}
    {{ return(job) }}
{% endmacro %}


{# Inside a subquery, a window function or count(*) would see just one row. #}
{% macro can_bind(sql, expression) %}
    {% set spans_rows = '*' in expression or 'over' in sqlsplit.words_of(expression) %}
    {{ return(sql.bind and not sql.shares_repeats and not (sql.binds_in_subquery and spans_rows)) }}
{% endmacro %}


{# A job that reads a source. #}
{% macro start(source, options, parallel=false) %}
    {% set input = sqlsplit.read_source(source) %}
    {% set inputs = sqlsplit.host_columns(source, input.probe) %}
    {% set job = sqlsplit.new_job(options, [input.text, inputs]) %}
    {% do sqlsplit.require(parallel or options.column is string, 'column', 'must be one name', options.column) %}
    {% do job.update({'source': input, 'inputs': inputs, 'by_identity': {}}) %}
    {% for name in inputs or [] %}
        {% do job.by_identity.update({sqlsplit.identity(job.sql, name): name}) %}
    {% endfor %}
    {% do job.update({'targets': sqlsplit.input_names(job, 'column')}) %}
    {{ return(job) }}
{% endmacro %}


{# A stem found nowhere in the user's text, so that no helper can collide with anything. #}
{% macro free_stem(taken) %}
    {% for n in range(1, taken.count('_split') + 2) %}
        {% set stem = '_split' ~ (n if n > 1 else '') %}
        {% if stem ~ '_' not in taken %}
            {{ return(stem) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A copy to build another query on, leaving `job` as it is. #}
{% macro fork(job, options={}) %}
    {% set copy = {} %}
    {% do copy.update(job) %}
    {% do copy.update({'options': {}, 'layers': [], 'helpers': {}, 'uses': {}, 'filters': []}) %}
    {% for field in ['options', 'helpers', 'uses'] %}
        {% do copy[field].update(job[field]) %}
    {% endfor %}
    {% do copy.options.update(options) %}
    {% for layer in job.layers %}
        {% do sqlsplit.add_layer(copy, layer.columns | list, layer.join, layer.star, layer.barrier) %}
    {% endfor %}
    {{ return(copy) }}
{% endmacro %}


{# The column to split, as text that compares exactly. #}
{% macro cell(job, name=none) %}
    {{ return(job.sql.text.format(sqlsplit.identifier(job.sql, name or job.targets[0]))) }}
{% endmacro %}


{% macro when(condition, then, otherwise=none) %}
    {{ return(sqlsplit.when_each([[condition, then]], otherwise)) }}
{% endmacro %}


{# A CASE of several [condition, value] branches. #}
{% macro when_each(branches, otherwise=none) %}
    {% set written = branches | map('join', ' then ') | join(' when ') %}
    {{ return('case when ' ~ written ~ (' else ' ~ otherwise if otherwise else '') ~ ' end') }}
{% endmacro %}


{# A CASE that is too long for one line. #}
{% macro case_lines(lines) %}
    {{ return(lines | join('\n            ') ~ '\n        end') }}
{% endmacro %}
