"""Learns from the unmutated run which tests can reach each mutant."""

from __future__ import annotations

import functools
import gc
import marshal
import os
import sys
from io import FileIO
from pathlib import Path
from types import CodeType
from typing import Any

import redgreen_site as layout
from redgreen_child_probes import FORK_EXEC, STARTS_PROCESS, VARIABLE, code_file
from redgreen_children import starts_only_python
from redgreen_loads import Loads
from redgreen_probes import Probes

CACHED_FUNCTION = type(functools.lru_cache(maxsize=None)(len))


class Cache:
    """A test that is served from a cache depends on whatever ran to fill it."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.counts = function.cache_info()
        self.filled_by: set[int] = set()

    def passed_on(self, hits: set[int]) -> set[int]:
        before, self.counts = self.counts, self.function.cache_info()
        if self.counts.misses != before.misses:
            self.filled_by |= hits
        return self.filled_by if self.counts.hits != before.hits else set()


class Children:
    """Hears from the interpreters that the tests start. See redgreen_child_probes.py."""

    def __init__(self, probes: Probes, report: str) -> None:
        self.probes = probes
        self.report = os.environ[VARIABLE] = report
        Path(report).touch()
        self.read = 0
        # For each process since the last `take_hits`, whether it is an interpreter.
        self.started: list[bool] = []
        self.last_start = ""

    def begin(self) -> None:
        probed = {
            path: file.probed or file.compile_probed() for path, file in self.probes.files.items()
        }
        Path(code_file(self.report)).write_bytes(marshal.dumps(probed))
        sys.addaudithook(self.audit)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in STARTS_PROCESS:
            return
        # Popen may go on to raise a second event for the same process.
        if self.last_start != "subprocess.Popen" or event not in ("os.posix_spawn", FORK_EXEC):
            self.started.append(starts_only_python(event, arguments))
        self.last_start = event

    def end(self) -> None:
        Path(code_file(self.report)).unlink(missing_ok=True)

    def take_hits(self) -> tuple[set[int], bool]:
        """Since the last call, and whether every process that was started has reported."""
        with FileIO(self.report) as file:
            file.seek(self.read)
            lines = os.fsdecode(file.read()).splitlines()
            self.read = file.tell()
        said = set(lines)
        hits = {
            number
            for number, site in enumerate(self.probes.sites if said else ())
            if f"hit {number}" in said or f"opaque {site.file.path}" in said
        }
        started, self.started = self.started, []
        have_all_entered = all(started) and len(started) == lines.count("entered") > 0
        return hits, have_all_entered and "unseen" not in said


class Reach:
    def __init__(self, probes: Probes, loads: Loads, children: Children) -> None:
        self.probes = probes
        self.children = children
        self.loads = loads
        self.owner: int | None = None
        self.by_mutant: dict[int, set[int]] = {}
        # Hit where any test may depend on it: by an import, or by a fixture that tests share.
        self.shared: set[int] = set()
        self.process_starters: set[int | None] = set()
        # Those of them whose processes did not all report.
        self.unobserved: set[int | None] = set()
        self.processes_seen = 0
        self.has_imported = False
        self.caches: list[Cache] = []
        for path, file in probes.files.items():
            file.is_opaque = path in loads.loaded
        loads.on_exec = self.note_exec

    def note_exec(self, code: CodeType) -> None:
        path = os.path.abspath(code.co_filename)
        self.has_imported |= code.co_filename.endswith(".py") and layout.is_under(
            layout.WORKSPACE, path
        )
        file = self.probes.files.get(path)
        if file and code is not file.probed:
            file.is_opaque = True

    def find_caches(self) -> None:
        def is_ours(function: object) -> bool:
            module = sys.modules.get(getattr(function, "__module__", ""))
            return layout.is_under(layout.WORKSPACE, str(getattr(module, "__file__", "")))

        cached = (each for each in gc.get_objects() if type(each) is CACHED_FUNCTION)
        self.caches = [Cache(function) for function in cached if is_ours(function)]

    def turn_to(self, case: int | None) -> None:
        """From now on this case runs, or with None, code that belongs to no single case."""
        own = self.probes.take_hits()
        has_children = self.loads.processes_started > 0
        theirs, have_all_reported = self.children.take_hits() if has_children else (set(), False)
        hits = own.union(theirs, *(cache.passed_on(own) for cache in self.caches))
        if self.owner is None or self.has_imported:
            self.shared |= hits
        else:
            for mutant in hits:
                self.by_mutant.setdefault(mutant, set()).add(self.owner)
        if self.loads.processes_started > self.processes_seen:
            self.process_starters.add(self.owner)
            if not have_all_reported:
                self.unobserved.add(self.owner)
        self.owner, self.processes_seen, self.has_imported = (
            case,
            self.loads.processes_started,
            False,
        )

    def summary(self) -> list[list[int | None] | None]:
        """For each mutant the cases that can reach it, or None where that is not certain."""
        self.turn_to(None)
        return [self.cases_for(mutant) for mutant in range(len(self.probes.sites))]

    def cases_for(self, mutant: int) -> list[int | None] | None:
        site = self.probes.sites[mutant]
        seen = self.by_mutant.get(mutant, set())
        if site.file.is_opaque or not site.functions or mutant in self.shared:
            return None
        if None in self.process_starters:
            return None
        return list({*seen, *self.unobserved})
