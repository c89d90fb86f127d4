{#
    The one reader of JSON. Python's text and the engine's own objects become JSON and come here too.

    Engines' parsers differ in what they let through, so a pattern checks the tokens first and leaves
    them only the nesting. Most read a number as a double, so one that this could change crosses the
    parser as a string between two marks, shown here as #:

        [4.10, [1e3]]   is parsed as   ["#4.10#", ["#1e3#"]]   and gives   4.10   and   [1e3]
#}

{# This and `pair_mark` are noncharacters, which Unicode sets aside for such use. A cell that holds one is invalid. #}
{% macro number_mark() %}
    {{ return('\ufdd0') }}
{% endmacro %}


{% macro pair_mark() %}
    {{ return('\ufdd1') }}
{% endmacro %}


{#
    A cell, whose `text` is a name, as the dialects' JSON operations take it:

    sql       text whose tokens are JSON's, or NULL
    marks     'json' or 'python' if it may hold marked numbers
    own       whether the engine wrote it
    value     the engine's own value that it was written from, or none
    is_sound  whether its nesting is known to be sound
#}
{% macro stage_json(stages, cell, text) %}
    {% if cell.syntax == 'python' %}
        {{ return({'sql': sqlsplit.stage_python_as_json(stages, text), 'marks': 'python', 'own': false, 'value': none, 'is_sound': false}) }}
    {% endif %}
    {% set own = cell.syntax != 'json' %}
    {% set text = sqlsplit.stage(stages, 'written', sqlsplit.as_json(cell.sql)) if cell.syntax == 'variant' else text %}
    {% set marks = 'json' if sqlsplit.rounds_numbers(own) else none %}
    {% set escapes = sqlsplit.own_pattern(['\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]']) %}
    {% set sql %}
        case
            when {{ sqlsplit.is_plain_json(text) }} then {{ text }}
            when {% if not own %} {{ sqlsplit.has_json_tokens(text) }} and {% endif %}
                {{ sqlsplit.lacks(sqlsplit.regex_replace(text, escapes, '-'), sqlsplit.unreadable_codes('\\\\u')) }}
                then {{ sqlsplit.with_numbers_marked(text) if marks else text }}
        end
    {% endset %}
    {% set comment = 'Plain JSON is parsed as it is. Other text must be JSON with no NUL or lone surrogate'
        ~ (',\nand its numbers are parsed as strings between U+FDD0 marks, to keep their digits.' if marks else '.') %}
    {{ return({
        'sql': sqlsplit.stage(stages, 'json', sql, comment), 'marks': marks, 'own': own, 'value': cell.sql if own else none, 'is_sound': own
    }) }}
{% endmacro %}


{#
    Whether it is as programs usually write it, with no escape, and no number that a double would change.
    Python's words may only follow a key, and none of its strings may start with a colon, so that a replace can find them.
#}
{% macro is_plain_json(text, python=false) %}
    {% set others = '"\\\\\\x00-\\x1f' ~ sqlsplit.number_mark() ~ sqlsplit.pair_mark() %}
    {% set string = "'(?:[^:'" ~ others ~ "][^'" ~ others ~ "]*)?'" if python else '"[^' ~ others ~ ']*"' %}
    {% set colon = ':\u0000(?: (?:True|False|None)[\\]}]*,)?' if python else ':' %}
    {% set value = '(?:0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,6})\\.[0-9]{0,2}[1-9]|\u0000' ~ ('' if python else 'true|false|null|') ~ '\\[\\]|\\{\\})' %}
    {% set item = '\\[*(?:\\{' ~ string ~ colon ~ '|\u0000' ~ string ~ '(?:' ~ colon ~ '|[\\]}]*,)|\u0000' ~ value ~ '[\\]}]*,) ?' %}
    {{ return(sqlsplit.full_match(sqlsplit.concat([text, "','"]), sqlsplit.repeated(item).split('\u0000'))) }}
{% endmacro %}


{# Whether each token is JSON's, and may follow the one before it. #}
{% macro has_json_tokens(text) %}
    {% set space, letters = ' \t\r\n', '[^"\\\\\\x00-\\x1f]*' %}
    {% set string = '"' ~ letters ~ sqlsplit.repeated('\\\\(?:["\\\\/bfnrt]|\u0000u[0-9a-fA-F]{4})' ~ letters) ~ '"' %}
    {% set value = '(?:' ~ sqlsplit.json_number() ~ '|\u0000true|false|null|[{\\[][' ~ space ~ ']*[\\]}])' %}
    {% set item = '[{\\[' ~ space ~ ']*(?:' ~ string ~ '[\\]}' ~ space ~ ']*[,:]|\u0000' ~ value ~ '[\\]}' ~ space ~ ']*,)' %}
    {{ return(sqlsplit.full_match(sqlsplit.concat([text, "','"]), sqlsplit.repeated(item).split('\u0000'))) }}
{% endmacro %}


{% macro json_number() %}
    {{ return('-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?') }}
{% endmacro %}


{# A pattern for `escape` and the code of NUL, a surrogate or a mark, which not every engine can hold. Or for the number mark. #}
{% macro unreadable_codes(escape) %}
    {{ return([escape ~ '(?:0000|[dD][89a-fA-F]|[fF][dD][dD][01])|' ~ sqlsplit.number_mark()]) }}
{% endmacro %}


{# Whether `text` holds neither a match nor the pair mark. #}
{% macro lacks(text, parts) -%}
    not {{ sqlsplit.contains(sqlsplit.regex_replace(text, sqlsplit.own_pattern(parts), sqlsplit.pair_mark()), sqlsplit.pair_mark()) }}
{%- endmacro %}


{# Strings are matched too, so that their digits are passed over, and then lose the marks again. #}
{% macro with_numbers_marked(text) %}
    {% set mark = sqlsplit.number_mark() %}
    {% set token = sqlsplit.own_pattern(['("[^"\\\\]*' ~ sqlsplit.repeated('\\\\.[^"\\\\]*') ~ '"|-?[0-9][0-9.eE+-]*)']) %}
    {{ return(sqlsplit.replace_all(sqlsplit.regex_replace(text, token, '"' ~ mark ~ '\\1' ~ mark ~ '"'), '"' ~ mark ~ '"', '"')) }}
{% endmacro %}


{#
    A [condition, list] branch that was read from `json`, without the marks. In nested JSON, their quotes go too.
    Where the dialect has named the list, a cell with no mark skips this.
#}
{% macro unmarked_branch(json, branch) %}
    {% if not json.marks %}
        {{ return(branch) }}
    {% endif %}
    {% set mark, list = sqlsplit.number_mark(), branch[1] %}
    {% set text = sqlsplit.python_unmarked('p') if json.marks == 'python'
        else sqlsplit.regex_replace('p', sqlsplit.own_pattern(['"?' ~ mark ~ '"?']), '') %}
    {% set texts = sqlsplit.list_map(list, text) %}
    {{ return([branch[0], sqlsplit.list_case([[sqlsplit.contains(json.sql, mark), texts]], list) if sqlsplit.is_plain(list) else texts]) }}
{% endmacro %}
