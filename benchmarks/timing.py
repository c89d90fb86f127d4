"""Timing, and the tables that report it."""

import os
import re
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import pytest

REPEATS = 3
MOST_REPEATS = 5
PATIENCE = 2  # Seconds.


@dataclass
class Run:
    """What was asked for, and what has failed so far."""

    data: Path
    scratch: Path
    only: str
    scale: float
    against: Path | None
    own_files: list[list[str]]
    failed: list[str] = field(default_factory=list)

    def chosen(self, jobs):
        return {name: job for name, job in jobs.items() if re.search(self.only, name)}

    def scaled(self, size):
        return max(1, round(size * self.scale))

    def folder(self, name):
        (self.scratch / name).mkdir()
        return self.scratch / name

    @contextmanager
    def reporting(self, name):
        """A failure is printed, and the run goes on. An engine that is missing raises a skip."""
        try:
            yield
        except (Exception, pytest.skip.Exception) as error:
            self.failed.append(name)
            detail = str(getattr(error, "stderr", None) or error)
            print(f"FAILED {name}: {type(error).__name__}: {detail[:800]}", file=sys.stderr)

    def table(self, title, header, jobs):
        """Prints each row as its job gives the cells."""
        if chosen := self.chosen(jobs):
            print_heading(title, header)
        for name, job in chosen.items():
            with self.reporting(name):
                print_row([name, *job()])


def seconds_for(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def median_times(actions, prepare=lambda name: None):
    """The median wall time of each. They take turns, so that a noisy spell hits them all."""
    times = {name: [] for name in actions}
    for turn in range(MOST_REPEATS):
        if turn == REPEATS and sum(map(sum, times.values())) > PATIENCE:
            break
        for name, action in actions.items():
            prepare(name)
            os.sync()  # So that nobody waits for the disk to take the previous run's output.
            times[name].append(seconds_for(action))
    return {name: median(seconds) for name, seconds in times.items()}


def ratio(value):
    return f"{value:.0f}x" if value >= 10 else f"{value:.2f}x"


def against(times, peer):
    return f"{ratio(times[peer] / times['ours'])} ({times[peer]:.2f} s)"


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(title, header):
    print(f"\n### {title}\n")
    print_row(["", *header])
    print_row(["---", *["---:"] * len(header)])
