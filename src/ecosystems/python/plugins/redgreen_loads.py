"""Notices whether the changed files are loaded, and from where."""

from __future__ import annotations

import os
import sys

# By name, so that a test which mocks `os.path` hears nothing from this module.
from os.path import basename, dirname, isdir, join, normcase, realpath
from types import CodeType
from typing import Any, Callable

import redgreen_site as layout
from redgreen_child_probes import STARTS_PROCESS
from redgreen_children import escaped_python, restore_path_for_children

SYSTEM_QUERIES = {"uname", "ldconfig", "lscpu", "sysctl", "file", "objdump", "gcc", "ld"}
REPOSITORY_QUERIES = {
    "git": {"config", "describe", "log", "rev-parse", "show", "status", "symbolic-ref"},
    "hg": {"branch", "id", "path", "tip"},
}


class Loads:
    def __init__(self) -> None:
        self.watched = {normcase(path) for path in layout.WATCHED}
        self.file_names = {basename(path) for path in layout.WATCHED}
        self.loaded: set[str] = set()
        # The foreign file that was loaded in place of each watched one.
        self.stand_ins: dict[str, str] = {}
        self.processes_started = 0
        # Interpreters that were started in such a way that they load the checkout's code.
        self.escaped: list[str] = []
        restore_path_for_children()
        self.on_exec: Callable[[CodeType], None] = lambda _code: None
        for module in list(sys.modules.values()):
            self.note(str(getattr(module, "__dict__", {}).get("__file__")))
        sys.addaudithook(self.audit)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec" and isinstance(arguments[0], CodeType):
            self.note(arguments[0].co_filename)
            self.on_exec(arguments[0])
        elif event in STARTS_PROCESS and not is_system_query(arguments):
            self.processes_started += 1
            self.escaped += filter(None, [escaped_python(event, arguments)])
        elif event == "import" and arguments[0].startswith("multiprocessing.popen_"):
            # Its way to start a process raises no event of its own.
            self.processes_started += 1

    def note(self, file: str) -> None:
        if basename(file) not in self.file_names:
            return
        path = realpath(file)
        if normcase(path) in self.watched:
            self.loaded.add(path)
            return
        for own in (own for own in layout.WATCHED if stands_in(path, own)):
            if layout.is_foreign(path):
                self.stand_ins[own] = path
            elif not layout.is_under(layout.STANDARD_LIBRARY, path):
                # A copy that --setup built from this variant.
                self.loaded.add(own)

    def summary(self) -> dict[str, object]:
        is_measured = self.processes_started == 0 and all(
            path.endswith((".py", ".pyi")) for path in self.watched
        )
        foreign = [
            path
            for own, path in self.stand_ins.items()
            if own not in self.loaded or layout.twin_of(path)
        ] + self.escaped
        return {
            "loadsFix": True if self.loaded else False if is_measured else None,
            "foreignCode": foreign[0] if foreign else None,
        }


def is_system_query(arguments: tuple[Any, ...]) -> bool:
    """Libraries run these as they are imported. None runs the project's code."""
    program = arguments[0] if arguments else ""
    name = program[0] if isinstance(program, (list, tuple)) and program else program
    if not isinstance(name, (str, bytes)):
        return False
    command = arguments[1] if len(arguments) > 1 else None
    verb = command[1] if isinstance(command, (list, tuple)) and len(command) > 1 else None
    program = basename(os.fsdecode(name))
    return program in SYSTEM_QUERIES or verb in REPOSITORY_QUERIES.get(program, ())


def stands_in(path: str, watched: str) -> bool:
    """Whether another file is imported under the name of a watched one."""
    if layout.twin_of(path) == watched:
        return True
    for package in layout.OWN_PACKAGES:
        tail = watched[len(dirname(package)) :]
        if layout.is_under(package, watched) and path.endswith(tail):
            copy = join(path[: -len(tail)], basename(package))
            return not layout.is_inside_package(copy) and not are_strangers(copy, package)
    return False


def are_strangers(one: str, other: str) -> bool:
    """Two packages of one name, with no module in common."""
    if not isdir(one) or not isdir(other):
        return False
    ones, others = (set(os.listdir(each)) - {"__init__.py", "__pycache__"} for each in (one, other))
    return bool(ones) and ones.isdisjoint(others)
