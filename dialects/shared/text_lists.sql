{#
    Forms of the list operations for an engine with no lambdas. A list is a text in which a bar
    stands before each element, and the elements' own tildes and bars are written ~t and ~b:

        ['a', '', 'b|c']   is   '|a||b~bc'   and   []   is   ''

    No element can be NULL. The engine's patterns must have look-around.
#}

{% macro bar_escapes() %}
    {{ return([['~', '~t'], ['|', '~b']]) }}
{% endmacro %}


{# Plain text as it stands in a list. #}
{% macro bar_escaped(text) %}
    {{ return(sqlsplit.replaced(text, sqlsplit.bar_escapes())) }}
{% endmacro %}


{% macro bar_unescaped(text) %}
    {{ return(sqlsplit.replacing(text, [['~b', '|'], ['~t', '~']])) }}
{% endmacro %}


{# Escaped `text` with `mark` in the place of each of `texts`. The t of a ~t starts none of them. #}
{% macro bar_marked(text, texts, mark) %}
    {% set escaped = texts | map('replace', '~', '~t') | map('replace', '|', '~b') | list %}
    {% set guard = '(?<!~)' if texts | map('first') | select('in', ['t', 'b']) | list else '' %}
    {% if texts | length == 1 and not guard %}
        {{ return(sqlsplit.replace_all(text, escaped[0], mark)) }}
    {% endif %}
    {{ return(sqlsplit.regex_replace(text, sqlsplit.pattern(guard ~ sqlsplit.regex_for_any(escaped)), mark)) }}
{% endmacro %}


{% macro regex_for_any(texts) %}
    {% set patterns = [] %}
    {% for text in sqlsplit.longest_first(texts) %}
        {% do patterns.append(sqlsplit.regex_for(text)) %}
    {% endfor %}
    {{ return('(?:' ~ patterns | join('|') ~ ')') }}
{% endmacro %}


{# The no-break space stays outside the brackets, in case the engine matches bytes. #}
{% macro regex_padding() %}
    {{ return('(?:[' ~ sqlsplit.whitespace()[:-1] ~ ']|' ~ sqlsplit.whitespace()[-1] ~ ')*') }}
{% endmacro %}


{% macro bar_split(text, delimiters) %}
    {% set cut = sqlsplit.replace_all(text, '~', '~t') if delimiters == ['|']
        else sqlsplit.bar_marked(sqlsplit.replacing(text, sqlsplit.bar_escapes()), delimiters, '|') %}
    {{ return(sqlsplit.concat(["'|'", cut])) }}
{% endmacro %}


{# Without the elements that are empty or, with `trim`, only white space. #}
{% macro bar_filled(list, trim=false) -%}
    {{ sqlsplit.regex_replace(list, sqlsplit.pattern('[|]' ~ (sqlsplit.regex_padding() if trim else '') ~ '(?![^|])'), '') }}
{%- endmacro %}


{# A list of pairs with ~s for each separator, so that a pattern knows where a key ends. #}
{% macro stage_bar_pairs(stages, pairs, options) %}
    {{ return(sqlsplit.stage(
        stages, 'separated', sqlsplit.bar_marked(pairs, [options.separator], '~s'),
        'With ~s for each separator, a key runs from a bar to the first ~s.', 'list'
    )) }}
{% endmacro %}


{# Matches a bar and one of `keys` in such a list, whose pairs are trimmed already. #}
{% macro bar_key_pattern(keys, options) %}
    {% set patterns = [] %}
    {% for key in keys if not options.trim or key == key.strip(sqlsplit.whitespace()) %}
        {% do patterns.append(sqlsplit.replaced(sqlsplit.regex_for(key, options.ignore_case), [['~', '~t'], ['\\|', '~b']])) %}
    {% endfor %}
    {% set any = patterns | join if patterns | length == 1 else '(?:' ~ patterns | join('|') ~ ')' %}
    {{ return('[|]' ~ any ~ (sqlsplit.regex_padding() if options.trim else '') if patterns else '(?!)') }}
{% endmacro %}


{# The steps of a query, with a comment on the first that makes a list. #}
{% macro with_bars_explained(steps) %}
    {% set explained, listing = [], [] %}
    {% for step in steps %}
        {% do listing.extend([step] if step.columns | selectattr('holds', 'equalto', 'list') | list else []) %}
        {% set comment = 'A bar stands before each piece, and its own ~ and | are written ~t and ~b.' %}
        {% do explained.append(dict(step, comment=[comment, step.comment] | select | join('\n')) if listing == [step] else step) %}
    {% endfor %}
    {{ return(explained) }}
{% endmacro %}
