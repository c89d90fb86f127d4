{# Quoted pieces, by CSV's rules. #}

{# Each match is a delimiter and the piece after it, so the cell gets a delimiter in front. #}
{% macro stage_split_outside_quotes(stages, text, options) %}
    {% set delimiters = options.delimiters | join %}
    {% set comment = 'A piece runs from one delimiter to the next that is outside quotes.' %}
    {% if delimiters | length == options.delimiters | length and options.separator | length < 2 %}
        {% set led = sqlsplit.concat([sqlsplit.literal(delimiters[0]), text]) %}
        {% set start = sqlsplit.regex_for(delimiters) if delimiters | length == 1 else '[' ~ sqlsplit.regex_set(delimiters) ~ ']' %}
        {% set pieces = sqlsplit.matches(led, [sqlsplit.piece_pattern(options)], start, 1) %}
        {% set pieces = sqlsplit.only_where(sqlsplit.contains(text, options.quote), pieces, sqlsplit.split_on_any(text, options), stages.single) %}
        {{ return(sqlsplit.stage(stages, 'pieces', pieces, comment, 'list')) }}
    {% endif %}

    {% set mark = sqlsplit.marks(options) %}
    {% set separators = [[options.separator, mark.separator]] if options.separator else [] %}
    {% set fenced = sqlsplit.stage(
        stages, 'fenced',
        sqlsplit.concat([sqlsplit.literal(mark.open), sqlsplit.replacing(sqlsplit.fenced(text, options), separators)]),
        'Marks stand for the longer delimiters, so that a pattern can stop at them.'
    ) %}
    {% set removed = [[mark.close, ''], [mark.open, '']] + ([[mark.separator, options.separator]] if separators else []) %}
    {% set pieces = sqlsplit.matches(fenced, [sqlsplit.piece_pattern(options, mark)], mark.open, 2) %}
    {{ return(sqlsplit.stage(stages, 'pieces', sqlsplit.list_map(pieces, sqlsplit.unfenced('p', options, removed)), comment, 'list')) }}
{% endmacro %}


{# Matches one piece or pair: in the text itself or, given `mark`, in the fenced text. #}
{% macro piece_pattern(options, mark=none) %}
    {% set delimiters, separator = '' if mark else options.delimiters | join, options.separator %}
    {% set space = sqlsplit.regex_spaces(but=delimiters) if options.trim else '' %}
    {% if mark and options.trim and separator and not separator.strip(sqlsplit.whitespace()) %}
        {# Padding that was taken for the separator is padding still. #}
        {% set space = sqlsplit.repeated(space[:-1] ~ '|' ~ mark.separator) %}
    {% endif %}
    {% set quoted = space ~ sqlsplit.repeated(sqlsplit.quoted_run(options.quote)) %}
    {% set rest = sqlsplit.regex_run(delimiters, mark, ['close']) %}
    {% if not separator %}
        {{ return(quoted ~ rest) }}
    {% endif %}

    {# A key is read in one way only, or the longest match could take a quoted separator for the real one. #}
    {% set stops, marked_stops = delimiters ~ ('' if mark else separator), ['close', 'separator'] %}
    {% set key_rest = sqlsplit.regex_run(stops, mark, marked_stops) %}
    {% set after_quotes = '(?:' ~ sqlsplit.regex_other(stops ~ options.quote, mark, marked_stops) ~ key_rest ~ ')?' %}
    {% set unquoted = sqlsplit.regex_other(stops ~ options.quote ~ (sqlsplit.whitespace() if options.trim else ''), mark, marked_stops) %}
    {% set key = space ~ '(?:(?:' ~ sqlsplit.quoted_run(options.quote) ~ ')+' ~ after_quotes ~ '|' ~ unquoted ~ key_rest ~ ')?' %}
    {{ return(key ~ '(?:' ~ (mark.separator if mark else sqlsplit.regex_for(separator)) ~ quoted ~ rest ~ ')?') }}
{% endmacro %}


{# From a quote to the next, or to the end. A doubled quote is two such runs side by side. #}
{% macro quoted_run(quote) %}
    {% set mark = sqlsplit.regex_for(quote) %}
    {{ return(mark ~ '[^' ~ sqlsplit.regex_set(quote) ~ ']*(?:' ~ mark ~ '|$)') }}
{% endmacro %}


{# Matches one character that is none of these, and starts none of the marks named in `stops`. #}
{% macro regex_other(characters, mark, stops) %}
    {% if not mark %}
        {{ return('[^' ~ sqlsplit.regex_set(characters) ~ ']') }}
    {% endif %}
    {% set letters = [] %}
    {% for name in stops %}
        {% do letters.append(mark[name][1]) %}
    {% endfor %}
    {{ return('(?:[^' ~ sqlsplit.regex_set(characters ~ mark.lead) ~ ']|' ~ mark.lead ~ '[^' ~ letters | join ~ '])') }}
{% endmacro %}


{% macro regex_run(characters, mark, stops) %}
    {% set other = sqlsplit.regex_other(characters, mark, stops) %}
    {{ return(sqlsplit.repeated(other[3:-1]) if mark else other ~ '*') }}
{% endmacro %}


{# "a""b"c becomes a"bc. The end of the text closes a quote too. #}
{% macro unquoted(piece, quote) %}
    {% set masked = sqlsplit.replace_all(sqlsplit.substring(piece, 2), quote ~ quote, 'yy' if quote == 'x' else 'xx') %}
    {% set closing = sqlsplit.position(sqlsplit.concat([masked, sqlsplit.literal(quote)]), quote) %}
    {% set inside = sqlsplit.replace_all(sqlsplit.substring(piece, 2, closing ~ ' - 1'), quote ~ quote, quote) %}
    case
        when {{ sqlsplit.starts_with(piece, quote) }}
            then {{ sqlsplit.concat([inside, sqlsplit.substring(piece, closing ~ ' + 2')]) }}
        else {{ piece }}
    end
{% endmacro %}


{# A pair less the quoted start of its key: "a=b"=c becomes =c. #}
{% macro without_quoted_start(pair, options) %}
    {% set start = '^' ~ (sqlsplit.regex_spaces() if options.trim else '') ~ '(?:' ~ sqlsplit.quoted_run(options.quote) ~ ')+' %}
    {{ return(sqlsplit.regex_replace(pair, sqlsplit.pattern(start), '')) }}
{% endmacro %}
