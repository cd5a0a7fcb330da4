"""Keeps a child process of the user's own interpreter on the workspace's code.

That interpreter knows of the workspace only through PYTHONPATH, which a test may drop.
"""

from __future__ import annotations

import os
import re
import subprocess
from io import FileIO
from itertools import takewhile

# By name, so that a test which mocks `os.path` hears nothing from this module.
from os.path import basename, dirname, isfile, join, realpath
from typing import Any, Mapping

import redgreen_site as layout

USERS_FOLDERS = {realpath(folder) for folder in layout.USERS_PROGRAMS}
# Where `env` stands among the arguments of Popen._execute_child, on every system.
ENV = 6
IGNORES_ENVIRONMENT = re.compile(r"-[bBdOqsuv]*[EIS][a-zA-Z]*")
# By audit event, where the command and its environment stand among the arguments.
PLACES = {
    "subprocess.Popen": (1, 3),
    "os.exec": (1, 2),
    "os.posix_spawn": (1, 2),
    "os.spawn": (2, 3),
    "os.system": (0, None),
}


def restore_path_for_children() -> None:
    start = subprocess.Popen._execute_child  # type: ignore[attr-defined]

    def start_with_path(process: object, *arguments: Any) -> None:
        command, env = arguments[0], arguments[ENV]
        if not has_plugins(env) and users_python_in(words_of(command), env):
            env = dict(os.environ if env is None else env)
            paths = [layout.PLUGINS, os.fsdecode(env.get("PYTHONPATH", ""))]
            env["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        start(process, *arguments[:ENV], env, *arguments[ENV + 1 :])

    subprocess.Popen._execute_child = start_with_path  # type: ignore[attr-defined]


def escaped_python(event: str, arguments: tuple[Any, ...]) -> str | None:
    """The user's interpreter, if this event starts it where PYTHONPATH cannot reach."""
    if event not in PLACES:
        return None
    command, env = (None if place is None else arguments[place] for place in PLACES[event])
    words = words_of(command)
    found = users_python_in(words, env)
    if not found:
        return None
    place, python = found
    is_dropped = any(
        word in ("-i", "PYTHONPATH") or (word.startswith("PYTHONPATH=") and "$" not in word)
        for word in words[:place]
    )
    options = takewhile(lambda word: word.startswith("-"), words[place + 1 :])
    is_ignored = is_python(words[place]) and any(map(IGNORES_ENVIRONMENT.fullmatch, options))
    return python if is_dropped or is_ignored or not has_plugins(env) else None


def starts_only_python(event: str, arguments: tuple[Any, ...]) -> bool:
    """An interpreter, or a script for one. A shell or `make` may start any number of programs."""
    if event != "subprocess.Popen":
        return False
    program, _, _, env = arguments
    name = os.fsdecode(program)
    if is_python(name):
        return True
    words = [word for word in shebang_of(program_named(name, env)) if basename(word) != "env"]
    return bool(words) and is_python(words[0])


def has_plugins(env: Mapping[Any, Any] | None) -> bool:
    variables = os.environ if env is None else env
    return layout.PLUGINS in os.fsdecode(variables.get("PYTHONPATH", ""))


def words_of(command: Any) -> list[str]:
    """The arguments, with the line that a shell is given taken apart."""
    if isinstance(command, (str, bytes, os.PathLike)):
        line = os.fsdecode(command)
        return [line] if isfile(line) else re.findall(r"[^\s\"';&|()]+", line)
    if not isinstance(command, (list, tuple)):
        return []
    words = [os.fsdecode(word) for word in command]
    is_shell = len(words) > 2 and basename(words[0]).endswith("sh") and words[1] == "-c"
    return words_of(words[2]) if is_shell else words


def users_python_in(words: list[str], env: Mapping[Any, Any] | None) -> tuple[int, str] | None:
    """The place and the path of a word that starts the user's interpreter."""
    for place, word in enumerate(words):
        # Any other word is an argument, such as the script that another interpreter runs.
        if place > 0 and not is_python(word) and realpath(dirname(word)) not in USERS_FOLDERS:
            continue
        program = program_named(word, env)
        names = [program] if is_python(program) else shebang_of(program)
        for path in (program_named(name, env) for name in names if is_python(name)):
            if path and realpath(dirname(path)) in USERS_FOLDERS:
                return place, path
        if is_python(word):
            break
    return None


def is_python(program: str) -> bool:
    return re.fullmatch(r"(python|pypy)[\d.]*t?(\.exe)?", basename(program)) is not None


def program_named(name: str, env: Mapping[Any, Any] | None) -> str:
    """Empty if there is none."""
    paths = [name] if dirname(name) else [join(folder, name) for folder in os.get_exec_path(env)]
    return next(filter(isfile, paths), "")


def shebang_of(program: str) -> list[str]:
    """pip names an interpreter with a long path on the second line."""
    try:
        with FileIO(program) as file:
            start = file.read(1024)
    except OSError:
        return []
    return words_of(b" ".join(start[2:].split(b"\n")[:2])) if start.startswith(b"#!") else []
