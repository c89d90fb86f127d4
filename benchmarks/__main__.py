import argparse
import os
import sys
import tempfile
from pathlib import Path

from . import chart, compiling, engines, files, frames
from .timing import Run

# The engines come last, so that no server uses memory or a core while the others are timed.
INTERFACES = {
    "frames": frames.in_memory,
    "files": files.report,
    "compile": compiling.in_python,
    "dbt": compiling.in_dbt,
    "spark-frames": frames.on_spark,
}
PARTS = [*INTERFACES, *engines.TITLES]

parser = argparse.ArgumentParser(description="Times sqlsplit beside its peers and prints Markdown.")
parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
parser.add_argument("--only", default="", help="a regular expression for the jobs to run")
parser.add_argument("--against", type=Path, help="another checkout, whose SQL is timed too")
parser.add_argument("--scale", type=float, default=1, help="a factor for every size, such as 0.01")
parser.add_argument("--data", type=Path, default=Path("build/benchmark-data"))
parser.add_argument("--chart", type=Path, help="where to save the chart")
parser.add_argument(
    "--file",
    nargs=3,
    action="append",
    default=[],
    metavar=("CSV", "COLUMN", "DELIMITER"),
    help="also time the command line on a file of your own",
)
given = parser.parse_args()
if unknown := set(given.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
if given.against and not (given.against / "sqlsplit/macros.py").exists():
    parser.error(f"{given.against} is not a checkout of sqlsplit")
given.data.mkdir(parents=True, exist_ok=True)

with tempfile.TemporaryDirectory() as scratch:
    # As installed programs run: from compiled bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = f"{scratch}/bytecode"
    run = Run(
        given.data.resolve(), Path(scratch), given.only, given.scale, given.against, given.file
    )
    for name, part in INTERFACES.items():
        if name in given.parts:
            with run.reporting(name):
                part(run)
    results = engines.report(run, [name for name in engines.TITLES if name in given.parts])
    if given.chart:
        chart.draw(results, given.chart)
sys.exit(f"Failed: {'; '.join(run.failed)}" if run.failed else 0)
