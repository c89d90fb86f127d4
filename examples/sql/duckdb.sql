select
    id,

    -- split_piece('name', ' ', 1)
    split(name collate C, ' ')[1] as first_name,

    -- split_piece('name', ' ', 2, through=-1)
    substr(name collate C, nullif(strpos(name collate C, ' '), 0) + 1) as surname,

    -- split_piece('tags', ';', 2, trim=True)
    trim(split(tags collate C, ';')[2], e' \t\r\n' || chr(160)) as tag,

    -- split_piece('counts', '|', 2, type='integer')
    coalesce(
        case
            when regexp_full_match(split(counts collate C, '|')[2], '[+-]?[0-9]+')
                then try_cast(split(counts collate C, '|')[2] as bigint)
        end,
        case
            when split(counts collate C, '|')[2] <> ''
                then cast(error(
                    'sqlsplit: does not fit integer (invalid is error): '
                        || split(counts collate C, '|')[2]
                ) as bigint)
        end
    ) as second_count,

    -- split_list('tags', ';', trim=True, empty='drop')
    list_filter(
        list_transform(split(tags collate C, ';'), lambda p: trim(p, e' \t\r\n' || chr(160))),
        lambda p: p is distinct from ''
    ) as tag_list,

    -- count_pieces('skus', '|')
    cast(len(split(skus collate C, '|')) as bigint) as sku_count,

    -- has_piece('tags', ';', 'gift')
    list_contains(split(tags collate C, ';'), 'gift' collate C) as is_gift
from orders;


select
    id,

    -- query_value('url', 'utm_source')
    case
        when contains(url, 'utm_source=')
            then split(split(
                '&' || substr(
                    split(url collate C, '#')[1],
                    case
                        when strpos(url, '/') between 1 and strpos(url, '=')
                            or strpos(url, '?') between 1 and strpos(url, '=')
                            then nullif(strpos(url, '?'), 0) + 1
                        else 1
                    end
                ),
                '&utm_source='
            )[2], '&')[1]
    end as source,

    -- query_value('url', 'utm_source', decode='form')
    list_transform(
        [
            case
                when contains(url, 'utm_source=')
                    then split(split(
                        '&' || substr(
                            split(url collate C, '#')[1],
                            case
                                when strpos(url, '/') between 1 and strpos(url, '=')
                                    or strpos(url, '?') between 1 and strpos(url, '=')
                                    then nullif(strpos(url, '?'), 0) + 1
                                else 1
                            end
                        ),
                        '&utm_source='
                    )[2], '&')[1]
            end
        ],
        lambda _written: case
            when contains(_written, '%00') then _written
            when contains(_written, '%')
                then coalesce(try(url_decode(replace(_written, '+', ' '))), _written)
            else replace(_written, '+', ' ')
        end
    )[1] as decoded_source,

    -- url_part('url', 'host')
    nullif(lower(replace(regexp_extract(
        case
            when not starts_with(url collate C, 'https://')
                then regexp_replace(
                    ltrim((url collate C) || '#', e' \t\r\n' || chr(160)),
                    '^((?:[^./:?#=][^/:?#=]*|\[[^/?#=]*\])(?::[0-9]{1,5})?[/?#])',
                    '//\1', 'g'
                )
            else (url collate C) || '#'
        end,
        '^(?:[A-Za-z][A-Za-z0-9+.-]*:)?//(?:[^/?#]*@)?(\[[^\]/?#@]*|[^\[/:?#@]*)',
        1
    ), '[', '')), '') as host,

    -- url_without('url', keys=['gclid'], prefixes=['utm_'])
    (
        case
            when contains(split(split(split(url collate C, '#')[1], '/')[1], '?')[1], '=')
                then substr(regexp_replace(
                    '&' || replace(split(url collate C, '#')[1], '&', '#&') || '#',
                    '&(?:gclid|utm_[^=#]*)(?:=[^#]*)?#|#',
                    '', 'g'
                ), 2)
            else split(split(url collate C, '#')[1], '?')[1]
                || coalesce(
                    '?' || nullif(substr(regexp_replace(
                        '&'
                            || replace(substr(
                                split(url collate C, '#')[1],
                                nullif(strpos(split(url collate C, '#')[1], '?'), 0) + 1
                            ), '&', '#&')
                            || '#',
                        '&(?:gclid|utm_[^=#]*)(?:=[^#]*)?#|#',
                        '', 'g'
                    ), 2), ''),
                    ''
                )
        end
            || coalesce(
                '#' || substr(url collate C, nullif(strpos(url collate C, '#'), 0) + 1), ''
            )
    ) as page,

    -- url_decode('url')
    case
        when contains(url collate C, '%00') then url collate C
        when contains(url collate C, '%')
            then coalesce(try(url_decode(url collate C)), url collate C)
        else url collate C
    end as readable,

    -- pair_value('cookies', 'sid', '; ')
    list_transform(
        [list_filter(
            split(cookies collate C, '; '),
            lambda p: contains(p, '=') and split(p, '=')[1] collate C = 'sid'
        )[1]],
        lambda _pair: substr(_pair, nullif(strpos(_pair, '='), 0) + 1)
    )[1] as session
from hits;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], into='tag')
with tags_list as (
    select *, coalesce(split(tags collate C, ';'), [null]) as _split_list
    from orders
)

select
    id,
    unnest(_split_list) as tag
from tags_list;


-- sqlsplit: split_rows('orders', 'tags', ';')
with tags_list as (
    select *, coalesce(split(tags collate C, ';'), [null]) as _split_list
    from orders
)

select * exclude (_split_list) replace (unnest(_split_list) as tags)
from tags_list;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], trim=true, empty='drop', position='n')
with tags_trimmed as (
    select
        *,
        list_transform(
            split(tags collate C, ';'),
            lambda p: case
                when (p between '!' and '~' or p between ' !' and ' ~')
                    and (p[-1] between '!' and '~')
                    then ltrim(p)
                else trim(p, e' \t\r\n' || chr(160))
            end
        ) as _split_trimmed
    from orders
),

-- A cell that would lose every piece has none from the start, so that its row stays.
tags_surviving as (
    select
        *,
        case
            when len(list_filter(_split_trimmed, lambda p: p is distinct from '')) > 0
                then _split_trimmed
        end as _split_surviving
    from tags_trimmed
),

tags_list as (
    select
        *,
        coalesce(_split_surviving, [null]) as _split_list,
        generate_series(1, len(_split_surviving)) as _split_places
    from tags_surviving
),

tags_rows as (
    select
        *,
        unnest(_split_list) as _split_piece,
        unnest(_split_places) as _split_position
    from tags_list
)

select
    id,
    _split_piece as tags,
    _split_position as n
from tags_rows
where _split_piece is null or _split_piece <> '';


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], distinct=true)
with tags_pieces as (
    select *, split(tags collate C, ';') as _split_pieces
    from orders
),

-- A long list is sorted, to bring equal pieces together. A short one is searched.
tags_sorted as (
    select
        *,
        case
            when len(_split_pieces) > 64
                then list_sort(list_transform(
                    generate_series(1, len(_split_pieces)),
                    lambda i: (_split_pieces[i] collate C, i)
                ))
        end as _split_sorted
    from tags_pieces
),

tags_firsts as (
    select
        *,
        case
            when _split_sorted is null
                then list_filter(
                    generate_series(1, len(_split_pieces)),
                    lambda i: list_position(_split_pieces, _split_pieces[i] collate C) = i
                )
            else list_sort(list_transform(
                list_filter(
                    generate_series(1, len(_split_pieces)),
                    lambda i: i = 1 or _split_sorted[i][1] is distinct from _split_sorted[i - 1][1]
                ),
                lambda i: _split_sorted[i][2]
            ))
        end as _split_firsts
    from tags_sorted
),

tags_list as (
    select *, coalesce(list_select(_split_pieces, _split_firsts), [null]) as _split_list
    from tags_firsts
)

select
    id,
    unnest(_split_list) as tags
from tags_list;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], quote='"')
with tags_text as (
    select *, tags collate C as _split_text
    from orders
),

-- A piece runs from one delimiter to the next that is outside quotes.
tags_pieces as (
    select
        *,
        case
            when contains(_split_text, '"')
                then regexp_extract_all(';' || _split_text, ';((?:"[^"]*(?:"|$))*[^;]*)', 1)
            else split(_split_text, ';')
        end as _split_pieces
    from tags_text
),

tags_list as (
    select *, coalesce(_split_pieces, [null]) as _split_list
    from tags_pieces
),

tags_rows as (
    select *, unnest(_split_list) as _split_piece
    from tags_list
),

-- With doubled quotes masked, the next quote is the one that closes the piece.
tags_unquoted as (
    select
        *,
        case
            when starts_with(_split_piece, '"')
                then replace(substr(
                    _split_piece, 2,
                    strpos(replace(substr(_split_piece, 2), '""', 'xx') || '"', '"') - 1
                ), '""', '"')
                    || substr(
                        _split_piece,
                        strpos(replace(substr(_split_piece, 2), '""', 'xx') || '"', '"') + 2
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
    select
        *,
        case
            when typeof(genres) = 'VARIANT' and cast(genres as json) not like '"%'
                then cast(cast(genres as json) as varchar)
            else cast(genres as varchar)
        end collate C as _split_text
    from orders
),

-- Plain JSON is parsed as it is. Other text must be JSON with no NUL or lone surrogate,
-- and its numbers are parsed as strings between U+FDD0 marks, to keep their digits.
genres_json as (
    select
        *,
        case
            when regexp_full_match(
                _split_text || ',',
                '(?:\[*(?:\{"[^"\\\x00-\x1f\x{fdd0}\x{fdd1}]*":|'
                    || '"[^"\\\x00-\x1f\x{fdd0}\x{fdd1}]*"(?::|[\]}]*,)|'
                    || '(?:0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,6})\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\[\]|\{\})[\]}]*,) ?)*'
            )
                then _split_text
            when regexp_full_match(
                _split_text || ',',
                '(?:[{\[ \t\r\n]*(?:"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*)*"[\]} \t\r\n]*[,:]|'
                    || '(?:-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\[][ \t\r\n]*[\]}])[\]} \t\r\n]*,))*'
            )
                and not contains(regexp_replace(
                    regexp_replace(_split_text, '\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]', '-', 'g'),
                    '\\u(?:0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\x{fdd0}',
                    chr(64977), 'g'
                ), chr(64977))
                then replace(
                    regexp_replace(
                        _split_text,
                        '("[^"\\]*(?:\\.[^"\\]*)*"|-?[0-9][0-9.eE+-]*)',
                        '"' || chr(64976) || '\1' || chr(64976) || '"',
                        'g'
                    ),
                    '"' || chr(64976) || '"', '"'
                )
        end as _split_json
    from genres_text
),

genres_parsed as (
    select *, try(from_json(_split_json, '["varchar"]')) as _split_parsed
    from genres_json
),

genres_pieces as (
    select
        *,
        case
            when _split_parsed is not null
                then case
                    when contains(_split_json, chr(64976))
                        then list_transform(
                            _split_parsed, lambda p: regexp_replace(p, '"?\x{fdd0}"?', '', 'g')
                        )
                    else _split_parsed
                end
            when _split_text <> ''
                then [error('sqlsplit: not a json list (invalid is error): ' || _split_text)]
        end as _split_pieces
    from genres_parsed
),

genres_list as (
    select *, case when len(_split_pieces) > 0 then _split_pieces else [null] end as _split_list
    from genres_pieces
)

select
    id,
    unnest(_split_list) as genre
from genres_list;


-- sqlsplit: split_rows('orders', ['skus', 'counts'], '|', keep=['id'],
--     types=dict(counts='integer'))
with skus_list as (
    select
        *,
        coalesce(split(skus collate C, '|'), [null]) as _split_list,
        split(counts collate C, '|') as _split_list_2
    from orders
),

skus_rows as (
    select
        *,
        unnest(_split_list) as _split_piece,
        unnest(_split_list_2) as _split_piece_2
    from skus_list
)

select
    id,
    _split_piece as skus,
    coalesce(
        case
            when regexp_full_match(_split_piece_2, '[+-]?[0-9]+')
                then try_cast(_split_piece_2 as bigint)
        end,
        case
            when _split_piece_2 <> ''
                then cast(error(
                    'sqlsplit: does not fit integer (invalid is error): ' || _split_piece_2
                ) as bigint)
        end
    ) as counts
from skus_rows;


-- sqlsplit: split_columns('orders', 'name', ' ', into=['first', 'last'])
with
-- Fails if the source already has a column of a new name.
name_checked as (
    select
        *,
        null as first,
        null as last
    from orders
    union all by name
    select null as first where false
),

name_pieces as (
    select *, split(name collate C, ' ') as _split_pieces
    from name_checked
)

select
    * exclude (first, last, _split_pieces),
    _split_pieces[1] as first,
    case when len(_split_pieces) >= 2 then array_to_string(_split_pieces[2:-1], ' ') end as last
from name_pieces;


-- sqlsplit: split_pairs('orders', 'props', syntax='json', keep=['id'], keys=['plan', 'seats',
--     'price', 'country', 'source'])
with props_text as (
    select
        *,
        case
            when typeof(props) = 'VARIANT' and cast(props as json) not like '"%'
                then cast(cast(props as json) as varchar)
            else cast(props as varchar)
        end collate C as _split_text
    from orders
),

-- Plain JSON is parsed as it is. Other text must be JSON with no NUL or lone surrogate,
-- and its numbers are parsed as strings between U+FDD0 marks, to keep their digits.
props_json as (
    select
        *,
        case
            when regexp_full_match(
                _split_text || ',',
                '(?:\[*(?:\{"[^"\\\x00-\x1f\x{fdd0}\x{fdd1}]*":|'
                    || '"[^"\\\x00-\x1f\x{fdd0}\x{fdd1}]*"(?::|[\]}]*,)|'
                    || '(?:0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,6})\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\[\]|\{\})[\]}]*,) ?)*'
            )
                then _split_text
            when regexp_full_match(
                _split_text || ',',
                '(?:[{\[ \t\r\n]*(?:"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*)*"[\]} \t\r\n]*[,:]|'
                    || '(?:-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\[][ \t\r\n]*[\]}])[\]} \t\r\n]*,))*'
            )
                and not contains(regexp_replace(
                    regexp_replace(_split_text, '\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]', '-', 'g'),
                    '\\u(?:0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\x{fdd0}',
                    chr(64977), 'g'
                ), chr(64977))
                then replace(
                    regexp_replace(
                        _split_text,
                        '("[^"\\]*(?:\\.[^"\\]*)*"|-?[0-9][0-9.eE+-]*)',
                        '"' || chr(64976) || '\1' || chr(64976) || '"',
                        'g'
                    ),
                    '"' || chr(64976) || '"', '"'
                )
        end as _split_json
    from props_text
),

props_parsed as (
    select
        *,
        try(
            json_extract_string(_split_json, ['/plan', '/seats', '/price', '/country', '/source'])
        ) as _split_parsed
    from props_json
),

props_values as (
    select
        *,
        case
            when _split_parsed is not null and regexp_matches(_split_json, '^\s*\{')
                then case
                    when contains(_split_json, chr(64976))
                        then list_transform(
                            _split_parsed, lambda p: regexp_replace(p, '"?\x{fdd0}"?', '', 'g')
                        )
                    else _split_parsed
                end
            when _split_text <> ''
                then [error('sqlsplit: not a json object (invalid is error): ' || _split_text)]
        end as _split_values
    from props_parsed
)

select
    id,
    _split_values[1] as plan,
    _split_values[2] as seats,
    _split_values[3] as price,
    _split_values[4] as country,
    _split_values[5] as source
from props_values;


-- sqlsplit: split_rows('orders', 'items', syntax='json', keep=['id'], fields=['sku', 'qty'],
--     types=dict(qty='integer'))
with items_text as (
    select
        *,
        case
            when typeof(items) = 'VARIANT' and cast(items as json) not like '"%'
                then cast(cast(items as json) as varchar)
            else cast(items as varchar)
        end collate C as _split_text
    from orders
),

-- Plain JSON is parsed as it is. Other text must be JSON with no NUL or lone surrogate,
-- and its numbers are parsed as strings between U+FDD0 marks, to keep their digits.
items_json as (
    select
        *,
        case
            when regexp_full_match(
                _split_text || ',',
                '(?:\[*(?:\{"[^"\\\x00-\x1f\x{fdd0}\x{fdd1}]*":|'
                    || '"[^"\\\x00-\x1f\x{fdd0}\x{fdd1}]*"(?::|[\]}]*,)|'
                    || '(?:0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,6})\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\[\]|\{\})[\]}]*,) ?)*'
            )
                then _split_text
            when regexp_full_match(
                _split_text || ',',
                '(?:[{\[ \t\r\n]*(?:"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*)*"[\]} \t\r\n]*[,:]|'
                    || '(?:-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\[][ \t\r\n]*[\]}])[\]} \t\r\n]*,))*'
            )
                and not contains(regexp_replace(
                    regexp_replace(_split_text, '\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]', '-', 'g'),
                    '\\u(?:0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\x{fdd0}',
                    chr(64977), 'g'
                ), chr(64977))
                then replace(
                    regexp_replace(
                        _split_text,
                        '("[^"\\]*(?:\\.[^"\\]*)*"|-?[0-9][0-9.eE+-]*)',
                        '"' || chr(64976) || '\1' || chr(64976) || '"',
                        'g'
                    ),
                    '"' || chr(64976) || '"', '"'
                )
        end as _split_json
    from items_text
),

items_parsed as (
    select *, cast(try(from_json(_split_json, '["json"]')) as varchar[]) as _split_parsed
    from items_json
),

items_pieces as (
    select
        *,
        case
            when _split_parsed is not null then _split_parsed
            when _split_text <> ''
                then [error('sqlsplit: not a json list (invalid is error): ' || _split_text)]
        end as _split_pieces
    from items_parsed
),

items_list as (
    select *, case when len(_split_pieces) > 0 then _split_pieces else [null] end as _split_list
    from items_pieces
),

items_rows as (
    select *, unnest(_split_list) as _split_piece
    from items_list
),

items_parsed_2 as (
    select *, try(json_extract_string(_split_piece, ['/sku', '/qty'])) as _split_parsed_2
    from items_rows
),

items_fields as (
    select
        *,
        case
            when _split_parsed_2 is not null and regexp_matches(_split_piece, '^\s*\{')
                then case
                    when contains(_split_piece, chr(64976))
                        then list_transform(
                            _split_parsed_2, lambda p: regexp_replace(p, '"?\x{fdd0}"?', '', 'g')
                        )
                    else _split_parsed_2
                end
            when _split_piece <> ''
                then [error('sqlsplit: not an object (invalid is error): ' || _split_piece)]
        end as _split_fields
    from items_parsed_2
),

items_untyped as (
    select *, _split_fields[2] as _split_untyped
    from items_fields
)

select
    id,
    _split_fields[1] as sku,
    coalesce(
        case
            when regexp_full_match(_split_untyped, '[+-]?[0-9]+')
                then try_cast(_split_untyped as bigint)
        end,
        case
            when _split_untyped <> ''
                then cast(error(
                    'sqlsplit: does not fit integer (invalid is error): ' || _split_untyped
                ) as bigint)
        end
    ) as qty
from items_untyped;


-- sqlsplit: split_flags('orders', 'tags', ';', keep=['id'], values=['gift', 'express'])
with tags_pieces as (
    select *, split(tags collate C, ';') as _split_pieces
    from orders
)

select
    id,
    list_contains(_split_pieces, 'gift' collate C) as tags_gift,
    list_contains(_split_pieces, 'express' collate C) as tags_express
from tags_pieces;


-- sqlsplit: split_query('hits', 'url', keep=['id'], keys=['utm_source', 'gclid'])
with url_parts as (
    select *, split(split(url collate C, '#')[1], '?') as _split_parts
    from hits
),

-- An = before any / or ? means that the cell is a bare query string.
-- With a delimiter before every key, keys match whole.
url_query as (
    select
        *,
        '&' || case
            when contains(_split_parts[1], '=') and contains(split(_split_parts[1], '/')[1], '=')
                then array_to_string(_split_parts, '?')
            when len(_split_parts) = 2 then _split_parts[2]
            when len(_split_parts) > 2 then array_to_string(_split_parts[2:], '?')
        end as _split_query
    from url_parts
)

select
    id,
    case
        when contains(_split_query, '&utm_source=')
            then split(split(_split_query, '&utm_source=')[2], '&')[1]
    end as utm_source,
    case
        when contains(_split_query, '&gclid=')
            then split(split(_split_query, '&gclid=')[2], '&')[1]
    end as gclid
from url_query;


-- sqlsplit: split_query('hits', 'url', keep=['id'], keys=['utm_source', 'gclid'], decode='form')
with url_parts as (
    select *, split(split(url collate C, '#')[1], '?') as _split_parts
    from hits
),

-- An = before any / or ? means that the cell is a bare query string.
-- With a delimiter before every key, keys match whole.
url_query as (
    select
        *,
        '&' || case
            when contains(_split_parts[1], '=') and contains(split(_split_parts[1], '/')[1], '=')
                then array_to_string(_split_parts, '?')
            when len(_split_parts) = 2 then _split_parts[2]
            when len(_split_parts) > 2 then array_to_string(_split_parts[2:], '?')
        end as _split_query
    from url_parts
),

url_values as (
    select
        *,
        [
            case
                when contains(_split_query, '&utm_source=')
                    then split(split(_split_query, '&utm_source=')[2], '&')[1]
            end,
            case
                when contains(_split_query, '&gclid=')
                    then split(split(_split_query, '&gclid=')[2], '&')[1]
            end
        ] as _split_values
    from url_query
),

-- A value that is not UTF-8 once decoded, or holds %00, stays as written.
url_decoded as (
    select
        *,
        list_transform(
            _split_values,
            lambda p: case
                when contains(p, '%00') then p
                when contains(p, '%') then coalesce(try(url_decode(replace(p, '+', ' '))), p)
                else replace(p, '+', ' ')
            end
        ) as _split_decoded
    from url_values
)

select
    id,
    _split_decoded[1] as utm_source,
    _split_decoded[2] as gclid
from url_decoded;


-- sqlsplit: split_url('hits', 'url', keep=['id'], parts=['host', 'path'])
with url_text as (
    select *, url collate C as _split_text
    from hits
),

-- A URL that starts with its host gets a //, and each ends in a #.
url_url as (
    select
        *,
        case
            when not starts_with(_split_text, 'https://')
                then regexp_replace(
                    ltrim(_split_text || '#', e' \t\r\n' || chr(160)),
                    '^((?:[^./:?#=][^/:?#=]*|\[[^/?#=]*\])(?::[0-9]{1,5})?[/?#])',
                    '//\1', 'g'
                )
            else _split_text || '#'
        end as _split_url
    from url_text
),

url_host as (
    select
        *,
        lower(replace(regexp_extract(
            _split_url,
            '^(?:[A-Za-z][A-Za-z0-9+.-]*:)?//(?:[^/?#]*@)?(\[[^\]/?#@]*|[^\[/:?#@]*)',
            1
        ), '[', '')) as _split_host,
        regexp_extract(
            _split_url, '^(?:[A-Za-z][A-Za-z0-9+.-]*:)?(?://[^/?#]*)?([^/?#=]*(?:/[^?#]*)?)[?#]', 1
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
with tags_list as (
    select *, coalesce(split(tags collate C, ';'), [null]) as _split_list
    from orders
),

tag_source as (
select
    id,
    unnest(_split_list) as tag
from tags_list
),

tag_pieces as (
    select *, split(tag collate C, ':') as _split_pieces
    from tag_source
)

select
    id,
    _split_pieces[1] as kind,
    _split_pieces[2] as size
from tag_pieces;
