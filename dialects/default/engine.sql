{#
    The files in this folder list every operation that a template can ask of an engine: its contract,
    and its plainest form. A dialect defines `<adapter>__sqlsplit_<operation>` where it differs.
    An operation takes and gives SQL, except for parameters that its comment calls plain text.

    This file: what an engine is, its names and its literals.
#}

{#
    What the engine cannot do, as a list of {option, reason}. With `choices`, only those values are
    refused; the option 'call' is the macro's name. The reason ends the sentence "quote is not available on mysql, ...".
#}
{% macro refusals() %}
    {{ return(adapter.dispatch('sqlsplit_refusals', 'sqlsplit')()) }}
{% endmacro %}

{# dbt would lend an unknown adapter the macros of the one that it is built on. #}
{% macro default__sqlsplit_refusals() %}
    {% set known = ['athena', 'bigquery', 'clickhouse', 'databricks', 'duckdb', 'mysql', 'postgres', 'redshift', 'snowflake', 'spark', 'trino'] %}
    {% do sqlsplit.require(adapter.type() in known, 'the adapter', 'must be one of ' ~ known | join(', '), adapter.type()) %}
    {{ return([]) }}
{% endmacro %}


{# How the engine treats names: `common_name_rules` with its differences. #}
{% macro name_rules() %}
    {{ return(adapter.dispatch('sqlsplit_name_rules', 'sqlsplit')()) }}
{% endmacro %}

{% macro default__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules()) }}
{% endmacro %}


{#
    quote, escapes   how a name is quoted
    folds            'upper' or 'lower' if a plain name changes case
    ignores_case     'always', 'ascii' (just A to Z) or 'never', between quoted names
    stores_case      whether a table remembers the case of a quoted name
    longest          the limit, in characters unless counts_bytes
    reserved         words to quote besides those of `is_keyword`, each between spaces
    refused          texts that no name can hold
    not_in_tables    characters that become _ in a name made from data
    only_in_tables   if given, so does everything but these, letters and digits
#}
{% macro common_name_rules(differences={}) %}
    {% set rules = {
        'quote': '"', 'escapes': [['"', '""']], 'folds': none, 'ignores_case': 'always', 'stores_case': true,
        'longest': 255, 'counts_bytes': false, 'reserved': '', 'refused': [], 'not_in_tables': '', 'only_in_tables': none
    } %}
    {% do rules.update(differences) %}
    {{ return(rules) }}
{% endmacro %}


{# A name made from data, changed if a table would refuse it for more than its characters. Both are plain text. #}
{% macro storable_name(name) %}
    {{ return(adapter.dispatch('sqlsplit_storable_name', 'sqlsplit')(name)) }}
{% endmacro %}

{% macro default__sqlsplit_storable_name(name) %}
    {{ return(name) }}
{% endmacro %}


{# Plain text as SQL. It may be several literals joined. `own` is for `coded_characters`. #}
{% macro literal(text, own=false) %}
    {{ return(adapter.dispatch('sqlsplit_literal', 'sqlsplit')(text, own)) }}
{% endmacro %}

{% macro default__sqlsplit_literal(text, own) %}
    {{ return(sqlsplit.with_chr_calls(text.replace("'", "''"), own)) }}
{% endmacro %}


{# A regular expression, in Python's syntax, for one literal or quoted name in the engine's SQL. #}
{% macro quoted_token() %}
    {{ return(adapter.dispatch('sqlsplit_quoted_token', 'sqlsplit')()) }}
{% endmacro %}

{% macro default__sqlsplit_quoted_token() %}
    {{ return("[eE]'(?:[^'\\\\]|\\\\.|'')*'|(?:U&)?'[^']*'|\"[^\"]*\"|\\$\\$.*?\\$\\$") }}
{% endmacro %}
