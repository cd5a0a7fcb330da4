"""A pytest plug-in that runs only the wanted tests, and records how each of them ends.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import os
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Any, Generator

import pytest

import redgreen_site as layout
from redgreen_brackets import arguments_for
from redgreen_failures import locate, text_of
from redgreen_keys import key_of
from redgreen_recorder import Case, Recorder, note

if TYPE_CHECKING:
    from redgreen_warm import Warm

# The old style of wrapper, since pytest 7 may come with a pluggy that knows no other.
Wrapper = Generator[None, Any, None]

recorder = Recorder({"pytest": pytest.__version__})
warm = recorder.warm_up()
numbers: dict[pytest.Item, int] = {}
unwanted: set[pytest.Item] = set()

# Settings of the project that would lose results, hide failures or wait for a person.
OVERRIDES: dict[str, object] = {
    "continue_on_collection_errors": True,
    "maxfail": 1 if recorder.request["failFast"] else 0,
    "stepwise": False,
    "lf": False,
    "usepdb": False,
    "trace": False,
    "numprocesses": 0,
    "dist": "no",
    "tx": [],
    "looponfail": False,
    "no_cov": True,
    "cov_source": [],
    "testmon": False,
}


def override(options: object) -> None:
    for name, value in OVERRIDES.items():
        if hasattr(options, name):
            setattr(options, name, value)
    # Both sides must run their tests in the same order.
    for name in ("randomly_seed", "random_order_seed"):
        if str(getattr(options, name, "")).startswith("default"):
            setattr(options, name, 1)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Wrapper:
    override(early_config.known_args_namespace)
    outcome = yield
    error = outcome.excinfo and outcome.excinfo[1]
    if type(error).__name__ == "ConftestImportFailure":
        recorder.problem(error.__cause__ or error, os.path.dirname(error.path))
    elif isinstance(error, ImportError) and locate(error, recorder.targets)[0]:
        # A module of the project's that `pytest_plugins` names.
        recorder.problem(error.__cause__ or error, layout.WORKSPACE)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> Wrapper:
    override(config.option)
    if not recorder.request["discovers"]:
        config.args = arguments_for(list(recorder.targets), config)
    yield


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Wrapper:
    report = (yield).get_result()
    if report.skipped:
        recorder.skip_file(reason_in(report), str(collector.path))
    elif report.failed:
        call = getattr(report, "call", None)
        error = call.excinfo.value if call and call.excinfo else report.longrepr
        # pytest wraps an ImportError in advice.
        is_wrapped = type(error).__name__ in ("CollectError", "ConftestImportFailure")
        recorder.problem((is_wrapped and error.__cause__) or error, str(collector.path))


def case_of(item: pytest.Item) -> Case:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    name, test = (
        "::".join([*classes, own]) for own in (item.name, getattr(item, "originalname", item.name))
    )
    return Case(str(item.path), name, test, getattr(item, "function", None))


def pytest_itemcollected(item: pytest.Item) -> None:
    """Announces the cases before any plug-in has shuffled them."""
    case = case_of(item)
    if recorder.wants(case):
        row = getattr(item, "callspec", None)
        numbers[item] = recorder.announce(case, row and key_of(row.params))
    else:
        unwanted.add(item)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> Wrapper:
    yield
    if recorder.request["discovers"] or not recorder.request["listOnly"]:
        for item in numbers.keys() - set(items):
            recorder.skip(numbers[item], "deselected by pytest's options, such as -m or -k")
    if recorder.request["listOnly"]:
        unwanted.update(items)
    # Plug-ins such as syrupy must hear that these were left out on purpose.
    config.hook.pytest_deselected(items=[item for item in items if item in unwanted])
    items[:] = [item for item in items if item in numbers and item not in unwanted]


def pytest_collection_finish(session: pytest.Session) -> None:
    if any(is_unittest(item) for item in session.items):
        recorder.watch_subtests(lambda test: bool(current and current.is_for(test)))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtestloop(session: pytest.Session) -> Wrapper:
    recorder.emit("collected")
    if warm:
        serve(warm, session)
    yield
    if warm:
        # Of all that ends a session, only the teardown of fixtures matters here.
        runner: Any = session.config.pluginmanager.get_plugin("runner")
        with suppress(Exception):
            runner.pytest_sessionfinish(session)
        warm.finish()


def serve(server: Warm, session: pytest.Session) -> None:
    """Returns in each fork, with the session narrowed to the tests that it is to run."""
    by_number = {number: item for item, number in numbers.items()}
    for item in session.items:
        # pytest keeps a location once it is worked out, so the forks need not.
        _ = item.location
        # Nobody reads these tracebacks, and one costs more than most tests do.
        vars(item)["repr_failure"] = lambda error, *_, **__: error.typename
    chosen = server.serve()
    if chosen is not None:
        session.items[:] = [by_number[number] for number in chosen]
        session.config.option.maxfail = 1


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(request: pytest.FixtureRequest) -> Wrapper:
    with warm.sharing() if warm and request.scope != "function" else nullcontext():
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown() -> None:
    if warm:
        warm.turn_to(None)


def is_unittest(item: pytest.Item) -> bool:
    return hasattr(getattr(item, "cls", None), "subTest")


class Attempt:
    """What is known of the test under way."""

    def __init__(self, item: pytest.Item) -> None:
        self.item = item
        self.case = numbers[item]
        self.error: BaseException | None = None
        self.has_passed = False
        self.was_rerun = False

    def is_for(self, test: object) -> bool:
        return type(test) is getattr(self.item, "cls", None)

    def hear(self, report: pytest.TestReport) -> None:
        context = getattr(report, "context", None)
        if context is None or not hasattr(context, "kwargs"):
            self.hear_phase(report)
        elif not is_unittest(self.item):
            case = recorder.start_subtest(context.msg, context.kwargs)
            recorder.finish(case, *self.outcome_of(report))

    def hear_phase(self, report: pytest.TestReport) -> None:
        status, failure = self.outcome_of(report)
        if status == "passed":
            self.has_passed |= report.when == "call"
            if report.when == "teardown" and self.has_passed:
                recorder.finish(self.case, "flaky" if self.was_rerun else status)
        elif status == "rerun":
            self.was_rerun = True
        else:
            recorder.finish(self.case, status, failure)

    def outcome_of(self, report: pytest.TestReport) -> tuple[str, dict[str, object] | None]:
        if hasattr(report, "wasxfail"):
            return "xpassed" if report.passed else "xfailed", note(report.wasxfail)
        if report.skipped:
            return "skipped", note(reason_in(report))
        if not report.failed:
            return report.outcome, None
        said = text_of(report.longrepr if self.error is None else self.error)
        if said.startswith(("[XPASS(strict)]", "Unexpected success")):
            return "xpassed", None
        if self.error is None:
            return "failed", note(said.strip().rpartition("\n")[2])
        return "failed", failure_of(self.error)


def failure_of(error: BaseException) -> dict[str, object]:
    if isinstance(error, pytest.FixtureLookupError):
        return {**note(f"fixture {error.argname!r} not found"), "missingName": error.argname}
    failure = recorder.failure(error)
    # pytest-timeout ends a test through pytest.fail.
    if isinstance(error, pytest.fail.Exception) and str(error).startswith(
        ("Timeout >", "Timeout (>")
    ):
        failure["kind"] = "timeout"
    return failure


def reason_in(report: pytest.TestReport | pytest.CollectReport) -> str:
    reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else str(report.longrepr)
    return reason.replace("Skipped: ", "", 1)


current: Attempt | None = None


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item) -> Wrapper:
    global current
    current = Attempt(item)
    recorder.start(current.case)
    if warm:
        warm.turn_to(current.case)
    yield
    current = None


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Wrapper:
    yield
    if current:
        current.error = call.excinfo.value if call.excinfo else None


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_logreport(report: pytest.TestReport) -> Wrapper:
    """Comes first, as pytest goes on to blame a test for its subtests."""
    if current:
        current.hear(report)
    yield
