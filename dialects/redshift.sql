{#
    Amazon Redshift, by its documentation alone. A list is a text (shared/text_lists.sql), and is a
    SUPER array only to become rows. Comparisons ignore trailing spaces, so no text is compared bare.
    redshift_not_postgres.sql has the operations that would otherwise be PostgreSQL's.
#}

{% macro redshift__sqlsplit_refusals() %}
    {% set reason = 'which has no way to work on each element of a list' %}
    {{ return([
        {'option': 'call', 'choices': ['split_list', 'accepted_pieces'], 'reason': reason},
        {'option': 'quote', 'reason': reason},
        {'option': 'escape', 'reason': reason},
        {'option': 'distinct', 'reason': reason},
        {'option': 'syntax', 'choices': ['json', 'python', 'postgres', 'object'], 'reason': reason},
        {'option': 'syntax', 'choices': ['array'], 'reason': "where a SUPER column can be split only if it holds text, with syntax='delimited'"},
        {'option': 'decode', 'reason': 'which has no URL decoder'}
    ]) }}
{% endmacro %}


{% macro redshift__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({
        'folds': 'lower', 'ignores_case': 'ascii', 'stores_case': false, 'longest': 127, 'counts_bytes': true,
        'not_in_tables': '\t\n\r',
        'reserved': (
            ' aes128 aes256 allowoverwrite az64 backup blanksasnull bytedict bzip2 credentials current_user_id deflate '
            ~ 'defrag delta delta32k disable emptyasnull enable encode encrypt encryption explicit globaldict256 '
            ~ 'globaldict64k gzip identity language lun luns lzo lzop mostly8 mostly13 mostly16 mostly32 off offline '
            ~ 'oid old open parallel permissions raw readratio recover rejectlog resort restore snapshot sysdate '
            ~ 'system tag tdes text255 text32k timestamp truncatecolumns wallet without '
        )
    })) }}
{% endmacro %}


{# chr is documented for ASCII only, so a no-break space is written as itself. #}
{% macro redshift__sqlsplit_literal(text, own) %}
    {% do sqlsplit.require('\u0000' not in text, 'text', 'cannot hold a NUL on this engine', text) %}
    {% set parts = [] %}
    {% for part in sqlsplit.replaced(text, [['\\', '\\\\'], ["'", "''"]]).split('\u00a0') %}
        {% do parts.extend(([] if loop.first else ["'\u00a0'"]) + ([sqlsplit.with_chr_calls(part, own)] if part or not text else [])) %}
    {% endfor %}
    {{ return(sqlsplit.concat(parts)) }}
{% endmacro %}


{% macro redshift__sqlsplit_quoted_token() %}
    {{ return(sqlsplit.backslash_tokens('"[^"]*"|\\$\\$.*?\\$\\$')) }}
{% endmacro %}


{# A bare varchar would cut the text at 256 bytes, and a boolean cannot be cast. #}
{% macro redshift__sqlsplit_as_text(value, kind) -%}
    {% if kind == 'boolean' -%}
        case {{ value }} when true then 'true' when false then 'false' end
    {%- else -%}
        collate(cast({{ value }} as varchar(65535)), 'case_sensitive')
    {%- endif %}
{%- endmacro %}


{# A SUPER array cast to text is NULL. The message reads the cell, as a constant would fail while planning. #}
{% macro redshift__sqlsplit_unless_lost(result, cell) %}
    {% set message = sqlsplit.concat(["'sqlsplit: cannot split a SUPER array or object'", 'coalesce(' ~ cell.text ~ ", '')"]) %}
    {% set failure = sqlsplit.when(cell.text ~ ' is null and ' ~ sqlsplit.operand(cell.sql) ~ ' is not null', sqlsplit.fail(message, 'true')) %}
    {{ return(sqlsplit.when(failure ~ ' is null', result) if cell.kind in ['unknown', 'array'] else result) }}
{% endmacro %}


{# The docs leave out the size only after FROM. #}
{% macro redshift__sqlsplit_substring(text, start, size) -%}
    substring({{ text }}{{ ' from ' ~ start if size is none else ', ' ~ start ~ ', ' ~ size }})
{%- endmacro %}


{% macro redshift__sqlsplit_starts_with(text, mark) -%}
    {{ sqlsplit.position(text, mark) }} = 1
{%- endmacro %}


{% macro redshift__sqlsplit_is_in(text, texts) %}
    {% if texts == [''] %}
        {{ return('length(' ~ text ~ ') = 0') }}
    {% endif %}
    {% set ended = [] %}
    {% for one in texts %}
        {% do ended.append(one ~ '$') %}
    {% endfor %}
    {{ return(sqlsplit.default__sqlsplit_is_in(text ~ " || '$'", ended)) }}
{% endmacro %}


{% macro redshift__sqlsplit_not_empty(text) -%}
    length({{ text }}) > 0
{%- endmacro %}


{% macro redshift__sqlsplit_null_if_empty(text) -%}
    {{ sqlsplit.when(sqlsplit.not_empty(text), text) }}
{%- endmacro %}


{# split_part counts only from the start. #}
{% macro redshift__sqlsplit_after_last(text, mark) -%}
    reverse({{ sqlsplit.before('reverse(' ~ text ~ ')', mark | list | reverse | join) }})
{%- endmacro %}


{% macro redshift__sqlsplit_strip(text, characters, ends) -%}
    {{ 'ltrim' if ends == 'leading' else 'btrim' }}({{ text }}, {{ sqlsplit.literal(characters) }})
{%- endmacro %}


{% macro redshift__sqlsplit_lower(text) -%}
    lower(translate({{ text }}, 'İΣ', 'iσ'))
{%- endmacro %}


{# No function raises, but a bad number does. #}
{% macro redshift__sqlsplit_fail(message, fault) -%}
    cast(cast({{ message }} as integer) as varchar)
{%- endmacro %}


{# A pattern must be one literal. Each is read as PCRE, by the parameter 'p', so it can spell any character. ^ may match at each line. #}
{% macro redshift__sqlsplit_pattern(text, own) %}
    {% set text = '\\A' ~ text[1:] if text.startswith('^') else text %}
    {% set spelt = sqlsplit.replaced(text, sqlsplit.backslash_escapes()[1:] + ([] if own else [['\\{', '{']])) %}
    {% set coded = sqlsplit.with_codes(spelt, '\u0000', own).replace('\u000000a0', '\u00a0').replace('\u000000', '\\x') %}
    {{ return("'" ~ sqlsplit.replaced(coded, [['\\', '\\\\'], ["'", "''"]]) ~ "'") }}
{% endmacro %}


{# ^ and $ may match at each line, so the text gets an end that no pattern of ours holds. #}
{% macro redshift__sqlsplit_full_match(text, parts) -%}
    regexp_substr({{ text }} || ';', {{ sqlsplit.pattern('(?:' ~ parts | join ~ ');', own=true) }}, 1, 1, 'p') = {{ text }} || ';'
{%- endmacro %}


{# The docs have no group in a replacement. Only a URL's // needs one, and that goes before the whole text. #}
{% macro redshift__sqlsplit_regex_replace(text, pattern, new) %}
    {% if new == '//\\1' %}
        {{ return(sqlsplit.when('regexp_count(' ~ text ~ ', ' ~ pattern ~ ", 1, 'p') > 0", "'//'", "''") ~ ' || ' ~ text) }}
    {% endif %}
    {{ return('regexp_replace(' ~ text ~ ', ' ~ pattern ~ ', ' ~ sqlsplit.literal(new) ~ ", 1, 'p')") }}
{% endmacro %}


{% macro redshift__sqlsplit_regex_group(text, own) -%}
    regexp_substr({{ text }}, {{ sqlsplit.pattern(own, own=true) }}, 1, 1, 'pe')
{%- endmacro %}


{% macro redshift__sqlsplit_split(text, delimiter) -%}
    {{ sqlsplit.bar_split(text, [delimiter]) }}
{%- endmacro %}


{% macro redshift__sqlsplit_split_on_several(text, options) -%}
    {{ sqlsplit.bar_split(text, options.delimiters) }}
{%- endmacro %}


{% macro redshift__sqlsplit_list_of(texts) %}
    {% set parts = [] %}
    {% for text in texts %}
        {% do parts.extend(["'|'", sqlsplit.replacing(text, sqlsplit.bar_escapes())]) %}
    {% endfor %}
    {{ return(sqlsplit.concat(parts)) }}
{% endmacro %}


{% macro redshift__sqlsplit_list_size(list) -%}
    regexp_count({{ list }}, '[|]')
{%- endmacro %}


{% macro redshift__sqlsplit_list_element(list, n) %}
    {% set part = 'split_part(' ~ list ~ ", '|', " ~ (n + 1) ~ ')' if n > 0 else 'reverse(split_part(reverse(' ~ list ~ "), '|', " ~ n | abs ~ '))' %}
    {{ return(sqlsplit.when(sqlsplit.list_size(list) ~ ' >= ' ~ n | abs, sqlsplit.bar_unescaped(part))) }}
{% endmacro %}


{# Starting at 0 leaves the last character off, with no size that could be negative. #}
{% macro redshift__sqlsplit_list_slice(list, first, last) %}
    {% set bar = 'least(' ~ (last + 1) ~ ', ' ~ sqlsplit.place_in(list, -1, 1) ~ ')' if last > 0 else sqlsplit.clipped_place(list, last + 1) %}
    {% set head = list if last == -1 else sqlsplit.substring(list, 0, 'regexp_instr(' ~ list ~ " || '|', '[|]', 1, " ~ bar ~ ')') %}
    {{ return(sqlsplit.substring(head, 'regexp_instr(' ~ list ~ ", '[|]', 1, " ~ sqlsplit.clipped_place(list, first) ~ ')')) }}
{% endmacro %}


{% macro redshift__sqlsplit_list_join(list, glue) -%}
    {{ sqlsplit.bar_unescaped(sqlsplit.replace_all(sqlsplit.substring(list, 2), '|', sqlsplit.bar_escaped(glue))) }}
{%- endmacro %}


{% macro redshift__sqlsplit_list_has(list, value, present) -%}
    {{ sqlsplit.contains(list ~ " || '|'", '|' ~ sqlsplit.bar_escaped(value) ~ '|') }}
{%- endmacro %}


{% macro redshift__sqlsplit_without_empty(list) -%}
    {{ sqlsplit.bar_filled(list) }}
{%- endmacro %}


{% macro redshift__sqlsplit_filled_pieces(list, options) -%}
    {{ sqlsplit.bar_filled(list, options.trim) }}
{%- endmacro %}


{# Only trimming can be done to every element at once. #}
{% macro redshift__sqlsplit_list_after(list, step) %}
    {% set bars = sqlsplit.pattern(sqlsplit.regex_padding() ~ '[|]' ~ sqlsplit.regex_padding()) %}
    {{ return(sqlsplit.strip(sqlsplit.regex_replace(list, bars, '|'), sqlsplit.whitespace()) if step.name == 'trimmed' else sqlsplit.redshift_lacks()) }}
{% endmacro %}


{% macro redshift__sqlsplit_type_sql(type) -%}
    {{ 'double precision' if type.name == 'float' else sqlsplit.default__sqlsplit_type_sql(type) }}
{%- endmacro %}


{# The docs do not say what a cast makes of a float that is too small, or of 31 April. #}
{% macro redshift__sqlsplit_try_cast(text, type) %}
    {% set value = 'try_cast(' ~ text ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')' %}
    {% if type.name == 'float' %}
        {% set tiny = 'length(' ~ text ~ ') < 300 and regexp_count(' ~ text ~ ", '[eE]-0*[3-9][0-9][0-9]') > 0" %}
        {{ return('coalesce(' ~ sqlsplit.if_finite(value) ~ ', ' ~ sqlsplit.when(tiny, '0') ~ ')') }}
    {% endif %}
    {{ return(sqlsplit.when('to_char(' ~ value ~ ", 'YYYY-MM-DD') = " ~ text, value) if type.name == 'date' else value) }}
{% endmacro %}


{% macro redshift__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {{ return(sqlsplit.stage_fields_by_split_part(stages, text, delimiter, places, merge)) }}
{% endmacro %}


{# Marks would take a group in a replacement. regexp_instr gives 0 for a match that is not there. #}
{% macro redshift__sqlsplit_stage_range_as_written(stages, text, list, first, last, options) %}
    {% set find = 'regexp_instr(' ~ text ~ ', ' ~ sqlsplit.pattern(sqlsplit.regex_for_any(options.delimiters)) ~ ', 1, ' %}
    {% set end = 'coalesce(nullif(' ~ find ~ sqlsplit.place_in(list, last) ~ ", 0, 'p'), 0), length(" ~ text ~ ') + 1)' %}
    {% set start = 'greatest(' ~ find ~ sqlsplit.place_in(list, first, -1) ~ ", 1, 'p'), 1)" %}
    {{ return(sqlsplit.substring(text if last == -1 else sqlsplit.substring(text, 0, end), start)) }}
{% endmacro %}


{% macro redshift__sqlsplit_stage_lookup(stages, text, spellings, options) %}
    {% if sqlsplit.can_search(spellings, options) %}
        {{ return(sqlsplit.stage_searched_values(stages, text, spellings, options)) }}
    {% endif %}
    {% set pairs, values = sqlsplit.stage_split(stages, sqlsplit.stage(stages, text.name, text.sql, text.comment), options), [] %}
    {% set pairs = sqlsplit.stage_bar_pairs(stages, sqlsplit.stage_each_piece(stages, pairs, sqlsplit.cleaning(options)), options) %}
    {% for key in spellings %}
        {% set pattern = sqlsplit.pattern(sqlsplit.bar_key_pattern(key, options) ~ '~s[^|]' ~ ('+' if options.empty == 'drop' else '*')) %}
        {% set place = 1 if options.duplicates != 'last' else 'greatest(regexp_count(' ~ pairs ~ ', ' ~ pattern ~ ", 1, 'p'), 1)" %}
        {% set pair = sqlsplit.stage(stages, 'pair', 'regexp_substr(' ~ pairs ~ ', ' ~ pattern ~ ', 1, ' ~ place ~ ", 'p')") %}
        {% do values.append(sqlsplit.bar_unescaped(sqlsplit.replace_all(sqlsplit.after(pair, '~s'), '~s', sqlsplit.bar_escaped(options.separator)))) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{% macro redshift__sqlsplit_stage_any_pair_wanted(stages, pairs, spellings, options) %}
    {% set key = sqlsplit.bar_key_pattern(spellings, options) if spellings else '[|](?:[^|~]|~[^s])*' %}
    {% set pattern = sqlsplit.pattern(key ~ '(?:~s' ~ ('[^|]' if options.empty == 'drop' else '') ~ '|(?![^|]))') %}
    {{ return('regexp_instr(' ~ sqlsplit.stage_bar_pairs(stages, pairs, options) ~ ', ' ~ pattern ~ ", 1, 1, 0, 'p') > 0") }}
{% endmacro %}


{% macro redshift__sqlsplit_stage_each(stages, values, steps) %}
    {{ return(sqlsplit.stage_each_in_turn(stages, values, steps)) }}
{% endmacro %}


{% macro redshift__sqlsplit_bind(name, value, body, holds) %}
    {{ return(none) }}
{% endmacro %}


{#
    The docs say nothing of an outer unnest, or of what split_to_array makes of NULL or of an empty
    piece. So each piece starts with a dot, and a row with no pieces gets a dummy, '~', or no element.
#}
{% macro redshift__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set lists, element, index = sqlsplit.stage_all(stages, 'pieces', lists, holds='list'), stages.stem ~ 'element', stages.stem ~ 'index' %}
    {% set input, pieces = lists[0], [] %}
    {% if lists | length > 1 %}
        {% set input = sqlsplit.stage(stages, 'places', "repeat('|', " ~ sqlsplit.longest_size(lists) ~ ')', holds='list') %}
        {% for list in lists %}
            {% set part = 'split_part(' ~ list ~ ", '|', cast(" ~ index ~ ' as integer) + 2)' %}
            {% do pieces.append(sqlsplit.when(index ~ ' < ' ~ sqlsplit.list_size(list), sqlsplit.bar_unescaped(part))) %}
        {% endfor %}
    {% else %}
        {% set text = 'cast(' ~ element ~ ' as varchar(65535))' %}
        {% do pieces.append(sqlsplit.bar_unescaped(sqlsplit.substring('nullif(' ~ text ~ ", '~')" if how.outer else text, 2))) %}
    {% endif %}

    {% set filled, dotted = sqlsplit.not_empty(input), sqlsplit.substring(sqlsplit.replace_all(input, '|', '|.'), 2) %}
    {% set array = sqlsplit.stage(
        stages, 'array', sqlsplit.when(filled, 'split_to_array(' ~ dotted ~ ", '|')", "array('~')" if how.outer else 'array()'),
        'A dot before each piece keeps the empty ones.' ~ (' A ~ keeps a row that has none.' if how.outer else ''), 'other', pinned=true
    ) %}
    {% set position = sqlsplit.when(filled, index ~ ' + 1') if how.outer else index ~ ' + 1' %}
    {{ return(sqlsplit.stage_of_rows(
        stages, pieces, position if how.numbered else none,
        ', ' ~ sqlsplit.users_column(array) ~ ' as ' ~ element ~ (' at ' ~ index if how.numbered or lists | length > 1 else '')
    )) }}
{% endmacro %}


{# A star cannot replace a column, and the docs show EXCLUDE only after a star that stands alone. #}
{% macro redshift__sqlsplit_query(query) %}
    {% set returning = query.added | map(attribute='name') | map('lower') | select('in', query.left_out | map('lower') | list) | list %}
    {% if query.kept is none and (query.replaced or returning) %}
        {{ return(none) }}
    {% endif %}
    {% set frame, rest = sqlsplit.open_query(query), sqlsplit.with_bars_explained(query.steps) %}
    {% for step in query.steps %}
        {% if not rest[1:] | selectattr('makes_rows') | list %}
            {% break %}
        {% endif %}
        {% do sqlsplit.add_step(frame, rest.pop(0)) %}
        {# The docs unnest only through an alias, so the CTE gets one as a table would. #}
        {% do frame.update({'is_table': rest[0].makes_rows}) %}
    {% endfor %}
    {% if query.kept is not none %}
        {{ return(sqlsplit.query_in_ctes(dict(query, steps=rest), frame=frame)) }}
    {% elif not (query.steps or query.left_out or query.selected) %}
        {{ return(sqlsplit.close_query(query, frame, ['*'], 'from ' ~ frame.input)) }}
    {% endif %}

    {% for step in rest %}
        {% do sqlsplit.add_step(frame, step) %}
    {% endfor %}
    {% do sqlsplit.add_cte(frame, 'result', sqlsplit.select_list(['*'] + sqlsplit.aliased(query.added), '    ') ~ '\n    from ' ~ frame.input) %}
    {% set star = '* exclude (' ~ (frame.helpers + sqlsplit.identifiers(query.left_out)) | join(', ') ~ ')' %}
    {{ return(sqlsplit.close_query(dict(query, added=[]), frame, [star], 'from ' ~ frame.input)) }}
{% endmacro %}


{# A bare literal has no type here, and fails as a column of a CTE. #}
{% macro redshift__sqlsplit_inline_rows(columns, rows) %}
    {% set typed = [] %}
    {% for row in rows %}
        {% do typed.append([]) %}
        {% for value in row %}
            {% do typed[-1].append('cast(' ~ value ~ ' as varchar(65535))' if "'" in value else value) %}
        {% endfor %}
    {% endfor %}
    {{ return(sqlsplit.default__sqlsplit_inline_rows(columns, typed)) }}
{% endmacro %}
