"""Tells a warm baseline what a child interpreter reaches, one line of a shared file at a time.

A line is `entered`, `started`, `hit NUMBER` or `opaque PATH`. It imports next to nothing, as a test
may look at what its child has imported.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys
from importlib import _bootstrap_external as bootstrap
from importlib.machinery import SourceFileLoader
from io import FileIO
from os.path import exists, realpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

HITS = "__redgreen_hits__"
# Names the shared file. The probed code lies beside it, for as long as the baseline runs.
VARIABLE = "REDGREEN_CHILD_PROBES"

FORK_EXEC = "_posixsubprocess.fork_exec"
STARTS_PROCESS = {
    "subprocess.Popen",
    "os.system",
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "os.spawn",
    FORK_EXEC,
    "_winapi.CreateProcess",
}


def code_file(report: str) -> str:
    """Only an interpreter that would compile the code alike finds it."""
    return f"{report}-{bootstrap.MAGIC_NUMBER.hex()}-{sys.flags.optimize}"


class Reporter:
    def __init__(self, report: str, probed: dict[str, CodeType]) -> None:
        self.report = report
        self.probed = probed
        self.said: set[int] = set()
        self.last_start = ""
        sys.addaudithook(self.audit)

    def say(self, line: str) -> None:
        with FileIO(self.report, "a") as file:
            file.write(os.fsencode(f"{line}\n"))

    def __setitem__(self, number: int, _value: int) -> None:
        if number not in self.said:
            self.said.add(number)
            self.say(f"hit {number}")

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in STARTS_PROCESS:
            # Popen may go on to raise a second event for the same process.
            if self.last_start != "subprocess.Popen" or event not in ("os.posix_spawn", FORK_EXEC):
                self.say("started")
            self.last_start = event
        elif event == "exec" and self.probed:
            path = realpath(getattr(arguments[0], "co_filename", ""))
            if path in self.probed and arguments[0] is not self.probed[path]:
                self.say(f"opaque {path}")


def enter() -> None:
    report = os.environ[VARIABLE]
    if hasattr(builtins, HITS) or not exists(code_file(report)):
        return
    with open(code_file(report), "rb") as file:
        probed: dict[str, CodeType] = marshal.load(file)
    reporter = Reporter(report, probed)
    get_code = SourceFileLoader.get_code

    def probed_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        is_plain = type(loader) is SourceFileLoader
        return (probed.get(loader.path) if is_plain else None) or get_code(loader, name)

    setattr(builtins, HITS, reporter)
    SourceFileLoader.get_code = probed_code  # type: ignore[method-assign, assignment]
    reporter.say("entered")
