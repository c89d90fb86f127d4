with early as (select id, tags from {{ ref('orders') }} where id = 1)

{{ sqlsplit.split_rows('early', 'tags', ';', keep=['id'], into='tag', trim=true) }}
