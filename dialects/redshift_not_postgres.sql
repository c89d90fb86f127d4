{# dbt lends Redshift any postgres__ macro that it lacks. So each takes the plainest form here, or is refused. #}

{% macro redshift__sqlsplit_lower_ascii(text) %}
    {{ return(sqlsplit.default__sqlsplit_lower_ascii(text)) }}
{% endmacro %}

{% macro redshift__sqlsplit_one_or_zero(flag) %}
    {{ return(sqlsplit.default__sqlsplit_one_or_zero(flag)) }}
{% endmacro %}

{% macro redshift__sqlsplit_type_of_column(column) %}
    {{ return(sqlsplit.default__sqlsplit_type_of_column(column)) }}
{% endmacro %}

{% macro redshift__sqlsplit_as_type(text, type, message) %}
    {{ return(sqlsplit.default__sqlsplit_as_type(text, type, message)) }}
{% endmacro %}

{% macro redshift__sqlsplit_where_holds(text, mark, value, column) %}
    {{ return(sqlsplit.default__sqlsplit_where_holds(text, mark, value, column)) }}
{% endmacro %}

{% macro redshift__sqlsplit_stage_query_of(stages, page, url, column) %}
    {{ return(sqlsplit.default__sqlsplit_stage_query_of(stages, page, url, column)) }}
{% endmacro %}

{% macro redshift__sqlsplit_stage_value_after(stages, text, mark, end) %}
    {{ return(sqlsplit.default__sqlsplit_stage_value_after(stages, text, mark, end)) }}
{% endmacro %}

{% macro redshift__sqlsplit_only_where(condition, general, otherwise, short) %}
    {{ return(general) }}
{% endmacro %}

{% macro redshift__sqlsplit_lists_keep_null() %}
    {{ return(sqlsplit.default__sqlsplit_lists_keep_null()) }}
{% endmacro %}


{% macro redshift_lacks() %}
    {% do sqlsplit.refuse('this needs an array or a lambda, and is not available on redshift.') %}
{% endmacro %}

{% macro redshift__sqlsplit_list_map(list, body) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_list_filter(list, condition) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_list_reverse(list) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_stage_list_distinct(stages, list) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_stage_list_lookup(stages, list, keys, value) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_matches(text, parts, lead, lead_size) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_percent_decoded(text) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_lateral_joins(steps, margin) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_rounds_numbers(own) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_stage_json_list(stages, json, raw) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_stage_json_object(stages, json, keys) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_character_of(hex) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_quick_postgres_branches(text) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}

{% macro redshift__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {% do sqlsplit.redshift_lacks() %}
{% endmacro %}
