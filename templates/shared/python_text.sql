{#
    What Python's repr writes, respelt for the JSON reader. Its numbers and words are marked as in
    json.sql, since they stay as written:

        ('5"', None, True,)   becomes   ["5\"",null,"#True#"]
#}

{# The `sql` of `stage_json`. #}
{% macro stage_python_as_json(stages, text) %}
    {% set is_plain = sqlsplit.stage(stages, 'is_plain', sqlsplit.is_plain_json(text, python=true), 'Plain cells need only other quotes and words.', 'other') %}
    {% set escaped = sqlsplit.stage_python_escapes(stages, sqlsplit.when('not ' ~ is_plain, text)) %}
    {% set respelt = sqlsplit.stage_python_tokens(stages, escaped) %}
    {% set mark = sqlsplit.number_mark() %}
    {% set sql %}
        case
            when {{ is_plain }} then {{ sqlsplit.replacing(text, [
                ["'", '"'], ['": None', '": null'], ['": True', '": "' ~ mark ~ 'True' ~ mark ~ '"'], ['": False', '": "' ~ mark ~ 'False' ~ mark ~ '"']
            ]) }}
            when {{ sqlsplit.has_json_tokens(respelt) }} and {{ sqlsplit.is_sound_python(text, escaped) }}
                then {{ sqlsplit.replace_all(respelt, '\n', '') }}
        end
    {% endset %}
    {{ return(sqlsplit.stage(stages, 'json', sql, 'The result must be JSON, and the cell must not be what only JSON allows.')) }}
{% endmacro %}


{# With JSON's escapes, none of which holds a quote. A backslash that stands for itself waits as the pair mark. #}
{% macro stage_python_escapes(stages, text) %}
    {% set backslash = sqlsplit.pair_mark() %}
    {% set known = sqlsplit.regex_replace(
        sqlsplit.replace_all(text, '\\\\', backslash), sqlsplit.own_pattern(['\\\\([^\'"nrtxuU])']), backslash ~ '\\1'
    ) %}
    {% set short = sqlsplit.stage(
        stages, 'escapes', sqlsplit.replacing(known, [["\\'", '\\u0027'], ['\\"', '\\u0022'], ['\\x', '\\u00'], ['\\U0000', '\\u']]),
        "Escapes become JSON's. A backslash that stands for itself waits as U+FDD1."
    ) %}
    {% set code = sqlsplit.substring('p', 1, 8) %}
    {% set character = sqlsplit.character_of(sqlsplit.when(sqlsplit.full_match(code, ['00(?:0[1-9a-fA-F]|10)[0-9a-fA-F]{4}']), code)) %}
    {% set parts = sqlsplit.list_map(
        sqlsplit.split(sqlsplit.concat(["'00010000'", short]), '\\U'),
        'coalesce(' ~ sqlsplit.concat([character, sqlsplit.substring('p', 9)]) ~ ', ' ~ sqlsplit.literal('\\U') ~ ')'
    ) %}
    {{ return(sqlsplit.stage(
        stages, 'characters', sqlsplit.when(sqlsplit.contains(short, '\\U'), sqlsplit.substring(sqlsplit.list_join(parts, ''), 2), short),
        'JSON has no \\U, so each becomes its character. The first part gets one too, for a moment.'
    )) }}
{% endmacro %}


{# Each token is put between line breaks, which no string holds, so that replacements can tell it from a string's text. #}
{% macro stage_python_tokens(stages, text) %}
    {% set token = ['[ \t\r\n]*(\'[^\'\n]*\'|"[^"\n]*"|', 'set\\(\\)|[0-9A-Za-z.+-]+|[^ \t\r\n])[ \t\r\n]*'] %}
    {% set member = '\n[^\n{}:][^\n]*\n' %}
    {% set set_of = sqlsplit.own_pattern(['\n\\{\n(' ~ member, sqlsplit.repeated(member) ~ ')\n\\}\n']) %}
    {% set tokens = sqlsplit.stage(
        stages, 'tokens', sqlsplit.regex_replace(sqlsplit.regex_replace(text, sqlsplit.own_pattern(token), '\n\\1\n'), set_of, '\n[\n\\1\n]\n'),
        'Each token goes between line breaks, and a set becomes a list.'
    ) %}
    {% set listed = sqlsplit.replacing(tokens, [['\nset()\n', '[]'], ['\n(\n', '['], ['\n)\n', '\n]\n'], ['\nNone\n', '\nnull\n']]) %}
    {% set word = ['\n(True|False|-?inf|nan|', '[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]+)?)\n'] %}
    {% set mark = sqlsplit.number_mark() %}
    {% set words = sqlsplit.stage(stages, 'words', sqlsplit.regex_replace(
        sqlsplit.regex_replace(listed, sqlsplit.own_pattern(['\n,\n\n([\\]}])']), '\\1'), sqlsplit.own_pattern(word), "\n'" ~ mark ~ '\\1' ~ mark ~ "'\n"
    ), 'Tuples become lists and last commas go. Numbers and words stay as written, between U+FDD0 marks.') %}
    {% set quoted = sqlsplit.regex_replace(sqlsplit.replace_all(words, '"', '\\"'), sqlsplit.own_pattern(['\n(?:\'|\\\\")|(?:\'|\\\\")\n']), '"') %}
    {{ return(sqlsplit.stage(
        stages, 'respelt', sqlsplit.replacing(quoted, [['\t', '\\t'], [sqlsplit.pair_mark(), '\\\\']]), 'Strings get double quotes.'
    )) }}
{% endmacro %}


{# False for what would pass as JSON once respelt: JSON's words, a key that is no string, [,], (1), and brackets of two kinds. #}
{% macro is_sound_python(text, escaped) %}
    {% set shape = sqlsplit.regex_replace(escaped, sqlsplit.own_pattern(['\'[^\']*\'|"[^"]*"']), '_') %}
    {% set codes = sqlsplit.lacks(sqlsplit.replace_all(text, '\\\\', '-'), sqlsplit.unreadable_codes('\\\\x00|\\\\(?:u|U0000)')) %}
    {{ return(codes ~ ' and ' ~ sqlsplit.lacks(shape, [
        'null|true|false|[0-9a-z.]\\s*:|[({\\[]\\s*,|\\([^\\]\\[(),]*[_0-9a-z.]\\s*\\)|',
        '\\([^\\]\\[()]*\\]|\\[[^\\]\\[()]*\\)|', '^\\s*(?:\\([^!]*\\]|\\[[^!]*\\))\\s*$'
    ])) }}
{% endmacro %}


{# In nested JSON, a marked word that JSON has becomes that, and the others, such as nan, stay strings. #}
{% macro python_unmarked(text) %}
    {% set mark = sqlsplit.number_mark() %}
    {% set numbers = sqlsplit.regex_replace(text, sqlsplit.own_pattern(['"' ~ mark ~ '(' ~ sqlsplit.json_number() ~ ')' ~ mark ~ '"']), '\\1') %}
    {{ return(sqlsplit.replacing(numbers, [
        ['"' ~ mark ~ 'True' ~ mark ~ '"', 'true'], ['"' ~ mark ~ 'False' ~ mark ~ '"', 'false'], [mark, '']
    ])) }}
{% endmacro %}
