{# Breaks long SQL into lines of 100 columns, so that no other macro has to think about layout. #}

{% macro fits(text, margin) %}
    {# One column is left for a comma. #}
    {{ return(margin | length + sqlsplit.unmarked(text) | length < 100) }}
{% endmacro %}


{#
    `sql`, whose first line will stand after `margin`, on as many lines as it needs.

    dbt 2 lets macros nest only some 45 deep, so this keeps a stack and does not recurse. Each
    macro below gives a layout: a list of finished texts, and of [sql, margin] still to be broken.
#}
{% macro wrapped(sql, margin) %}
    {% set pending, done = sqlsplit.layout_of(sql, margin), [] %}
    {% for _ in range([sql | length * 2 + 1, 100000] | min) %}
        {% set next = pending.pop() %}
        {% if next is string %}
            {% do done.append(next) %}
        {% else %}
            {% do pending.extend(sqlsplit.broken(next[0], next[1]) | reverse | list) %}
        {% endif %}
        {% if not pending %}
            {{ return(done | join) }}
        {% endif %}
    {% endfor %}
    {{ return(sql) }}
{% endmacro %}


{# Far to the right, breaking no longer helps. #}
{% macro layout_of(sql, margin) %}
    {{ return([sql if margin | length > 60 or sqlsplit.fits(sql, margin) else [sql, margin]]) }}
{% endmacro %}


{# Breaks at the loosest joint that is outside all brackets or, failing that, opens the longest bracket. #}
{% macro broken(sql, margin) %}
    {% set items = sqlsplit.grouped_tokens(sqlsplit.tokens_of(sql)) %}
    {% set inner = margin ~ '    ' %}
    {% if items[0] in ['select', 'with'] and 'from' in items %}
        {{ return(sqlsplit.on_lines(sqlsplit.cut_before(items, ['select', 'from', 'where', 'group', 'order', 'union']), margin, margin)) }}
    {% elif ',' in items and items[0] not in ['select', 'lambda'] %}
        {{ return(sqlsplit.packed(sqlsplit.cut_before(items, [','], keep=false), margin)) }}
    {% endif %}
    {% for joint in ['then', 'or', 'and', 'between', '||', 'from'] if joint in items[1:] %}
        {% set parts = sqlsplit.cut_before(items, [joint]) %}
        {# A short text before one long value stays on its first line: '&' || case #}
        {% if parts | length > 1 and (joint != '||' or parts | length > 2 or parts[0] | length > 24) %}
            {{ return(sqlsplit.on_lines(parts, margin, inner)) }}
        {% endif %}
    {% endfor %}

    {% set groups = [] %}
    {% for item in items %}
        {% do groups.append([0 if item is string else item | join | length, loop.index0]) %}
    {% endfor %}
    {% set size, at = (groups | sort)[-1] %}
    {% if size < 20 %}
        {{ return([sql]) }}
    {% endif %}
    {{ return(sqlsplit.opened(sqlsplit.text_of(items[:at]), items[at], sqlsplit.text_of(items[at + 1:]), margin)) }}
{% endmacro %}


{#
    `head`, then the bracketed `group` over several lines, then `tail`. A call that is the bulk of
    another shares its lines:

        get(transform(
            pieces, p -> ...
        ), 0)
#}
{% macro opened(head, group, tail, margin) %}
    {% set inner, items = margin ~ '    ', sqlsplit.grouped_tokens(group[1:-1]) %}
    {% if group[0] == 'case' %}
        {% set body = sqlsplit.on_lines(sqlsplit.cut_before(items, ['when', 'else']), inner, inner) %}
    {% else %}
        {% set rest = sqlsplit.text_of(items[2:]) %}
        {% set is_call = items | length > 1 and items[0] is string and items[1] is not string and items[1][0] == '(' %}
        {% if is_call and rest | length < 20 and not sqlsplit.fits(group[1:-1] | join, inner)
            and sqlsplit.fits(head ~ group[0] ~ items[0] ~ '(', margin) and sqlsplit.fits(rest ~ tail ~ '))', margin) %}
            {{ return(sqlsplit.opened(head ~ group[0] ~ items[0], items[1], rest ~ group[-1] ~ tail, margin)) }}
        {% endif %}
        {% set body = sqlsplit.layout_of(group[1:-1] | join, inner) %}
    {% endif %}
    {% set closing = tail if not tail or sqlsplit.fits(group[-1] ~ tail, margin) else [tail, margin] %}
    {{ return([head ~ group[0] ~ '\n' ~ inner] + body + ['\n' ~ margin ~ group[-1], closing]) }}
{% endmacro %}


{% macro text_of(items) %}
    {% set texts = [] %}
    {% for item in items %}
        {% do texts.append(item if item is string else item | join) %}
    {% endfor %}
    {{ return(texts | join) }}
{% endmacro %}


{% macro cut_before(items, joints, keep=true) %}
    {% set runs, parts = [[]], [] %}
    {% for item in items %}
        {% if item is string and item in joints and not (item == 'and' and 'between' in runs[-1] and 'and' not in runs[-1][1:]) %}
            {% do runs.append([item] if keep else []) %}
        {% else %}
            {% do runs[-1].append(item) %}
        {% endif %}
    {% endfor %}
    {% for run in runs %}
        {% do parts.append(sqlsplit.text_of(run).strip()) %}
    {% endfor %}
    {{ return(parts | select | list) }}
{% endmacro %}


{% macro on_lines(parts, first_margin, margin, ending='') %}
    {% set layout = [] %}
    {% for part in parts %}
        {% do layout.extend(sqlsplit.layout_of(part, first_margin) if loop.first else [ending ~ '\n' ~ margin] + sqlsplit.layout_of(part, margin)) %}
    {% endfor %}
    {{ return(layout) }}
{% endmacro %}


{# Arguments, one to a line, but short ones share theirs. #}
{% macro packed(parts, margin) %}
    {% set lines = [] %}
    {% for part in parts %}
        {% set shares = not loop.first and part | length < 30 and parts[loop.index0 - 1] | length < 30 %}
        {% if shares and sqlsplit.fits(lines[-1] ~ ', ' ~ part, margin) %}
            {% set line = lines.pop() %}
            {% do lines.append(line ~ ', ' ~ part) %}
        {% else %}
            {% do lines.append(part) %}
        {% endif %}
    {% endfor %}
    {{ return(sqlsplit.on_lines(lines, margin, margin, ',')) }}
{% endmacro %}


{# A SELECT list: on the line of its `select` if it is one entry, or a star and one more, that fit. #}
{% macro select_list(entries, margin='') %}
    {% set line = 'select ' ~ entries | join(', ') %}
    {% if (entries | length == 1 or (entries | length == 2 and entries[0] == '*')) and sqlsplit.fits(line, margin) %}
        {{ return(margin ~ line) }}
    {% endif %}
    {% set inner, lines = margin ~ '    ', [] %}
    {% for entry in entries %}
        {% do lines.append(inner ~ sqlsplit.wrapped(entry, inner)) %}
    {% endfor %}
    {{ return(margin ~ 'select\n' ~ lines | join(',\n')) }}
{% endmacro %}
