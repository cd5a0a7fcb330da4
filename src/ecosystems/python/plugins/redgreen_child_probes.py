"""Tells a warm baseline what a child interpreter reaches, one line of a shared file at a time.

A line is `entered`, `hit NUMBER`, `opaque PATH`, or `unseen` for a process that may not report. It
imports next to nothing, as a test may look at what its child has imported.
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
            self.say("unseen")
        elif event == "exec" and not any(arguments[0] is code for code in self.probed.values()):
            source = realpath(getattr(arguments[0], "co_filename", ""))
            for path, code in self.probed.items():
                # A copy may have any path, but it uses the same names.
                if path == source or getattr(arguments[0], "co_names", None) == code.co_names:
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
