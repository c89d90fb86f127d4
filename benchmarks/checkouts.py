"""Calls a function of the benchmarks with another checkout's package and macros."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
# A checkout keeps its macros beside the package, where an installed one has them inside it.
SCRIPT = """import json, pkgutil, sys
checkout, function, arguments = sys.argv[1:]
sys.path.insert(0, checkout)
import sqlsplit
sqlsplit.__path__.append(sys.path.pop(0))
print(json.dumps(pkgutil.resolve_name(function)(*json.loads(arguments))))"""


def call_in(checkout, function, *arguments):
    name = f"{function.__module__}:{function.__name__}"
    command = [sys.executable, "-c", SCRIPT, checkout.resolve(), name, json.dumps(arguments)]
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)
