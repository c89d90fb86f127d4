select
    id,

    -- split_piece('name', ' ', 1)
    substring_index(cast(least(name, null) || '' as string), ' ', 1) as first_name,

    -- split_piece('name', ' ', 2, through=-1)
    get(split(cast(least(name, null) || '' as string), ' ', 2), 1) as surname,

    -- split_piece('tags', ';', 2, trim=True)
    btrim(get(split(cast(least(tags, null) || '' as string), ';', 3), 1), ' \t\r\n\u00a0') as tag,

    -- split_piece('counts', '|', 2, type='integer')
    transform(
        array(get(split(cast(least(counts, null) || '' as string), '\\|', 3), 1)),
        _untyped -> coalesce(
            case
                when regexp_like(_untyped, '^(?:[+-]?[0-9]+)\\z') then try_cast(_untyped as bigint)
            end,
            case
                when _untyped <> ''
                    then cast(cast(raise_error(
                        'sqlsplit: does not fit integer (invalid is error): ' || _untyped
                    ) as string) as bigint)
            end
        )
    )[0] as second_count,

    -- split_list('tags', ';', trim=True, empty='drop')
    array_remove(transform(
        split(cast(least(tags, null) || '' as string), ';'), p -> btrim(p, ' \t\r\n\u00a0')
    ), '') as tag_list,

    -- count_pieces('skus', '|')
    cast(array_size(split(cast(least(skus, null) || '' as string), '\\|')) as bigint) as sku_count,

    -- has_piece('tags', ';', 'gift')
    array_contains(split(cast(least(tags, null) || '' as string), ';'), 'gift') as is_gift
from orders;


select
    id,

    -- query_value('url', 'utm_source')
    case
        when contains(url, 'utm_source=')
            then substring_index(get(split(
                '&' || substr(
                    substring_index(cast(url || '' as string), '#', 1),
                    case
                        when contains(substring_index(substring_index(url, '/', 1), '?', 1), '=')
                            then 1
                        else nullif(instr(url, '?'), 0) + 1
                    end
                ),
                '&utm_source='
            ), 1), '&', 1)
    end as source,

    -- query_value('url', 'utm_source', decode='form')
    transform(
        array(
            case
                when contains(url, 'utm_source=')
                    then substring_index(get(split(
                        '&' || substr(
                            substring_index(cast(url || '' as string), '#', 1),
                            case
                                when contains(
                                    substring_index(substring_index(url, '/', 1), '?', 1), '='
                                )
                                    then 1
                                else nullif(instr(url, '?'), 0) + 1
                            end
                        ),
                        '&utm_source='
                    ), 1), '&', 1)
            end
        ),
        _written -> case
            when not contains(_written, '%') then replace(_written, '+', ' ')
            when contains(_written, '%00') then _written
            when contains(url_decode(
                regexp_replace(_written, '(?i)\ufffd|%EF%BF%BD|%(?![0-9A-Fa-f]{2})', '-')
            ), '\ufffd')
                then _written
            else url_decode(regexp_replace(_written, '%(?![0-9A-Fa-f]{2})', '%25'))
        end
    )[0] as decoded_source,

    -- url_part('url', 'host')
    nullif(lower(replace(replace(replace(regexp_extract(
        regexp_replace(
            trim(leading ' \t\r\n\u00a0' from cast(url || '' as string) || '#'),
            '^((?:[^./:?#=][^/:?#=]*|\\[[^/?#=]*\\])(?::[0-9]{1,5})?[/?#])',
            '//\$1'
        ),
        '^(?:[A-Za-z][A-Za-z0-9+.-]*:)?//(?:[^/?#]*@)?(\\[[^\\]/?#@]*|[^\\[/:?#@]*)',
        1
    ), '[', ''), 'İ', 'i'), 'Σ', 'σ')), '') as host,

    -- url_without('url', keys=['gclid'], prefixes=['utm_'])
    (
        case
            when contains(substring_index(
                substring_index(substring_index(cast(url || '' as string), '#', 1), '/', 1), '?', 1
            ), '=')
                then substr(regexp_replace(
                    '&'
                        || replace(substring_index(cast(url || '' as string), '#', 1), '&', '#&')
                        || '#',
                    '&(?:gclid|utm_[^=#]*)(?:=[^#]*)?#|#',
                    ''
                ), 2)
            else substring_index(substring_index(cast(url || '' as string), '#', 1), '?', 1)
                || coalesce(
                    '?' || nullif(substr(regexp_replace(
                        '&'
                            || replace(get(split(
                                substring_index(cast(url || '' as string), '#', 1), '\\?', 2
                            ), 1), '&', '#&')
                            || '#',
                        '&(?:gclid|utm_[^=#]*)(?:=[^#]*)?#|#',
                        ''
                    ), 2), ''),
                    ''
                )
        end
            || coalesce('#' || get(split(cast(url || '' as string), '#', 2), 1), '')
    ) as page,

    -- url_decode('url')
    case
        when not contains(cast(url || '' as string), '%') then cast(url || '' as string)
        when contains(cast(url || '' as string), '%00') then cast(url || '' as string)
        when contains(url_decode(regexp_replace(
            cast(url || '' as string), '(?i)\ufffd|%EF%BF%BD|%(?![0-9A-Fa-f]{2})', '-'
        )), '\ufffd')
            then cast(url || '' as string)
        else url_decode(regexp_replace(
            replace(cast(url || '' as string), '+', '%2B'), '%(?![0-9A-Fa-f]{2})', '%25'
        ))
    end as readable,

    -- pair_value('cookies', 'sid', '; ')
    get(split(get(filter(
        split(cast(least(cookies, null) || '' as string), '; '),
        p -> contains(p, '=') and substring_index(p, '=', 1) = 'sid'
    ), 0), '=', 2), 1) as session
from hits;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], into='tag')
select
    _split_source.id,
    _split_rows.col as tag
from orders as _split_source,
    lateral explode_outer(
        split(cast(least(_split_source.tags, null) || '' as string), ';')
    ) as _split_rows;


-- sqlsplit: split_rows(<select>, 'tags', ';')
with tags_source as (
    select id, tags, name, skus, counts, genres, props, items from orders
)

select
    tags_source.id,
    _split_rows.col as tags,
    tags_source.name,
    tags_source.skus,
    tags_source.counts,
    tags_source.genres,
    tags_source.props,
    tags_source.items
from tags_source,
    lateral explode_outer(
        split(cast(least(tags_source.tags, null) || '' as string), ';')
    ) as _split_rows;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], trim=true, empty='drop', position='n')
with tags_trimmed as (
    select
        *,
        transform(
            split(cast(least(tags, null) || '' as string), ';'), p -> btrim(p, ' \t\r\n\u00a0')
        ) as _split_trimmed
    from orders
),

-- A cell that would lose every piece has none from the start, so that its row stays.
tags_surviving as (
    select
        *,
        case
            when array_size(array_remove(_split_trimmed, '')) > 0 then _split_trimmed
        end as _split_surviving
    from tags_trimmed
)

select
    tags_surviving.id,
    _split_rows.col as tags,
    _split_rows.pos + 1L as n
from tags_surviving,
    lateral posexplode_outer(_split_surviving) as _split_rows
where _split_rows.col is null or _split_rows.col <> '';


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], distinct=true)
select
    _split_source.id,
    _split_rows.col as tags
from orders as _split_source,
    lateral explode_outer(
        array_distinct(split(cast(least(_split_source.tags, null) || '' as string), ';'))
    ) as _split_rows;


-- sqlsplit: split_rows('orders', 'tags', ';', keep=['id'], quote='"')
with tags_text as (
    select *, cast(least(tags, null) || '' as string) as _split_text
    from orders
),

-- A piece runs from one delimiter to the next that is outside quotes.
tags_pieces as (
    select
        *,
        case
            when contains(_split_text, '"')
                then regexp_extract_all(';' || _split_text, ';((?:"[^"]*(?:"|\$))*+[^;]*)', 1)
            else split(_split_text, ';')
        end as _split_pieces
    from tags_text
),

tags_rows as (
    select
        tags_pieces.*,
        _split_rows.col as _split_piece
    from tags_pieces,
        lateral explode_outer(_split_pieces) as _split_rows
),

-- With doubled quotes masked, the next quote is the one that closes the piece.
tags_unquoted as (
    select
        *,
        case
            when startswith(_split_piece, '"')
                then replace(substr(
                    _split_piece, 2,
                    instr(replace(substr(_split_piece, 2), '""', 'xx') || '"', '"') - 1
                ), '""', '"')
                    || substr(
                        _split_piece,
                        instr(replace(substr(_split_piece, 2), '""', 'xx') || '"', '"') + 2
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
    select *, cast(genres || '' as string) as _split_text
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
                '^(?:(?:\\[*(?:\\{"[^"\\\\\\p{C}]*":|'
                    || '"[^"\\\\\\p{C}]*"(?::|[\\]}]*,)|'
                    || '(?:0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,6})\\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\\[\\]|\\{\\})[\\]}]*,) ?)*+)\\z'
            )
                then _split_text
            when regexp_like(
                _split_text || ',',
                '^(?:(?:[{\\[ \\t\\r\\n]*(?:"[^"\\\\\\x00-\\x1f]*(?:\\\\(?:["\\\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\\\\x00-\\x1f]*)*+"[\\]} \\t\\r\\n]*[,:]|'
                    || '(?:-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\\[][ \\t\\r\\n]*[\\]}])[\\]} \\t\\r\\n]*,))*+)\\z'
            )
                and not contains(regexp_replace(
                    regexp_replace(
                        _split_text, '\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]', '-'
                    ),
                    '\\\\u(?:0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\ufdd0',
                    '\ufdd1'
                ), '\ufdd1')
                then replace(regexp_replace(
                    _split_text,
                    '("[^"\\\\]*(?:\\\\.[^"\\\\]*)*+"|-?[0-9][0-9.eE+-]*)',
                    '"\ufdd0\$1\ufdd0"'
                ), '"\ufdd0"', '"')
        end as _split_json
    from genres_text
),

-- from_json ignores text after a value, so a value of our own must be read next.
genres_parsed as (
    select
        *,
        from_json('[' || _split_json || ',["\\u0000"]]', 'array<array<string>>') as _split_parsed
    from genres_json
),

genres_pieces as (
    select
        *,
        case
            when array_contains(get(_split_parsed, 1), chr(0))
                and get(_split_parsed, 0) is not null
                then transform(get(_split_parsed, 0), p -> regexp_replace(p, '"?\ufdd0"?', ''))
            when _split_text <> ''
                then array(cast(raise_error(
                    'sqlsplit: not a json list (invalid is error): ' || _split_text
                ) as string))
        end as _split_pieces
    from genres_parsed
)

select
    genres_pieces.id,
    _split_rows.col as genre
from genres_pieces,
    lateral explode_outer(_split_pieces) as _split_rows;


-- sqlsplit: split_rows('orders', ['skus', 'counts'], '|', keep=['id'],
--     types=dict(counts='integer'))
with skus_list as (
    select
        *,
        coalesce(split(cast(least(skus, null) || '' as string), '\\|'), array()) as _split_list,
        coalesce(split(cast(least(counts, null) || '' as string), '\\|'), array()) as _split_list_2
    from orders
)

select
    skus_list.id,
    _split_rows.col._split_list as skus,
    coalesce(
        case
            when regexp_like(_split_rows.col._split_list_2, '^(?:[+-]?[0-9]+)\\z')
                then try_cast(_split_rows.col._split_list_2 as bigint)
        end,
        case
            when _split_rows.col._split_list_2 <> ''
                then cast(cast(raise_error(
                    'sqlsplit: does not fit integer (invalid is error): '
                        || _split_rows.col._split_list_2
                ) as string) as bigint)
        end
    ) as counts
from skus_list,
    lateral explode_outer(arrays_zip(_split_list, _split_list_2)) as _split_rows;


-- sqlsplit: split_columns('orders', 'name', ' ', into=['first', 'last'])
with name_pieces as (
    select *, split(cast(least(name, null) || '' as string), ' ', 2) as _split_pieces
    from orders
)

select
    * except (_split_pieces),
    get(_split_pieces, 0) as first,
    get(_split_pieces, 1) as last
from name_pieces;


-- sqlsplit: split_pairs('orders', 'props', syntax='json', keep=['id'], keys=['plan', 'seats',
--     'price', 'country', 'source'])
with props_text as (
    select *, cast(props || '' as string) as _split_text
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
                '^(?:(?:\\[*(?:\\{"[^"\\\\\\p{C}]*":|'
                    || '"[^"\\\\\\p{C}]*"(?::|[\\]}]*,)|'
                    || '(?:0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,6})\\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\\[\\]|\\{\\})[\\]}]*,) ?)*+)\\z'
            )
                then _split_text
            when regexp_like(
                _split_text || ',',
                '^(?:(?:[{\\[ \\t\\r\\n]*(?:"[^"\\\\\\x00-\\x1f]*(?:\\\\(?:["\\\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\\\\x00-\\x1f]*)*+"[\\]} \\t\\r\\n]*[,:]|'
                    || '(?:-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\\[][ \\t\\r\\n]*[\\]}])[\\]} \\t\\r\\n]*,))*+)\\z'
            )
                and not contains(regexp_replace(
                    regexp_replace(
                        _split_text, '\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]', '-'
                    ),
                    '\\\\u(?:0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\ufdd0',
                    '\ufdd1'
                ), '\ufdd1')
                then replace(regexp_replace(
                    _split_text,
                    '("[^"\\\\]*(?:\\\\.[^"\\\\]*)*+"|-?[0-9][0-9.eE+-]*)',
                    '"\ufdd0\$1\ufdd0"'
                ), '"\ufdd0"', '"')
        end as _split_json
    from props_text
),

-- from_json ignores text after a value, so a value of our own must be read next.
props_parsed as (
    select
        *,
        from_json(
            '[' || _split_json || ',{"\\u0000":0}]', 'array<map<string, string>>'
        ) as _split_parsed
    from props_json
),

props_values as (
    select
        *,
        case
            when map_contains_key(get(_split_parsed, 1), chr(0))
                and get(_split_parsed, 0) is not null
                then transform(
                    array(
                        try_element_at(get(_split_parsed, 0), 'plan'),
                        try_element_at(get(_split_parsed, 0), 'seats'),
                        try_element_at(get(_split_parsed, 0), 'price'),
                        try_element_at(get(_split_parsed, 0), 'country'),
                        try_element_at(get(_split_parsed, 0), 'source')
                    ),
                    p -> regexp_replace(p, '"?\ufdd0"?', '')
                )
            when _split_text <> ''
                then array(cast(raise_error(
                    'sqlsplit: not a json object (invalid is error): ' || _split_text
                ) as string))
        end as _split_values
    from props_parsed
)

select
    id,
    get(_split_values, 0) as plan,
    get(_split_values, 1) as seats,
    get(_split_values, 2) as price,
    get(_split_values, 3) as country,
    get(_split_values, 4) as source
from props_values;


-- sqlsplit: split_rows('orders', 'items', syntax='json', keep=['id'], fields=['sku', 'qty'],
--     types=dict(qty='integer'))
with items_text as (
    select *, cast(items || '' as string) as _split_text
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
                '^(?:(?:\\[*(?:\\{"[^"\\\\\\p{C}]*":|'
                    || '"[^"\\\\\\p{C}]*"(?::|[\\]}]*,)|'
                    || '(?:0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,6})\\.[0-9]{0,2}[1-9]|'
                    || 'true|false|null|\\[\\]|\\{\\})[\\]}]*,) ?)*+)\\z'
            )
                then _split_text
            when regexp_like(
                _split_text || ',',
                '^(?:(?:[{\\[ \\t\\r\\n]*(?:"[^"\\\\\\x00-\\x1f]*(?:\\\\(?:["\\\\/bfnrt]|'
                    || 'u[0-9a-fA-F]{4})[^"\\\\\\x00-\\x1f]*)*+"[\\]} \\t\\r\\n]*[,:]|'
                    || '(?:-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|'
                    || 'true|false|null|[{\\[][ \\t\\r\\n]*[\\]}])[\\]} \\t\\r\\n]*,))*+)\\z'
            )
                and not contains(regexp_replace(
                    regexp_replace(
                        _split_text, '\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]', '-'
                    ),
                    '\\\\u(?:0000|[dD][89a-fA-F]|[fF][dD][dD][01])|\ufdd0',
                    '\ufdd1'
                ), '\ufdd1')
                then replace(regexp_replace(
                    _split_text,
                    '("[^"\\\\]*(?:\\\\.[^"\\\\]*)*+"|-?[0-9][0-9.eE+-]*)',
                    '"\ufdd0\$1\ufdd0"'
                ), '"\ufdd0"', '"')
        end as _split_json
    from items_text
),

-- from_json ignores text after a value, so a value of our own must be read next.
items_parsed as (
    select
        *,
        from_json('[' || _split_json || ',["\\u0000"]]', 'array<array<string>>') as _split_parsed
    from items_json
),

items_pieces as (
    select
        *,
        case
            when array_contains(get(_split_parsed, 1), chr(0))
                and get(_split_parsed, 0) is not null
                then case
                    when _split_json rlike '[\\[,]\\s*"[{"\\\\]'
                        then zip_with(
                            get(_split_parsed, 0),
                            from_json(regexp_replace(
                                _split_json, '"(?:[^"\\\\]|\\\\[^\\\\]|\\\\\\\\)*+"', '""'
                            ), 'array<string>'),
                            (p, shape) -> if(shape = '', '"' || p || '"', p)
                        )
                    else get(_split_parsed, 0)
                end
            when _split_text <> ''
                then array(cast(raise_error(
                    'sqlsplit: not a json list (invalid is error): ' || _split_text
                ) as string))
        end as _split_pieces
    from items_parsed
),

items_rows as (
    select
        items_pieces.*,
        _split_rows.col as _split_piece
    from items_pieces,
        lateral explode_outer(_split_pieces) as _split_rows
),

items_parsed_2 as (
    select *, from_json(_split_piece, 'map<string, string>') as _split_parsed_2
    from items_rows
),

items_fields as (
    select
        *,
        case
            when _split_parsed_2 is not null and startswith(_split_piece, '\u007b')
                then transform(
                    array(
                        try_element_at(_split_parsed_2, 'sku'),
                        try_element_at(_split_parsed_2, 'qty')
                    ),
                    p -> regexp_replace(p, '"?\ufdd0"?', '')
                )
            when _split_piece <> ''
                then array(cast(raise_error(
                    'sqlsplit: not an object (invalid is error): ' || _split_piece
                ) as string))
        end as _split_fields
    from items_parsed_2
),

items_untyped as (
    select *, get(_split_fields, 1) as _split_untyped
    from items_fields
)

select
    id,
    get(_split_fields, 0) as sku,
    coalesce(
        case
            when regexp_like(_split_untyped, '^(?:[+-]?[0-9]+)\\z')
                then try_cast(_split_untyped as bigint)
        end,
        case
            when _split_untyped <> ''
                then cast(cast(raise_error(
                    'sqlsplit: does not fit integer (invalid is error): ' || _split_untyped
                ) as string) as bigint)
        end
    ) as qty
from items_untyped;


-- sqlsplit: split_flags('orders', 'tags', ';', keep=['id'], values=['gift', 'express'])
with tags_pieces as (
    select *, split(cast(least(tags, null) || '' as string), ';') as _split_pieces
    from orders
)

select
    id,
    array_contains(_split_pieces, 'gift') as tags_gift,
    array_contains(_split_pieces, 'express') as tags_express
from tags_pieces;


-- sqlsplit: split_query('hits', 'url', keep=['id'], keys=['utm_source', 'gclid'])
with url_page as (
    select *, substring_index(cast(url || '' as string), '#', 1) as _split_page
    from hits
),

-- An = before any / or ? means that the cell is a bare query string.
-- With a delimiter before every key, keys match whole.
url_query as (
    select
        *,
        '&' || case
            when contains(substring_index(substring_index(_split_page, '/', 1), '?', 1), '=')
                then _split_page
            else get(split(_split_page, '\\?', 2), 1)
        end as _split_query
    from url_page
)

select
    id,
    substring_index(get(split(_split_query, '&utm_source='), 1), '&', 1) as utm_source,
    substring_index(get(split(_split_query, '&gclid='), 1), '&', 1) as gclid
from url_query;


-- sqlsplit: split_query('hits', 'url', keep=['id'], keys=['utm_source', 'gclid'], decode='form')
with url_page as (
    select *, substring_index(cast(url || '' as string), '#', 1) as _split_page
    from hits
),

-- An = before any / or ? means that the cell is a bare query string.
-- With a delimiter before every key, keys match whole.
url_query as (
    select
        *,
        '&' || case
            when contains(substring_index(substring_index(_split_page, '/', 1), '?', 1), '=')
                then _split_page
            else get(split(_split_page, '\\?', 2), 1)
        end as _split_query
    from url_page
),

url_values as (
    select
        *,
        array(
            substring_index(get(split(_split_query, '&utm_source='), 1), '&', 1),
            substring_index(get(split(_split_query, '&gclid='), 1), '&', 1)
        ) as _split_values
    from url_query
),

-- A value that is not UTF-8 once decoded, or holds %00, stays as written.
-- url_decode shows bad UTF-8 as a new U+FFFD, and would raise on a % without two hex digits.
url_decoded as (
    select
        *,
        transform(
            _split_values,
            p -> case
                when not contains(p, '%') then replace(p, '+', ' ')
                when contains(p, '%00') then p
                when contains(url_decode(
                    regexp_replace(p, '(?i)\ufffd|%EF%BF%BD|%(?![0-9A-Fa-f]{2})', '-')
                ), '\ufffd')
                    then p
                else url_decode(regexp_replace(p, '%(?![0-9A-Fa-f]{2})', '%25'))
            end
        ) as _split_decoded
    from url_values
)

select
    id,
    get(_split_decoded, 0) as utm_source,
    get(_split_decoded, 1) as gclid
from url_decoded;


-- sqlsplit: split_url('hits', 'url', keep=['id'], parts=['host', 'path'])
with url_text as (
    select *, cast(url || '' as string) as _split_text
    from hits
),

-- A URL that starts with its host gets a //, and each ends in a #.
url_url as (
    select
        *,
        case
            when not startswith(_split_text, 'https://')
                then regexp_replace(
                    trim(leading ' \t\r\n\u00a0' from _split_text || '#'),
                    '^((?:[^./:?#=][^/:?#=]*|\\[[^/?#=]*\\])(?::[0-9]{1,5})?[/?#])',
                    '//\$1'
                )
            else _split_text || '#'
        end as _split_url
    from url_text
),

url_host as (
    select
        *,
        lower(replace(replace(replace(regexp_extract(
            _split_url,
            '^(?:[A-Za-z][A-Za-z0-9+.-]*:)?//(?:[^/?#]*@)?(\\[[^\\]/?#@]*|[^\\[/:?#@]*)',
            1
        ), '[', ''), 'İ', 'i'), 'Σ', 'σ')) as _split_host,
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
with tag_source as (
select
    _split_source.id,
    _split_rows.col as tag
from orders as _split_source,
    lateral explode_outer(
        split(cast(least(_split_source.tags, null) || '' as string), ';')
    ) as _split_rows
),

tag_pieces as (
    select *, split(cast(tag as string), ':', 3) as _split_pieces
    from tag_source
)

select
    id,
    get(_split_pieces, 0) as kind,
    get(_split_pieces, 1) as size
from tag_pieces;
