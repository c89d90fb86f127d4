{#
    Discovery in an incremental dbt model. Each run may see other rows, while the table keeps its
    columns, so a run must not drop a column or fill it from another key.

    `pairs` are the [column name, text] pairs that this run found, and `earlier` are the table's.
#}

{% macro check_incremental(split, option, pairs) %}
    {% set earlier = sqlsplit.earlier_pairs(split, option) %}
    {% set risk = sqlsplit.incremental_risk(split, option, pairs, earlier) %}
    {% if risk %}
        {% do sqlsplit.refuse('cannot discover the ' ~ option ~ ': ' ~ risk ~ '. ' ~ sqlsplit.incremental_way_out(split.options, option, pairs, earlier)) %}
    {% endif %}
{% endmacro %}


{# The columns of the table that an earlier run of this split could have made. #}
{% macro earlier_pairs(split, option) %}
    {% set rules, kept, pairs = sqlsplit.name_rules(), [], [] %}
    {% for name in sqlsplit.kept_names(split) %}
        {% do kept.append(sqlsplit.identity(rules, name)) %}
    {% endfor %}
    {% for column in (adapter.get_columns_in_relation(this) if is_incremental() else []) %}
        {% set text = sqlsplit.text_in_name(rules, split.options, column.name) %}
        {% if text and sqlsplit.identity(rules, column.name) not in kept and (option != 'count' or text[0].isdigit()) %}
            {% do pairs.append([column.name, text]) %}
        {% endif %}
    {% endfor %}
    {{ return(pairs) }}
{% endmacro %}


{# The table records names, not keys. A name stands for what follows its prefix, in lower case if its case is lost. #}
{% macro text_in_name(rules, options, name) %}
    {% set prefix = sqlsplit.derived_name(rules, options, '0')[:-1] %}
    {% if not name.lower().startswith(prefix.lower()) %}
        {{ return(none) }}
    {% endif %}
    {% set text = name[prefix | length:] %}
    {% set lower_fits = not rules.stores_case or sqlsplit.derived_name(rules, options, text.lower()) == name %}
    {{ return(text.lower() if lower_fits else text) }}
{% endmacro %}


{% macro incremental_risk(split, option, pairs, earlier) %}
    {% set rules, on_change = sqlsplit.name_rules(), model.config.get('on_schema_change') %}
    {% if option == 'values' %}
        {{ return('in an incremental model, a flag would be NULL and not false in a run that lacks its value') }}
    {% elif split.options.from_end %}
        {{ return('in an incremental model with from_end, a longer cell in a later run would shift every column') }}
    {% elif on_change not in ['append_new_columns', 'sync_all_columns'] %}
        {{ return("an incremental model would miss new ones, unless on_schema_change is 'append_new_columns'") }}
    {% endif %}

    {% set unmade = {} %}
    {% for name, text in earlier %}
        {% do unmade.update({sqlsplit.identity(rules, name): name}) %}
    {% endfor %}
    {% for name, text in pairs %}
        {% set stored = unmade.pop(sqlsplit.identity(rules, name), name) %}
        {% if option == 'keys' and sqlsplit.text_in_name(rules, split.options, stored) != text %}
            {{ return(
                'in an incremental model, the column ' ~ sqlsplit.shown(stored) ~ ' could hold the key '
                ~ sqlsplit.shown(text) ~ ' in one run and another key in the next'
            ) }}
        {% endif %}
    {% endfor %}

    {% set lacking = 'this run lacks the columns ' ~ sqlsplit.shown(unmade.values() | list) %}
    {% if unmade and on_change == 'sync_all_columns' %}
        {{ return(lacking ~ ", and on_schema_change='sync_all_columns' would drop them with their history") }}
    {% elif unmade and model.config.get('unique_key') and (model.config.get('incremental_strategy') or sqlsplit.default_strategy()) == 'merge' %}
        {{ return(lacking ~ ', so a merge would leave their old values in the rows that it updates') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The option to paste: it keeps each earlier column as it is, and adds what this run found. #}
{% macro incremental_way_out(options, option, pairs, earlier) %}
    {% if not pairs and not earlier %}
        {{ return('Pass ' ~ option ~ '.') }}
    {% elif option == 'count' %}
        {% set counts = [pairs | length] %}
        {% for name, text in earlier %}
            {% do counts.append(text[:text | length - options.suffix | length] | int) %}
        {% endfor %}
        {{ return('Pass count=' ~ counts | max ~ '.') }}
    {% endif %}

    {# A name cannot show whether userid came from userId, or dark_red from "dark red". The user can tell. #}
    {% set could_hold, otherwise, doubts = {}, [], [] %}
    {% for name, text in sqlsplit.named_texts(options, pairs | map('last') | list) %}
        {% do could_hold.update({name if sqlsplit.name_rules().stores_case else name.lower(): text}) %}
    {% endfor %}
    {% for name, text in earlier %}
        {% do otherwise.append([name, could_hold.get(name, text)]) %}
        {% if otherwise[-1][1] != text %}
            {% do doubts.append(sqlsplit.shown(name) ~ ' holds ' ~ sqlsplit.shown(otherwise[-1][1])) %}
        {% endif %}
    {% endfor %}
    {{ return(
        'Pass ' ~ option ~ '=' ~ sqlsplit.pairs_to_paste(options, earlier + pairs) ~ '.'
        ~ (' But if the column ' ~ doubts | join(' and ') ~ ' so far, pass ' ~ option ~ '=' ~ sqlsplit.pairs_to_paste(options, otherwise + pairs) ~ '.' if doubts else '')
        ~ (" The table's own columns are included: leave out any that this split did not make." if earlier else '')
    ) }}
{% endmacro %}


{# [name, text] pairs as an argument. The first to have a text or a name keeps it. #}
{% macro pairs_to_paste(options, pairs) %}
    {% set claims, seen, named = [], {}, [] %}
    {% for name, text in pairs %}
        {% do claims.extend([] if text in seen else [[0, text, name]]) %}
        {% do seen.update({text: true}) %}
    {% endfor %}
    {% set settled = sqlsplit.told_apart(sqlsplit.name_rules(), claims) %}
    {% for text in seen %}
        {% do named.append([settled[text], text]) %}
    {% endfor %}
    {{ return(sqlsplit.as_argument(sqlsplit.as_option(options, named))) }}
{% endmacro %}
