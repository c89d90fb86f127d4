{#
    What the macros ask of the program that runs them. These are dbt's answers; Python has its
    own, in sqlsplit/compiler.py.
#}

{#
    Whether only the options are to be checked, as dbt throws away what it renders while it parses.
    A model's config is kept, though, and SQLMesh reads the SQL.
#}
{% macro host_only_checks() %}
    {% set in_config = '(?s)sqlsplit\\..*config\\(|config\\((?:[^}]|\\}[^}])*sqlsplit\\.' %}
    {{ return(not execute and sqlmesh is not defined and not modules.re.search(in_config, sqlsplit.model_code())) }}
{% endmacro %}


{# What a call gives then. Should it ever reach an engine, its error says why. #}
{% macro unwritten() %}
    {{ return('sqlsplit_writes_no_sql_while_dbt_parses') }}
{% endmacro %}


{# dbt.split_part takes its delimiter as SQL, and from that habit "';'" would cut nothing. #}
{% macro host_check_delimiter(delimiter) %}
    {% if delimiter is string and delimiter | length > 2 and delimiter[0] == "'" and delimiter[-1] == "'" %}
        {% do sqlsplit.require(
            false, 'delimiter', 'is plain text, and takes no SQL quotes', delimiter,
            'Pass ' ~ sqlsplit.shown(delimiter[1:-1]) ~ ', or ' ~ sqlsplit.shown([delimiter]) ~ ' if the quotes are part of it.'
        ) %}
    {% endif %}
{% endmacro %}


{# Whether the model has a call straight after a WITH of its own: with e as (...) and then the split. #}
{% macro host_follows_with() %}
    {% set code = modules.re.sub('(?s)[{][#].*?[#][}]|[{][%].*?[%][}]|/\\*.*?\\*/|\\s--[^\n]*', ' ', sqlsplit.model_code()) %}
    {{ return(modules.re.search('(?is)\\bwith\\s.*\\)\\s*[{][{]', code) is not none) }}
{% endmacro %}


{# SQLMesh has no `model` in a test. #}
{% macro model_code() %}
    {{ return((model or {}).get('raw_code') or '') }}
{% endmacro %}


{# The source's [name, type] pairs, or none if they cannot be had. #}
{% macro host_columns(source, probe) %}
    {% set obstacle = sqlsplit.host_obstacle(source) %}
    {% if obstacle %}
        {# While dbt parses, or before a relation is built, an earlier split may lack the columns that it discovers. #}
        {% set is_whole = execute and not obstacle.endswith(' is not built yet') %}
        {{ return(sqlsplit.columns_of_split(sqlsplit.read_source(source)) if is_whole else none) }}
    {% endif %}
    {% if sqlmesh is not defined %}
        {{ return(sqlsplit.probed_columns(probe)) }}
    {% endif %}
    {# SQLMesh gives no types. #}
    {% set columns = [] %}
    {% for name in run_query(probe).column_names %}
        {% do columns.append([name, '']) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The type of a probe's one column, or ''. #}
{% macro host_type(source, probe) %}
    {{ return('' if sqlsplit.host_obstacle(source) else sqlsplit.host_columns(source, probe)[0][1]) }}
{% endmacro %}


{# Why the source cannot be queried, or none. #}
{% macro host_obstacle(source) %}
    {{ return(sqlsplit.why_unseen(source) if execute else 'dbt is only parsing') }}
{% endmacro %}


{# Refuses a split that has to look at its source and cannot, unless its SQL is not going to be run. #}
{% macro host_cannot_look(source, message) %}
    {% if execute %}
        {% set unbuilt = (sqlsplit.why_unseen(source) or '').endswith(' is not built yet') %}
        {% if unbuilt and sqlsplit.only_compiling() %}
            {% do exceptions.warn('sqlsplit: ' ~ message ~ ' Until then, the compiled SQL lacks columns.') %}
        {% else %}
            {% do sqlsplit.refuse(message) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Told what discovery found: the [column name, text] pairs for `option`. #}
{% macro host_check_discovered(split, option, pairs) %}
    {% if not sqlsplit.host_obstacle(split.source.given) and model.get('config', {}).get('materialized') == 'incremental' %}
        {% do sqlsplit.check_incremental(split, option, pairs) %}
    {% endif %}
{% endmacro %}


{% macro host_rows(query) %}
    {{ return(run_query(query).rows) }}
{% endmacro %}


{% macro host_suggestion(name, known) %}
    {{ return('') }}
{% endmacro %}


{# Told the result's [name, type] pairs, where they are known. #}
{% macro host_result(columns) %}
{% endmacro %}


{# Jinja cannot recover from a failed query, so work out beforehand whether one would run. #}
{% macro why_unseen(source) %}
    {% set text = source | string %}
    {% if invocation_args_dict.get('introspect') is false %}
        {{ return('dbt was run with --no-introspect') }}
    {% elif '__dbt__cte__' in text %}
        {{ return('dbt cannot query an ephemeral model or the input of a unit test') }}
    {% endif %}
    {% set cte = source is string and sqlsplit.outer_cte_in(text) %}
    {% if cte %}
        {{ return('dbt cannot query the CTE ' ~ cte) }}
    {% endif %}
    {% set unbuilt = sqlsplit.unbuilt_in(source) %}
    {{ return(unbuilt ~ ' is not built yet' if unbuilt else none) }}
{% endmacro %}


{# The name of a missing relation that `given`, a relation or SQL, reads. #}
{% macro unbuilt_in(given) %}
    {% for id in (model or {}).get('depends_on', {}).get('nodes', []) %}
        {% set node = graph.nodes.get(id) or graph.sources.get(id) %}
        {% set name = node.relation_name if node else none %}
        {% if name and (name in given if given is string else name == given.render()) %}
            {% if not sqlsplit.is_built(node) %}
                {{ return(name) }}
            {% elif given is not string %}
                {{ return(none) }}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(none if given is string or given.external | default(false) or load_relation(given) else given.render()) }}
{% endmacro %}


{#
    dbt's lookup by name ignores a source's own quoting, and fails if the case differs, so the engine
    is asked first. A run does not ask: it fails without its source anyway.
#}
{% macro is_built(node) %}
    {% if node.resource_type != 'source' %}
        {# dbt 2's cache can miss a relation that another thread of this run has just built. #}
        {% set is_fresh = flags.WHICH in ['run', 'build'] and node.unique_id in selected_resources | default([]) %}
        {{ return(is_fresh or adapter.get_relation(node.database, node.schema, node.alias) is not none) }}
    {% endif %}
    {% set relation = source(node.source_name, node.name) %}
    {{ return(
        not sqlsplit.only_compiling() or relation.external | default(false)
        or adapter.get_columns_in_relation(relation) or load_relation(relation) is not none
    ) }}
{% endmacro %}


{% macro only_compiling() %}
    {{ return(flags.WHICH in ['compile', 'generate', 'docs']) }}
{% endmacro %}


{# A CTE that `text` reads without defining it: a bare name, or one that the model defines. #}
{% macro outer_cte_in(text) %}
    {% set words = sqlsplit.words_of(text) %}
    {% if words | length == 1 %}
        {{ return(none if '.' in text else text) }}
    {% endif %}
    {% set own = sqlsplit.cte_names(words) %}
    {% set outer = sqlsplit.cte_names(sqlsplit.words_of(sqlsplit.model_code())) %}
    {% for word in words %}
        {% if word in outer and word not in own and words[loop.index0 - 1] in ['from', 'join', ','] and words[loop.index:loop.index + 1] != ['.'] %}
            {{ return(word) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro cte_names(words) %}
    {% set names = [] %}
    {% for word in words %}
        {% if word == 'as' and words[loop.index:loop.index + 1] in [['('], ['materialized'], ['not']] %}
            {% do names.append(words[loop.index0 - 1]) %}
        {% endif %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro words_of(text) %}
    {% set words = [] %}
    {% for token in sqlsplit.tokens_of(text.lower()) if token.strip() and not token.startswith(('--', '/*')) %}
        {% do words.append(token) %}
    {% endfor %}
    {{ return(words) }}
{% endmacro %}
