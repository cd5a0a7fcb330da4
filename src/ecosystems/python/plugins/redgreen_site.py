"""Runs as every interpreter starts, and makes it import the workspace's code.

Editable installs and installed copies lead to other code than the variant under test.
This module is loaded before the project's own, so it imports next to nothing.
"""

from __future__ import annotations

import os
import site
import sys
from importlib import _bootstrap_external as bootstrap
from importlib.machinery import ModuleSpec, SourceFileLoader

# By name, so that a test which mocks `os.path` hears nothing from this module.
from os.path import basename, dirname, exists, isdir, isfile, join, normcase, realpath, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, Sequence

PLUGINS = dirname(__file__)
HOME = dirname(PLUGINS)
BYTECODE = join(HOME, "bytecode")
STANDARD_LIBRARY = dirname(os.__file__)

with open(join(HOME, "layout"), encoding="utf-8", newline="") as file:
    (CHECKOUT,), (WORKSPACE,), IMPORT_ROOTS, OWN_PACKAGES, WATCHED, USERS_PROGRAMS = (
        [path for path in group.split("\0") if path] for group in file.read().split("\0\n\0")
    )


def is_under(folder: str, path: str) -> bool:
    return normcase(path + os.sep).startswith(normcase(folder + os.sep))


def is_installed(path: str) -> bool:
    return "site-packages" in path or "dist-packages" in path


def is_foreign(path: str) -> bool:
    """Whether a file is neither Python's own, nor the workspace's, nor installed by --setup."""
    if is_under(WORKSPACE, path) or is_under(HOME, path):
        return False
    return is_installed(path) or not is_under(STANDARD_LIBRARY, path)


def twin_of(path: str) -> str | None:
    """The workspace's counterpart of a path in the user's checkout."""
    real = realpath(path)
    if is_installed(real) or not is_under(CHECKOUT, real):
        return None
    return WORKSPACE + real[len(CHECKOUT) :]


def original_of(copy: str) -> str | None:
    """The workspace's file for a module that is installed as a copy of a changed package."""
    folder, name = split(copy)
    is_package = name == "__init__.py"
    unit = folder if is_package else copy
    for own in OWN_PACKAGES:
        if basename(own) != basename(unit) or is_inside_package(unit):
            continue
        if not is_package and isfile(own):
            return own
        if is_package and isdir(own) and resembles(folder, own):
            return join(own, name)
    return None


def is_inside_package(path: str) -> bool:
    return exists(join(dirname(path), "__init__.py"))


def resembles(copy: str, package: str) -> bool:
    """Tells a copy of a package from a dependency that only has its name."""
    names = {name for name in os.listdir(copy) if name != "__pycache__"}
    return 2 * len(names.intersection(os.listdir(package))) > len(names)


class WorkspaceFinder:
    """Lets the other finders look, then moves what they found into the workspace."""

    def __init__(self) -> None:
        self.pending: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # Another hook may ask all finders in its turn.
        if name in self.pending or self not in sys.meta_path:
            return None
        self.pending.add(name)
        try:
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
                spec = (
                    finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                )
                if spec is not None:
                    return self.moved(spec)
            return None
        finally:
            self.pending.discard(name)

    def moved(self, spec: ModuleSpec) -> ModuleSpec:
        origin = spec.origin
        if not origin or not spec.has_location or not is_foreign(origin):
            return spec
        # What lies inside an installed package is no link to the checkout.
        parent = sys.modules.get(spec.name.rpartition(".")[0])
        if is_installed(origin) and getattr(parent, "__file__", None):
            return spec
        twin = twin_of(origin) or original_of(origin)
        if twin and exists(twin):
            return bootstrap.spec_from_file_location(spec.name, twin) or spec
        if twin in WATCHED:
            raise ModuleNotFoundError(f"No module named {spec.name!r}", name=spec.name)
        return spec


def keep_bytecode_apart() -> None:
    """Reads the bytecode that installed packages have, and writes only into our own folder."""
    cache_from_source, set_data = bootstrap.cache_from_source, SourceFileLoader.set_data

    def place(source: Any, *args: Any, **options: Any) -> str:
        ours: str = cache_from_source(source, *args, **options)
        path = os.fspath(source)
        if is_under(WORKSPACE, path) or is_under(HOME, path):
            return ours
        beside = join(dirname(path), "__pycache__", basename(ours))
        is_library = is_installed(path) or is_under(STANDARD_LIBRARY, path)
        return ours if is_library and not exists(beside) else beside

    def write(loader: SourceFileLoader, path: str, *args: Any, **options: Any) -> None:
        if is_under(BYTECODE, path):
            set_data(loader, path, *args, **options)

    bootstrap.cache_from_source = place  # type: ignore[assignment]
    SourceFileLoader.set_data = write  # type: ignore[method-assign, assignment]
    sys.pycache_prefix = BYTECODE
    sys.dont_write_bytecode = False


def enter(borrowed: list[str]) -> None:
    """`borrowed` are the user's folders of installed packages. A second call does no harm."""
    if sys.pycache_prefix != BYTECODE:
        keep_bytecode_apart()
    for folder in borrowed:
        if folder not in sys.path:
            site.addsitedir(folder)
    twins = ((entry, twin_of(entry) if is_foreign(entry) else None) for entry in sys.path)
    moved = [twin if twin and isdir(twin) else entry for entry, twin in twins]
    sys.path[:] = dict.fromkeys([*moved, *IMPORT_ROOTS])
    others = [finder for finder in sys.meta_path if not isinstance(finder, WorkspaceFinder)]
    sys.meta_path[:] = [WorkspaceFinder(), *others]
    if "REDGREEN_CHILD_PROBES" in os.environ:
        import redgreen_child_probes

        redgreen_child_probes.enter()
