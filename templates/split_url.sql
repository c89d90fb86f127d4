{# The parts of a URL, one column each. #}
{% macro split_url(source, column, parts=none, prefix=none, keep='all', types=none, invalid='error', expression=none) %}
    {% set split = sqlsplit.split_of('split_url', source, {
        'column': column, 'expression': expression, 'keep': keep, 'parts': parts, 'prefix': prefix,
        'types': types, 'invalid': invalid
    }, {'of_url': true}) %}
    {% if not split %}
        {{ return(sqlsplit.unwritten()) }}
    {% endif %}
    {% set wanted = sqlsplit.named_texts(split.options, parts or sqlsplit.url_part_names()) %}
    {% set stages, values = sqlsplit.stages_for(split, wanted), [] %}
    {% for name, part in wanted %}
        {% do values.append(sqlsplit.stage_url_part(stages, split.cells[0], part)) %}
    {% endfor %}
    {% set columns = sqlsplit.stage_columns(
        stages, wanted | map('first') | list, values, split.options, 'parts' if parts is mapping else 'prefix'
    ) %}
    {{ return(sqlsplit.finish(split, stages, columns)) }}
{% endmacro %}


{% macro url_part_names() %}
    {{ return(['scheme', 'host', 'port', 'path', 'query', 'fragment']) }}
{% endmacro %}


{# One `part` of a URL, or NULL. An = before any / ? or # makes a bare query string, which no pattern matches. #}
{% macro stage_url_part(stages, cell, part) %}
    {% set text = sqlsplit.stage(stages, 'text', cell.text, holds='cell') %}
    {% set scheme = '[A-Za-z][A-Za-z0-9+.-]*' %}
    {% set patterns = {
        'scheme': '^(' ~ scheme ~ '):[^/?#=]*[/?#]',
        'host': '^(?:' ~ scheme ~ ':)?//(?:[^/?#]*@)?(\\[[^\\]/?#@]*|[^\\[/:?#@]*)',
        'port': '^(?:' ~ scheme ~ ':)?//[^/?#]*:([0-9]+)[/?#]',
        'path': '^(?:' ~ scheme ~ ':)?(?://[^/?#]*)?([^/?#=]*(?:/[^?#]*)?)[?#]'
    } %}
    {% if part == 'query' %}
        {% set found = sqlsplit.stage_query_of(stages, sqlsplit.stage(stages, 'page', sqlsplit.before(text, '#')), text, none) %}
    {% elif part == 'fragment' %}
        {% set found = sqlsplit.after(text, '#') %}
    {% else %}
        {% set found = sqlsplit.regex_group(sqlsplit.stage_located(stages, text), patterns[part]) %}
        {% set found = sqlsplit.replace_all(found, '[', '') if part == 'host' else found %}
    {% endif %}
    {{ return(sqlsplit.null_if_empty(sqlsplit.stage(stages, part, sqlsplit.lower(found) if part in ['scheme', 'host'] else found))) }}
{% endmacro %}


{# shop.example:81/sale becomes //shop.example:81/sale#. The # spares the patterns a $, on which engines differ. #}
{% macro stage_located(stages, text) %}
    {% set ended = sqlsplit.concat([text, "'#'"]) %}
    {% set bare_host = sqlsplit.pattern('^((?:[^./:?#=][^/:?#=]*|\\[[^/?#=]*\\])(?::[0-9]{1,5})?[/?#])', own=true) %}
    {% set mended = sqlsplit.regex_replace(sqlsplit.strip(ended, sqlsplit.whitespace(), 'leading'), bare_host, '//\\1') %}
    {% set located = sqlsplit.only_where('not ' ~ sqlsplit.starts_with(text, 'https://'), mended, ended, stages.single) %}
    {{ return(sqlsplit.stage(stages, 'url', located, 'A URL that starts with its host gets a //, and each ends in a #.')) }}
{% endmacro %}
