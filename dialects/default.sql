{#
    The phrases that the templates speak, in their most common form. A dialect overrides the ones
    that its engine says differently. {0}, {1} and {2} stand for SQL expressions.

    The templates use substr, length, replace, nullif, coalesce and || directly.
#}
{% macro common_phrases() %}
    {% set names = {
        'adapters': [],
        'name_quote': '"',
        'name_escapes': [['"', '""']],
        'folds': none,
        'ascii_case': false,
        'longest_name': 255,
        'name_limit_in_bytes': false,
        'never_in_names': ['\x00'],
        'not_in_tables': '',
        'only_in_tables': none,
        'reserved_prefixes': ()
    } %}
    {#
        folds           'upper' or 'lower' if plain names change case and quoted ones are exact.
                        Otherwise case is ignored: all of it, or with ascii_case just A to Z.
        not_in_tables   characters that become _ in a name made from data
        only_in_tables  if given, so does everything but these, letters and digits
    #}

    {% set literals = {
        'escapes': [["'", "''"]],
        'code_escape': none,
        'can_hold_nul': true
    } %}
    {# code_escape goes before two hex digits. Without one, an unseen character is chr(n). #}

    {% set texts = {
        'text': 'cast({0} as varchar)',
        'exact': '{0}',
        'contains': 'contains({0}, {1})',
        'starts_with': 'starts_with({0}, {1})',
        'position': 'strpos({0}, {1})',
        'before': 'split_part({0}, {1}, 1)',
        'before_rare': none,
        'after': "substr({0}, nullif(strpos({0}, '{1}'), 0) + 1)",
        'after_first': 'split_part({0}, {1}, 2)',
        'after_last': 'split_part({0}, {1}, -1)',
        'part': none,
        'missing_part_is_null': false,
        'keys_worth_a_list': none,
        'left': 'left({0}, {1})',
        'trim': 'trim({0}, {1})',
        'trim_space': none,
        'trims_whole_cell': false,
        'ascii_lower': sqlsplit.ascii_lower_phrase(),
        'regex_replace': 'regexp_replace({0}, {1}, {2})',
        'matches': none,
        'group': '\\',
        'many': '*',
        'pattern_escapes': [['\t', '\\t'], ['\r', '\\r'], ['\n', '\\n']],
        'unescape': none,
        'fail': 'error({0})'
    } %}
    {#
        text           any value as text, without a collation that would ignore case
        exact          a piece, made to compare exactly if splitting undoes that
        before         the text up to the first match, or all of it
        before_rare    a quicker before, for text that seldom matches
        after          all the text after the first {1}, an unquoted ? or #; else NULL or ''
                       Without it, the text is split into an array instead.
        after_first    the text after a match that is known to be there, at least up to the next
                       With missing_part_is_null, it is NULL, and as quick, when there is no match.
                       From keys_worth_a_list keys on, they are looked up in an array instead.
        part           split_part, where that is quicker than an array
        trim_space     a quicker trim, for the characters of the trim option
                       With trims_whole_cell, it is quicker still to trim before splitting.
        matches        the matches of pattern {1}, which has (?: groups, each less its first character
        group, many    how a replacement starts a group's number, and how a pattern repeats a group
                       pattern_escapes is how it writes white space, if literals cannot do so briefly
        unescape       %XX decoded, or NULL if that is not UTF-8. Without it, give to_hex and from_hex
        fail           text that raises, showing {0}. It is reached only where {1} is true
    #}

    {% set arrays = {
        'split': 'split({0}, {1})',
        'splits_on_regex': false,
        'empty_text_has_no_pieces': false,
        'array_of': '[{0}]',
        'first_index': 1,
        'missing_element_is_slow': false,
        'size': 'cardinality({0})',
        'map': 'transform({0}, {1} -> {2})',
        'filter': 'filter({0}, {1} -> {2})',
        'without_empty': none,
        'reverse': 'array_reverse({0})',
        'join': 'array_to_string({0}, {1})',
        'has': 'array_contains({0}, {1})'
    } %}
    {#
        Every dialect also gives these, which are NULL and no error when nothing is there:
        element           of array {0} at index {1}, counted from first_index
        element_from_end  of array {0}, where {1} = 1 is the last
        index_of          where array {0} first holds {1}, counted from first_index
        and head (the first {1} elements) and tail (those from index {1} on).

        without_empty            a quicker filter, for taking out each ''
        missing_element_is_slow  so a lookup reads an element only once it knows that it is there
    #}

    {% set queries = {
        'exclude': none,
        'can_replace': false,
        'replaces_apart': false,
        'pipes': false,
        'fence': none,
        'limits_unions': false,
        'bind': none,
        'binds_in_subquery': false,
        'shares_repeats': false
    } %}
    {#
        exclude         the word that takes columns out of a star. Without one, helpers use lateral
        can_replace     a star takes replace (...)
        replaces_apart  but not, for certain, from a column that the same star excludes
        pipes           a query takes |> set
        fence           ends a SELECT whose columns must not be pasted into each use
        limits_unions   a query may have few UNION branches, so the self-test lists rows in VALUES
        bind            the value of {2} with {0} named {1}. Without it, {0} is written at each use
                        With binds_in_subquery, {0} cannot be a window function or count(*)
        shares_repeats  a repeated expression is computed once, so bind only to keep the SQL short
    #}

    {% for group in [literals, texts, arrays, queries] %}
        {% do names.update(group) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# translate is slow. Given the phrase for a text's size in bytes, ASCII text goes to lower instead. #}
{% macro ascii_lower_phrase(bytes=none) %}
    {% set translated = "translate({0}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')" %}
    {{ return(sqlsplit.when('length({0}) = ' ~ bytes, 'lower({0})', translated) if bytes else translated) }}
{% endmacro %}


{# An adapter with no dialect claims no adapter, and so is refused. #}
{% macro default__sqlsplit_phrases() %}
    {{ return({}) }}
{% endmacro %}


{#
    Adds a layer with a row for each element of how.arrays, in step, as the columns how.names.

    position      if given, a column of this name counts the elements from 1
    outer         a row whose arrays are NULL comes out once, with NULLs
    may_be_empty  so must one whose array is empty
    distinct      of equal elements, only the first comes out
#}
{% macro default__sqlsplit_explode(job, how) %}
    {% do sqlsplit.refuse('this dialect cannot turn arrays into rows.') %}
{% endmacro %}


{# The first `count` pieces on one delimiter, by the quickest way in templates/steps/fields.sql. #}
{% macro default__sqlsplit_leading_fields(job, text, delimiter, count, merge) %}
    {{ return(sqlsplit.fields_by_indexing(job, text, delimiter, count, merge)) }}
{% endmacro %}
