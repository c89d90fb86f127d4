{# Keys and values of key=value text. #}

{# {sql, name, comment} for the text that holds the pairs: the cell, or the query of a URL. An object is just {cell}. #}
{% macro stage_text_of_pairs(stages, cell, options) %}
    {% if options.of_url %}
        {{ return(sqlsplit.stage_query(stages, cell, options)) }}
    {% elif cell.syntax != 'delimited' %}
        {{ return({'cell': cell}) }}
    {% elif options.single %}
        {{ return({'sql': sqlsplit.stage(stages, 'text', cell.text, holds='cell'), 'name': 'pairs', 'comment': none}) }}
    {% endif %}
    {{ return({'sql': cell.text, 'name': 'text', 'comment': none}) }}
{% endmacro %}


{# The list of pairs as written. With `filled`, empty ones are left out, as they must be to count places. #}
{% macro stage_pair_list(stages, text, options, filled=false) %}
    {% if 'cell' in text %}
        {{ return(sqlsplit.stage_object(stages, text.cell, options)) }}
    {% endif %}
    {% set pairs = sqlsplit.stage_split(stages, sqlsplit.stage(stages, text.name, text.sql, text.comment), options) %}
    {# The space around a pair must not be taken for a separator that holds a space. #}
    {% if options.trim and (filled or options.separator.strip(sqlsplit.whitespace()) != options.separator) %}
        {% set pairs = sqlsplit.stage(stages, 'trimmed_pairs', sqlsplit.list_after(pairs, sqlsplit.cleaning(options)[0]), holds='list') %}
    {% endif %}
    {{ return(sqlsplit.stage(stages, 'pairs', sqlsplit.without_empty(pairs), holds='list') if filled else pairs) }}
{% endmacro %}


{# The steps from a pair to its key, which `comparable` puts in lower case where case is ignored. #}
{% macro key_steps(options, comparable=false) %}
    {% set pair, separator = sqlsplit.each(), options.separator %}
    {% set key = sqlsplit.before(pair, separator) %}
    {% if options.quote %}
        {# The key is as long as its quoted start, and then what stands before the separator. #}
        {% set rest = sqlsplit.without_quoted_start(pair, options) %}
        {% set size = sqlsplit.text_length(pair) ~ ' - ' ~ sqlsplit.text_length(rest) ~ ' + ' ~ sqlsplit.text_length(sqlsplit.before(rest, separator)) %}
        {% set key = sqlsplit.when(sqlsplit.contains(key, options.quote), sqlsplit.substring(pair, 1, size), key) %}
    {% endif %}
    {% set lowering = [sqlsplit.step('lowered', sqlsplit.lower_ascii(pair))] if comparable and options.ignore_case else [] %}
    {{ return([sqlsplit.step('key', key)] + sqlsplit.cleaning(options) + lowering) }}
{% endmacro %}


{# The value as written; NULL for a bare key. #}
{% macro value_of(pair, options) %}
    {% set value = sqlsplit.after(pair, options.separator) %}
    {% if not options.quote %}
        {{ return(value) }}
    {% endif %}
    {% set past_quotes = sqlsplit.after(sqlsplit.without_quoted_start(pair, options), options.separator) %}
    {{ return(sqlsplit.when(sqlsplit.contains(pair, options.quote), past_quotes, value)) }}
{% endmacro %}


{% macro has_value(pair, options) %}
    {% if not options.quote %}
        {{ return(sqlsplit.contains(pair, options.separator)) }}
    {% endif %}
    {% set rest = sqlsplit.when(sqlsplit.contains(pair, options.quote), sqlsplit.without_quoted_start(pair, options), pair) %}
    {{ return(sqlsplit.contains(rest, options.separator)) }}
{% endmacro %}


{# NULL for a bare key. #}
{% macro value_not_empty(pair, options) %}
    {{ return(sqlsplit.is_filled(sqlsplit.value_of(pair, options), options)) }}
{% endmacro %}


{# The value of each of `keys` in `text`: looked up, cleaned and decoded. #}
{% macro stage_values(stages, text, keys, options) %}
    {% set spellings = [] %}
    {% for key in keys %}
        {% do spellings.append(sqlsplit.spellings(key, options)) %}
    {% endfor %}
    {% set written = [] if not keys else sqlsplit.stage_object_lookup(stages, text, spellings, options) if 'cell' in text
        else sqlsplit.stage_lookup(stages, text, spellings, options) %}
    {{ return(sqlsplit.stage_decoding(stages, sqlsplit.stage_each(stages, written, sqlsplit.cleaning(options)), options)) }}
{% endmacro %}


{% macro stage_decoding(stages, values, options) %}
    {{ return(values if options.decode == 'none' else sqlsplit.stage_decoded(stages, values, options.decode == 'form')) }}
{% endmacro %}


{# The key as written and, when decoding, as URL builders encode it. #}
{% macro spellings(key, options) %}
    {% set spellings = [key] %}
    {% if options.decode != 'none' %}
        {# Not every Jinja agrees on whether urlencode covers / and ~. #}
        {% set encoded = (key | urlencode).replace('/', '%2F').replace('%7E', '~') %}
        {% set lower_hex = [] %}
        {% for part in encoded.split('%') %}
            {% do lower_hex.append(part if loop.first else '%' ~ part[:2].lower() ~ part[2:]) %}
        {% endfor %}
        {% for spelling in [encoded, lower_hex | join] %}
            {% do spellings.extend([spelling, spelling.replace('%20', '+') if options.decode == 'form' else spelling]) %}
        {% endfor %}
    {% endif %}

    {% set comparable = [] %}
    {% for spelling in spellings %}
        {% do comparable.append(sqlsplit.ascii_lower(spelling) if options.ignore_case else spelling) %}
    {% endfor %}
    {{ return(sqlsplit.distinct_texts(comparable)) }}
{% endmacro %}
