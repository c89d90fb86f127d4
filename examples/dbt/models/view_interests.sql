{{ config(materialized='incremental') }}

with

new_views as (
    select * from {{ ref('page_views') }}
    {% if is_incremental() %}
        where view_id > (select max(seen.view_id) from {{ this }} as seen)
    {% endif %}
),

interests as (
    {{ sqlsplit.split_rows('new_views', 'interests', ';', keep=['view_id'], into='interest', trim=true) }}
)

select * from interests
