{# The parts of a URL, one column each. #}
{% macro split_url(source, column, parts=none, prefix=none, keep='all', types=none, invalid='error', expression=none) %}
    {% set split = sqlsplit.split_of('split_url', source, {
        'column': column, 'expression': expression, 'keep': keep, 'parts': parts, 'prefix': prefix,
        'types': types, 'invalid': invalid
    }, {'of_url': true}) %}
    {% set wanted = sqlsplit.named_texts(split.options, parts or sqlsplit.url_part_names()) %}
    {% set stages, values = sqlsplit.stages_for(split, wanted), [] %}
    {% set found = sqlsplit.stage_url_parts(stages, split.cells[0].text) %}
    {% for name, part in wanted %}
        {% do sqlsplit.check_value('parts', part, sqlsplit.url_part_names()) %}
        {% do values.append(found[part]) %}
    {% endfor %}
    {% set columns = sqlsplit.stage_columns(
        stages, wanted | map('first') | list, values, split.options, 'parts' if parts is mapping else 'prefix'
    ) %}
    {{ return(sqlsplit.finish(split, stages, columns)) }}
{% endmacro %}


{% macro url_part_names() %}
    {{ return(['scheme', 'host', 'port', 'path', 'query', 'fragment']) }}
{% endmacro %}


{# {part: its SQL}. Each stage reads only the one before it, which keeps a single part short. #}
{% macro stage_url_parts(stages, url) %}
    {% set text = sqlsplit.stage(stages, 'text', url, holds='cell') %}
    {% set page = sqlsplit.stage(stages, 'page', sqlsplit.before(text, '#')) %}

    {% set sql %}
        case
            when {{ sqlsplit.starts_with(page, 'https://') }} then {{ sqlsplit.before(page, '?') }}
            when not {{ sqlsplit.is_bare_query(page) }}
                then {{ sqlsplit.strip(sqlsplit.before(page, '?'), sqlsplit.whitespace(), 'leading') }}
        end
    {% endset %}
    {% set address = sqlsplit.stage(stages, 'address', sql, 'What stands before the query. A bare query string has nothing there.') %}

    {% set schemed = sqlsplit.stage(
        stages, 'schemed', sqlsplit.with_scheme(address),
        'A scheme is a letter, then letters, digits and +-. up to a colon. A missing one\nbecomes empty. In localhost:8080, the colon starts a port.'
    ) %}

    {% set scheme = sqlsplit.stage(stages, 'scheme', sqlsplit.before(schemed, ':')) %}
    {% set rest = sqlsplit.stage(stages, 'rest', sqlsplit.after(schemed, ':')) %}
    {% set has_host, located = sqlsplit.starts_with(rest, '//'), sqlsplit.substring(rest, 3) %}
    {% set server = sqlsplit.stage(stages, 'server', sqlsplit.when(has_host, sqlsplit.after_last(sqlsplit.before(located, '/'), '@'))) %}

    {% set bracketed = sqlsplit.starts_with(server, '[') %}
    {% set host = sqlsplit.when(bracketed, sqlsplit.substring(sqlsplit.before(server, ']'), 2), sqlsplit.before(server, ':')) %}
    {% set past_host = sqlsplit.stage(stages, 'past_host', sqlsplit.when(
        bracketed, sqlsplit.after(server, ']'), sqlsplit.concat(["':'", sqlsplit.after(server, ':')])
    )) %}
    {% set port = sqlsplit.substring(past_host, 2) %}

    {% set parts = {
        'scheme': sqlsplit.lower_ascii(scheme),
        'host': sqlsplit.lower_ascii(sqlsplit.stage(stages, 'host', host)),
        'port': sqlsplit.when(sqlsplit.starts_with(past_host, ':') ~ ' and ' ~ sqlsplit.only_has(port, '0123456789'), port),
        'path': sqlsplit.when(has_host, sqlsplit.concat(["'/'", sqlsplit.after(located, '/')]), rest),
        'query': sqlsplit.stage_query_of(stages, page, text),
        'fragment': sqlsplit.after(text, '#')
    } %}
    {% set filled = {} %}
    {% for part, sql in parts.items() %}
        {% do filled.update({part: sqlsplit.null_if_empty(sqlsplit.stage(stages, part ~ '_part', sql))}) %}
    {% endfor %}
    {{ return(filled) }}
{% endmacro %}


{# shop.example/sale becomes ://shop.example/sale, and /sale becomes :/sale. #}
{% macro with_scheme(address) %}
    {% set others, hosted = '0123456789+-.', sqlsplit.concat(["'://'", address]) %}
    {% set first, port = sqlsplit.substring(address, 1, 1), sqlsplit.before(sqlsplit.after(address, ':'), '/') %}
    {% set past_scheme = sqlsplit.strip(address, 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ' ~ others, 'leading') %}
    case
        when {{ sqlsplit.starts_with(address, 'https://') }} or {{ sqlsplit.starts_with(address, 'http://') }} then {{ address }}
        when {{ sqlsplit.is_in(first, ['/', '.']) }} then {{ sqlsplit.concat(["':'", address]) }}
        when {{ sqlsplit.only_has(first, others ~ ':') }} then {{ hosted }}
        when not {{ sqlsplit.starts_with(past_scheme, ':') }} then {{ hosted }}
        when {{ sqlsplit.text_length(port) }} in (1, 2, 3, 4, 5) and {{ sqlsplit.only_has(port, '0123456789') }} then {{ hosted }}
        else {{ address }}
    end
{% endmacro %}


{% macro only_has(text, characters) -%}
    {{ sqlsplit.is_in(sqlsplit.strip(text, characters, 'leading'), ['']) }}
{%- endmacro %}
