"""Brings the workspace's code to an interpreter that is not the workspace's own."""

import os
import sys
from importlib.machinery import PathFinder

import redgreen_site


def run_hidden_namesake() -> None:
    here = os.path.dirname(__file__)
    spec = PathFinder.find_spec(__name__, [entry for entry in sys.path if entry != here])
    # The sitecustomize of another workspace would lead back to this one.
    if spec and spec.loader and "redgreen-plugins" not in str(spec.origin):
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


run_hidden_namesake()
redgreen_site.enter([])
