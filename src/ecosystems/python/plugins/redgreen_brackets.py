"""Leads pytest to files that it cannot be given: it takes a `[` in a path for a test's row."""

from __future__ import annotations

import os
from itertools import takewhile
from pathlib import Path

import pytest


def arguments_for(files: list[str], config: pytest.Config) -> list[str]:
    """The files, or else a folder above them of which nothing else is collected."""
    if not any("[" in file for file in files):
        return files
    relative = [os.path.relpath(file, config.invocation_params.dir) for file in files]
    if not any("[" in file for file in relative):
        return relative
    config.pluginmanager.register(OnlyThese(files))
    common = Path(os.path.commonpath(relative))
    return [str(Path(*takewhile(lambda part: "[" not in part, common.parts)))]


class OnlyThese:
    def __init__(self, files: list[str]) -> None:
        self.paths = {path for file in map(Path, files) for path in (file, *file.parents)}

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool:
        return collection_path not in self.paths
