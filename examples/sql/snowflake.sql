select
    id,

    -- split_piece('name', ' ', 1)
    split_part(collate(name, ''), ' ', 1) as first_name,

    -- split_piece('name', ' ', 2, through=-1)
    substr(collate(name, ''), nullif(position(' ', collate(name, '')), 0) + 1) as surname,

    -- split_piece('tags', ';', 2, trim=True)
    trim(split(collate(tags, ''), ';')[1]::varchar, ' \t\r\n\u00a0') as tag,

    -- split_piece('counts', '|', 2, type='integer')
    transform(
        [split(collate(counts, ''), '|')[1]::varchar],
        _untyped varchar -> cast(
            case
                when regexp_like(_untyped, '[+-]?[0-9]+')
                    and try_cast(_untyped as bigint)
                        between -9223372036854775808 and 9223372036854775807
                    then _untyped
                when _untyped <> ''
                    then 'sqlsplit: does not fit integer (invalid is error): ' || _untyped
            end as bigint
        )
    )[0]::bigint as second_count,

    -- split_list('tags', ';', trim=True, empty='drop')
    filter(
        transform(split(collate(tags, ''), ';'), p varchar -> trim(p, ' \t\r\n\u00a0')),
        p varchar -> p is distinct from ''
    ) as tag_list,

    -- count_pieces('skus', '|')
    cast(array_size(split(collate(skus, ''), '|')) as bigint) as sku_count,

    -- has_piece('tags', ';', 'gift')
    array_contains('gift'::variant, split(collate(tags, ''), ';')) as is_gift
from orders;


select
    id,

    -- query_value('url', 'utm_source')
    split_part(
        split(
            '&' || substr(
                split_part(collate(url || '', ''), '#', 1),
                case
                    when contains(
                        split_part(split_part(collate(url || '', ''), '/', 1), '?', 1), '='
                    )
                        then 1
                    else nullif(position('?', collate(url || '', '')), 0) + 1
                end
            ),
            '&' || 'utm_source='
        )[1]::varchar,
        '&', 1
    ) as source,

    -- query_value('url', 'utm_source', decode='form')
    transform(
        [split_part(
            split(
                '&' || substr(
                    split_part(collate(url || '', ''), '#', 1),
                    case
                        when contains(
                            split_part(split_part(collate(url || '', ''), '/', 1), '?', 1), '='
                        )
                            then 1
                        else nullif(position('?', collate(url || '', '')), 0) + 1
                    end
                ),
                '&' || 'utm_source='
            )[1]::varchar,
            '&', 1
        )],
        _found varchar -> case
            when contains(_found, '%00') then _found
            when contains(_found, '%')
                then coalesce(try_hex_decode_string(hex_decode_string(regexp_replace(
                    hex_encode(replace(regexp_replace(
                        regexp_replace(hex_encode(replace(_found, '+', ' ')), '(..)', '\\1 '),
                        '25 (3[0-9]|[46][1-6]) (3[0-9]|[46][1-6])',
                        '<\\1\\2'
                    ), ' ', '')),
                    '3C3(.)3(.)3(.)3(.)', '\\1\\2\\3\\4'
                ))), _found)
            else replace(_found, '+', ' ')
        end
    )[0]::varchar as decoded_source,

    -- url_part('url', 'host')
    nullif(lower(translate(replace(regexp_substr(
        regexp_replace(
            ltrim(collate(url || '', '') || '#', ' \t\r\n\u00a0'),
            '^(([^./:?#=][^/:?#=]*|\\[[^/?#=]*\\])(:[0-9]{1,5})?[/?#])',
            '//\\1'
        ),
        '^([A-Za-z][A-Za-z0-9+.-]*:)?//([^/?#]*@)?(\\[[^\\]/?#@]*|[^\\[/:?#@]*)',
        1, 1, 'e', 3
    ), '[', ''), 'İΣ', 'iσ')), '') as host,

    -- url_without('url', keys=['gclid'], prefixes=['utm_'])
    (
        case
            when contains(split_part(
                split_part(split_part(collate(url || '', ''), '#', 1), '/', 1), '?', 1
            ), '=')
                then substr(regexp_replace(
                    '&' || replace(split_part(collate(url || '', ''), '#', 1), '&', '#&') || '#',
                    '&' || '(gclid|utm_[^=#]*)(=[^#]*)?#|#',
                    ''
                ), 2)
            else split_part(split_part(collate(url || '', ''), '#', 1), '?', 1)
                || coalesce(
                    '?' || nullif(substr(regexp_replace(
                        '&'
                            || replace(substr(
                                split_part(collate(url || '', ''), '#', 1),
                                nullif(
                                    position('?', split_part(collate(url || '', ''), '#', 1)), 0
                                ) + 1
                            ), '&', '#&')
                            || '#',
                        '&' || '(gclid|utm_[^=#]*)(=[^#]*)?#|#',
                        ''
                    ), 2), ''),
                    ''
                )
        end
            || coalesce(
                '#' || substr(
                    collate(url || '', ''), nullif(position('#', collate(url || '', '')), 0) + 1
                ),
                ''
            )
    ) as page,

    -- url_decode('url')
    case
        when contains(collate(url || '', ''), '%00') then collate(url || '', '')
        when contains(collate(url || '', ''), '%')
            then coalesce(
                try_hex_decode_string(hex_decode_string(regexp_replace(
                    hex_encode(replace(regexp_replace(
                        regexp_replace(hex_encode(collate(url || '', '')), '(..)', '\\1 '),
                        '25 (3[0-9]|[46][1-6]) (3[0-9]|[46][1-6])',
                        '<\\1\\2'
                    ), ' ', '')),
                    '3C3(.)3(.)3(.)3(.)', '\\1\\2\\3\\4'
                ))),
                collate(url || '', '')
            )
        else collate(url || '', '')
    end as readable,

    -- pair_value('cookies', 'sid', '; ')
    transform(
        [filter(
            split(collate(cookies, ''), '; '),
            p varchar -> contains(p, '=') and split_part(p, '=', 1) = 'sid'
        )[0]::varchar],
        _pair varchar -> substr(_pair, nullif(position('=', _pair), 0) + 1)
    )[0]::varchar as session
from hits;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], into='tag')
select
    _split_source.id,
    _split_rows.value::varchar as tag
from orders as _split_source,
    lateral flatten(
        input => split(collate(_split_source.tags, ''), ';'), outer => true
    ) as _split_rows;


-- sqlsplit: split_rows('orders', 'tags', ';')
with tags_rows as (
    select
        _split_source.*,
        _split_rows.value::varchar as _split_piece
    from orders as _split_source,
        lateral flatten(
            input => split(collate(_split_source.tags, ''), ';'), outer => true
        ) as _split_rows
),

tags_replaced as (
    select * replace (_split_piece as tags)
    from tags_rows
)

select * exclude (_split_piece)
from tags_replaced;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], trim=true, empty='drop', position='n')
with tags_trimmed as (
    select
        *,
        transform(
            split(collate(tags, ''), ';'), p varchar -> trim(p, ' \t\r\n\u00a0')
        ) as _split_trimmed
    from orders
),

-- A cell that would lose every piece has none from the start, so that its row stays.
tags_surviving as (
    select
        *,
        case
            when array_size(filter(_split_trimmed, p varchar -> p is distinct from '')) > 0
                then _split_trimmed
        end as _split_surviving
    from tags_trimmed
)

select
    tags_surviving.id,
    _split_rows.value::varchar as tags,
    _split_rows.index + 1 as n
from tags_surviving,
    lateral flatten(input => _split_surviving, outer => true) as _split_rows
where _split_rows.value::varchar is null or _split_rows.value::varchar <> '';


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], distinct=true)
select
    _split_source.id,
    _split_rows.value::varchar as tags
from orders as _split_source,
    lateral flatten(
        input => array_distinct(split(collate(_split_source.tags, ''), ';')), outer => true
    ) as _split_rows;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], quote='"')
with
-- A piece runs from one delimiter to the next that is outside quotes.
tags_pieces as (
    select
        *,
        transform(
            regexp_substr_all(';' || collate(tags, ''), ';(("[^"]*("|$))*[^;]*)'),
            p varchar -> substr(p, 2)
        ) as _split_pieces
    from orders
),

tags_rows as (
    select
        tags_pieces.*,
        _split_rows.value::varchar as _split_piece
    from tags_pieces,
        lateral flatten(input => _split_pieces, outer => true) as _split_rows
),

-- With doubled quotes masked, the next quote is the one that closes the piece.
tags_unquoted as (
    select
        *,
        case
            when startswith(_split_piece, '"')
                then replace(substr(
                    _split_piece, 2,
                    position('"', replace(substr(_split_piece, 2), '""', 'xx') || '"') - 1
                ), '""', '"')
                    || substr(
                        _split_piece,
                        position('"', replace(substr(_split_piece, 2), '""', 'xx') || '"') + 2
                    )
            else _split_piece
        end as _split_unquoted
    from tags_rows
)

select
    id,
    _split_unquoted as tags
from tags_unquoted;


-- sqlsplit: split_rows('orders', 'genres', syntax='json', keep=['id'], into='genre')
with genres_text as (
    select *, collate(cast(to_variant(genres) as varchar), '') as _split_text
    from orders
),

-- Plain JSON is parsed as it is. Other text must be JSON with no NUL or lone surrogate,
-- and its numbers are parsed as strings between U+FDD0 marks, to keep their digits.
genres_json as (
    select
        *,
        case
            when regexp_like(
                _split_text || ',',
                '(\\[*(\\{"[^"\\\\\\x00-\\x1f\ufdd0\ufdd1]*":|'
                    || '"[^"\\\\\\x00-\\x1f\ufdd0\ufdd1]*"(:|[\\]}]*,)|'
                    || '(0|-?[1-9][0-9]{0,17}|-?(0|[1-9][0-9]{0,6})\\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\\[\\]|\\{\\})[\\]}]*,) ?)*'
            )
                then _split_text
            when regexp_like(
                _split_text || ',',
                '([{\\[ \t\r\n]*("[^"\\\\\\x00-\\x1f]*(\\\\(["\\\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\\\\x00-\\x1f]*)*"[\\]} \t\r\n]*[,:]|'
                    || '(-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\\[][ \t\r\n]*[\\]}])[\\]} \t\r\n]*,))*'
            )
                and not contains(regexp_replace(
                    regexp_replace(
                        _split_text, '\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]', '-'
                    ),
                    '\\\\u(0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\ufdd0',
                    '\ufdd1'
                ), '\ufdd1')
                then replace(regexp_replace(
                    _split_text,
                    '("[^"\\\\]*(\\\\.[^"\\\\]*)*"|-?[0-9][0-9.eE+-]*)',
                    '"\ufdd0\\1\ufdd0"'
                ), '"\ufdd0"', '"')
        end as _split_json
    from genres_text
),

genres_parsed as (
    select *, try_parse_json(_split_json, 'd') as _split_parsed
    from genres_json
),

genres_pieces as (
    select
        *,
        case
            when is_array(_split_parsed)
                then transform(
                    transform(as_array(_split_parsed), p -> p::varchar),
                    p varchar -> regexp_replace(p, '"?\ufdd0"?', '')
                )
            when _split_text <> ''
                then array_construct(to_number(
                    case
                        when _split_text <> '' and not coalesce(is_array(_split_parsed), false)
                            then 'sqlsplit: not a json list (invalid is error): ' || _split_text
                    end
                )::varchar)
        end as _split_pieces
    from genres_parsed
),

-- FLATTEN passes over a NULL element, but not a JSON null.
genres_elements as (
    select
        *,
        transform(
            _split_pieces, p varchar -> coalesce(p::variant, parse_json('null'))
        ) as _split_elements
    from genres_pieces
)

select
    genres_elements.id,
    _split_rows.value::varchar as genre
from genres_elements,
    lateral flatten(input => _split_elements, outer => true) as _split_rows;


-- sqlsplit: split_rows('orders', ['skus', 'counts'], '|', keep=['id'],
--     types=dict(counts='integer'))
with skus_pieces as (
    select
        *,
        split(collate(skus, ''), '|') as _split_pieces,
        split(collate(counts, ''), '|') as _split_pieces_2
    from orders
)

select
    skus_pieces.id,
    get(_split_pieces, _split_rows.index)::varchar as skus,
    cast(
        case
            when regexp_like(get(_split_pieces_2, _split_rows.index)::varchar, '[+-]?[0-9]+')
                and try_cast(get(_split_pieces_2, _split_rows.index)::varchar as bigint)
                    between -9223372036854775808 and 9223372036854775807
                then get(_split_pieces_2, _split_rows.index)::varchar
            when get(_split_pieces_2, _split_rows.index)::varchar <> ''
                then 'sqlsplit: does not fit integer (invalid is error): '
                    || get(_split_pieces_2, _split_rows.index)::varchar
        end as bigint
    ) as counts
from skus_pieces,
    lateral flatten(
        input => array_generate_range(
            0,
            greatest(
                coalesce(array_size(_split_pieces), 0), coalesce(array_size(_split_pieces_2), 0)
            )
        ),
        outer => true
    ) as _split_rows;


-- sqlsplit: split_columns('orders', 'name', ' ', into=['first', 'last'])
with name_pieces as (
    select *, split(collate(name, ''), ' ') as _split_pieces
    from orders
)

select
    * exclude (_split_pieces),
    _split_pieces[0]::varchar as first,
    case
        when array_size(_split_pieces) >= 2
            then array_to_string(array_slice(_split_pieces, 1, array_size(_split_pieces)), ' ')
    end as last
from name_pieces;


-- sqlsplit: split_pairs('orders', 'props', syntax='json', keep=['id'], keys=['plan', 'seats',
--     'price', 'country', 'source'])
with props_text as (
    select *, collate(cast(to_variant(props) as varchar), '') as _split_text
    from orders
),

-- Plain JSON is parsed as it is. Other text must be JSON with no NUL or lone surrogate,
-- and its numbers are parsed as strings between U+FDD0 marks, to keep their digits.
props_json as (
    select
        *,
        case
            when regexp_like(
                _split_text || ',',
                '(\\[*(\\{"[^"\\\\\\x00-\\x1f\ufdd0\ufdd1]*":|'
                    || '"[^"\\\\\\x00-\\x1f\ufdd0\ufdd1]*"(:|[\\]}]*,)|'
                    || '(0|-?[1-9][0-9]{0,17}|-?(0|[1-9][0-9]{0,6})\\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\\[\\]|\\{\\})[\\]}]*,) ?)*'
            )
                then _split_text
            when regexp_like(
                _split_text || ',',
                '([{\\[ \t\r\n]*("[^"\\\\\\x00-\\x1f]*(\\\\(["\\\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\\\\x00-\\x1f]*)*"[\\]} \t\r\n]*[,:]|'
                    || '(-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\\[][ \t\r\n]*[\\]}])[\\]} \t\r\n]*,))*'
            )
                and not contains(regexp_replace(
                    regexp_replace(
                        _split_text, '\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]', '-'
                    ),
                    '\\\\u(0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\ufdd0',
                    '\ufdd1'
                ), '\ufdd1')
                then replace(regexp_replace(
                    _split_text,
                    '("[^"\\\\]*(\\\\.[^"\\\\]*)*"|-?[0-9][0-9.eE+-]*)',
                    '"\ufdd0\\1\ufdd0"'
                ), '"\ufdd0"', '"')
        end as _split_json
    from props_text
),

props_parsed as (
    select *, try_parse_json(_split_json, 'd') as _split_parsed
    from props_json
),

props_values as (
    select
        *,
        case
            when is_object(_split_parsed)
                then transform(
                    array_construct(
                        get(_split_parsed, 'plan')::varchar,
                        get(_split_parsed, 'seats')::varchar,
                        get(_split_parsed, 'price')::varchar,
                        get(_split_parsed, 'country')::varchar,
                        get(_split_parsed, 'source')::varchar
                    ),
                    p varchar -> regexp_replace(p, '"?\ufdd0"?', '')
                )
            when _split_text <> ''
                then array_construct(to_number(
                    case
                        when _split_text <> '' and not coalesce(is_object(_split_parsed), false)
                            then 'sqlsplit: not a json object (invalid is error): ' || _split_text
                    end
                )::varchar)
        end as _split_values
    from props_parsed
)

select
    id,
    _split_values[0]::varchar as plan,
    _split_values[1]::varchar as seats,
    _split_values[2]::varchar as price,
    _split_values[3]::varchar as country,
    _split_values[4]::varchar as source
from props_values;


-- sqlsplit: split_rows('orders', 'items', syntax='json', keep=['id'], fields=['sku', 'qty'],
--     types=dict(qty='integer'))
with items_text as (
    select *, collate(cast(to_variant(items) as varchar), '') as _split_text
    from orders
),

-- Plain JSON is parsed as it is. Other text must be JSON with no NUL or lone surrogate,
-- and its numbers are parsed as strings between U+FDD0 marks, to keep their digits.
items_json as (
    select
        *,
        case
            when regexp_like(
                _split_text || ',',
                '(\\[*(\\{"[^"\\\\\\x00-\\x1f\ufdd0\ufdd1]*":|'
                    || '"[^"\\\\\\x00-\\x1f\ufdd0\ufdd1]*"(:|[\\]}]*,)|'
                    || '(0|-?[1-9][0-9]{0,17}|-?(0|[1-9][0-9]{0,6})\\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\\[\\]|\\{\\})[\\]}]*,) ?)*'
            )
                then _split_text
            when regexp_like(
                _split_text || ',',
                '([{\\[ \t\r\n]*("[^"\\\\\\x00-\\x1f]*(\\\\(["\\\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\\\\x00-\\x1f]*)*"[\\]} \t\r\n]*[,:]|'
                    || '(-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\\[][ \t\r\n]*[\\]}])[\\]} \t\r\n]*,))*'
            )
                and not contains(regexp_replace(
                    regexp_replace(
                        _split_text, '\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]', '-'
                    ),
                    '\\\\u(0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\ufdd0',
                    '\ufdd1'
                ), '\ufdd1')
                then replace(regexp_replace(
                    _split_text,
                    '("[^"\\\\]*(\\\\.[^"\\\\]*)*"|-?[0-9][0-9.eE+-]*)',
                    '"\ufdd0\\1\ufdd0"'
                ), '"\ufdd0"', '"')
        end as _split_json
    from items_text
),

items_parsed as (
    select *, try_parse_json(_split_json, 'd') as _split_parsed
    from items_json
),

items_pieces as (
    select
        *,
        case
            when is_array(_split_parsed)
                then transform(as_array(_split_parsed), p -> nullif(to_json(p), 'null'))
            when _split_text <> ''
                then array_construct(to_number(
                    case
                        when _split_text <> '' and not coalesce(is_array(_split_parsed), false)
                            then 'sqlsplit: not a json list (invalid is error): ' || _split_text
                    end
                )::varchar)
        end as _split_pieces
    from items_parsed
),

-- FLATTEN passes over a NULL element, but not a JSON null.
items_elements as (
    select
        *,
        transform(
            _split_pieces, p varchar -> coalesce(p::variant, parse_json('null'))
        ) as _split_elements
    from items_pieces
),

items_rows as (
    select
        items_elements.*,
        _split_rows.value::varchar as _split_piece
    from items_elements,
        lateral flatten(input => _split_elements, outer => true) as _split_rows
),

items_parsed_2 as (
    select *, try_parse_json(_split_piece, 'd') as _split_parsed_2
    from items_rows
),

items_fields as (
    select
        *,
        case
            when is_object(_split_parsed_2)
                then transform(
                    array_construct(
                        get(_split_parsed_2, 'sku')::varchar, get(_split_parsed_2, 'qty')::varchar
                    ),
                    p varchar -> regexp_replace(p, '"?\ufdd0"?', '')
                )
            when _split_piece <> ''
                then array_construct(to_number(
                    case
                        when _split_piece <> '' and not coalesce(is_object(_split_parsed_2), false)
                            then 'sqlsplit: not an object (invalid is error): ' || _split_piece
                    end
                )::varchar)
        end as _split_fields
    from items_parsed_2
),

items_untyped as (
    select *, _split_fields[1]::varchar as _split_untyped
    from items_fields
)

select
    id,
    _split_fields[0]::varchar as sku,
    cast(
        case
            when regexp_like(_split_untyped, '[+-]?[0-9]+')
                and try_cast(_split_untyped as bigint)
                    between -9223372036854775808 and 9223372036854775807
                then _split_untyped
            when _split_untyped <> ''
                then 'sqlsplit: does not fit integer (invalid is error): ' || _split_untyped
        end as bigint
    ) as qty
from items_untyped;


-- sqlsplit: split_flags('orders', 'tags', ';', keep=['id'], values=['gift', 'express'])
with tags_pieces as (
    select *, split(collate(tags, ''), ';') as _split_pieces
    from orders
)

select
    id,
    array_contains('gift'::variant, _split_pieces) as tags_gift,
    array_contains('express'::variant, _split_pieces) as tags_express
from tags_pieces;


-- sqlsplit: split_query('hits', 'url', keep=['id'], keys=['utm_source', 'gclid'])
with url_page as (
    select *, split_part(collate(url || '', ''), '#', 1) as _split_page
    from hits
),

-- An = before any / or ? means that the cell is a bare query string.
-- With a delimiter before every key, keys match whole.
url_query as (
    select
        *,
        '&' || substr(
            _split_page,
            case
                when contains(split_part(split_part(_split_page, '/', 1), '?', 1), '=') then 1
                else nullif(position('?', _split_page), 0) + 1
            end
        ) as _split_query
    from url_page
)

select
    id,
    split_part(split(_split_query, '&' || 'utm_source=')[1]::varchar, '&', 1) as utm_source,
    split_part(split(_split_query, '&' || 'gclid=')[1]::varchar, '&', 1) as gclid
from url_query;


-- sqlsplit: split_query('hits', 'url', keep=['id'], keys=['utm_source', 'gclid'], decode='form')
with url_page as (
    select *, split_part(collate(url || '', ''), '#', 1) as _split_page
    from hits
),

-- An = before any / or ? means that the cell is a bare query string.
-- With a delimiter before every key, keys match whole.
url_query as (
    select
        *,
        '&' || substr(
            _split_page,
            case
                when contains(split_part(split_part(_split_page, '/', 1), '?', 1), '=') then 1
                else nullif(position('?', _split_page), 0) + 1
            end
        ) as _split_query
    from url_page
),

url_values as (
    select
        *,
        array_construct(
            split_part(split(_split_query, '&' || 'utm_source=')[1]::varchar, '&', 1),
            split_part(split(_split_query, '&' || 'gclid=')[1]::varchar, '&', 1)
        ) as _split_values
    from url_query
),

-- A value that is not UTF-8 once decoded, or holds %00, stays as written.
url_decoded as (
    select
        *,
        transform(
            _split_values,
            p varchar -> case
                when contains(p, '%00') then p
                when contains(p, '%')
                    then coalesce(try_hex_decode_string(hex_decode_string(regexp_replace(
                        hex_encode(replace(regexp_replace(
                            regexp_replace(hex_encode(replace(p, '+', ' ')), '(..)', '\\1 '),
                            '25 (3[0-9]|[46][1-6]) (3[0-9]|[46][1-6])',
                            '<\\1\\2'
                        ), ' ', '')),
                        '3C3(.)3(.)3(.)3(.)', '\\1\\2\\3\\4'
                    ))), p)
                else replace(p, '+', ' ')
            end
        ) as _split_decoded
    from url_values
)

select
    id,
    _split_decoded[0]::varchar as utm_source,
    _split_decoded[1]::varchar as gclid
from url_decoded;


-- sqlsplit: split_url('hits', 'url', keep=['id'], parts=['host', 'path'])
with
-- A URL that starts with its host gets a //, and each ends in a #.
url_url as (
    select
        *,
        regexp_replace(
            ltrim(collate(url || '', '') || '#', ' \t\r\n\u00a0'),
            '^(([^./:?#=][^/:?#=]*|\\[[^/?#=]*\\])(:[0-9]{1,5})?[/?#])',
            '//\\1'
        ) as _split_url
    from hits
),

url_host as (
    select
        *,
        lower(translate(replace(regexp_substr(
            _split_url,
            '^([A-Za-z][A-Za-z0-9+.-]*:)?//([^/?#]*@)?(\\[[^\\]/?#@]*|[^\\[/:?#@]*)',
            1, 1, 'e', 3
        ), '[', ''), 'İΣ', 'iσ')) as _split_host,
        regexp_substr(
            _split_url,
            '^([A-Za-z][A-Za-z0-9+.-]*:)?(//[^/?#]*)?([^/?#=]*(/[^?#]*)?)[?#]',
            1, 1, 'e', 3
        ) as _split_path
    from url_url
)

select
    id,
    nullif(_split_host, '') as url_host,
    nullif(_split_path, '') as url_path
from url_host;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], into='tag')
-- sqlsplit: split_columns(<that>, 'tag', ':', keep=['id'], into=['kind', 'size'], too_many='drop')
with tag_source as (
select
    _split_source.id,
    _split_rows.value::varchar as tag
from orders as _split_source,
    lateral flatten(
        input => split(collate(_split_source.tags, ''), ';'), outer => true
    ) as _split_rows
),

tag_pieces as (
    select *, split(collate(tag, ''), ':') as _split_pieces
    from tag_source
)

select
    id,
    _split_pieces[0]::varchar as kind,
    _split_pieces[1]::varchar as size
from tag_pieces;
