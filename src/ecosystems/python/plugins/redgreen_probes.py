"""Puts a probe before each mutated statement, and a mutant's code into functions that exist."""

from __future__ import annotations
import __future__

import ast
import builtins
import gc
import warnings
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import AsyncGeneratorType, CodeType, CoroutineType, FunctionType, GeneratorType
from typing import Any, Iterator, Tuple

from redgreen_child_probes import HITS

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# A function's name and first line, as its code object has them.
Identity = Tuple[str, int]


class SourceFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self.content = Path(path).read_bytes()
        self.lines = decode_source(self.content).split("\n")
        self.tree = ast.parse(self.content, path)
        self.probed: CodeType | None = None
        self.functions: dict[Identity, list[FunctionType]] = {}
        # It ran without its probes, or a generator of it is under way.
        self.is_opaque = False

    def statements_around(self, line: int) -> list[ast.stmt]:
        """Outermost first. The last one starts before any code of that line can run."""
        found: list[ast.stmt] = []
        while True:
            inner = (each for body in bodies(found[-1] if found else self.tree) for each in body)
            holder = next((s for s in inner if s.lineno <= line <= (s.end_lineno or 0)), None)
            if holder is None or self.lines[holder.lineno - 1][: holder.col_offset].strip():
                return found
            found.append(holder)

    def compile_probed(self) -> CodeType:
        return compile(self.tree, self.path, "exec", dont_inherit=True)

    def compile_around(self, statement: ast.stmt, content: bytes) -> CodeType:
        """Compiles one top-level statement of another version of this file."""
        first = first_line(statement)
        lines = decode_source(content).split("\n")[first - 1 : statement.end_lineno]
        flags = self.probed.co_flags & __future__.annotations.compiler_flag if self.probed else 0
        text = "\n" * (first - 1) + "\n".join(lines)
        code: CodeType = compile(text, self.path, "exec", flags, dont_inherit=True)
        return code


def bodies(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for _, value in ast.iter_fields(node):
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            yield value
    for clause in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        yield clause.body


def first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def codes_in(code: CodeType) -> dict[Identity, CodeType]:
    found = {(code.co_name, code.co_firstlineno): code}
    for constant in code.co_consts:
        found.update(codes_in(constant) if isinstance(constant, CodeType) else {})
    return found


class Site:
    """Where a mutant is. Without functions around it, it runs on import."""

    def __init__(self, file: SourceFile, line: int) -> None:
        self.file = file
        self.statements = file.statements_around(line)
        around = (each for each in self.statements[:-1] if isinstance(each, FUNCTIONS))
        self.functions = [(each.name, first_line(each)) for each in around]

    def add_probe(self, number: int) -> None:
        *_, parent, statement = self.statements
        probe = ast.parse(f"{HITS}[{number}] = 1").body[0]
        for node in ast.walk(probe):
            ast.copy_location(node, statement)
        body = next(body for body in bodies(parent) if statement in body)
        body.insert(body.index(statement), probe)

    def swaps_for(self, content: bytes) -> list[tuple[FunctionType, CodeType]] | None:
        """The new code of each live function, or None if only an import could apply it."""
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always")
            new = codes_in(self.file.compile_around(self.statements[0], content))
        old = codes_in(self.file.probed) if self.file.probed else new
        for each in self.functions:
            if doubts or each not in new or each not in old or shape(old[each]) != shape(new[each]):
                return None
        live = self.file.functions
        return [(function, new[each]) for each in self.functions for function in live.get(each, ())]


def shape(code: CodeType) -> object:
    """A mutant that drops the only `yield` changes a function even where it is not reached."""
    generator, coroutine, async_generator = 0x20, 0x80, 0x200
    return code.co_freevars, code.co_flags & (generator | coroutine | async_generator)


class Probes:
    def __init__(self, mutants: list[dict[str, Any]]) -> None:
        self.files = {path: SourceFile(path) for path in {mutant["path"] for mutant in mutants}}
        self.sites = [Site(self.files[mutant["path"]], mutant["line"]) for mutant in mutants]
        self.hits = bytearray(len(mutants))
        setattr(builtins, HITS, self.hits)
        for number, site in enumerate(self.sites):
            if site.functions:
                site.add_probe(number)
        self.get_code = get_code = SourceFileLoader.get_code

        def probed_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            file = self.files.get(loader.path)
            # A subclass may compile in a way of its own.
            if file is None or type(loader) is not SourceFileLoader:
                return get_code(loader, name)
            file.probed = file.probed or file.compile_probed()
            return file.probed

        SourceFileLoader.get_code = probed_code  # type: ignore[method-assign, assignment]

    def load_from_disk(self) -> None:
        SourceFileLoader.get_code = self.get_code  # type: ignore[method-assign]

    def take_hits(self) -> set[int]:
        if 1 not in self.hits:
            return set()
        taken = {number for number, hit in enumerate(self.hits) if hit}
        self.hits[:] = bytes(len(self.hits))
        return taken

    def find_functions(self) -> None:
        suspended = {GeneratorType: "gi", CoroutineType: "cr", AsyncGeneratorType: "ag"}
        for each in gc.get_objects():
            kind = type(each)
            if kind is FunctionType and each.__code__.co_filename in self.files:
                code = each.__code__
                functions = self.files[code.co_filename].functions
                functions.setdefault((code.co_name, code.co_firstlineno), []).append(each)
            elif type(kind) is type and kind in suspended:
                frame = getattr(each, f"{suspended[kind]}_frame")
                if frame and frame.f_code.co_filename in self.files:
                    self.files[frame.f_code.co_filename].is_opaque = True
