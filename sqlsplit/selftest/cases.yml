# What `sqlsplit selftest` checks. The test suite runs the same cases on every engine.
# In each table the first row holds the column names.

- name: rows keeps NULL, empty and padded pieces, in place
  input: [[id, tags, note], [1, "b; a", x], [2, null, y], [3, ";c;;", z], [4, "", w]]
  steps: [{split: rows, column: tags, delimiter: ";", keep: [id, tags, note]}]
  output: [[id, tags, note], [1, b, x], [1, " a", x], [2, null, y], [3, "", z], [3, c, z], [3, "", z], [3, "", z], [4, "", w]]

- name: rows beside columns called value, index and seq
  input: [[value, index, seq], [a|b.c, 7, 8]]
  steps: [{split: rows, column: value, delimiter: "|", into: key, position: pos}]
  output: [[value, index, seq, key, pos], [a|b.c, 7, 8, a, 1], [a|b.c, 7, 8, b.c, 2]]

- name: rows replaces a column called value
  input: [[value, index], [a.b, 7]]
  steps: [{split: rows, column: value, delimiter: ".", position: pos, order_by: index}]
  output: [[value, index, pos], [a, 7, 1], [b, 7, 2]]

- name: rows on a delimiter full of special characters
  input: [[s], ["a\\E'\"${x}&n%\tb"]]
  steps: [{split: rows, column: s, delimiter: "\\E'\"${x}&n%\t", keep: none}]
  output: [[s], [a], [b]]

- name: rows matches from the left, in exact case
  input: [[s], [1aaa2AA3]]
  steps: [{split: rows, column: s, delimiter: aa, keep: none}]
  output: [[s], ["1"], [a2AA3]]

- name: trim takes five kinds of space and no other
  input: [[s], [" \t\r\n\u00a0a b\u00a0\n,\u2003c\f"]]
  steps: [{split: rows, column: s, trim: true, keep: none}]
  output: [[s], [a b], ["\u2003c\f"]]

- name: empty null
  input: [[s], ["a,, "]]
  steps: [{split: rows, column: s, empty: "null", keep: none}]
  output: [[s], [a], [null], [" "]]

- name: empty drop keeps positions and emptied rows
  input: [[id, s], [1, ",a,,b"], [2, ","], [3, null]]
  steps: [{split: rows, column: s, empty: drop, position: n, keep: [id]}]
  output: [[id, s, n], [1, a, 2], [1, b, 4], [2, null, null], [3, null, null]]

- name: keep_rows off
  input: [[id, s], [1, ",a"], [2, ","], [3, null]]
  steps: [{split: rows, column: s, empty: drop, keep_rows: false, keep: others}]
  output: [[id, s], [1, a]]

- name: distinct with positions
  input: [[id, s], [1, a;b;a;A], [2, a;b;a;A], [3, null]]
  steps: [{split: rows, column: s, delimiter: ";", distinct: true, position: n, keep: [id]}]
  output: [[id, s, n], [1, a, 1], [1, b, 2], [1, A, 4], [2, a, 1], [2, b, 2], [2, A, 4], [3, null, null]]

- name: distinct after trimming
  input: [[s], ["a, b, a"]]
  steps: [{split: rows, column: s, distinct: true, trim: true, keep: none}]
  output: [[s], [a], [b]]

- name: parallel lists
  input: [[item, qty], ["A,B,C", "2,,5"], [D, "1,9"], [E, null], [null, null]]
  steps: [{split: rows, column: [item, qty], position: n, keep: none}]
  output: [[item, qty, n], [A, "2", 1], [B, "", 2], [C, "5", 3], [D, "1", 1], [null, "9", 2], [E, null, 1], [null, null, null]]

- name: several delimiters
  input: [[s], ["a, b\nc,d"]]
  steps: [{split: rows, column: s, delimiter: [", ", "\n"], keep: none}]
  output: [[s], [a], [b], ["c,d"]]

- name: the longer delimiter wins
  input: [[s], [a..b...c~c~e]]
  steps: [{split: rows, column: s, delimiter: ["..", "..."], keep: none}]
  output: [[s], [a], [b], [c~c~e]]

- name: quoted pieces
  input: [[s], ["bolt,\"nut,\nhex\",\"5\"\" x\"y,3\" z, \"a,b\",\"open, "]]
  steps: [{split: rows, column: s, quote: '"', trim: true, keep: none}]
  output: [[s], [bolt], ["nut,\nhex"], ['5" xy'], ['3" z'], ["a,b"], ["open,"]]

- name: columns merges the rest and pads with NULL
  input: [[s], [a|b|c|d], [a|], [""], [null]]
  steps: [{split: columns, column: s, delimiter: "|", count: 3}]
  output: [[s, s_1, s_2, s_3], [a|b|c|d, a, b, c|d], [a|, a, "", null], ["", "", null, null], [null, null, null, null]]

- name: columns drops the rest, under a prefix and suffix
  input: [[s], ["a::b::c"], ["a:b"]]
  steps: [{split: columns, column: s, delimiter: "::", count: 2, too_many: drop, prefix: p, suffix: _x, keep: none}]
  output: [[p1_x, p2_x], [a, b], ["a:b", null]]

- name: columns from the end
  input: [[s], [big red box 12], [box]]
  steps: [{split: columns, column: s, delimiter: " ", into: [item, size], from_end: true, keep: none}]
  output: [[item, size], [big red box, "12"], [null, box]]

- name: columns leaves a merged rest as written
  input: [[s], ['"a;b",c;"d",e'], ['a,"b"']]
  steps: [{split: columns, column: s, delimiter: [",", ";"], quote: '"', count: 2, keep: none}]
  output: [[s_1, s_2], [a;b, 'c;"d",e'], [a, b]]

- name: columns moves later pieces up
  input: [[s], [",a,,b, ,c"]]
  steps: [{split: columns, column: s, empty: drop, trim: true, count: 2, keep: none}]
  output: [[s_1, s_2], [a, "b,c"]]

- name: strict columns passes cells of the right size
  input: [[s], ["a,b"], [null]]
  steps: [{split: columns, column: s, count: 2, too_many: error, too_few: error, keep: none}]
  output: [[s_1, s_2], [a, b], [null, null]]

- name: query keys match whole, inside the query
  input: [[n, url], [1, "/?gclid=4&id=9"], [2, "/?gclid=4"], [3, "/id=old?id=3#top"], [4, "id=5&next=/p?id=6"], [5, "/p?id=&id=2"], [6, "/p?id"], [7, "/#/cart?id=7"], [8, null]]
  steps: [{split: query, column: url, keys: [id], prefix: q_, keep: [n]}]
  output: [[n, q_id], [1, "9"], [2, null], [3, "3"], [4, "5"], [5, ""], [6, null], [7, null], [8, null]]

- name: form decoding
  input: [[url], ["/p?c=th%C3%A9+vert&off=50%#top"], ["/p?c=%2541&off=%F0%9F%98%80%4"]]
  steps: [{split: query, column: url, keys: [c, "off"], decode: form, keep: none}]
  output: [[c, "off"], [thé vert, 50%], ["%41", "😀%4"]]

- name: text that is not UTF-8 stays as written
  input: [[url], ["?c=caf%E9+x"], ["?c=%00+"], ["?c=%ED%A0%80"], ["?c=%C0%80"]]
  steps: [{split: query, column: url, keys: [c], decode: form, keep: none}]
  output: [[c], [caf%E9+x], ["%00+"], ["%ED%A0%80"], ["%C0%80"]]

- name: percent decoding, with an encoded key
  input: [[url], ["?ids%5B%5D=1+2%21&ids[]=3"], ["?x=1"]]
  steps: [{split: query, column: url, keys: {ids: "ids[]"}, decode: percent, keep: none}]
  output: [[ids], [1+2!], [null]]

- name: the last duplicate, fragment included
  input: [[url], ["/?tab=1&tab=2"], ["/?tab=1#/cart?tab=5&tab="]]
  steps: [{split: query, column: url, keys: [tab], duplicates: last, fragment: true, empty: drop, keep: none}]
  output: [[tab], ["2"], ["5"]]

- name: ignore_case covers ASCII keys only
  input: [[url], ["/?\u212Aey=no&KEY=Yes"]]
  steps: [{split: query, column: url, keys: {k: key}, ignore_case: true, keep: none}]
  output: [[k], ["Yes"]]

- name: query to rows
  input: [[url], ["?a=1&&a=2&b"], [/none]]
  steps: [{split: query, column: url, to: rows, position: n, keep: none}]
  output: [[key, value, n], [a, "1", 1], [a, "2", 2], [b, null, 3], [null, null, null]]

- name: query to rows, filtered
  input: [[url], ["?a=1&b=2"], ["?a=3"]]
  steps: [{split: query, column: url, to: rows, keys: [b], into: [k, v], position: n, keep: none}]
  output: [[k, v, n], [b, "2", 2], [null, null, null]]

- name: pairs are cut at the first separator
  input: [[s], ["size:M;at:10:30"]]
  steps: [{split: pairs, column: s, delimiter: ";", separator: ":", keys: [size, at], keep: none}]
  output: [[size, at], [M, "10:30"]]

- name: pairs with trimming and a quoted value
  input: [[s], ['a = "x,b=y" , b = 1, b = 2']]
  steps: [{split: pairs, column: s, quote: '"', trim: true, duplicates: last, keys: [a, b, c], keep: none}]
  output: [[a, b, c], ["x,b=y", "2", null]]

- name: flags match whole pieces
  input: [[s], [JavaScript;SQL], [C++;Java], [null]]
  steps: [{split: flags, column: s, delimiter: ";", values: {java: Java, c: C, cpp: C++}, keep: none}]
  output: [[java, c, cpp], [false, false, false], [true, false, true], [null, null, null]]

- name: a chain
  input: [[line], ["1,north,south"], ["2"]]
  steps:
    - {split: columns, column: line, into: [id, zone], keep: none}
    - {split: rows, column: zone, keep_rows: false}
  output: [[id, zone], ["1", north], ["1", south]]

- name: single values
  input: [[s, url], [a/b/c, "/p?q=caf%C3%A9+noir"], [a, null]]
  select:
    middle: {function: split_piece, expression: s, delimiter: /, n: 2}
    tip: {function: split_piece, expression: s, delimiter: /, n: -1}
    q: {function: query_value, expression: url, key: q, decode: form}
  output: [[middle, tip, q], [b, c, café noir], [null, a, null]]

- name: ranges of pieces, and counts
  input: [[s], [a/b/c], ["a//"], [a], [null]]
  select:
    rest: {function: split_piece, expression: s, delimiter: /, n: 2, through: -1}
    folder: {function: split_piece, expression: s, delimiter: /, n: 1, through: -2}
    clipped: {function: split_piece, expression: s, delimiter: /, n: -5, through: 1}
    filled: {function: count_pieces, expression: s, delimiter: /, empty: drop}
    tagged: {function: has_piece, expression: s, delimiter: /, values: [B, c]}
  output: [[rest, folder, clipped, filled, tagged], [b/c, a/b, a, 3, true], [/, a/, a, 1, false], [null, null, a, 1, false], [null, null, null, null, null]]

- name: a URL without some keys, and one of a list of pairs
  input: [[url], ["/p?gclid=1&&id=2&UTM_x#a?gclid=3"], ["/p?utm_a=1"], ["gclid=1&gclid2=x"]]
  select:
    clean: {function: url_without, expression: url, keys: [gclid], prefixes: [utm_], ignore_case: true}
    id: {function: pair_value, expression: url, key: id, delimiter: "&"}
  output: [[clean, id], ["/p?&id=2#a?gclid=3", "2"], [/p, null], [gclid2=x, null]]

- name: decoded text, and one key of an object
  input: [[s, j], ["/caf%C3%A9+%2541%", '{"a.b": 4.10}'], ["%E9%41", "{}"]]
  select:
    plain: {function: url_decode, expression: s, decode: percent}
    price: {function: pair_value, expression: j, key: a.b, syntax: json}
  output: [[plain, price], ["/café+%41%", "4.10"], ["%E9%41", null]]

- name: an array of the first of equal pieces
  input: [[s], ["b, a,,b,c"], [","]]
  select:
    pieces: {function: split_list, expression: s, trim: true, empty: drop, distinct: true}
  steps: [{split: rows, column: pieces, syntax: array, into: piece, position: n, keep: none}]
  output: [[piece, n], [b, 1], [a, 2], [c, 3], [null, null]]

- name: a JSON list
  input: [[id, s], [1, '["12\" pot", "caf\u00e9", null, 7, true]'], [2, "[]"], [3, ""]]
  steps: [{split: rows, column: s, syntax: json, position: n, keep: [id]}]
  output: [[id, s, n], [1, '12" pot', 1], [1, café, 2], [1, null, 3], [1, "7", 4], [1, "true", 5], [2, null, null], [3, null, null]]

- name: text that is not a JSON list
  input: [[s], ['["a",]'], ["['a']"], ['{"a": 1}'], ['["a", "b", null, "c"]']]
  steps: [{split: columns, column: s, syntax: json, invalid: "null", count: 2, keep: none}]
  output: [[s_1, s_2], [null, null], [null, null], [null, null], [a, "b,,c"]]

- name: a Python list
  input: [[s], ["['oak', 'elm, red', \"hart's\", 'a\\\\b\\'', None, 1.50]"], ["('x',)"], ["set()"]]
  steps: [{split: rows, column: s, syntax: python, keep_rows: false, keep: none}]
  output: [[s], [oak], ["elm, red"], ["hart's"], ["a\\b'"], [null], ["1.50"], [x]]

- name: JSON numbers stay as written, and what is not JSON is invalid
  input: [[s], ['[4.10, "1.0", 1.2345678901234e-05, [12345678901234.5678]]'], ['["C:\data"]'], ["[007]"], ["[NaN]"], ['["a":1]'], ["[1],[2]"], ['["\ud83d"]']]
  steps: [{split: rows, column: s, syntax: json, invalid: "null", keep_rows: false, keep: none}]
  output: [[s], ["4.10"], ["1.0"], ["1.2345678901234e-05"], ["[12345678901234.5678]"]]

- name: keys of a JSON object
  input: [[s], ['{"n": 2, "a.b": "x", "N": null, "dim": {"n": 9}, "$": 4.10}'], ["{}"], ["[1]"], ['{"n", "a.b"}']]
  steps: [{split: pairs, column: s, syntax: json, keys: {n: n, dotted: a.b, dollar: $}, invalid: "null", keep: none}]
  output: [[n, dotted, dollar], ["2", x, "4.10"], [null, null, null], [null, null, null], [null, null, null]]

- name: a JSON object to rows
  input: [[id, s], [1, '{"a.b": "x", "q\"": [1.5], "": true, "none": null}'], [2, "{}"]]
  steps: [{split: pairs, column: s, syntax: json, to: rows, into: [k, v], keep: [id]}]
  output: [[id, k, v], [1, a.b, x], [1, 'q"', "[1.5]"], [1, "", "true"], [1, none, null], [2, null, null]]

- name: fields of Python dicts, with escapes
  input: [[id, s], [1, "[{'id': 16, 'Name': \"Children's\"}, None, {'Name': '\\u3042\\U0001f600'}, '{}']"]]
  steps: [{split: rows, column: s, syntax: python, fields: [id, Name], prefix: genre_, naming: snake, position: n, invalid: "null"}]
  output: [[id, genre_id, genre_name, n], [1, "16", "Children's", 1], [1, null, null, 2], [1, null, あ😀, 3], [1, null, null, 4]]

- name: a PostgreSQL list
  input: [[s], ['{TV, "a, \"b\"",NULL,"NULL"}'], ["{}"], ["{{a}}"]]
  steps: [{split: rows, column: s, syntax: postgres, invalid: "null", keep_rows: false, keep: none}]
  output: [[s], [TV], ['a, "b"'], [null], ["NULL"]]

- name: flags beside NULL elements
  input: [[s], ['["a", null]'], ["[]"], [null]]
  steps: [{split: flags, column: s, syntax: json, values: [a, b], keep: none}]
  output: [[s_a, s_b], [true, false], [false, false], [null, null]]

- name: an escape
  input: [[s], ['a\,b,c\\,d\e']]
  steps: [{split: rows, column: s, escape: '\', keep: none}]
  output: [[s], ["a,b"], ['c\'], ['d\e']]

- name: an escaped quote in a log line
  input: [[s], ['msg="say \"hi\" n=9" n=7']]
  steps: [{split: pairs, column: s, delimiter: " ", quote: '"', escape: '\', keys: [msg, n], keep: none}]
  output: [[msg, n], ['say "hi" n=9', "7"]]

- name: quoted keys
  input: [[s], ['"a=>b, c"=>"1", "lanes"=>"2"']]
  steps: [{split: pairs, column: s, separator: "=>", quote: '"', trim: true, keys: {x: "a=>b, c", lanes: lanes}, keep: none}]
  output: [[x, lanes], ["1", "2"]]

- name: a flag that holds the delimiter
  input: [[s], ["Bus, Yes, by car"], ["Yes, Bus"]]
  steps: [{split: flags, column: s, trim: true, values: {car: "Yes, by car", agreed: "Yes", bus: Bus}, types: integer, keep: none}]
  output: [[car, agreed, bus], [1, 0, 1], [0, 1, 1]]

- name: parallel lists of one length, with a type
  input: [[item, qty], [A|B, "+2|007"], [null, null]]
  steps: [{split: rows, column: [item, qty], delimiter: "|", too_few: error, types: {qty: integer}, keep: none}]
  output: [[item, qty], [A, 2], [B, 7], [null, null]]

- name: text that does not fit its type
  input: [[s], ["5.7,YES"], ["9223372036854775808,t"], ["-9223372036854775807,0"], [" 1,"]]
  steps: [{split: columns, column: s, into: [a, b], types: {a: integer, b: boolean}, invalid: "null", keep: none}]
  output: [[a, b], [null, true], [null, null], [-9223372036854775807, false], [null, null]]

- name: the parts of a URL
  input: [[u], ["HTTPS://me@Shop.Example:8443/Men?x=1#top"], ["localhost:8080/x"], ["//[::1]"], ["a=1&b=/c"], [null]]
  steps: [{split: url, column: u, keep: none}]
  output:
    - [u_scheme, u_host, u_port, u_path, u_query, u_fragment]
    - [https, shop.example, "8443", /Men, x=1, top]
    - [null, localhost, "8080", /x, null, null]
    - [null, "::1", null, null, null, null]
    - [null, null, null, null, a=1&b=/c, null]
    - [null, null, null, null, null, null]

- name: chosen parts of a URL
  input: [[u], ["shop.example:81/sale"], ["mailto:me@shop.example"]]
  steps: [{split: url, column: u, parts: [port, path], prefix: to_, types: {to_port: integer}, keep: none}]
  output: [[to_port, to_path], [81, /sale], [null, me@shop.example]]

- name: an expression
  input: [[s], ["A,b"], [NA]]
  steps: [{split: rows, column: tag, expression: "lower(nullif(s, 'NA'))", keep: [s]}]
  output: [[s, tag], ["A,b", a], ["A,b", b], [NA, null]]

- name: snake case names
  input: [[s], ["C++;Other(s):"]]
  steps:
    - {split: flags, column: s, delimiter: ";", values: [C++, "Other(s):", Bash/Shell], naming: snake, keep: [s]}
    - {split: rows, column: s, delimiter: ";", keep: [s_bash_shell, s_other_s]}
  output: [[s_bash_shell, s_other_s, s], [false, true, C++], [false, true, "Other(s):"]]

- name: rows from an array
  input: [[id, s], [1, ["a,b", "", c]]]
  steps: [{split: rows, column: s, syntax: array, into: piece, position: n, keep: [id]}]
  output: [[id, piece, n], [1, "a,b", 1], [1, "", 2], [1, c, 3]]

- name: distinct keeps the first null of a JSON list
  input: [[s], ['["a", null, "a", null, "null"]']]
  steps: [{split: rows, column: s, syntax: json, distinct: true, position: n, keep: none}]
  output: [[s, n], [a, 1], [null, 2], ["null", 5]]

- name: decimals are never rounded, and floats are finite
  input: [[id, s], [1, "5.,5."], [2, ".50,.5e0"], [3, "0.505,1e999"], [4, "-000.000,1e-999"]]
  steps:
    - {split: columns, column: s, into: [d, f], types: {d: "decimal(3,2)", f: float}, invalid: "null", keep: [id]}
    - split: rows
      column: both
      expression: case when d = 5 and f = 5 then 'five' when d = 0.5 and f = 0.5 then 'half' when d = 0 and f = 0 then 'zero' when d is null and f is null then 'null' end
      into: found
      keep: [id]
  output: [[id, found], [1, five], [2, half], [3, "null"], [4, zero]]

- name: dates are real
  input: [[s], ["2024-02-29,2023-02-29,2024-1-5,0001-01-01"]]
  steps:
    - {split: rows, column: s, types: date, invalid: "null", position: n, keep: none}
    - {split: columns, column: s, delimiter: "-", into: [y, rest], keep: [n]}
  output: [[n, y, rest], [1, "2024", 02-29], [2, null, null], [3, null, null], [4, "0001", 01-01]]

- name: single values from lists and URLs, with types
  input: [[s, url], ['["a", "12"]', "http://H:80/?n=x"], ["[", "/?n=3"]]
  select:
    tip: {function: split_piece, expression: s, delimiter: ",", n: -1, syntax: json, type: integer, invalid: "null"}
    q: {function: query_value, expression: url, key: n, type: integer, invalid: "null"}
    host: {function: url_part, expression: url, part: host}
    port: {function: url_part, expression: url, part: port, type: integer}
  output: [[tip, q, host, port], [12, null, h, 80], [null, 3, null, null]]
