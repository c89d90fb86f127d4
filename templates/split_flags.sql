{# One true/false column per value. #}
{% macro split_flags(
    source, column, delimiter=',', keep='all', trim=false, empty='keep', quote=none,
    values=none, prefix=none, naming='exact', syntax=none, escape=none, types=none, invalid='error', expression=none
) %}
    {% set split = sqlsplit.split_of('split_flags', source, {
        'column': column, 'delimiter': delimiter, 'expression': expression, 'syntax': syntax, 'keep': keep,
        'values': values, 'prefix': prefix, 'naming': naming, 'trim': trim, 'empty': empty, 'quote': quote,
        'escape': escape, 'types': types, 'invalid': invalid
    }) %}
    {% if not split %}
        {{ return(sqlsplit.unwritten()) }}
    {% endif %}
    {% set options, cell = split.options, split.cells[0] %}
    {% set wanted = sqlsplit.discover_values(split) if values is none else sqlsplit.named_texts(options, values) %}
    {% set stages = sqlsplit.stages_for(split, wanted) %}
    {% set flags = sqlsplit.stage_flags(stages, cell, wanted | map('last') | list, options) %}

    {% set columns = [] %}
    {% for type in sqlsplit.types_of(wanted | map('first') | list, options) %}
        {% set flag = flags[loop.index0] %}
        {% set sql = sqlsplit.one_or_zero(flag) if type == 'integer' else sqlsplit.true_or_false(flag) %}
        {% do columns.append(sqlsplit.new_column(wanted[loop.index0][0], sql, 'values' if values is mapping else 'prefix', type or 'boolean')) %}
    {% endfor %}
    {{ return(sqlsplit.finish(split, stages, columns, {'values': sqlsplit.as_option(options, wanted)} if wanted and values is none else {})) }}
{% endmacro %}


{% macro stage_flags(stages, cell, values, options) %}
    {% set runs = sqlsplit.runs_of_pieces(values, options) if cell.syntax == 'delimited' and not (options.quote or options.escape) else {} %}
    {% if runs %}
        {{ return(sqlsplit.stage_run_flags(stages, cell, values, runs, options)) }}
    {% endif %}
    {% set pieces, flags = sqlsplit.stage_pieces(stages, cell, options), [] %}
    {% set list = sqlsplit.stage_each_piece(stages, pieces.list, sqlsplit.cleaning(options)) %}
    {% set present = sqlsplit.stage(stages, 'present', pieces.present, holds='other') if pieces.listed else pieces.present %}
    {% for value in values %}
        {% if value == '' and options.empty != 'keep' %}
            {% do flags.append(sqlsplit.when(present, 'false')) %}
        {% elif pieces.listed %}
            {% do flags.append(sqlsplit.when(present, 'coalesce(' ~ sqlsplit.list_has(list, value) ~ ', false)')) %}
        {% else %}
            {% do flags.append(sqlsplit.list_has(list, value, present)) %}
        {% endif %}
    {% endfor %}
    {{ return(flags) }}
{% endmacro %}


{# {value: its pieces} for the values that hold a delimiter, longest first. #}
{% macro runs_of_pieces(values, options) %}
    {% set patterns, runs = [], {} %}
    {% for delimiter in sqlsplit.longest_first(options.delimiters) %}
        {% do patterns.append(sqlsplit.regex_for(delimiter)) %}
    {% endfor %}
    {% for value in sqlsplit.longest_first(values) %}
        {% set pieces = [] %}
        {% for piece in modules.re.split(patterns | join('|'), value) %}
            {% do pieces.append(piece.strip(sqlsplit.whitespace()) if options.trim else piece) %}
        {% endfor %}
        {% if pieces | length > 1 %}
            {% do runs.update({value: pieces}) %}
        {% endif %}
    {% endfor %}
    {{ return(runs) }}
{% endmacro %}


{#
    Each piece is put between marks, and each run of them becomes one numbered mark. With < and >
    for the marks, "Bus,Yes,by car" becomes <Bus><Yes><by car> and then <Bus><#1>.
#}
{% macro stage_run_flags(stages, cell, values, runs, options) %}
    {% set mark = sqlsplit.marks(options) %}
    {% set pieces = sqlsplit.stage_pieces(stages, dict(cell, text=sqlsplit.replace_all(cell.text, mark.lead, mark.own_lead)), options) %}
    {% set list = sqlsplit.stage_each_piece(stages, pieces.list, sqlsplit.cleaning(options)) %}
    {% set joined = sqlsplit.list_join(list, mark.close ~ mark.open) %}

    {% set numbers, replacements = {}, [] %}
    {% for run in runs.values() %}
        {% set written = sqlsplit.between_marks(run, mark) %}
        {% if written not in numbers %}
            {% do numbers.update({written: mark.open ~ mark.separator ~ loop.index ~ mark.close}) %}
            {% do replacements.append([written, numbers[written]]) %}
        {% endif %}
    {% endfor %}
    {% set marked = sqlsplit.stage(
        stages, 'marked',
        sqlsplit.when(pieces.present, sqlsplit.replacing(
            sqlsplit.concat([sqlsplit.literal(mark.open), joined, sqlsplit.literal(mark.close)]), replacements
        )),
        'Each piece stands between marks. A value of several pieces becomes one, longest first.'
    ) %}

    {% set flags = [] %}
    {% for value in values %}
        {% set written = sqlsplit.between_marks(runs.get(value, [value]), mark) %}
        {% set never = value == '' and options.empty != 'keep' %}
        {% do flags.append(sqlsplit.when(pieces.present, 'false') if never else sqlsplit.contains(marked, numbers.get(written, written))) %}
    {% endfor %}
    {{ return(flags) }}
{% endmacro %}


{% macro between_marks(pieces, mark) %}
    {% set marked = [] %}
    {% for piece in pieces %}
        {% do marked.append(mark.open ~ piece.replace(mark.lead, mark.own_lead) ~ mark.close) %}
    {% endfor %}
    {{ return(marked | join) }}
{% endmacro %}
