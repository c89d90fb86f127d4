models:
  - name: nested
    columns:
      - name: tags
        data_tests:
          # As text, the array would have three pieces.
          - sqlsplit.piece_count: {arguments: {min: 2, max: 2}}
          - sqlsplit.piece_count: {name: filtered_count, arguments: {min: 2, max: 2}, config: {where: "id = 1"}}
          - sqlsplit.accepted_pieces: {arguments: {values: ["a,b", c]}}
      - name: "'[\"a,b\", \"c\"]'"
        data_tests:
          - sqlsplit.piece_count: {name: json_count, arguments: {syntax: json, min: 2, max: 2}}
