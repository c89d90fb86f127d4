{#
    Marks stand in for what a plain split or a short pattern cannot tell apart. A mark is a tilde
    and a letter. The cell's own tildes become ~e first, so no cell can be mistaken for a mark.

    An escaped character is masked:   a\,b,c~    becomes   a~ab,c~e
    A long delimiter is fenced:       a->b       becomes   a~c->~fb
#}

{# The marks, made of characters that the delimiters, quote, escape and separator do not use. #}
{% macro marks(options) %}
    {% set used = options.delimiters | join ~ (options.quote or '') ~ (options.escape or '') ~ options.separator %}
    {% set free = '~ecfsabdghijklmnopqrtuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ' | list | reject('in', used) | list %}
    {% set escapable = sqlsplit.escapable(options) %}
    {% do sqlsplit.require(
        free | length >= 5 + escapable | length,
        'delimiter', 'must leave ' ~ (5 + escapable | length if escapable else 'five') ~ ' ASCII letters unused', options.delimiters
    ) %}
    {% set lead, masks = free[0], [] %}
    {% for text in escapable %}
        {% do masks.append([text, lead ~ free[4 + loop.index]]) %}
    {% endfor %}
    {{ return({
        'lead': lead, 'own_lead': lead ~ free[1], 'close': lead ~ free[2], 'open': lead ~ free[3],
        'separator': lead ~ free[4], 'masks': masks
    }) }}
{% endmacro %}


{# What an escape can stand before. Itself comes first, so that \\, ends a piece. #}
{% macro escapable(options) %}
    {% set others = sqlsplit.distinct_texts((options.delimiters + [options.separator, options.quote]) | select | list) %}
    {{ return([options.escape] + sqlsplit.longest_first(others) if options.escape else []) }}
{% endmacro %}


{% macro stage_masked(stages, text, options) %}
    {% if not options.escape %}
        {{ return(text) }}
    {% endif %}
    {% set mark = sqlsplit.marks(options) %}
    {% set replacements = [[mark.lead, mark.own_lead]] %}
    {% for escaped, mask in mark.masks %}
        {% do replacements.append([options.escape ~ escaped, mask]) %}
    {% endfor %}
    {{ return(sqlsplit.stage(
        stages, 'masked', sqlsplit.replacing(text, replacements), 'What is escaped hides behind a mark until the text is split.'
    )) }}
{% endmacro %}


{% macro unmasked(text, options, as_written=false) %}
    {% set mark, replacements = sqlsplit.marks(options), [] %}
    {% for escaped, mask in mark.masks %}
        {% do replacements.append([mask, (options.escape if as_written else '') ~ escaped]) %}
    {% endfor %}
    {{ return(sqlsplit.replacing(text, replacements + [[mark.own_lead, mark.lead]])) }}
{% endmacro %}


{# Each delimiter between a close and an open mark or, if it is not `kept`, replaced by the close. #}
{% macro fenced(text, options, kept=true) %}
    {% set mark = sqlsplit.marks(options) %}
    {% set text = text if options.escape else sqlsplit.replace_all(text, mark.lead, mark.own_lead) %}
    {% set replacements, patterns, letters = [], [], [] %}
    {% for delimiter in sqlsplit.longest_first(options.delimiters) %}
        {% do replacements.append([delimiter, mark.close ~ delimiter ~ mark.open if kept else mark.close]) %}
        {% do patterns.append(sqlsplit.regex_for(delimiter)) %}
        {% do letters.extend(sqlsplit.distinct_texts(delimiter | list)) %}
    {% endfor %}
    {% if sqlsplit.distinct_texts(letters) == letters %}
        {# Delimiters that share no character cannot overlap. #}
        {{ return(sqlsplit.replacing(text, replacements)) }}
    {% endif %}
    {{ return(sqlsplit.regex_replace(
        text, sqlsplit.pattern('(' ~ patterns | join('|') ~ ')'), mark.close ~ '\\1' ~ mark.open if kept else mark.close
    )) }}
{% endmacro %}


{# `text` less its fences, with its tildes back unless masks still need them. #}
{% macro unfenced(text, options, removed) %}
    {% set mark = sqlsplit.marks(options) %}
    {{ return(sqlsplit.replacing(text, removed + ([] if options.escape else [[mark.own_lead, mark.lead]]))) }}
{% endmacro %}
