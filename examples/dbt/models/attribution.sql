with

page_views as (
    select * from {{ ref('page_views') }}
),

attributed as (
    select
        view_id,
        {{ sqlsplit.url_part('page_url', 'host') }} as page_host,
        {{ sqlsplit.split_piece(sqlsplit.url_part('page_url', 'path'), '/', 2) }} as page_section,
        {{ sqlsplit.url_without('page_url', keys=['gclid'], prefixes=['utm_']) }} as clean_url,
        {{ sqlsplit.query_value('page_url', 'utm_source', decode='form') }} as utm_source,
        {{ sqlsplit.query_value('page_url', 'gclid') }} is not null as is_paid,
        {{ sqlsplit.pair_value('cookies', 'sid', '; ') }} as session_id,
        {{ sqlsplit.has_piece('interests', ';', 'tea', trim=true) }} as likes_tea
    from page_views
)

select * from attributed
