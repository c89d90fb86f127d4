{#
    ClickHouse. An array is never NULL here, so a cell with no pieces has an empty one. Plain string
    functions count bytes, which is quicker, and they are used wherever no place is handed on.
#}

{% macro clickhouse__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({
        'quote': '`', 'escapes': sqlsplit.backslash_escapes() + [['`', '\\`']], 'ignores_case': 'never',
        'reserved': ' inf infinity nan '
    })) }}
{% endmacro %}


{# An escape gives a byte, so a no-break space takes two. #}
{% macro clickhouse__sqlsplit_literal(text, own) %}
    {% set replacements = sqlsplit.backslash_escapes() + [["'", "\\'"]] %}
    {% for letter, code in sqlsplit.coded_characters(text, own) %}
        {% do replacements.append([letter, (letter | urlencode).lower().replace('%', '\\x')]) %}
    {% endfor %}
    {{ return("'" ~ sqlsplit.replaced(text, replacements) ~ "'") }}
{% endmacro %}


{% macro clickhouse__sqlsplit_quoted_token() %}
    {{ return(sqlsplit.backslash_tokens('`(?:[^`\\\\]|\\\\.)*`|"(?:[^"\\\\]|\\\\.)*"')) }}
{% endmacro %}


{# substring takes only text. The cast gives one type whether the column is Nullable, LowCardinality or neither. #}
{% macro clickhouse__sqlsplit_as_text(value, kind) -%}
    cast({{ value if kind in ['text', 'scalar', 'boolean'] else 'substring(' ~ value ~ ', 1)' }} as Nullable(String))
{%- endmacro %}


{% macro clickhouse__sqlsplit_text_length(text) -%}
    lengthUTF8({{ text }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_substring(text, start, size) -%}
    substringUTF8({{ text }}, {{ start }}{{ '' if size is none else ', ' ~ size }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_position(text, mark) -%}
    positionUTF8({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_contains(text, mark) -%}
    position({{ text }}, {{ sqlsplit.literal(mark) }}) > 0
{%- endmacro %}


{% macro clickhouse__sqlsplit_starts_with(text, mark) -%}
    startsWith({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{# cutFragment is three times as quick as substringIndex. #}
{% macro clickhouse__sqlsplit_before(text, mark) -%}
    {{ 'cutFragment(' ~ text ~ ')' if mark == '#' else sqlsplit.clickhouse_outer_piece(text, mark, 1) }}
{%- endmacro %}


{% macro clickhouse__sqlsplit_after_last(text, mark) -%}
    {{ sqlsplit.clickhouse_outer_piece(text, mark, -1) }}
{%- endmacro %}


{# The first (1) or last (-1) piece. substringIndex takes a mark of only one byte. #}
{% macro clickhouse_outer_piece(text, mark, n) %}
    {% if sqlsplit.size_in_bytes(mark) > 1 %}
        {{ return(sqlsplit.list_element(sqlsplit.split(text, mark), n)) }}
    {% endif %}
    {{ return('substringIndex(' ~ text ~ ', ' ~ sqlsplit.literal(mark) ~ ', ' ~ n ~ ')') }}
{% endmacro %}


{% macro clickhouse__sqlsplit_after(text, mark) -%}
    substring({{ text }}, nullif(position({{ text }}, {{ sqlsplit.literal(mark) }}), 0) + {{ sqlsplit.size_in_bytes(mark) }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_stage_value_after(stages, text, mark, end) -%}
    {{ sqlsplit.before(sqlsplit.after(text, mark), end) }}
{%- endmacro %}


{# A place that is handed on counts characters, which is slower than bytes. #}
{% macro clickhouse__sqlsplit_stage_query_of(stages, page, url, column) -%}
    {{ sqlsplit.query_cut_from(page) }}
{%- endmacro %}


{#
    trimBoth takes a set of bytes, and on 25.8 no more than 16. Given a no-break space (C2 A0), it
    would cut à (C3 A0) in half.
#}
{% macro clickhouse__sqlsplit_strip(text, characters, ends) %}
    {% set narrow, has_wide = [], [] %}
    {% for letter in characters %}
        {% do narrow.append(letter) if letter.isascii() else has_wide.append(sqlsplit.contains(text, letter)) %}
    {% endfor %}
    {% set by_bytes = ('trimLeft(' if ends == 'leading' else 'trimBoth(') ~ text ~ ', ' ~ sqlsplit.literal(narrow | join) ~ ')' %}
    {% set run = '[' ~ sqlsplit.regex_set(characters) ~ ']+' %}
    {% set by_pattern = sqlsplit.regex_replace(text, sqlsplit.pattern('^' ~ run ~ ('' if ends == 'leading' else '|' ~ run ~ '$')), '') %}
    {% if narrow | length > 16 %}
        {{ return(by_pattern) }}
    {% endif %}
    {{ return(sqlsplit.when(has_wide | join(' or '), by_pattern, by_bytes) if has_wide else by_bytes) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_lower_ascii(text) -%}
    lower({{ text }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_lower(text) -%}
    lowerUTF8({{ sqlsplit.replacing(text, [['İ', 'i'], ['Σ', 'σ']]) }})
{%- endmacro %}


{#
    throwIf cannot show a cell, but the error for a text that an Enum lacks does. The fault is tested
    again, because a CASE does not keep ClickHouse from working out a branch that it will not take.
    With rand, a filter on the result is not moved ahead of a join that would have removed the row.
#}
{% macro clickhouse__sqlsplit_fail(message, fault) -%}
    toString(cast(if(({{ fault }}) and not ignore(rand()), {{ message }}, '') as Enum('')))
{%- endmacro %}


{% macro clickhouse__sqlsplit_full_match(text, parts) -%}
    match({{ text }}, {{ sqlsplit.own_pattern(sqlsplit.enclosed(parts, '^(?:', ')$')) }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_regex_group(text, own) -%}
    extract({{ text }}, {{ sqlsplit.pattern(own, own=true) }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_regex_replace(text, pattern, new) -%}
    replaceRegexpAll({{ text }}, {{ pattern }}, {{ sqlsplit.literal(new) }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_matches(text, parts, lead, lead_size) -%}
    extractAll(ifNull({{ text }}, ''), {{ sqlsplit.captured(parts, lead) }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_only_where(condition, general, otherwise, short) -%}
    {{ sqlsplit.when(condition, general, otherwise) }}
{%- endmacro %}


{# decodeURLComponent skips the two characters after a stray %, so that is escaped first: %%41 becomes %25%41. #}
{% macro clickhouse__sqlsplit_percent_decoded(text) %}
    {% set escaped = sqlsplit.regex_replace(sqlsplit.replace_all(text, '%', '%25'), "'%25([0-9A-Fa-f]{2})'", '%\\1') %}
    {{ return('arrayFirstOrNull(b -> isValidUTF8(b), [decodeURLComponent(' ~ escaped ~ ')])') }}
{% endmacro %}


{% macro clickhouse__sqlsplit_split(text, delimiter) -%}
    if(isNull({{ text }}), [], {{ sqlsplit.clickhouse_pieces(text, delimiter) }})
{%- endmacro %}


{# `split`, except that NULL has one piece, ''. That spares a copy of every list. #}
{% macro clickhouse_pieces(text, delimiter, limit=none) %}
    {% set function = 'splitByChar' if sqlsplit.size_in_bytes(delimiter) == 1 else 'splitByString' %}
    {{ return(function ~ '(' ~ sqlsplit.literal(delimiter) ~ ', ifNull(' ~ text ~ ", '')" ~ (', ' ~ limit if limit else '') ~ ')') }}
{% endmacro %}


{% macro clickhouse__sqlsplit_list_case(branches, otherwise) -%}
    {{ sqlsplit.case_of(branches, otherwise or '[]') }}
{%- endmacro %}


{% macro clickhouse__sqlsplit_lists_keep_null() %}
    {{ return(false) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_list_size(list) -%}
    length({{ list }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_list_element(list, n) -%}
    arrayElementOrNull({{ list }}, {{ n }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_list_slice(list, first, last) -%}
    arraySlice{{ sqlsplit.default__sqlsplit_list_slice(list, first, last).removeprefix('slice') }}
{%- endmacro %}


{% macro clickhouse__sqlsplit_list_join(list, glue) -%}
    arrayStringConcat({{ list }}, {{ sqlsplit.literal(glue) }})
{%- endmacro %}


{# `true or null` is true, and `false or null` is NULL. A CASE would copy the list for each value. #}
{% macro clickhouse__sqlsplit_list_has(list, value, present) -%}
    has({{ list }}, {{ sqlsplit.literal(value) }}){{ ' = (' ~ present ~ ' or null)' if present else '' }}
{%- endmacro %}


{% macro clickhouse__sqlsplit_stage_list_lookup(stages, list, keys, value) -%}
    arrayElementOrNull({{ list }}, indexOf({{ keys }}, {{ sqlsplit.literal(value) }}))
{%- endmacro %}


{% macro clickhouse__sqlsplit_list_reverse(list) -%}
    arrayReverse({{ list }})
{%- endmacro %}


{# arrayDistinct would drop NULL. #}
{% macro clickhouse__sqlsplit_stage_list_distinct(stages, list) -%}
    arrayFilter((p, n) -> n = 1, {{ list }}, arrayEnumerateUniq({{ list }}))
{%- endmacro %}


{% macro clickhouse__sqlsplit_list_map(list, body) -%}
    arrayMap(p -> {{ body | trim }}, {{ list }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_list_filter(list, condition) -%}
    arrayFilter(p -> {{ condition }}, {{ list }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_without_empty(list) -%}
    {{ sqlsplit.list_filter(list, "p is null or p <> ''") }}
{%- endmacro %}


{% macro clickhouse__sqlsplit_type_sql(type) %}
    {% if type.name == 'decimal' %}
        {{ return('Nullable(Decimal(' ~ type.precision ~ ', ' ~ type.scale ~ '))') }}
    {% endif %}
    {{ return('Nullable(' ~ {'integer': 'Int64', 'float': 'Float64', 'boolean': 'Bool', 'date': 'Date32'}[type.name] ~ ')') }}
{% endmacro %}


{# A cast to a Nullable type gives NULL for what it cannot read, but it reads 2023-02-29 as 1 March. #}
{% macro clickhouse__sqlsplit_try_cast(text, type) %}
    {% set value = 'cast(' ~ text ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')' %}
    {% set sound = {'float': 'isFinite(' ~ value ~ ')', 'date': 'toString(' ~ value ~ ') = ' ~ text}.get(type.name) %}
    {{ return(sqlsplit.when(sound, value) if sound else value) }}
{% endmacro %}


{% macro clickhouse__sqlsplit_true_or_false(flag) -%}
    toBool({{ flag }})
{%- endmacro %}


{% macro clickhouse__sqlsplit_bind(name, value, body, holds) -%}
    arrayMap({{ name }} -> {{ body }}, [{{ value }}])[1]
{%- endmacro %}


{# A setting decides whether the last piece under a limit holds the rest, so that piece is only counted. #}
{% macro clickhouse__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {% set count = places[-1] %}
    {% if merge and count == 1 %}
        {{ return([text]) }}
    {% elif merge and count > 8 %}
        {{ return(sqlsplit.stage_fields_from_list(stages, text, delimiter, places, merge)) }}
    {% endif %}
    {% set text, fields = sqlsplit.stage(stages, 'text', text, holds='cell'), [] %}
    {% set pieces = sqlsplit.clickhouse_pieces(text, delimiter, count if merge else count + 1) %}
    {% set pieces = sqlsplit.stage(stages, 'pieces', pieces, holds='list') %}
    {% for n in (places[:-1] if merge else places) %}
        {% do fields.append(sqlsplit.before(text, delimiter) if n == 1 else sqlsplit.list_element(pieces, n)) %}
    {% endfor %}
    {% if not merge %}
        {{ return(fields) }}
    {% endif %}
    {% set fields = sqlsplit.stage_all(stages, 'field', fields) %}
    {% set start = 'length(' ~ fields | join(') + length(') ~ ') + ' ~ ((count - 1) * sqlsplit.size_in_bytes(delimiter) + 1) %}
    {{ return(fields + ['substring(' ~ text ~ ', if(length(' ~ pieces ~ ') = ' ~ count ~ ', ' ~ start ~ ', null))']) }}
{% endmacro %}


{# For an empty list, LEFT ARRAY JOIN gives the type's default: NULL if it is Nullable, and 0 for a place. #}
{% macro clickhouse__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set item, place = stages.stem ~ 'item', stages.stem ~ 'place' %}
    {% set is_plain = how.outer and how.split_from %}
    {% set list, pieces = sqlsplit.clickhouse_pieces(how.split_from[0], how.split_from[1]) if is_plain else lists[0], [item] %}
    {% if lists | length > 1 %}
        {% set list, pieces = 'arrayZipUnaligned(' ~ lists | join(', ') ~ ')', [] %}
        {% for n in range(1, lists | length + 1) %}
            {% do pieces.append(item ~ '.' ~ n) %}
        {% endfor %}
    {% endif %}
    {% set list = sqlsplit.stage(stages, 'list', list, holds='list') %}
    {% set places = 'arrayEnumerate(' ~ list ~ ')' %}
    {% if how.distinct %}
        {% set list, places = sqlsplit.stage_clickhouse_firsts(stages, list, places, how) %}
    {% endif %}

    {% set position = 'toInt64(' ~ place ~ ')' %}
    {% if is_plain or (how.outer and how.numbered) %}
        {% set real = how.split_from[0] ~ ' is not null' if is_plain else place ~ ' > 0' %}
        {% set position = 'if(' ~ real ~ ', ' ~ position ~ ', null)' %}
        {% set pieces = ['if(' ~ real ~ ', ' ~ item ~ ', null)'] if lists | length == 1 else pieces %}
    {% elif how.outer and lists | length == 1 %}
        {% set list = sqlsplit.array_list(list) %}
    {% endif %}
    {% set join = ('left ' if how.outer and not is_plain else '') ~ 'array join ' ~ list ~ ' as ' ~ item
        ~ (', ' ~ places ~ ' as ' ~ place if how.numbered else '') %}
    {{ return(sqlsplit.stage_of_rows(stages, pieces, position if how.numbered else none, join)) }}
{% endmacro %}


{# The list and its places, with only the first of equal elements. arrayDistinct would drop NULL. #}
{% macro stage_clickhouse_firsts(stages, list, places, how) %}
    {% if not (how.numbered or how.may_hold_null) %}
        {{ return(['arrayDistinct(' ~ list ~ ')', none]) }}
    {% endif %}
    {% set firsts = 'arrayFilter((p, n) -> n = 1, ' ~ sqlsplit.each() ~ ', arrayEnumerateUniq(' ~ list ~ '))' %}
    {{ return(sqlsplit.stage_all(
        stages, 'firsts', [sqlsplit.applied(firsts, list), sqlsplit.applied(firsts, places)],
        'Equal pieces are numbered from 1, and the first of each set stays.', 'list'
    )) }}
{% endmacro %}


{# https://clickhouse.com/docs/operations/settings/settings#max_query_size #}
{% macro clickhouse__sqlsplit_query(query) %}
    {% set frame, query = sqlsplit.open_query(query), sqlsplit.clickhouse_unhidden(query) %}
    {% set last = query.steps[-1] if query.steps and sqlsplit.clickhouse_joins_last(query.steps[-1]) else none %}
    {% for step in (query.steps[:-1] if last else query.steps) %}
        {% do sqlsplit.add_step(frame, step) %}
    {% endfor %}
    {% set query = sqlsplit.rewritten_query(query, sqlsplit.definitions_of(last)) if last else query %}

    {% set hidden = frame.helpers + sqlsplit.identifiers(query.left_out) %}
    {% set star = '*' ~ (' except (' ~ hidden | join(', ') ~ ')' if hidden else '')
        ~ (' replace strict (' ~ sqlsplit.aliased(query.replaced) | join(', ') ~ ')' if query.replaced else '') %}
    {% set carried = [star] + sqlsplit.clickhouse_clash_check(query) if query.all else sqlsplit.kept_entries(query) %}
    {% set sql = sqlsplit.close_query(query, frame, carried, sqlsplit.from_clause(frame, last.join if last else '')) %}
    {{ return(sqlsplit.within_limit(sql, 262144, 'ClickHouse')) }}
{% endmacro %}


{# Whether the last SELECT can make the rows itself, without repeating more than a name. #}
{% macro clickhouse_joins_last(step) %}
    {% for column in step.columns if step.makes_rows and column.uses > 1 and '(' in column.sql %}
        {{ return(false) }}
    {% endfor %}
    {{ return(step.makes_rows) }}
{% endmacro %}


{#
    An alias hides the column of its name in the whole SELECT: in `f(a) as a, g(a) as b`, g gets f(a).
    Where one new column's name may be read by another, the values are worked out in a step before.
#}
{% macro clickhouse_unhidden(query) %}
    {% set columns, read = query.replaced + query.added, [] %}
    {% for column in columns %}
        {% do read.extend(modules.re.findall('\u0000[<.]([^\u0000]*)\u0000>', column.sql)) %}
    {% endfor %}
    {% set words = sqlsplit.tokens_of(read | unique(case_sensitive=true) | join(' ')) %}
    {% set hiding = [] %}
    {% for column in columns if columns | length > 1 %}
        {% set quoted = sqlsplit.replaced(column.name, sqlsplit.name_rules().escapes) %}
        {% do hiding.extend([column.name, '`' ~ quoted ~ '`', '"' ~ column.name ~ '"'] | select('in', words) | list) %}
    {% endfor %}
    {% if not hiding %}
        {{ return(query) }}
    {% endif %}

    {% set step, result = sqlsplit.empty_stage('results', 'A new name would hide the column that these read.'), {'replaced': [], 'added': []} %}
    {% for field in result %}
        {% for column in query[field] %}
            {% do result[field].append({'name': column.name, 'sql': sqlsplit.add_helper(query.stages, step, 'result', column.sql)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(dict(query, steps=query.steps + [step], replaced=result.replaced, added=result.added)) }}
{% endmacro %}


{#
    Of two columns with one name ClickHouse renames one. Where the source's columns are not known, this
    entry selects nothing unless one has a new name, and then fails, since there is no such function.
#}
{% macro clickhouse_clash_check(query) %}
    {% set names = [] %}
    {% for column in query.added if query.kept is none and column.name not in query.left_out %}
        {% do names.append(sqlsplit.regex_for(column.name)) %}
    {% endfor %}
    {% set pattern = sqlsplit.pattern('^(' ~ names | join('|') ~ ')$') %}
    {{ return(['columns(' ~ pattern ~ ') apply (fail_as_the_source_has_this_column)'] if names else []) }}
{% endmacro %}
