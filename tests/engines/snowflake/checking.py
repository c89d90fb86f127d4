"""Snowflake checks the types of arguments as it compiles, so a query with no rows fails too.

DuckDB works out each argument's type, and they are read here from its plan.
"""

import json
from functools import cache

from .errors import RefusedError, modelled
from .functions import PARAMETERS, SIGNATURES
from .values import NESTED

PLAN = """select json_serialize_plan(
    ?, optimize := false, skip_null := true, skip_empty := true, skip_default := true)"""
SCALARS = {"DOUBLE": "float", "FLOAT": "float", "BLOB": "binary", "DECIMAL": "number"}
# These have a form for BINARY alone, which is not modelled.
ALSO_ON_BINARY = "concat contains endswith left position reverse right startswith substr".split()
# Where a function departs from its parameter's letter.
ALSO_TAKEN = {("_array", "list"), ("array_size", "structured_array")}
ALSO_REFUSED = {("array_to_string", "structured_array")}


def type_of(expression):
    kind = expression.get("return_type") or expression.get("value", {}).get("type")
    name = kind["id"] if kind else "BOOLEAN"
    if name == "STRUCT":
        fields = [field["first"] for field in kind["type_info"]["child_types"]]
        return next(nested for nested in NESTED if f"as_{nested}" in fields)
    return "number" if "INT" in name else SCALARS.get(name, name.lower())


@cache
def check_call(name, types):
    call = f"function '{name.strip('_').upper()}': ({', '.join(types).upper()})"
    try:
        SIGNATURES[name].bind(*types)
    except TypeError:
        modelled(False, f"this number of arguments for {call}")
    if name in ALSO_ON_BINARY and "binary" in types:
        modelled("varchar" in types, call)
    letters = [parameter[0] for parameter in SIGNATURES[name].parameters]
    for n, kind in enumerate(types):
        _, taken, refused = PARAMETERS[letters[min(n, len(letters) - 1)]]
        if kind in taken or kind == "null" or (name, kind) in ALSO_TAKEN:
            continue
        modelled(kind in refused or (name, kind) in ALSO_REFUSED, call)
        raise RefusedError(f"Invalid argument types for {call}")
    if (name, *types) == ("get", "array", "null"):
        raise RefusedError(f"Invalid argument types for {call}")


def checked(node):
    if node.get("expression_class") == "BOUND_FUNCTION":
        name = node.get("name") or node["qname"]["path"][-1]  # DuckDB 1 has the first.
        if name.startswith("sf_"):
            check_call(name.removeprefix("sf_"), tuple(map(type_of, node["children"])))
    return node


def check_types(database, sql):
    """A statement that DuckDB cannot plan passes, to fail as it runs."""
    json.loads(database.execute(PLAN, [sql]).fetchone()[0], object_hook=checked)
