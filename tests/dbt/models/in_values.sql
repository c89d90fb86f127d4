select
    id,
    {{ sqlsplit.split_piece('tags', ';', 2, through=-1, trim=true) }} as second,
    {{ sqlsplit.count_pieces(sqlsplit.split_list('tags', ';'), syntax='array') }} as pieces,
    {{ sqlsplit.url_decode("'a%20b'") }} as decoded
from {{ ref('orders') }}
where {{ sqlsplit.has_piece('tags', ';', ['gift', 'other']) }}
