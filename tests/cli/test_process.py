"""What only a real process shows: terminals, pipes, signals and imports."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import duckdb
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")

SQLSPLIT = [sys.executable, "-m", "sqlsplit"]
SPLIT = [*SQLSPLIT, "rows", "in.csv", "tags", "-d", ";"]


@pytest.fixture
def long_job(folder):
    """Makes in.csv a small file with gigabytes of output."""
    (folder / "in.csv").write_text("note,tags\n" + f"{'x' * 2000},{'a;' * 2000}\n" * 1500)


def default_signals():
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def on_terminal(*arguments):
    screen, terminal = os.openpty()
    with subprocess.Popen([*SPLIT, *arguments], stdout=terminal, stderr=terminal):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode().replace("\r\x1b[K", "")


def test_a_terminal_gets_a_harmless_table_of_the_first_rows(folder):
    pieces = ";".join(f"p{n}" for n in range(3, 30))
    (folder / "in.csv").write_text(f"id\x07,tags\n1,\x1b[2J;\x9b\u202e;{pieces}\n")
    shown = on_terminal()
    assert "│ p20 " in shown and "p21" not in shown and "first 20 rows" in shown
    assert not set(shown) & set("\x07\x1b\x9b\u202e")


def test_a_format_asked_for_on_a_terminal_is_harmless_too(folder):
    (folder / "in.csv").write_text("tags\n\x1b[2J;b\n")
    assert on_terminal("--format", "csv").split() == ["tags", r"\x1b[2J", "b"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's figure for peak memory")
@pytest.mark.parametrize("source", ["in.parquet", "in.csv"])
def test_a_result_of_a_gigabyte_is_not_held_in_memory(source):
    rows = "select repeat('x', 400) || i as note, repeat('a;', 9) as tags from range(250000) t(i)"
    if source == "in.csv":  # Its long lists start after many short ones.
        tags = "if(i < 300, 'a', repeat('a;', 200))"
        rows = f"select repeat('x', 400) as note, {tags} as tags from range(15000) t(i)"
    duckdb.sql(f"copy ({rows}) to '{source}'")
    # A child is charged with its parent's memory, so the parent must be small.
    peak = (
        "import resource as r, subprocess as s, sys; s.check_call(sys.argv[1:], stdout=s.DEVNULL)"
    )
    peak += "; print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", peak, *SQLSPLIT, "rows", source, "tags", "-d", ";"]
    assert int(subprocess.check_output(command)) < 800_000


def test_a_closed_pipe_ends_quietly(long_job):
    with subprocess.Popen(SPLIT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"note,tags\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_a_stalled_pipe(long_job, number):
    with subprocess.Popen(
        SPLIT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=default_signals
    ) as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.wait(timeout=60) == 130


@pytest.mark.parametrize("output", ["", "-o /dev/stdout --format csv", "-o /dev/fd/1 --format csv"])
def test_appending_keeps_what_was_there(folder, output):
    (folder / "log.csv").write_text("old\n")
    with open("log.csv", "a") as log:
        subprocess.run([*SPLIT, *output.split()], stdout=log, check=True)
    assert (folder / "log.csv").read_text() == "old\nid,tags\n1,a\n1,b\n2,\n"


def test_appending_to_the_input_is_refused(folder):
    with open("in.csv", "a") as same:
        assert subprocess.run(SPLIT, stdout=same).returncode == 2
    assert (folder / "in.csv").read_text() == "id,tags\n1,a;b\n2,\n"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_the_old_file(folder, long_job, number):
    (folder / "out.csv").write_text("old")
    with subprocess.Popen(
        [*SPLIT, "-o", "out.csv"],
        stderr=subprocess.PIPE,
        preexec_fn=default_signals,
    ) as process:
        while process.poll() is None and not list(folder.glob(".sqlsplit-*/*")):
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"Interrupted.\n", 130)
    assert sorted(os.listdir()) == ["in.csv", "out.csv"]
    assert (folder / "out.csv").read_text() == "old"


@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "out.xlsx"])
def test_a_full_disk_leaves_the_old_file(folder, name):
    import resource

    (folder / "in.csv").write_text("tags\n" + "".join(f"{n};b\n" for n in range(20_000)))
    (folder / name).write_text("old")
    result = subprocess.run(
        [*SPLIT, "-o", name],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    (message,) = result.stderr.splitlines()
    assert result.returncode == 1 and message == f"Error: Cannot write {name}: File too large."
    assert (sorted(os.listdir()), (folder / name).read_text()) == (["in.csv", name], "old")


@pytest.mark.parametrize("line", ["--help", "rows t c --sql snowflake"])
def test_printing_needs_no_engine(line):
    command = [sys.executable, "-X", "importtime", "-m", "sqlsplit", *line.split()]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {row.split("|")[-1].strip() for row in timings.splitlines()}
    assert "click" in imported and not imported & {"duckdb", "yaml", "sqlglot"}
