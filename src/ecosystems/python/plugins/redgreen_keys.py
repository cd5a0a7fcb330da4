"""Reduces the values of a row to a key, since ids such as `value3` shift when a row is inserted."""

from __future__ import annotations

import os
import re
import zlib
from types import CodeType, FunctionType

import redgreen_site as layout

DEEPEST = 10
ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{6,}\b|id='\d+'")
TEMPORARY = os.environ.get("TEMP" if os.name == "nt" else "TMPDIR") or "/tmp"


def portable(text: str) -> str:
    """Without what differs from one process or workspace to the next."""
    return ADDRESS.sub("0x", text.replace(layout.WORKSPACE, ".").replace(TEMPORARY, "/tmp"))


def key_of(values: object) -> str:
    data = portable(spelled(values, DEEPEST)).encode("utf-8", "backslashreplace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def spelled(value: object, depth: int) -> str:
    kind = type(value)
    if depth == 0:
        return kind.__name__
    try:
        if isinstance(value, (list, tuple, set, frozenset, dict)):
            items = value.items() if isinstance(value, dict) else value
            parts = [spelled(item, depth - 1) for item in items]
            is_unordered = isinstance(value, (set, frozenset))
            return f"{kind.__name__}({', '.join(sorted(parts) if is_unordered else parts)})"
        if isinstance(value, FunctionType) and value.__name__ == "<lambda>":
            return spelled((value.__code__, value.__defaults__), depth)
        if isinstance(value, CodeType):
            return spelled((value.co_code, value.co_consts, value.co_names), depth - 1)
        if kind.__repr__ is object.__repr__:
            # An object can lead to much of the program.
            return kind.__qualname__ + spelled(vars(value), min(depth - 1, 3))
        return repr(value)
    except Exception:
        return kind.__qualname__
