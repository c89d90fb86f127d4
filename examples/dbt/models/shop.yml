seeds:
  - name: orders
    columns:
      - name: tags
        data_tests:
          - sqlsplit.piece_count:
              arguments: {delimiter: ";", min: 1, max: 5}
          - sqlsplit.accepted_pieces:
              arguments: {delimiter: ";", trim: true, values: [gift, express, bulk]}
      - name: landing_url
        data_tests:
          - sqlsplit.required_keys:
              arguments: {keys: [utm_source]}
              config: {where: "id <> 2"}

unit_tests:
  - name: a_null_cell_keeps_its_order
    model: order_tags
    given:
      - input: ref('orders')
        rows: [{id: 1, tags: "a; b"}, {id: 2}]
    expect:
      rows: [{id: 1, tag: a}, {id: 1, tag: b}, {id: 2, tag: null}]
