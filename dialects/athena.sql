{# Athena, engine version 3: Trino's SQL, over Hive's tables. #}

{# A comma in a name breaks a Hive table. #}
{% macro athena__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({'stores_case': false, 'not_in_tables': ',', 'counts_bytes': true})) }}
{% endmacro %}


{# So does a space at either end. #}
{% macro athena__sqlsplit_storable_name(name) %}
    {% set inside = name.strip(' ') %}
    {% set before = name | length - name.lstrip(' ') | length %}
    {{ return('_' * before ~ inside ~ '_' * (name | length - before - inside | length)) }}
{% endmacro %}


{# The adapter's data_type never returns for an array. #}
{% macro athena__sqlsplit_type_of_column(column) %}
    {{ return(column.dtype | string) }}
{% endmacro %}


{# https://docs.aws.amazon.com/athena/latest/ug/service-limits.html #}
{% macro athena__sqlsplit_query(query) %}
    {{ return(sqlsplit.within_limit(sqlsplit.default__sqlsplit_query(query), 262144, 'Athena')) }}
{% endmacro %}


{# dbt's athena adapter has no parent to fall back on, so each of Trino's operations is passed on. #}

{% macro athena__sqlsplit_literal(text, own) %}
    {{ return(sqlsplit.trino__sqlsplit_literal(text, own)) }}
{% endmacro %}

{% macro athena__sqlsplit_after_last(text, mark) %}
    {{ return(sqlsplit.trino__sqlsplit_after_last(text, mark)) }}
{% endmacro %}

{% macro athena__sqlsplit_strip(text, characters, ends) %}
    {{ return(sqlsplit.trino__sqlsplit_strip(text, characters, ends)) }}
{% endmacro %}

{% macro athena__sqlsplit_lower_ascii(text) %}
    {{ return(sqlsplit.trino__sqlsplit_lower_ascii(text)) }}
{% endmacro %}

{% macro athena__sqlsplit_fail(message, fault) %}
    {{ return(sqlsplit.trino__sqlsplit_fail(message, fault)) }}
{% endmacro %}

{% macro athena__sqlsplit_regex_replace(text, pattern, new) %}
    {{ return(sqlsplit.trino__sqlsplit_regex_replace(text, pattern, new)) }}
{% endmacro %}

{% macro athena__sqlsplit_only_where(condition, general, otherwise, short) %}
    {{ return(sqlsplit.trino__sqlsplit_only_where(condition, general, otherwise, short)) }}
{% endmacro %}

{% macro athena__sqlsplit_percent_decoded(text) %}
    {{ return(sqlsplit.trino__sqlsplit_percent_decoded(text)) }}
{% endmacro %}

{% macro athena__sqlsplit_list_of(texts) %}
    {{ return(sqlsplit.trino__sqlsplit_list_of(texts)) }}
{% endmacro %}

{% macro athena__sqlsplit_list_join(list, glue) %}
    {{ return(sqlsplit.trino__sqlsplit_list_join(list, glue)) }}
{% endmacro %}

{% macro athena__sqlsplit_list_has(list, value, present) %}
    {{ return(sqlsplit.trino__sqlsplit_list_has(list, value, present)) }}
{% endmacro %}

{% macro athena__sqlsplit_as_json(value) %}
    {{ return(sqlsplit.trino__sqlsplit_as_json(value)) }}
{% endmacro %}

{% macro athena__sqlsplit_nested_as_text(value, kind) %}
    {{ return(sqlsplit.trino__sqlsplit_nested_as_text(value, kind)) }}
{% endmacro %}

{% macro athena__sqlsplit_stage_json_list(stages, json, raw) %}
    {{ return(sqlsplit.trino__sqlsplit_stage_json_list(stages, json, raw)) }}
{% endmacro %}

{% macro athena__sqlsplit_stage_json_object(stages, json, keys) %}
    {{ return(sqlsplit.trino__sqlsplit_stage_json_object(stages, json, keys)) }}
{% endmacro %}

{% macro athena__sqlsplit_character_of(hex) %}
    {{ return(sqlsplit.trino__sqlsplit_character_of(hex)) }}
{% endmacro %}

{% macro athena__sqlsplit_quick_postgres_branches(text) %}
    {{ return(sqlsplit.trino__sqlsplit_quick_postgres_branches(text)) }}
{% endmacro %}

{% macro athena__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {{ return(sqlsplit.trino__sqlsplit_stage_fields(stages, text, delimiter, places, merge)) }}
{% endmacro %}

{% macro athena__sqlsplit_stage_unnest(stages, lists, how) %}
    {{ return(sqlsplit.trino__sqlsplit_stage_unnest(stages, lists, how)) }}
{% endmacro %}

{% macro athena__sqlsplit_inline_rows(columns, rows) %}
    {{ return(sqlsplit.trino__sqlsplit_inline_rows(columns, rows)) }}
{% endmacro %}

{% macro athena__sqlsplit_as_type(text, type, message) %}
    {{ return(sqlsplit.trino__sqlsplit_as_type(text, type, message)) }}
{% endmacro %}

{% macro athena__sqlsplit_where_holds(text, mark, value, column) %}
    {{ return(sqlsplit.trino__sqlsplit_where_holds(text, mark, value, column)) }}
{% endmacro %}
