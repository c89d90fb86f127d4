{# Names for new columns that are made from a prefix and a number, key, value or part. #}

{#
    [column name, text] for each of `wanted`, a list of texts or a mapping from name to text.
    Of two texts whose names the engine would confuse, the one with the higher of `counts` keeps its name.
#}
{% macro named_texts(options, wanted, counts={}) %}
    {% set pairs = [] %}
    {% if wanted is mapping %}
        {% for name in wanted %}
            {% do pairs.append([sqlsplit.given_name(name), wanted[name]]) %}
        {% endfor %}
        {{ return(pairs) }}
    {% endif %}

    {% set rules, texts, claims = sqlsplit.name_rules(), sqlsplit.distinct_texts(wanted), [] %}
    {% for text in texts %}
        {% do claims.append([0 - counts.get(text, 0), text, sqlsplit.derived_name(rules, options, text)]) %}
    {% endfor %}
    {% set settled = sqlsplit.told_apart(rules, claims | sort(case_sensitive=true)) %}
    {% for text in texts %}
        {% do pairs.append([settled[text], text]) %}
    {% endfor %}
    {{ return(pairs) }}
{% endmacro %}


{# The prefix and `text`, less the characters that the engine's tables do not take. #}
{% macro derived_name(rules, options, text) %}
    {% set prefix, exact = sqlsplit.prefix_of(rules, options) %}
    {% set letters = [] %}
    {% for letter in (prefix ~ (sqlsplit.snake_case(text) if options.naming == 'snake' else text))[:rules.longest] %}
        {% set allowed = letter.isalnum() or letter in rules.only_in_tables or sqlsplit.is_combining(letter) if rules.only_in_tables
            else letter not in rules.not_in_tables ~ '\u0000' %}
        {% do letters.append(letter if allowed else '_') %}
    {% endfor %}
    {% set name = sqlsplit.storable_name(sqlsplit.shortened(rules, letters | join)) %}
    {{ return(name if exact else sqlsplit.folded(rules, sqlsplit.shortened(rules, name))) }}
{% endmacro %}


{# The prefix, and whether it was in quotes, which makes the names exact. Keys have none by default. #}
{% macro prefix_of(rules, options) %}
    {% set given = options.prefix if options.prefix is not none else '' if options.separator else options.column %}
    {% set exact = sqlsplit.is_quoted(given) %}
    {% set prefix = sqlsplit.exact_name(rules, given) if exact else given %}
    {% if options.prefix is not none or options.separator %}
        {{ return([prefix, exact]) }}
    {% elif options.naming == 'snake' %}
        {{ return([sqlsplit.snake_case(prefix) ~ '_', false]) }}
    {% endif %}
    {{ return([prefix ~ '_', exact]) }}
{% endmacro %}


{# "Other(s):" becomes other_s, "userId" user_id, "HTTPServer" http_server, "C++" c_plus_plus and "<18" lt_18. #}
{% macro snake_case(text) %}
    {% set spelt = sqlsplit.replaced(text, [
        ['+', ' plus '], ['#', ' sharp '], ['%', ' percent '],
        ['<=', ' le '], ['\u2264', ' le '], ['>=', ' ge '], ['\u2265', ' ge '], ['<', ' lt '], ['>', ' gt ']
    ]) %}
    {# A combining mark belongs to the letter before it. #}
    {% set letters, words = [' '], [] %}
    {% for letter in spelt %}
        {% set joins = not letter.isascii() and letters[-1] != ' ' and sqlsplit.is_combining(letter) %}
        {% do letters.append(letters.pop() ~ letter if joins else letter if letter.isalnum() else ' ') %}
    {% endfor %}
    {% for letter in letters[1:] %}
        {% set before, after = letters[loop.index0], ' ' if loop.last else letters[loop.index + 1] %}
        {% set starts_word = letter != letter.lower() and (before == before.lower() or after != after.upper()) %}
        {% do words.append((' ' if starts_word else '') ~ letter.lower()) %}
    {% endfor %}
    {{ return((words | join).split() | join('_') or '_') }}
{% endmacro %}


{# No Jinja names Unicode's marks, but Python's identifiers take them, and so does \w in dbt 2. #}
{% macro is_combining(letter) %}
    {% set in_word = ('a' ~ letter).isidentifier() or modules.re.match('\\w', letter) %}
    {{ return(in_word and not letter.isalnum() and letter not in '_\u00b7\u200c\u200d') }}
{% endmacro %}


{# {text: name} for [rank, text, name] claims, best first. A later claim to a name gets _2. #}
{% macro told_apart(rules, claims) %}
    {% set owners, settled = {}, {} %}
    {% for rank, text, name in claims | reverse %}
        {% do owners.update({sqlsplit.identity(rules, name): text}) %}
    {% endfor %}
    {% for rank, text, name in claims %}
        {% for n in range(1, claims | length + 2) %}
            {% set candidate = name if n == 1 else sqlsplit.shortened(rules, name, '_' ~ n) %}
            {% set identity = sqlsplit.identity(rules, candidate) %}
            {% if owners.get(identity, text) == text %}
                {% do owners.update({identity: text}) %}
                {% do settled.update({text: candidate}) %}
                {% break %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(settled) }}
{% endmacro %}


{# The value for `keys` or `values` that gives these [name, text] pairs: a list, if that does. #}
{% macro as_option(options, pairs) %}
    {% set rules, texts, named = sqlsplit.name_rules(), pairs | map('last') | list, {} %}
    {% if sqlsplit.named_texts(options, texts) == pairs %}
        {{ return(texts) }}
    {% endif %}
    {% for name, text in pairs %}
        {% set as_typed = sqlsplit.exact_name(rules, name) == name %}
        {% do named.update({name if as_typed else '"' ~ name.replace('"', '""') ~ '"': text}) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}
