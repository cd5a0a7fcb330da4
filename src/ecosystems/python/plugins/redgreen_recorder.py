"""What both runners share: the request, and the log of results that redgreen reads.

Each event is one line of JSON, written at once, so that a crash loses none before it.
"""

from __future__ import annotations

import inspect
import os
import re
import sys
import time
from contextlib import contextmanager
from json import dumps, load
from types import CodeType
from typing import TYPE_CHECKING, Any, Callable, Iterator, Mapping, NamedTuple

import redgreen_site as layout
from redgreen_failures import describe, locate, text_of
from redgreen_keys import portable
from redgreen_loads import Loads

if TYPE_CHECKING:
    from redgreen_warm import Warm

LONGEST_LABEL = 200

# These keep this module out of the tracebacks that the runners print.
__unittest = __tracebackhide__ = True


class Case(NamedTuple):
    file: str
    name: str
    test: str
    function: Callable[..., object] | None


class Recorder:
    """Cases are numbered in the order in which they are announced."""

    def __init__(self, tools: dict[str, str]) -> None:
        # A test that starts this runner again must not add to our log.
        with open(os.environ.pop("REDGREEN_REQUEST"), encoding="utf-8") as file:
            self.request: dict[str, Any] = load(file)
        self.targets = {target["path"]: target for target in self.request["targets"]}
        self.loads = Loads()
        # Out of reach of libraries that fake the clock or the file system in every module.
        self.write, self.clock = os.write, time.perf_counter
        self.cases = 0
        self.announced: dict[int, dict[str, object]] = {}
        # The case under way, then its open subtests.
        self.running: list[tuple[int, float]] = []
        self.parents: set[int] = set()
        self.open_log(self.request["log"])
        self.emit("begin", tools={"python": sys.version.split()[0], **tools})

    def open_log(self, path: str) -> None:
        self.log = os.open(
            path, os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
        )

    def start_over(self, log: str, cases: list[int]) -> None:
        """Begins another log, of a run that has only these cases."""
        self.open_log(log)
        for case in cases:
            self.emit("case", id=case, **self.announced[case])
        self.emit("collected")

    def warm_up(self) -> Warm | None:
        if "mutants" not in self.request:
            return None
        from redgreen_warm import Warm

        return Warm(self)

    def emit(self, event: str, **fields: object) -> None:
        given = {name: value for name, value in fields.items() if value is not None}
        self.write(self.log, dumps({"event": event, **given}).encode() + b"\n")

    def wants(self, case: Case) -> bool:
        target = self.targets.get(case.file)
        if target is None:
            return False
        if "handles" in target:
            return portable(case.name) in target["handles"]
        if "tests" not in target or case.test in target["tests"]:
            return True
        if not any(re.search(pattern, case.test) for pattern in target["patterns"]):
            return False
        # Patterns stand for the tests that the file does not spell out.
        code = code_of(case.function)
        return not (
            code and code.co_filename == case.file and case.test.endswith(f"::{code.co_name}")
        )

    def announce(self, case: Case, key: str | None = None) -> int:
        code = code_of(case.function)
        is_ours = code is not None and layout.is_under(layout.WORKSPACE, code.co_filename)
        return self.add(
            file=self.targets[case.file]["file"],
            name=case.name,
            test=case.test,
            handle=portable(case.name),
            key=key,
            line=code.co_firstlineno if code and is_ours else None,
            source=code.co_filename if code and is_ours else None,
        )

    def add(self, event: str = "case", **fields: object) -> int:
        self.cases += 1
        if event == "case":
            self.announced[self.cases] = fields
        self.emit(event, id=self.cases, **fields)
        return self.cases

    def start(self, case: int) -> None:
        self.running = [(case, self.clock())]
        self.emit("start", id=case)

    def start_subtest(self, message: object, parameters: Mapping[str, str]) -> int:
        values = ", ".join(f"{name}={value}" for name, value in parameters.items())
        parts = ("" if message is None else f"[{message}]", values and f"({values})")
        label = " ".join(parts).strip()
        parent = self.running[-1][0]
        case = self.add("subtest", of=parent, label=portable(label)[:LONGEST_LABEL] or "(subtest)")
        self.parents.add(parent)
        self.running.append((case, self.clock()))
        return case

    def finish(self, case: int, status: str, failure: dict[str, object] | None = None) -> None:
        """May come more than once for a case: a failure then wins."""
        began = dict(self.running).get(case)
        duration = None if began is None else (self.clock() - began) * 1000
        if len(self.running) > 1 and self.running[-1][0] == case:
            self.running.pop()
        self.emit(
            "result",
            id=case,
            status=status,
            failure=failure,
            durationMs=duration,
            **self.loads.summary(),
        )

    def skip(self, case: int, reason: object) -> None:
        self.finish(case, "skipped", note(reason))

    def failure(self, error: BaseException) -> dict[str, object]:
        # pytest.fail and pytest.raises throw this.
        is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
        return describe(error, self.targets, is_assertion)

    def problem(self, error: object, under: str) -> None:
        """Nothing at or below this path could be loaded."""
        blocks = self.files_under(under)
        if not isinstance(error, BaseException):
            self.emit("problem", message=text_of(error), blocks=blocks)
            return
        failure = self.failure(error)
        places, is_thrown = locate(error, self.targets)
        thrown = failure if is_thrown else None
        self.emit(
            "problem", message=failure["message"], blocks=blocks, places=places, thrown=thrown
        )

    def skip_file(self, reason: object, under: str) -> None:
        self.emit("skippedFiles", message=text_of(reason), files=self.files_under(under))

    def files_under(self, top: str) -> list[str]:
        return [each["file"] for path, each in self.targets.items() if layout.is_under(top, path)]

    def watch_subtests(self, is_running: Callable[[object], bool]) -> None:
        """Runners hear of a subtest only once it is over, and so never of one that hangs."""
        from unittest import SkipTest, TestCase

        original = TestCase.subTest

        @contextmanager
        def recorded(test: Any, /, *arguments: object, **parameters: object) -> Iterator[None]:
            with original(test, *arguments, **parameters):
                # Where the runner knows no subtests, they are plain blocks.
                if getattr(test, "_subtest", None) is None or not is_running(test):
                    yield
                    return
                message = arguments[0] if arguments else parameters.pop("msg", None)
                case = self.start_subtest(message, {k: shown(v) for k, v in parameters.items()})
                try:
                    yield
                except BaseException as error:
                    if isinstance(error, SkipTest) or type(error).__name__ in (
                        "Skipped",
                        "XFailed",
                    ):
                        self.skip(case, error)
                    elif test._outcome.expecting_failure:
                        self.finish(case, "xfailed")
                    else:
                        self.finish(case, "failed", self.failure(error))
                    raise
                self.finish(case, "passed")

        TestCase.subTest = recorded  # type: ignore[method-assign, assignment]


def note(reason: object) -> dict[str, object]:
    return {"kind": "exception", "message": text_of(reason)}


def shown(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return type(value).__name__


def code_of(function: Callable[..., object] | None) -> CodeType | None:
    code = getattr(function and inspect.unwrap(function), "__code__", None)
    return code if isinstance(code, CodeType) else None
