{# JSON and the engine's own nested values, on Trino. #}

{% macro trino__sqlsplit_stage_json_branches(stages, text) %}
    {% set sql %}
        coalesce(
            if(not regexp_like({{ text }}, '[0-9][.eE]'), try(cast(json_parse({{ text }}) as array(varchar)))),
            {{ sqlsplit.list_map(
                'try(cast(json_parse(' ~ text ~ ') as array(json)))', "coalesce(json_extract_scalar(p, '$'), nullif(json_format(p), 'null'))"
            ) }}
        )
    {% endset %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', sql, 'The first cast is quicker, but takes no nested value and writes 1.5 as 1.5E0.', 'list') %}
    {{ return([[parsed ~ ' is not null', parsed]]) }}
{% endmacro %}


{% macro trino__sqlsplit_quick_branches(text, syntax) %}
    {{ return(sqlsplit.simple_branches(text, syntax)) }}
{% endmacro %}
