"""How every command ends: its message and its exit status."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import click

from sqlsplit.cli.parameters import COMMAND_LINE
from sqlsplit.cli.terminal import say
from sqlsplit.errors import DataError, SplitError, SplitWarning
from sqlsplit.specs.spelling import SPEC_FILE

_DATA_PROBLEM, _WRONG_CALL, _INTERRUPTED = 1, 2, 130


class PlainGroup(click.Group):
    """Reports mistakes and warnings as single lines on standard error."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for argument in args:
            if any("\ud800" <= character <= "\udfff" for character in argument):
                ctx.fail(f"The argument {argument!a} is not UTF-8 text.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        def tell(kind: str, message: object) -> None:
            language = SPEC_FILE if ctx.invoked_subcommand == "run" else COMMAND_LINE
            say(f"{kind}: {language.respelt(str(message))}")

        try:
            with _plain_warnings(partial(tell, "Note")), _termination_as_interrupt():
                return super().invoke(ctx)
        except SplitError as error:
            tell("Error", error)
            ctx.exit(_DATA_PROBLEM if isinstance(error, DataError) else _WRONG_CALL)
        except (KeyboardInterrupt, RuntimeError) as error:
            # This is how DuckDB passes on Ctrl-C during a query.
            if isinstance(error, RuntimeError) and str(error) != "Query interrupted":
                raise
            _abandon_standard_output()
            with suppress(OSError):  # After a hang-up there is no terminal to tell.
                say("Interrupted.")
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _abandon_standard_output()
            ctx.exit(0)
        except OSError as error:
            _abandon_standard_output()
            say(f"Error: {error.strerror or error}.")
            ctx.exit(_DATA_PROBLEM)


def _abandon_standard_output() -> None:
    """Python flushes it on the way out, and would fail again, or wait for a stalled reader."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _plain_warnings(note: Callable[[object], None]) -> Iterator[None]:
    said = set()

    def say_once(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            note(message)

    with warnings.catch_warnings():
        warnings.simplefilter("always", SplitWarning)
        warnings.showwarning = say_once
        yield


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """So that `kill` and a closed terminal also remove drafts and temporary copies."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays so.
    taken = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
