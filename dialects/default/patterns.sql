{#
    Operations with regular expressions. A pattern is plain text, in the syntax that RE2 and Java
    share, and `parts` is a list of such texts that make one of our own patterns.
#}

{# The literal for a pattern. #}
{% macro pattern(text, own=false) %}
    {{ return(adapter.dispatch('sqlsplit_pattern', 'sqlsplit')(text, own)) }}
{% endmacro %}

{% macro default__sqlsplit_pattern(text, own) -%}
    {{ sqlsplit.literal(sqlsplit.replaced(text, sqlsplit.backslash_escapes()[1:]), own) }}
{%- endmacro %}


{# The pattern for any number of `body`. No pattern needs to give any of them back. #}
{% macro repeated(body) %}
    {{ return(adapter.dispatch('sqlsplit_repeated', 'sqlsplit')(body)) }}
{% endmacro %}

{% macro default__sqlsplit_repeated(body) %}
    {{ return('(?:' ~ body ~ ')*') }}
{% endmacro %}


{# Whether the whole text matches. #}
{% macro full_match(text, parts) %}
    {{ return(adapter.dispatch('sqlsplit_full_match', 'sqlsplit')(text, parts)) }}
{% endmacro %}

{% macro default__sqlsplit_full_match(text, parts) -%}
    regexp_like({{ text }}, {{ sqlsplit.own_pattern(sqlsplit.enclosed(parts, '^(?:', ')\\z')) }})
{%- endmacro %}


{% macro enclosed(parts, opening, closing) %}
    {% set opened = [opening ~ parts[0]] + parts[1:] %}
    {{ return(opened[:-1] + [opened[-1] ~ closing]) }}
{% endmacro %}


{# Replaces every match of `pattern`, a literal. `new` is plain text with no $, in which \1 is the first group. #}
{% macro regex_replace(text, pattern, new) %}
    {{ return(adapter.dispatch('sqlsplit_regex_replace', 'sqlsplit')(text, pattern, new)) }}
{% endmacro %}

{% macro default__sqlsplit_regex_replace(text, pattern, new) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ sqlsplit.literal(new) }})
{%- endmacro %}


{# What the one group of a pattern of our `own` matches: '' or NULL if the pattern does not. It starts with ^, and the group always takes part. #}
{% macro regex_group(text, own) %}
    {{ return(adapter.dispatch('sqlsplit_regex_group', 'sqlsplit')(text, own)) }}
{% endmacro %}

{% macro default__sqlsplit_regex_group(text, own) -%}
    regexp_extract({{ text }}, {{ sqlsplit.pattern(own, own=true) }}, 1)
{%- endmacro %}


{#
    The list of what `parts` matches, each time that it follows `lead`, a pattern with no group for `lead_size`
    characters. A pattern with no lead is our own.
#}
{% macro matches(text, parts, lead='', lead_size=0) %}
    {{ return(adapter.dispatch('sqlsplit_matches', 'sqlsplit')(text, parts, lead, lead_size)) }}
{% endmacro %}

{% macro default__sqlsplit_matches(text, parts, lead, lead_size) -%}
    regexp_extract_all({{ text }}, {{ sqlsplit.captured(parts, lead) }}, 1)
{%- endmacro %}


{% macro captured(parts, lead, start='') %}
    {% set parts = sqlsplit.enclosed(parts, start ~ lead ~ '(', ')') %}
    {{ return(sqlsplit.pattern(parts | join) if lead else sqlsplit.own_pattern(parts)) }}
{% endmacro %}


{#
    `general`, which costs much and is needed only where `condition` holds. An engine can test that, and give
    the quick `otherwise` elsewhere. A single value must be `short`.
#}
{% macro only_where(condition, general, otherwise, short) %}
    {{ return(adapter.dispatch('sqlsplit_only_where', 'sqlsplit')(condition, general, otherwise, short)) }}
{% endmacro %}

{% macro default__sqlsplit_only_where(condition, general, otherwise, short) -%}
    {{ general }}
{%- endmacro %}
