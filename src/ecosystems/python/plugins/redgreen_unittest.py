"""A test module that stands for the wanted tests, and records how each of them ends.

It listens in `TestResult` itself, so that any launcher of unittest will do, Django's too.
"""

from __future__ import annotations

import importlib
import importlib.util
import os
import re
import sys
import unittest
from pathlib import Path
from types import ModuleType
from typing import Any, Callable, Iterator

from redgreen_recorder import Case, Recorder

recorder = Recorder({})
warm = recorder.warm_up()
# By the id of each test, as tests of the same name are equal.
cases: dict[int, tuple[unittest.TestCase, int]] = {}
unfinished: set[int] = set()


def load_tests(loader: unittest.TestLoader, _tests: object, _pattern: object) -> unittest.TestSuite:
    for file in recorder.targets:
        for test in tests_in(file, loader):
            case = case_of(file, test)
            if recorder.wants(case):
                cases[id(test)] = (test, recorder.announce(case))
    recorder.emit("collected")
    listen()
    runnable = [] if recorder.request["listOnly"] else [test for test, _ in cases.values()]
    chosen = warm.serve() if warm else None
    if chosen is not None:
        tests = {number: test for test, number in cases.values()}
        runnable = [tests[number] for number in chosen]
    unfinished.update(cases[id(test)][1] for test in runnable)
    return WarmSuite(runnable) if warm else unittest.TestSuite(runnable)


def tests_in(file: str, loader: unittest.TestLoader) -> list[unittest.TestCase]:
    try:
        known_errors = len(loader.errors)
        tests = list(flatten(loader.loadTestsFromModule(import_file(Path(file)))))
        if len(loader.errors) == known_errors:
            return tests
        recorder.problem(str(loader.errors[-1]).strip().splitlines()[-1], file)
    except unittest.SkipTest as reason:
        recorder.skip_file(reason, file)
    except (Exception, SystemExit) as error:
        sys.excepthook(type(error), error, error.__traceback__)
        recorder.problem(error, file)
    return []


def import_file(file: Path) -> ModuleType:
    """Lets a test import its neighbours, as it can both by name and under `discover`."""
    top = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    if str(top) not in sys.path[:2]:
        sys.path.insert(1, str(top))
    sys.path.append(str(file.parent))
    if top != file.parent:
        module = importlib.import_module(dotted(file, top))
        if os.path.samefile(str(module.__file__), file):
            return module
    name = dotted(file, Path.cwd() if Path.cwd() in file.parents else top)
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def dotted(file: Path, top: Path) -> str:
    parts = file.relative_to(top).with_suffix("").parts
    return ".".join(part for part in parts if part != "__init__")


def flatten(tests: unittest.TestSuite | unittest.TestCase) -> Iterator[unittest.TestCase]:
    if isinstance(tests, unittest.TestSuite):
        for each in tests:
            yield from flatten(each)
    else:
        yield tests


def case_of(file: str, test: unittest.TestCase) -> Case:
    method = test._testMethodName
    # Doctests and wrapped functions all share one class and method.
    is_wrapper = type(test).__module__ in ("doctest", "unittest.case")
    name = test.id() if is_wrapper else f"{type(test).__name__}::{method}"
    return Case(file, name, name, None if is_wrapper else getattr(type(test), method, None))


def concerned(test: object) -> list[int]:
    """The case of a test, or all those that a failed `setUpClass` or `setUpModule` stops."""
    if id(test) in cases:
        return [cases[id(test)][1]]
    fixture = re.fullmatch(
        r"(setUp|tearDown)(?:Class|Module) \((.+)\)", getattr(test, "description", "")
    )
    if not fixture:
        return []
    return [
        number
        for each, number in cases.values()
        if (number in unfinished) == (fixture[1] == "setUp")
        and fixture[2]
        in (type(each).__module__, f"{type(each).__module__}.{type(each).__qualname__}")
    ]


def listen() -> None:
    def failed(case: int, error: Any) -> None:
        recorder.finish(case, "failed", recorder.failure(error[1]))

    def stopped(case: int) -> None:
        # A test whose subtests failed or were skipped gets no result of its own.
        if case in unfinished and case in recorder.parents:
            recorder.finish(case, "passed")
        unfinished.discard(case)

    on("startTest", recorder.start)
    on("addSuccess", lambda case: recorder.finish(case, "passed"))
    on("addFailure", failed)
    on("addError", failed)
    on("addSkip", recorder.skip)
    on("addExpectedFailure", lambda case, _error: recorder.finish(case, "xfailed"))
    on("addUnexpectedSuccess", lambda case: recorder.finish(case, "xpassed"))
    on("stopTest", stopped)
    recorder.watch_subtests(lambda test: id(test) in cases)
    if warm:
        on("startTest", warm.turn_to)
        on("stopTest", lambda _case: warm.turn_to(None))


class WarmSuite(unittest.TestSuite):
    def run(self, result: unittest.TestResult, debug: bool = False) -> unittest.TestResult:
        assert warm
        result.failfast = not warm.is_baseline
        # As the outermost suite, it also tears down the last class and module.
        result._testRunEntered = False  # type: ignore[attr-defined]
        super().run(result, debug)
        warm.finish()
        return result


def on(method: str, listener: Callable[..., None]) -> None:
    original = getattr(unittest.TestResult, method)

    def heard(result: unittest.TestResult, test: object, *details: object) -> None:
        for case in concerned(test):
            listener(case, *details)
            if method.startswith("add"):
                unfinished.discard(case)
        original(result, test, *details)

    setattr(unittest.TestResult, method, heard)
