{# JSON and the engine's own nested values, on ClickHouse. #}

{# A cast also takes the array that a Variant or a Dynamic holds. #}
{% macro clickhouse__sqlsplit_array_list(value) -%}
    cast({{ value }} as Array(Nullable(String)))
{%- endmacro %}


{% macro clickhouse__sqlsplit_as_json(value) -%}
    {{ sqlsplit.as_text('toJSONString(' ~ value ~ ')') }}
{%- endmacro %}


{% macro clickhouse__sqlsplit_nested_as_text(value, kind) %}
    {% set text = sqlsplit.as_text(value, 'scalar') %}
    {{ return(sqlsplit.when(sqlsplit.is_nested(value), sqlsplit.as_json(value), text) if kind in ['variant', 'unknown'] else text) }}
{% endmacro %}


{# JSONExtract gives an empty value for text that it cannot read, so only then is the type asked for. #}
{% macro clickhouse__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set text = 'ifNull(' ~ json.sql ~ ", '')" %}
    {% set list = sqlsplit.list_map('JSONExtractArrayRaw(' ~ text ~ ')', "nullif(p, 'null')") if raw
        else 'JSONExtract(' ~ text ~ ", 'Array(Nullable(String))')" %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', list, holds='list') %}
    {{ return(['(notEmpty(' ~ parsed ~ ') or JSONType(' ~ json.sql ~ ") = 'Array')", parsed]) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set parsed = sqlsplit.stage(stages, 'parsed', 'JSONExtract(ifNull(' ~ json.sql ~ ", ''), 'Map(String, Nullable(String))')", holds='other') %}
    {% set list = sqlsplit.values_at(parsed ~ '[' ~ sqlsplit.each() ~ ']', keys) if keys
        else 'arrayMap((k, v) -> ' ~ sqlsplit.marked_pair('k', 'v') ~ ', mapKeys(' ~ parsed ~ '), mapValues(' ~ parsed ~ '))' %}
    {{ return(['(notEmpty(' ~ parsed ~ ') or JSONType(' ~ json.sql ~ ") = 'Object')", list]) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_character_of(hex) -%}
    convertCharset(unhex({{ hex }}), 'utf-32be', 'utf-8')
{%- endmacro %}


{% macro clickhouse__sqlsplit_stage_list_or_failure(stages, branches, text, message) %}
    {{ return(sqlsplit.stage_list_or_tested_failure(stages, branches, text, message)) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_quick_postgres_branches(text) %}
    {{ return(sqlsplit.split_postgres_branches(text)) }}
{% endmacro %}
