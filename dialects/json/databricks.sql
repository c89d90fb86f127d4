{# JSON and the engine's own nested values, on Spark and Databricks. #}

{% macro spark__sqlsplit_array_list(value) -%}
    cast({{ value }} as array<string>)
{%- endmacro %}


{# For `is_plain_json`, which may pass over more than it must. Java is twice as quick with one class. #}
{% macro spark__sqlsplit_pattern(text, own) -%}
    {{ sqlsplit.default__sqlsplit_pattern(text.replace('\\x00-\\x1f\ufdd0\ufdd1', '\\p{C}') if own else text, own) }}
{%- endmacro %}


{% macro spark__sqlsplit_as_json(value) -%}
    to_json({{ value }}, map('ignoreNullFields', 'false'))
{%- endmacro %}


{# A variant's array or object is cast to its JSON. Any other array or object must fail. #}
{% macro spark__sqlsplit_nested_as_text(value, kind) -%}
    {{ sqlsplit.as_text(value, 'text or variant' if kind == 'unknown' else kind) }}
{%- endmacro %}


{# from_json ignores text after a value, so `end`, whose NUL no cell holds, must be read next. #}
{% macro stage_spark_parsed(stages, json, type, end) %}
    {% if json.is_sound %}
        {% set parsed = sqlsplit.stage(stages, 'parsed', 'from_json(' ~ json.sql ~ ", '" ~ type ~ "')", holds='other') %}
        {{ return([parsed ~ ' is not null and ' ~ sqlsplit.starts_with(json.sql, end[0]), parsed]) }}
    {% endif %}
    {% set parsed = sqlsplit.stage(
        stages, 'parsed', "from_json('[' || " ~ json.sql ~ ' || ' ~ sqlsplit.literal(',' ~ end ~ ']', own=true) ~ ", 'array<" ~ type ~ ">')",
        'from_json ignores text after a value, so a value of our own must be read next.', 'other'
    ) %}
    {% set has_end = ('array_contains' if end[0] == '[' else 'map_contains_key') ~ '(get(' ~ parsed ~ ', 1), chr(0))' %}
    {{ return([has_end ~ ' and get(' ~ parsed ~ ', 0) is not null', 'get(' ~ parsed ~ ', 0)']) }}
{% endmacro %}


{# from_json gives an object and a string of the same text alike. With every string emptied, it tells which is which. #}
{% macro spark__sqlsplit_stage_json_list(stages, json, raw) %}
    {% set is_list, list = sqlsplit.stage_spark_parsed(stages, json, 'array<string>', '["\\u0000"]') %}
    {% set emptied = sqlsplit.regex_replace(json.sql, sqlsplit.own_pattern([sqlsplit.regex_string('"')]), '""') %}
    {% set quoted %}
        case
            when {{ json.sql }} rlike {{ sqlsplit.own_pattern(['[\\[,]\\s*"[{"\\\\]']) }} then zip_with(
                {{ list }}, from_json({{ emptied }}, 'array<string>'), (p, shape) -> if(shape = '', '"' || p || '"', p)
            )
            else {{ list }}
        end
    {% endset %}
    {{ return([is_list, quoted if raw else list]) }}
{% endmacro %}


{% macro spark__sqlsplit_stage_json_object(stages, json, keys) %}
    {% set is_object, map = sqlsplit.stage_spark_parsed(stages, json, 'map<string, string>', '{"\\u0000":0}') %}
    {% if keys %}
        {{ return([is_object, sqlsplit.values_at('try_element_at(' ~ map ~ ', ' ~ sqlsplit.each() ~ ')', keys)]) }}
    {% endif %}
    {{ return([is_object, sqlsplit.list_map('map_entries(' ~ map ~ ')', sqlsplit.marked_pair('p.key', 'p.value'))]) }}
{% endmacro %}


{# chr gives only Latin-1, and Databricks does not list UTF-32, so the code becomes two of UTF-16. #}
{% macro spark__sqlsplit_character_of(hex) %}
    {% set code = 'cast(conv(' ~ hex ~ ', 16, 10) as bigint)' %}
    {% set units = 'hex(55232 + ' ~ code ~ ' div 1024) || hex(56320 + ' ~ code ~ ' % 1024)' %}
    {{ return('decode(unhex(' ~ units ~ "), 'UTF-16BE')") }}
{% endmacro %}


{# split takes a pattern anyway, so the elements are matched. #}
{% macro spark__sqlsplit_quick_postgres_branches(text) %}
    {% set element = sqlsplit.own_pattern(['[{,]"?+((?<=")[^"]*+|[^,}]++)']) %}
    {{ return([[sqlsplit.is_plain_postgres(text), 'regexp_extract_all(' ~ text ~ ', ' ~ element ~ ', 1)']]) }}
{% endmacro %}
