{#
    The text of a query, clause by clause. A `frame` is the query so far:

    ctes      the text of each CTE
    input     the table or CTE that the next SELECT reads
    helpers   the columns that the result must not have
#}

{% macro open_query(query) %}
    {% set source = query.source %}
    {% set frame = {
        'ctes': [source.ctes] if source.ctes else [], 'input': source.table, 'is_table': true, 'helpers': [],
        'stem': query.stages.stem, 'subject': query.subject, 'taken': [query.taken]
    } %}
    {% if source.select %}
        {# A SELECT of several lines is not indented, since a literal may span them. #}
        {% do sqlsplit.add_cte(frame, 'source', ('' if '\n' in source.select else '    ') ~ source.select) %}
    {% endif %}
    {% if query.selected %}
        {% set entries = ['*'] %}
        {% for name, sql in query.selected %}
            {% do entries.append(sql ~ ' as ' ~ name) %}
            {% do frame.helpers.append(name) %}
        {% endfor %}
        {% do sqlsplit.add_cte(frame, 'input', sqlsplit.select_list(entries, '    ') ~ '\n    from ' ~ frame.input ~ query.get('fence', '')) %}
    {% endif %}
    {{ return(frame) }}
{% endmacro %}


{# A name such as tags_pieces. It gets a number if the source has that word, so it hides no table. #}
{% macro free_name(frame, name) %}
    {% set plain, text = frame.subject ~ '_' ~ name, frame.taken | join %}
    {% for n in range(1, text.count(plain) + 2) %}
        {% set numbered = plain ~ ('_' ~ n if n > 1 else '') %}
        {% if not modules.re.search('\\b' ~ numbered ~ '\\b', text) %}
            {% do frame.taken.append(' ' ~ numbered) %}
            {{ return(numbered) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro add_cte(frame, name, body, comment=none) %}
    {% set name = sqlsplit.free_name(frame, name) %}
    {# The first CTE stands on the line of its WITH, unless it has a comment. #}
    {% set lead = '\n\n' if frame.ctes else '\n' if comment else ' ' %}
    {% do frame.ctes.append(lead ~ sqlsplit.comment_lines(comment, '') ~ name ~ ' as (\n' ~ body ~ '\n)') %}
    {% do frame.update({'input': name, 'is_table': false}) %}
{% endmacro %}


{% macro add_step(frame, step) %}
    {% set star = sqlsplit.alias_of(frame) ~ '.*' if step.join else '*' %}
    {% set body = sqlsplit.select_list([star] + sqlsplit.helper_entries(step), '    ') %}
    {% do sqlsplit.add_cte(frame, step.name, body ~ '\n    ' ~ sqlsplit.from_clause(frame, step.join, '    '), step.comment) %}
    {% do frame.helpers.extend(step.columns | map(attribute='helper') | list) %}
{% endmacro %}


{% macro close_query(query, frame, carried, from_clause, more=[]) %}
    {# A split that could not look at its source may have no column yet. #}
    {% set lines = [sqlsplit.select_list(carried + sqlsplit.aliased(query.added) or ['null as no_columns']), from_clause] %}
    {% for filter in query.filters %}
        {% do lines.append(('where ' if loop.first else '    and ') ~ sqlsplit.wrapped(filter if loop.length == 1 else '(' ~ filter ~ ')', '    ')) %}
    {% endfor %}
    {% do lines.extend(['order by ' ~ query.order | join(', ')] if query.order else []) %}
    {% set opening = 'with' ~ frame.ctes | join(',') ~ '\n\n' if frame.ctes else '' %}
    {% set sql = opening ~ (lines + query.clauses + more) | join('\n') %}
    {# One WITH cannot follow another. #}
    {{ return(query.comment ~ ('select * from (\n' ~ sql ~ '\n) as _split_result' if opening and query.follows_with else sql)) }}
{% endmacro %}


{% macro alias_of(frame) %}
    {{ return(frame.stem ~ 'source' if frame.is_table else frame.input) }}
{% endmacro %}


{% macro aliased_input(frame) %}
    {{ return(frame.input ~ (' as ' ~ sqlsplit.alias_of(frame) if frame.is_table else '')) }}
{% endmacro %}


{% macro from_clause(frame, join, margin='') %}
    {% if not join %}
        {{ return('from ' ~ frame.input) }}
    {% endif %}
    {{ return('from ' ~ sqlsplit.aliased_input(frame) ~ sqlsplit.join_lines(sqlsplit.qualified(join, sqlsplit.alias_of(frame)), margin)) }}
{% endmacro %}


{# A join starts with its keyword, or with a comma. #}
{% macro join_lines(join, margin) %}
    {% if join.startswith(', ') %}
        {{ return(',\n    ' ~ margin ~ sqlsplit.wrapped(join[2:], margin ~ '    ')) }}
    {% endif %}
    {{ return('\n' ~ margin ~ sqlsplit.wrapped(join, margin) if join else '') }}
{% endmacro %}


{% macro comment_lines(comment, margin) %}
    {{ return(margin ~ '-- ' ~ comment.replace('\n', '\n' ~ margin ~ '-- ') ~ '\n' if comment else '') }}
{% endmacro %}


{% macro helper_entries(step) %}
    {% set entries = [] %}
    {% for column in step.columns %}
        {% do entries.append(column.sql ~ ' as ' ~ column.helper) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}


{% macro aliased(columns) %}
    {% set rules, entries = sqlsplit.name_rules(), [] %}
    {% for column in columns %}
        {% do entries.append(column.sql ~ ' as ' ~ sqlsplit.identifier(rules, column.name)) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}


{% macro identifiers(names) %}
    {% set rules, written = sqlsplit.name_rules(), [] %}
    {% for name in names %}
        {% do written.append(sqlsplit.identifier(rules, name)) %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}


{# The kept columns by name, of `table` if that is given, with each replacement in its place. #}
{% macro kept_entries(query, table=none) %}
    {% set rules, replacements, entries = sqlsplit.name_rules(), {}, [] %}
    {% for column in query.replaced %}
        {% do replacements.update({sqlsplit.identity(rules, column.name): sqlsplit.aliased([column])[0]}) %}
    {% endfor %}
    {% for name in query.kept %}
        {% set column = (table ~ '.' if table else '') ~ sqlsplit.identifier(rules, name) %}
        {% do entries.append(replacements.get(sqlsplit.identity(rules, name), column)) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}
