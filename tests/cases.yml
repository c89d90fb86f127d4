# Cases that need a connection or check names, beside those in sqlsplit/selftest/cases.yml.
# `stored` gives the column names on engines that change them.

- name: two columns exploded one after the other
  input: [[size, colour], [S|M, red.blue]]
  steps: [{split: rows, column: size, delimiter: "|"}, {split: rows, column: colour, delimiter: "."}]
  output: [[size, colour], [S, red], [S, blue], [M, red], [M, blue]]

- name: the column does not move, and keep sets the order
  input: [[a, s, z], [1, "x,y", 2]]
  steps: [{split: rows, column: s, keep: [z, s, a]}, {split: rows, column: s, position: n}]
  output: [[z, s, a, n], [2, x, 1, 1], [2, y, 1, 1]]

- name: parallel lists in place and into new columns
  input: [[a, mid, b], ["1,2", m, x]]
  steps: [{split: rows, column: [b, a], into: [b2, a2]}, {split: rows, column: [a, b]}]
  output: [[a, mid, b, b2, a2], ["1", m, x, x, "1"], ["2", m, null, x, "1"], ["1", m, x, null, "2"], ["2", m, null, null, "2"]]

- name: order_by can name the column that is split
  input: [[s], ["b,a"], [null], ["a,z"]]
  steps: [{split: rows, column: s, order_by: [s]}]
  output: [[s], [a], [z], [b], [a], [null]]

- name: no rows
  input: [[id, s]]
  steps: [{split: rows, column: s}, {split: columns, column: s, count: 1}, {split: query, column: s, keys: [k]}]
  output: [[id, s, s_1, k]]

- name: rows from a number
  input: [[code], [10203]]
  steps: [{split: rows, column: code, delimiter: "0", keep: none}]
  output: [[code], ["1"], ["2"], ["3"]]

- name: a true or false column
  input: [[b], [true]]
  steps: [{split: rows, column: b, delimiter: r, syntax: delimited}]
  output: [[b], [t], [ue]]

- name: columns named like helpers
  input: [[p, n, i, t, h, k, x, pos, col, parts, order, _split_piece, _split_1_pieces], ["a, a,\"b\"", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]]
  steps: [{split: rows, column: p, trim: true, quote: '"', distinct: true, empty: drop, position: select}]
  output:
    - [p, n, i, t, h, k, x, pos, col, parts, order, _split_piece, _split_1_pieces, select]
    - [a, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1]
    - [b, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 3]

- name: names that need quoting
  input: [["my \"tags\" `x`", "é"], ["a,b", 1]]
  steps: [{split: rows, column: "my \"tags\" `x`", position: "it's #"}]
  output: [["my \"tags\" `x`", "é", "it's #"], [a, 1, 1], [b, 1, 2]]

- name: a discovered count, without the input column
  input: [[id, Tags], [1, "a \n b\nc"], [2, d]]
  steps: [{split: columns, column: Tags, delimiter: "\n", trim: true, keep: others}]
  output: [[id, Tags_1, Tags_2, Tags_3], [1, a, b, c], [2, d, null, null]]

- name: a discovered count leaves out dropped pieces
  input: [[s], [",,a,,b"]]
  steps: [{split: columns, column: s, empty: drop, keep: none}]
  output: [[s_1, s_2], [a, b]]

- name: keys are ordered by earliest place, then code point
  input: [[url], ["/?z=1&b=2&bare&=3"], ["/?y=4&a=5&z=6"]]
  steps: [{split: query, column: url, prefix: Key_, keep: none}]
  output: [[Key_y, Key_z, Key_a, Key_b], [null, "1", null, "2"], ["4", "6", "5", null]]

- name: discovered keys that look like numbers or keywords stay text
  input: [[url], ["007=a&true=b&null=c&1e3=d"]]
  steps: [{split: query, column: url, keep: none}]
  output: [["007", "true", "null", "1e3"], [a, b, c, d]]

- name: keys that differ only by case
  input: [[url], ["q=1&Q=2&q_2=3"]]
  steps: [{split: query, column: url, keep: none}]
  output: [[q_3, Q, q_2], ["1", "2", "3"]]
  stored: {clickhouse: [q, Q, q_2]}

- name: discovered keys with ignore_case and decoding
  input: [[url], ["Q=1&a+b=2"], ["q=3&a%20b=4"]]
  steps: [{split: query, column: url, ignore_case: true, decode: form, keep: none}]
  output: [[q, a b], ["1", "2"], ["3", "4"]]
  stored: {databricks: [q, a_b], spark: [q, a_b]}

- name: an unusual spelling of a key keeps its own column
  input: [[url], ["%61=1&a=2"]]
  steps: [{split: query, column: url, decode: percent, keep: none}]
  output: [["%61", a], ["1", "2"]]

- name: discovered pairs
  input: [[s], ["size: M; at: 10:30; gone:"]]
  steps: [{split: pairs, column: s, delimiter: ";", separator: ":", trim: true, empty: drop, keep: none}]
  output: [[size, at], [M, "10:30"]]

- name: discovered flags keep their characters where a table can
  input: [[l], ["C++;C;;ids[]"], ["C#"], [null]]
  steps: [{split: flags, column: l, delimiter: ";", keep: none}]
  output: [[l_C, "l_C#", l_C++, "l_ids[]"], [true, false, true, true], [false, true, false, false], [null, null, null, null]]
  stored: {bigquery: [l_C, "l_C#", l_C++, l_ids__]}

- name: discovery in the middle of a chain
  input: [[id, urls], [1, "/?a=x.y /?a=z"]]
  steps:
    - {split: rows, column: urls, delimiter: " "}
    - {split: query, column: urls, keep: others}
    - {split: columns, column: a, delimiter: ".", keep: others}
  output: [[id, a_1, a_2], [1, x, y], [1, z, null]]

- name: the commoner spelling keeps the name
  input: [[url], ["utm_source=a"], ["utm_source=b"], ["UTM_SOURCE=c"]]
  steps: [{split: query, column: url, keep: none}]
  output: [[UTM_SOURCE_2, utm_source], [null, a], [null, b], [c, null]]
  stored: {clickhouse: [UTM_SOURCE, utm_source]}

- name: snake case names from the data
  input: [[s], ["userId=1;HTTPServer=2;F#=3; Top 5% =4;Café au-lait=5;?!=6"]]
  steps: [{split: pairs, column: s, delimiter: ";", naming: snake, keep: none}]
  output: [[user_id, http_server, f_sharp, top_5_percent, café_au_lait, _], ["1", "2", "3", "4", "5", "6"]]

- name: discovery sees a key without its quotes and escapes
  input: [[s], ['"lanes"=>"2", a\,b=>1'], ["lanes=>3"]]
  steps: [{split: pairs, column: s, separator: "=>", quote: '"', escape: '\', trim: true, naming: snake, keep: none}]
  output: [[lanes, a_b], ["2", "1"], ["3", null]]

- name: discovery in a list passes over NULL elements and bad cells
  input: [[s, j], ["['b', None, 'a']", '["b", null, "a"]'], ["[]", "[]"], ["c", "c"]]
  steps:
    - {split: flags, column: s, syntax: python, invalid: "null", keep: others}
    - {split: columns, column: j, syntax: json, invalid: "null", prefix: s_, keep: others}
  output: [[s_a, s_b, s_1, s_2, s_3], [true, true, b, null, a], [false, false, null, null, null], [null, null, null, null, null]]

- name: an expression replaces its column in place
  input: [[a, s, z], [1, "X,Y", 2]]
  steps: [{split: rows, column: s, expression: lower(s)}]
  output: [[a, s, z], [1, x, 2], [1, y, 2]]

- name: expressions for parallel lists
  input: [[a, b], ["X,Y", "1"]]
  steps: [{split: rows, column: [a, n], expression: [lower(a), "b || ',2'"]}]
  output: [[a, b, n], [x, "1", "1"], [y, "1", "2"]]

- name: an expression on every other split, with discovery
  input: [[s], ["K=V"]]
  steps:
    - {split: columns, column: c, expression: lower(s), delimiter: "="}
    - {split: pairs, column: p, expression: lower(s), prefix: p_}
    - {split: query, column: q, expression: "'?' || lower(s)", prefix: q_}
    - {split: flags, column: f, expression: c_1}
    - {split: url, column: u, expression: "'//' || c_2", parts: [host]}
  output: [[s, c_1, c_2, p_k, q_k, f_k, u_host], [K=V, k, v, v, v, true, v]]

- name: snake case keeps combining marks and spells comparisons
  input: [[s], ["नमस्ते=1;<18=2;>18=3;E\u0301COLE=4"]]
  steps:
    - {split: pairs, column: s, delimiter: ";", naming: snake}
    - {split: flags, column: s, values: ["<=5", ">=5"], naming: snake, keep: others}
  output: [[नमस्ते, lt_18, gt_18, "e\u0301cole", s_le_5, s_ge_5], ["1", "2", "3", "4", false, false]]

- name: a space as the separator, with quote and trim
  input: [[s], ['gene "g1"; tag "a; b";  level 2;']]
  steps: [{split: pairs, column: s, delimiter: ";", separator: " ", quote: '"', trim: true, keep: none}]
  output: [[gene, tag, level], [g1, a; b, "2"]]
