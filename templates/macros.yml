# Written by tests/test_macro_docs.py, from sqlsplit/options.py.
version: 2
macros:
- name: count_pieces
  description: A SQL expression for the number of pieces.
  arguments:
  - &id001
    name: expression
    description: SQL for the text to split, such as lower(tags).
  - &id002
    name: delimiter
    description: Literal text to split on, or a list of such texts.
  - &id003
    name: trim
    description: Strip white space from both ends of each piece.
  - &id004
    name: empty
    description: What becomes of an empty piece.
  - &id005
    name: quote
    description: A piece that starts with this character runs to its closing one.
  - &id006
    name: syntax
    description: How the cell is written. By default delimited, unless the column's type says more.
  - &id007
    name: escape
    description: Before a delimiter, a quote or itself, this character makes that plain text.
  - &id008
    name: invalid
    description: What becomes of text that fits neither its type nor its syntax.
- name: has_piece
  description: A SQL expression for whether a piece equals one of `values`.
  arguments:
  - *id001
  - *id002
  - name: values
    description: The value to look for, or a list of which any will do.
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id008
- name: pair_value
  description: A SQL expression for one value of a list of pairs, or of an object.
  arguments:
  - *id001
  - &id009
    name: key
    description: The key whose value is wanted.
  - *id002
  - &id018
    name: separator
    description: Between a key and its value.
  - *id003
  - *id004
  - *id005
  - *id007
  - *id006
  - &id010
    name: duplicates
    description: Which value a repeated key gives. Without it the first, but split_pairs will not discover
      such a key.
  - &id011
    name: ignore_case
    description: Ignore ASCII case in keys.
  - &id012
    name: type
    description: integer, decimal(p,s), float, boolean or date.
  - *id008
- name: query_value
  description: A SQL expression for the value of one query parameter.
  arguments:
  - *id001
  - *id009
  - *id004
  - &id022
    name: decode
    description: Decode %XX; form also turns + into a space.
  - *id010
  - *id011
  - &id023
    name: fragment
    description: 'Also read the parameters after #.'
  - *id012
  - *id008
- name: split_columns
  description: One column per piece.
  arguments:
  - &id013
    name: source
    description: The table, SELECT or other split to read.
  - &id014
    name: column
    description: The column to split.
  - *id002
  - &id015
    name: keep
    description: The input columns to carry through.
  - *id003
  - *id004
  - *id005
  - name: count
    description: How many columns. Without it or into, as many as the data needs.
  - &id019
    name: into
    description: Names for the new columns.
  - &id016
    name: prefix
    description: Put before each new column's name.
  - name: suffix
    description: Put after each numbered column's name.
  - name: too_many
    description: What becomes of surplus pieces.
  - &id028
    name: too_few
    description: What becomes of missing pieces, or of parallel lists that differ in length.
  - name: from_end
    description: Count the pieces from the right.
  - *id006
  - *id007
  - &id017
    name: types
    description: 'integer, decimal(p,s), float, boolean or date: one for every new column, or one for
      each by name.'
  - *id008
  - *id001
- name: split_flags
  description: One true/false column per value.
  arguments:
  - *id013
  - *id014
  - *id002
  - *id015
  - *id003
  - *id004
  - *id005
  - name: values
    description: The values to flag. Without it, all that the data holds.
  - *id016
  - &id020
    name: naming
    description: 'snake makes plain names from the data: userId becomes user_id.'
  - *id006
  - *id007
  - *id017
  - *id008
  - *id001
- name: split_list
  description: A SQL expression for the pieces as an array.
  arguments:
  - *id001
  - *id002
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - &id027
    name: distinct
    description: Keep only the first of equal pieces in a cell.
  - *id012
  - *id008
- name: split_pairs
  description: The values of a key=value list or of an object, as columns or as rows.
  arguments:
  - *id013
  - *id014
  - *id002
  - *id015
  - *id003
  - *id004
  - *id005
  - *id018
  - &id021
    name: keys
    description: The keys to take. Without it, all that the data holds.
  - *id016
  - *id010
  - *id011
  - &id024
    name: to
    description: One column per key, or one row per pair.
  - *id019
  - &id025
    name: position
    description: 'Add a column of this name: the piece''s place in its cell.'
  - &id026
    name: keep_rows
    description: Whether a row with no pieces comes out once, with NULL.
  - *id020
  - *id007
  - *id017
  - *id008
  - *id001
  - *id006
- name: split_piece
  description: A SQL expression for piece `n`, or for the pieces from there `through` another.
  arguments:
  - *id001
  - *id002
  - name: n
    description: 'Which piece: 1 is the first, -1 the last.'
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id012
  - *id008
  - name: through
    description: The last piece of a range that starts at n.
- name: split_query
  description: The query parameters of a URL, as columns or as rows.
  arguments:
  - *id013
  - *id014
  - *id015
  - *id004
  - *id021
  - *id016
  - *id022
  - *id010
  - *id011
  - *id023
  - *id024
  - *id019
  - *id025
  - *id026
  - *id020
  - *id017
  - *id008
  - *id001
- name: split_rows
  description: One row per piece. A list of columns is split in step.
  arguments:
  - *id013
  - *id014
  - *id002
  - *id015
  - *id003
  - *id004
  - *id005
  - *id019
  - *id025
  - *id026
  - *id027
  - name: order_by
    description: Sort by these input columns, then by piece.
  - *id006
  - *id007
  - *id028
  - *id017
  - *id008
  - *id001
  - name: fields
    description: For a list of objects, the keys that become columns.
  - *id016
  - *id020
- name: split_url
  description: The scheme, host, port, path, query and fragment of a URL, one column each.
  arguments:
  - *id013
  - *id014
  - name: parts
    description: Some of scheme, host, port, path, query, fragment. Without it, all.
  - *id016
  - *id015
  - *id017
  - *id008
  - *id001
- name: url_decode
  description: A SQL expression for text with its %XX escapes decoded.
  arguments:
  - *id001
  - *id022
- name: url_part
  description: A SQL expression for one part of a URL.
  arguments:
  - *id001
  - name: part
    description: One of scheme, host, port, path, query, fragment.
  - *id012
  - *id008
- name: url_without
  description: A SQL expression for a URL without some of its query parameters.
  arguments:
  - *id001
  - name: keys
    description: The keys to remove.
  - name: prefixes
    description: Keys that start with one of these are removed too.
  - *id011
- name: test_piece_count
  description: Fails on each row whose cell has too few or too many pieces.
  arguments:
  - &id029
    name: model
    description: The model under test.
  - &id030
    name: column_name
    description: The column under test.
  - *id002
  - name: min
    description: The fewest pieces allowed.
  - name: max
    description: The most pieces allowed.
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id008
- name: test_accepted_pieces
  description: Fails on each row whose cell has a piece that is not among `values`.
  arguments:
  - *id029
  - *id030
  - name: values
    description: The pieces that are allowed.
  - *id002
  - *id003
  - *id004
  - *id005
  - *id006
  - *id007
  - *id008
- name: test_required_keys
  description: Fails on each row whose URL has no value for one of `keys`.
  arguments:
  - *id029
  - *id030
  - name: keys
    description: The keys that each URL must have a value for.
  - *id022
  - *id011
  - *id023
