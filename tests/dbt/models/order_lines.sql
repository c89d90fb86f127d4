{% set items %}'[{"sku": "TEA", "qty": 2}]'{% endset %}
{{ sqlsplit.split_rows(
    'select id, ' ~ items ~ ' as items from ' ~ ref('orders') ~ ' where id = 1', 'items',
    syntax='json', fields=['sku', 'qty'], types={'qty': 'integer'}, keep=['id']
) }}
