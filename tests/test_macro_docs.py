"""dbt's docs of the macros come from Python's. With SQLSPLIT_UPDATE=1, this test rewrites them."""

import yaml

import sqlsplit
from sqlsplit.arguments import signatures
from sqlsplit.options import help_for

from .support import PUBLIC_MACROS, ROOT, assert_current

TESTS = {
    "test_piece_count": "Fails on each row whose cell has too few or too many pieces.",
    "test_accepted_pieces": "Fails on each row whose cell has a piece that is not among `values`.",
    "test_required_keys": "Fails on each row whose URL has no value for one of `keys`.",
}


def test_macros_yml_is_current():
    described = {name: getattr(sqlsplit, name).__doc__.splitlines()[0] for name in PUBLIC_MACROS}
    macros, shared = [], {}
    for macro, description in (described | TESTS).items():
        entries = [(name, help_for(macro, name)) for name in signatures()[macro]]
        # YAML writes an object that is used again as a reference.
        arguments = [shared.setdefault(e, {"name": e[0], "description": e[1]}) for e in entries]
        macros.append({"name": macro, "description": description, "arguments": arguments})
    text = yaml.safe_dump({"version": 2, "macros": macros}, sort_keys=False, width=100)
    note = "# Written by tests/test_macro_docs.py, from sqlsplit/options.py.\n"
    assert_current(ROOT / "templates/macros.yml", note + text)
