name: sqlsplit
version: 0.3.0
config-version: 2
require-dbt-version: [">=1.10.0", "<3.0.0"]

macro-paths: [templates, dialects]
# tests/ is the Python suite: a project that installs this package must not pick it up.
# dbt 2 reads an empty list as unset, so this names a folder that does not exist.
test-paths: [no_dbt_tests]
