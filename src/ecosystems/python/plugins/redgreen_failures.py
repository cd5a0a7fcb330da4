"""Describes an exception: how the test went red, and which name it missed."""

from __future__ import annotations

import os
import re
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
    }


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
        looks_like_tests = TEST_PATH.search(path[len(layout.WORKSPACE) :])
        if path in test_files or (looks_like_tests and path not in layout.WATCHED):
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
