{#
    MySQL 8.0.21 or later. MariaDB has no lateral joins, so it is not this dialect.

    A list is a JSON array of strings and nulls. A cell becomes one by quoting it and
    closing the quotes at each delimiter:   a;b   becomes   "a;b"   and then   ["a","b"]

    Nothing here may cut a text short, as group_concat and narrow columns do, or raise a warning,
    which is an error in an INSERT or a CREATE TABLE.
#}

{# The reserved words that `is_keyword` lacks, then the names that would start a literal: _latin1'a'. #}
{% macro mysql__sqlsplit_name_rules() %}
    {{ return(sqlsplit.common_name_rules({'quote': '`', 'escapes': [['`', '``']], 'longest': 64, 'reserved': (
        ' accessible add asensitive before blob call cascade change character condition continue convert cume_dist databases '
        ~ 'day_hour day_microsecond day_minute day_second dec delayed dense_rank deterministic distinctrow div dual each empty '
        ~ 'enclosed escaped exit explain first_value float4 float8 force fulltext get high_priority hour_microsecond '
        ~ 'hour_minute hour_second index infile inout insensitive int1 int2 int3 int4 int8 io_after_gtids io_before_gtids '
        ~ 'iterate key keys kill lag last_value lead leave library linear lines load lock long longblob longtext loop '
        ~ 'low_priority manual master_bind master_ssl_verify_server_cert match maxvalue mediumblob mediumint mediumtext '
        ~ 'middleint minute_microsecond minute_second mod modifies no_write_to_binlog nth_value ntile optimize optimizer_costs '
        ~ 'option optionally outfile parallel percent_rank purge rank read read_write real release rename repeat require '
        ~ 'resignal restrict return row_number schema schemas second_microsecond sensitive separator signal spatial specific '
        ~ 'sql sql_big_result sql_calc_found_rows sql_small_result sqlexception sqlstate sqlwarning ssl starting stored '
        ~ 'straight_join system terminated tinyblob tinyint tinytext undo unlock unsigned usage use utc_date utc_time '
        ~ 'utc_timestamp varbinary varcharacter varying virtual while write xor year_month zerofill _armscii8 _ascii _big5 '
        ~ '_binary _cp1250 _cp1251 _cp1256 _cp1257 _cp850 _cp852 _cp866 _cp932 _dec8 _eucjpms _euckr _filename _gb18030 '
        ~ '_gb2312 _gbk _geostd8 _greek _hebrew _hp8 _keybcs2 _koi8r _koi8u _latin1 _latin2 _latin5 _latin7 _macce _macroman '
        ~ '_sjis _swe7 _tis620 _ucs2 _ujis _utf16 _utf16le _utf32 _utf8 _utf8mb3 _utf8mb4 '
    )})) }}
{% endmacro %}


{# A name is utf8mb3, so it has no emoji. It cannot end in white space, and an alias loses any at its start. #}
{% macro mysql__sqlsplit_storable_name(name) %}
    {% set letters = [] %}
    {% for letter in name %}
        {% set lost = letter > '\uffff' or ((loop.first or loop.last) and (letter <= ' ' or letter == '\u007f')) %}
        {% do letters.append('_' if lost else letter) %}
    {% endfor %}
    {{ return(letters | join) }}
{% endmacro %}


{# A literal cannot hold a character's code, but JSON can. #}
{% macro mysql__sqlsplit_literal(text, own) %}
    {% set escaped = sqlsplit.replaced(text, sqlsplit.backslash_escapes()).replace("'", "''") %}
    {% if not sqlsplit.coded_characters(escaped, own) %}
        {{ return("'" ~ escaped ~ "'") }}
    {% endif %}
    {{ return('json_unquote(' ~ sqlsplit.literal('"' ~ sqlsplit.mysql_json_escaped(text) ~ '"') ~ ')') }}
{% endmacro %}


{% macro mysql_json_escaped(text) %}
    {{ return(sqlsplit.with_codes(sqlsplit.replaced(text, sqlsplit.backslash_escapes() + [['"', '\\"']]), '\\u')) }}
{% endmacro %}


{% macro mysql__sqlsplit_quoted_token() %}
    {{ return(sqlsplit.backslash_tokens('"(?:[^"\\\\]|\\\\.)*"|`[^`]*`')) }}
{% endmacro %}


{# The only collation under which case, accents and trailing spaces all count. #}
{% macro mysql__sqlsplit_as_text(value, kind) -%}
    convert({{ value }} using utf8mb4) collate utf8mb4_0900_bin
{%- endmacro %}


{% macro mysql__sqlsplit_concat(parts) -%}
    concat({{ parts | join(', ') }})
{%- endmacro %}


{% macro mysql__sqlsplit_text_length(text) -%}
    char_length({{ text }})
{%- endmacro %}


{% macro mysql__sqlsplit_position(text, mark) -%}
    instr({{ text }}, {{ sqlsplit.literal(mark) }})
{%- endmacro %}


{% macro mysql__sqlsplit_starts_with(text, mark) -%}
    left({{ text }}, {{ mark | length }}) = {{ sqlsplit.literal(mark) }}
{%- endmacro %}


{% macro mysql__sqlsplit_before(text, mark) -%}
    substring_index({{ text }}, {{ sqlsplit.literal(mark) }}, 1)
{%- endmacro %}


{% macro mysql__sqlsplit_after_last(text, mark) -%}
    substring_index({{ text }}, {{ sqlsplit.literal(mark) }}, -1)
{%- endmacro %}


{# trim takes no set of characters. A pattern for the end would be tried at every place, up to regexp_time_limit. #}
{% macro mysql__sqlsplit_strip(text, characters, ends) %}
    {% set start = sqlsplit.pattern('^[' ~ sqlsplit.regex_set(characters) ~ ']+') %}
    {% set stripped = sqlsplit.regex_replace(text, start, '') %}
    {{ return(stripped if ends == 'leading' else 'reverse(' ~ sqlsplit.regex_replace('reverse(' ~ stripped ~ ')', start, '') ~ ')') }}
{% endmacro %}


{# Most pieces are ASCII, with visible ends once their spaces are gone, and need no pattern. #}
{% macro mysql__sqlsplit_trimmed(text, short) %}
    {% set visible %}
        ascii(trim({{ text }})) > 32 and ascii(right(trim({{ text }}), 1)) > 32 and length({{ text }}) = char_length({{ text }})
    {% endset %}
    {% set stripped = sqlsplit.strip(text, sqlsplit.whitespace()) %}
    {{ return(stripped if short else sqlsplit.when(visible | trim, 'trim(' ~ text ~ ')', stripped)) }}
{% endmacro %}


{# Read as Hebrew, any byte is a character, and only A to Z have a lower case. #}
{% macro mysql__sqlsplit_lower_ascii(text) -%}
    ({{ sqlsplit.as_text(sqlsplit.mysql_bytes('lower(convert(' ~ sqlsplit.mysql_bytes(text) ~ ' using hebrew))')) }})
{%- endmacro %}


{% macro mysql_bytes(text) -%}
    cast({{ text }} as binary)
{%- endmacro %}


{#
    A text that outgrows max_allowed_packet (64 MB) silently becomes NULL, and a cell's JSON can be ten times its size.
    Only JSON does not equal its own text, which tells it where the type is not known.
#}
{% macro mysql__sqlsplit_unless_lost(result, cell) %}
    {% set sound, rule = 'length(' ~ cell.sql ~ ') <= 6000000', 'a cell of over 6 MB' %}
    {% if cell.kind == 'unknown' and cell.syntax == 'delimited' %}
        {% set sound, rule = sound ~ ' and ' ~ sqlsplit.operand(cell.sql) ~ ' = ' ~ cell.text, rule ~ ', or JSON with no syntax' %}
    {% endif %}
    {% set failure = sqlsplit.fail("concat('sqlsplit: " ~ rule ~ ": ', left(" ~ cell.sql ~ ', 40))', 'true') %}
    {{ return(sqlsplit.when(sound ~ ' or ' ~ failure, result)) }}
{% endmacro %}


{# No function raises, but a bad UUID does. #}
{% macro mysql__sqlsplit_fail(message, fault) -%}
    uuid_to_bin({{ message }})
{%- endmacro %}


{% macro mysql__sqlsplit_pattern(text, own) -%}
    {{ sqlsplit.default__sqlsplit_pattern(text.replace('\u00a0', '\\xa0'), own) }}
{%- endmacro %}


{% macro mysql__sqlsplit_repeated(body) %}
    {{ return('(?:' ~ body ~ ')*+') }}
{% endmacro %}


{% macro mysql__sqlsplit_regex_replace(text, pattern, new) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ sqlsplit.literal(new.replace('\\', '\\\\').replace('\\\\1', '$1')) }})
{%- endmacro %}


{# No function gives a group, so the whole text is replaced by it. #}
{% macro mysql__sqlsplit_regex_group(text, own) -%}
    {{ sqlsplit.regex_replace(text, sqlsplit.pattern('(?s)' ~ own ~ '.*|.+', own=true), '\\1') }}
{%- endmacro %}


{# Each match becomes its group and a mark. What follows the last match is no element. #}
{% macro mysql__sqlsplit_matches(text, parts, lead, lead_size) %}
    {% set mark = sqlsplit.mysql_marks(lead ~ parts | join) %}
    {% set marked = sqlsplit.regex_replace(
        sqlsplit.replace_all(text, mark.lead, mark.own_lead), sqlsplit.captured(parts, lead, '(?s).*?'), '\\1' ~ mark.cut
    ) %}
    {{ return('json_remove(' ~ sqlsplit.mysql_split_at_marks(marked, mark) ~ ", '$[last]')") }}
{% endmacro %}


{% macro mysql__sqlsplit_only_where(condition, general, otherwise, short) -%}
    {{ sqlsplit.when(condition, general, otherwise) }}
{%- endmacro %}


{% macro mysql__sqlsplit_where_holds(text, mark, value, column) -%}
    {{ sqlsplit.when(sqlsplit.contains(text, mark), value) }}
{%- endmacro %}


{# As in marks.sql, but of characters that neither `used` nor any of JSON's escapes holds. #}
{% macro mysql_marks(used) %}
    {% set free = '@XYZWVQJKGH#!;_<>' | list | reject('in', used) | list %}
    {% do sqlsplit.require(free | length >= 3, 'delimiter', 'must leave three of G, H, J, K, Q and V to Z unused', used) %}
    {{ return({'lead': free[0], 'own_lead': free[0] ~ free[1], 'cut': free[0] ~ free[2]}) }}
{% endmacro %}


{% macro mysql_split_at_marks(marked, mark) %}
    {{ return(sqlsplit.mysql_array(marked, [[mark.cut, '","'], [mark.own_lead, mark.lead]])) }}
{% endmacro %}


{# Left as text, the list of a longtext column would be cut short: json_quote's declared width overflows. #}
{% macro mysql_array(text, replacements) -%}
    cast(concat('[', {{ sqlsplit.replacing('json_quote(' ~ text ~ ')', replacements) }}, ']') as json)
{%- endmacro %}


{# A delimiter that JSON would escape, or that could be found in an escape such as \n, becomes a mark first. #}
{% macro mysql__sqlsplit_split(text, delimiter) %}
    {% if modules.re.search('^[0-9a-fnrtu]|["\\\\\\x00-\\x1f]', delimiter) %}
        {% set mark = sqlsplit.mysql_marks(delimiter) %}
        {{ return(sqlsplit.mysql_split_at_marks(sqlsplit.replacing(text, [[mark.lead, mark.own_lead], [delimiter, mark.cut]]), mark)) }}
    {% endif %}
    {{ return(sqlsplit.mysql_array(text, [[delimiter, '","']])) }}
{% endmacro %}


{% macro mysql__sqlsplit_list_of(texts) -%}
    json_array({{ texts | join(', ') }})
{%- endmacro %}


{# json_arrayagg of no rows is NULL. #}
{% macro mysql__sqlsplit_lists_keep_null() %}
    {{ return(false) }}
{% endmacro %}


{% macro mysql__sqlsplit_list_size(list) -%}
    json_length({{ list }})
{%- endmacro %}


{# Without `returning char`, a value of over 512 characters would be NULL. #}
{% macro mysql__sqlsplit_list_element(list, n) -%}
    json_value({{ list }}, '$[{{ sqlsplit.mysql_index(n) }}]' returning char)
{%- endmacro %}


{% macro mysql__sqlsplit_list_slice(list, first, last) -%}
    json_extract({{ list }}, '$[{{ sqlsplit.mysql_index(first) }} to {{ sqlsplit.mysql_index(last) }}]')
{%- endmacro %}


{% macro mysql_index(n) -%}
    {{ n - 1 if n > 0 else 'last' if n == -1 else 'last - ' ~ (-1 - n) }}
{%- endmacro %}


{# The element at `place`, which is SQL that counts from 1. json_value takes only a literal path. #}
{% macro mysql_element_at(list, place) -%}
    json_value(json_extract({{ list }}, concat('$[', {{ place }} - 1, ']')), '$' returning char)
{%- endmacro %}


{# json_pretty starts a line for each element, and no string holds a bare line break. #}
{% macro mysql__sqlsplit_list_join(list, glue) -%}
    {{ sqlsplit.list_element(sqlsplit.replace_all('json_pretty(' ~ list ~ ')', '",\n  "', sqlsplit.mysql_json_escaped(glue)), 1) }}
{%- endmacro %}


{% macro mysql__sqlsplit_list_has(list, value, present) -%}
    {{ sqlsplit.literal(value) }} member of ({{ list }})
{%- endmacro %}


{% macro mysql__sqlsplit_stage_list_lookup(stages, list, keys, value) -%}
    {{ sqlsplit.mysql_element_at(list, '(select min(n) from ' ~ sqlsplit.mysql_elements(keys) ~ ' where ' ~ sqlsplit.is_in('p', [value]) ~ ')') }}
{%- endmacro %}


{# A table of each element of `list` and its place. #}
{% macro mysql_rows(list, piece='p', place='n', type=none) -%}
    json_table({{ list }}, '$[*]' columns ({{ place ~ ' for ordinality, ' if place else '' }}{{ piece }} {{ type or 'longtext collate utf8mb4_0900_bin' }} path '$'))
{%- endmacro %}


{#
    The same for the FROM of a subquery. If json_table read the outer row itself, the planner could
    miss that and run it once for all rows, and a subquery in `list` could not see that row at all.
#}
{% macro mysql_elements(list, type=none) -%}
    {{ sqlsplit.mysql_one_row('cast(' ~ list ~ ' as json)', 'list') }}, {{ sqlsplit.mysql_rows('cell.list', type=type) }} as t
{%- endmacro %}


{# The user's count(*) or row_number() would silently see just this one row. The GROUP BY makes them an error. #}
{% macro mysql_one_row(value, name) -%}
    (select {{ value }} as {{ name }} group by 1) as cell
{%- endmacro %}


{#
    The list of `body` for each of `rows`. With no GROUP BY nothing is sorted, so json_arrayagg gets them
    in json_table's order. Only its window form promises that, but takes minutes over 60,000 elements.
#}
{% macro mysql_gathered(body, rows, condition=none) -%}
    (select json_arrayagg({{ body | trim }}) from {{ rows }}{{ ' where ' ~ condition if condition else '' }})
{%- endmacro %}


{% macro mysql__sqlsplit_list_reverse(list) -%}
    {{ sqlsplit.mysql_gathered("json_extract(cell.list, concat('$[last - ', n - 1, ']'))", sqlsplit.mysql_elements(list)) }}
{%- endmacro %}


{# Without a limit, a derived table loses its order. #}
{% macro mysql__sqlsplit_stage_list_distinct(stages, list) %}
    {% set firsts = '(select p from ' ~ sqlsplit.mysql_elements(list) ~ ' group by p order by min(n) limit 2147483647) as firsts' %}
    {{ return(sqlsplit.mysql_gathered('p', firsts)) }}
{% endmacro %}


{% macro mysql__sqlsplit_list_map(list, body) -%}
    {{ sqlsplit.mysql_gathered(body, sqlsplit.mysql_elements(list)) }}
{%- endmacro %}


{% macro mysql__sqlsplit_list_filter(list, condition) -%}
    {{ sqlsplit.mysql_gathered('p', sqlsplit.mysql_elements(list), condition) }}
{%- endmacro %}


{% macro mysql__sqlsplit_without_empty(list) -%}
    {{ sqlsplit.list_case([[sqlsplit.list_has(list, ''), sqlsplit.list_filter(list, "p is null or p <> ''")]], list) }}
{%- endmacro %}


{% macro mysql__sqlsplit_type_sql(type) -%}
    {{ 'signed' if type.name in ['integer', 'boolean'] else sqlsplit.default__sqlsplit_type_sql(type) }}
{%- endmacro %}


{# A cast that fails gives a warning and a wrong value, so the text is checked first. #}
{% macro mysql__sqlsplit_try_cast(text, type) %}
    {% set value = 'cast(' ~ text ~ ' as ' ~ sqlsplit.type_sql(type) ~ ')' %}
    {% if type.name == 'integer' %}
        {% set fits = 'cast(' ~ text ~ ' as decimal(19)) between -9223372036854775808 and 9223372036854775807' %}
        {{ return(sqlsplit.case_of([
            ['length(' ~ text ~ ') < 19', value], [sqlsplit.full_match(text, ['[+-]?0*[0-9]{1,19}']), sqlsplit.when(fits, value)]
        ])) }}
    {% elif type.name == 'float' %}
        {# The size is judged with 1000, and then 400, taken off the exponent, where it cannot overflow. #}
        {% set digits, exponent = sqlsplit.before('lower(' ~ text ~ ')', 'e'), 'coalesce(' ~ sqlsplit.after('lower(' ~ text ~ ')', 'e') ~ ', 0)' %}
        {% set scaled = 'abs(concat(' ~ digits ~ ", 'e', " ~ exponent ~ ' - ' %}
        {{ return(sqlsplit.when(scaled ~ '1000)) = 0', sqlsplit.when(scaled ~ '400)) <= 1.7976931348623158e-92', value))) }}
    {% elif type.name == 'date' %}
        {% set day = 'right(' ~ text ~ ', 2) between 1 and day(last_day(concat(left(' ~ text ~ ", 8), '01')))" %}
        {{ return(sqlsplit.when(sqlsplit.substring(text, 6, 2) ~ ' between 1 and 12', sqlsplit.when(day, value))) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{# Past the last delimiter, substring_index gives the whole text. Each field reads the text again, so this suits few. #}
{% macro mysql__sqlsplit_stage_fields(stages, text, delimiter, places, merge) %}
    {# Counted from the end, a delimiter that overlaps itself, such as ::, can be found in another place. #}
    {% if places | length > 20 or delimiter[0] in delimiter[1:] %}
        {{ return(sqlsplit.stage_fields_from_list(stages, text, delimiter, places, merge)) }}
    {% endif %}
    {% set text, fields = sqlsplit.stage(stages, 'text', text, holds='cell'), [] %}
    {% set first = 'substring_index(' ~ text ~ ', ' ~ sqlsplit.literal(delimiter) ~ ', ' %}
    {% for n in places %}
        {% set earlier, through, is_rest = first ~ (n - 1) ~ ')', first ~ n ~ ')', merge and loop.last %}
        {% if n == 1 %}
            {% do fields.append(text if is_rest else through) %}
        {% else %}
            {% set rest = sqlsplit.substring(text, sqlsplit.text_length(earlier) ~ ' + ' ~ (delimiter | length + 1)) %}
            {% do fields.append(sqlsplit.when(earlier ~ ' <> ' ~ text, rest if is_rest else sqlsplit.after_last(through, delimiter))) %}
        {% endif %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{% macro mysql__sqlsplit_stage_each(stages, values, steps) %}
    {{ return(sqlsplit.stage_each_in_turn(stages, values, steps)) }}
{% endmacro %}


{# The bytes are UTF-8 if no escape above %7F is left once those that make whole characters are gone. #}
{% macro mysql__sqlsplit_stage_decoded(stages, values, form) %}
    {% set value, next = sqlsplit.each(), '%[89ab][0-9a-f]' %}
    {% set spaced = sqlsplit.replace_all(value, '+', ' ') if form else value %}
    {% set characters = sqlsplit.own_pattern([
        '(?i)%(?:c[2-9a-f]|d[0-9a-f]|e0%[ab][0-9a-f]|ed%[89][0-9a-f]|',
        '(?:e[1-9abcef]|f0%[9ab][0-9a-f]|f4%8[0-9a-f]|', 'f[1-3]' ~ next ~ ')' ~ next ~ ')' ~ next
    ]) %}
    {% set sql %}
        case
            when instr({{ value }}, '%') = 0 then {{ spaced }}
            when regexp_like({{ sqlsplit.regex_replace(value, characters, '-') }}, '(?i)%00|%[89a-f][0-9a-f]') then {{ value }}
            else {{ sqlsplit.mysql_unescaped(spaced) }}
        end
    {% endset %}
    {% set comment = sqlsplit.decoding_comment() ~ '\nJSON reads %C3 as the character U+00C3, and latin5 makes that a byte.' %}
    {{ return(sqlsplit.stage_each(stages, values, [sqlsplit.step('decoded', sql, comment)])) }}
{% endmacro %}


{# Unlike MySQL's latin1, latin5 gives each byte of UTF-8 the character of that code, but for the four that are replaced. #}
{% macro mysql_unescaped(text) %}
    {% set quoted = 'json_quote(convert(' ~ sqlsplit.mysql_bytes(text) ~ ' using latin5))' %}
    {% set codes = 'json_unquote(' ~ sqlsplit.regex_replace(quoted, "'%([0-9a-fA-F][0-9a-fA-F])'", '\\u00\\1') ~ ')' %}
    {% set letters = sqlsplit.replacing(codes, [['\u00d0', '\u011e'], ['\u00dd', '\u0130'], ['\u00de', '\u015e'], ['\u00f0', '\u011f']]) %}
    {{ return(sqlsplit.as_text(sqlsplit.mysql_bytes('convert(' ~ letters ~ ' using latin5)'))) }}
{% endmacro %}


{% macro mysql__sqlsplit_bind(name, value, body, holds) %}
    {{ return(sqlsplit.bound_in_subquery(name, value, body, sqlsplit.mysql_one_row(value, name))) }}
{% endmacro %}


{% macro mysql__sqlsplit_nulls_last(key) -%}
    {{ key }} is null, {{ key }}
{%- endmacro %}


{% macro mysql__sqlsplit_stage_unnest(stages, lists, how) %}
    {% set alias = stages.stem ~ 'rows' %}
    {% set place, pieces = alias ~ '.place', [alias ~ '.piece'] %}
    {% if how.distinct %}
        {# Grouped by anything but the bare column, 8.0 mixes up the pieces of different cells. #}
        {% set rows = 'lateral (select p as piece' ~ (', min(n) as place' if how.numbered else '')
            ~ ' from ' ~ sqlsplit.mysql_elements(lists[0]) ~ ' group by p)' %}
    {% elif lists | length == 1 %}
        {% set rows = sqlsplit.mysql_rows(lists[0], 'piece', 'place' if how.numbered else none) %}
    {% else %}
        {% set pieces, branches = [], [] %}
        {% for list in lists %}
            {% do pieces.append(sqlsplit.mysql_element_at(list, place)) %}
            {% do branches.append([sqlsplit.list_size(list) ~ ' = ' ~ sqlsplit.longest_size(lists), list]) %}
        {% endfor %}
        {% set longest = sqlsplit.stage(
            stages, 'longest', sqlsplit.list_case(branches[:-1], lists[-1]), 'The longest list makes the rows.', 'list'
        ) %}
        {% set rows = sqlsplit.mysql_rows(longest, 'piece', 'place') %}
    {% endif %}
    {% set join = ' join ' ~ rows ~ ' as ' ~ alias %}
    {# Unsigned, a position would make the user's `position - 2` an error. #}
    {{ return(sqlsplit.stage_of_rows(
        stages, pieces, 'cast(' ~ place ~ ' as signed)' if how.numbered else none, 'left' ~ join ~ ' on true' if how.outer else 'cross' ~ join
    )) }}
{% endmacro %}


{#
    The planner pastes a CTE's expressions into each use, but works a lateral SELECT out once.
    A limit stops the pasting, after which rand() would be drawn once for all rows.
#}
{% macro mysql__sqlsplit_query(query) %}
    {{ return(sqlsplit.query_in_laterals(dict(query, fence=' limit 18446744073709551615'))) }}
{% endmacro %}
