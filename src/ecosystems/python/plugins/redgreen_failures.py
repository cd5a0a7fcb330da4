"""Describes an exception: how the test went red, and which name it missed."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from inspect import CO_OPTIMIZED
from traceback import walk_tb
from types import CodeType
from typing import Collection

import redgreen_site as layout

LONGEST_MESSAGE = 2000
COLOUR = re.compile(r"\x1b\[[\d;]*m")
TEST_PATH = re.compile(r"(^|[\\/])(_?tests?[\\/]|conftest\.py$|test[^\\/]*\.py$)|_tests?\.py$")

MISSING_NAME = (
    (AttributeError, r"^(?!'NoneType').*(?:has no|does not have the) attribute '(\w+)'"),
    # What the __getattr__ of a module or an enum says.
    (AttributeError, r"^(\w+)$"),
    (ImportError, r"cannot import name '(\w+)'"),
    (ImportError, r"No module named '(?:\w+\.)*(\w+)'"),
    (NameError, r"^name '(\w+)' is not defined"),
    (TypeError, r"unexpected keyword argument '(\w+)'"),
)
TOO_MANY_ARGUMENTS = re.compile(r"\(\) takes .* positional arguments? but \d+ .*given$")


def describe(
    error: BaseException, test_files: Collection[str], is_assertion: bool
) -> dict[str, object]:
    text = text_of(error)
    name = type(error).__name__
    message = text if is_assertion and text else f"{name}: {text}" if text else name
    # An assertion about an exception can trip over the wrong one.
    cause = error.__context__ if is_assertion and error.__context__ else error
    caller, callees = split_at_test_code(cause, test_files)
    return {
        "kind": "assertion" if is_assertion else "exception",
        "message": message,
        "missingName": missing_name(cause, caller, callees),
        "missingParameter": not callees and bool(TOO_MANY_ARGUMENTS.search(text_of(cause))),
        **complaints(cause, caller, callees),
    }


def complaints(
    error: BaseException, caller: CodeType | None, callees: list[CodeType]
) -> dict[str, object]:
    """All that was said of the test's input, and the words in it that the project's code has."""
    said = [text_of(error), text_of(error.__context__ or "")]
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    if isinstance(error, SystemExit):
        # A parser of options prints its complaint, and exits with a bare number.
        said += [
            each
            for frame in frames[-1:]
            for each in frame.f_locals.values()
            if isinstance(each, str)
        ]
    for frame in frames:
        if frame.f_code is caller and isinstance(error, AssertionError):
            said += [text for each in list(frame.f_locals.values()) for text in outputs_of(each)]
    text = "\n".join(dict.fromkeys(map(text_of, said)))
    words = set(re.findall(r"[\w-]+", text))
    own = [word for word in words if any(mentions(callee, word) for callee in callees)]
    return {"said": text, "wordsOfCode": own}


def outputs_of(value: object) -> list[str]:
    """What the result of a command or a request holds. Others' properties are left alone."""
    found = []
    if type(value).__name__.endswith(("Result", "Process", "Response")):
        for name in ("output", "stderr", "text"):
            with suppress(Exception):
                found.append(text_of(getattr(value, name) or ""))
    return found


def locate(
    error: BaseException, test_files: Collection[str]
) -> tuple[list[dict[str, object]], bool]:
    """The statements that were loading, innermost first, and whether test code's call threw."""
    frames = [
        (frame.f_code, os.path.normpath(frame.f_code.co_filename), line)
        for frame, line in walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith("<")
    ]
    # Only the body of a module or a class lacks this flag.
    loading = [each for each in frames if not each[0].co_flags & CO_OPTIMIZED]
    # The runner itself calls a hook, or draws rows from a generator.
    loading = loading or [each for each in frames if is_test_code(each[1], test_files)][:1]
    places: list[dict[str, object]] = [
        {"file": os.path.relpath(path, layout.WORKSPACE).replace(os.sep, "/"), "line": line}
        for _, path, line in reversed(loading)
        if layout.is_under(layout.WORKSPACE, path)
    ]
    _, callees = split_at_test_code(error, test_files)
    is_import = isinstance(error, (ImportError, SyntaxError)) and not callees
    return places, bool(loading) and is_test_code(loading[-1][1], test_files) and not is_import


def is_test_code(path: str, test_files: Collection[str]) -> bool:
    if not layout.is_under(layout.WORKSPACE, path) or layout.is_installed(path):
        return False
    looks_like_tests = TEST_PATH.search(path[len(layout.WORKSPACE) :])
    return path in test_files or bool(looks_like_tests and path not in layout.WATCHED)


def text_of(value: object) -> str:
    try:
        return COLOUR.sub("", str(value)[:LONGEST_MESSAGE]).strip()
    except Exception:
        return ""


def split_at_test_code(
    error: BaseException, test_files: Collection[str]
) -> tuple[CodeType | None, list[CodeType]]:
    """The innermost test code in a traceback, and the project's code that it had called."""
    caller = None
    callees: list[CodeType] = []
    for frame, _ in walk_tb(error.__traceback__):
        code = frame.f_code
        path = os.path.normpath(code.co_filename)
        if not layout.is_under(layout.WORKSPACE, path):
            continue
        if is_test_code(path, test_files):
            caller, callees = code, []
        elif code.co_name not in ("__getattr__", "__getattribute__"):
            callees.append(code)
    return caller, callees


def missing_name(
    error: BaseException, caller: CodeType | None, callees: list[CodeType]
) -> str | None:
    for kind, pattern in MISSING_NAME:
        found = re.search(pattern, text_of(error)) if isinstance(error, kind) else None
        if not found:
            continue
        name = found.group(1)
        # A wrapper that passes on whatever it gets has not asked for the name itself.
        is_passed_on = (
            caller is not None
            and mentions(caller, name)
            and not any(mentions(callee, name) for callee in callees)
        )
        return name if not callees or is_passed_on else None
    return None


def mentions(code: CodeType, name: str) -> bool:
    # The keywords of a call are a tuple among the constants.
    groups = (each if isinstance(each, tuple) else (each,) for each in code.co_consts)
    words = (word for group in groups for word in group if isinstance(word, str))
    return name in code.co_names or name in words
