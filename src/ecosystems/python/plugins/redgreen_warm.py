"""Tries mutants in forks of a process that has already imported the code and the tests.

Requests come on stdin and answers go to stdout, one line of JSON each.
"""

from __future__ import annotations

import gc
import json
import os
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Iterator

import redgreen_site as layout
from redgreen_forks import Forks, can_fork, open_files
from redgreen_probes import Probes, SourceFile
from redgreen_reach import Children, Reach
from redgreen_recorder import Recorder


class Warm:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.requests = os.fdopen(os.dup(0), "rb")
        self.answers = os.dup(1)
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self.inherited = open_files()
        self.probes = Probes(recorder.request["mutants"])
        self.children = Children(self.probes, f"{recorder.request['log']}.children")
        self.reach = Reach(self.probes, recorder.loads, self.children)
        self.forks: Forks | None = None
        self.is_baseline = True

    def serve(self) -> list[int] | None:
        """Returns only where tests are to run: with their numbers, or with None for all."""
        self.reach.turn_to(None)
        if self.reach.process_starters or not can_fork(self.inherited):
            return None
        on_import = set(self.reach.shared)
        self.probes.find_functions()
        self.reach.find_caches()
        # Collecting garbage would make each copy write to all the memory that it shares.
        gc.freeze()
        self.forks = forks = Forks()
        ending = forks.fork(self.recorder.request["seconds"])
        if ending is None:
            # Our own forks are no processes of the tests'.
            self.reach.processes_seen = self.recorder.loads.processes_started
            self.children.begin()
            return None
        self.children.end()
        self.answer(ending, isTidy=forks.tidy())
        self.is_baseline = False
        self.probes.load_from_disk()
        for line in self.requests:
            request = json.loads(line)
            if request["mutant"] in on_import:
                self.answer(None)
            elif self.attempt(request, forks):
                self.recorder.start_over(request["log"], request["cases"])
                return list(request["cases"])
        os._exit(0)

    def attempt(self, request: dict[str, Any], forks: Forks) -> bool:
        """True in the copy that is to run the tests."""
        if request["mutant"] is None:
            ending = forks.fork(request["seconds"])
        else:
            site = self.probes.sites[request["mutant"]]
            content = Path(request["source"]).read_bytes()
            try:
                swaps = (
                    site.swaps_for(content) if site.functions and not site.file.is_opaque else None
                )
            except SyntaxError:
                swaps = None
            if swaps is None or not request["cases"]:
                self.answer(None, isUnreached=swaps is not None)
                return False
            # For what is imported later, or by another process.
            before = os.stat(site.file.path)
            overwrite(site.file, content)
            ending = forks.fork(request["seconds"])
            if ending is None:
                for function, code in swaps:
                    function.__code__ = code
            else:
                with suppress(OSError):
                    overwrite(site.file, site.file.content)
                    os.utime(site.file.path, ns=(before.st_atime_ns, before.st_mtime_ns))
        if ending is not None:
            self.answer(ending, isTidy=forks.tidy())
        return ending is None

    def answer(self, ending: dict[str, object] | None, **facts: bool) -> None:
        os.write(self.answers, json.dumps({"ending": ending, **facts}).encode() + b"\n")

    def turn_to(self, case: int | None) -> None:
        if self.is_baseline:
            self.reach.turn_to(case)

    @contextmanager
    def sharing(self) -> Iterator[None]:
        """What runs inside serves more cases than the one under way."""
        owner = self.reach.owner
        self.turn_to(None)
        yield
        self.turn_to(owner)

    def finish(self) -> None:
        if self.forks is None:
            return
        if self.is_baseline:
            cases = self.reach.summary()
            self.recorder.emit("reach", cases=cases, starters=list(self.reach.process_starters))
        self.forks.leave()


def overwrite(file: SourceFile, content: bytes) -> None:
    path = Path(file.path)
    # Never through a link that a mutant left in its place.
    with open(os.open(path, os.O_WRONLY | os.O_TRUNC | os.O_NOFOLLOW), "wb") as target:
        target.write(content)
    for stale in Path(layout.BYTECODE, *path.parent.parts[1:]).glob("*.pyc"):
        if stale.name.startswith(f"{path.stem}."):
            stale.unlink()
