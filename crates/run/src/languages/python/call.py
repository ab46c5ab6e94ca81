"""Calls a function as LeetCode does. Arguments: its cell type, its result type, then its names."""

from __future__ import annotations

import ast
import builtins
import linecache
import os
import struct
import sys
from contextlib import suppress
from operator import index
from types import FrameType, ModuleType, TracebackType
from typing import Any, Callable

# LeetCode offers these modules, and everything in them, without an import.
MODULES = "typing string re datetime collections heapq bisect copy math random itertools functools"
MODULES += " operator io sys json"
RECURSION_LIMIT = 550_000
SLOW_MODULES = {"statistics": ("mean", "median", "mode")}


def preloaded(source: str) -> dict[str, Any]:
    names = MODULES.split()
    names += [name for name, uses in SLOW_MODULES.items() if any(use in source for use in uses)]
    scope: dict[str, Any] = {}
    for name in names:
        exec(f"from {name} import *", scope)
    scope.update({name: __import__(name) for name in names})
    if "Sorted" in source:
        with suppress(ImportError):
            exec("import sortedcontainers; from sortedcontainers import *", scope)
    return {name: value for name, value in scope.items() if not hasattr(builtins, name)}


def is_own_test(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return getattr(statement.value.func, "id", "") == "print"
    return isinstance(statement, ast.Assert)


def find(scope: dict[str, Any], names: list[str]) -> Callable[[Any], Any] | None:
    types = [value for value in scope.values() if isinstance(value, type)]
    classes = [owner for owner in types if owner.__module__ == "solution"]
    for name in names:
        for owner in sorted(classes, key=lambda owner: owner.__name__ != "Solution"):
            if hasattr(owner, name):
                return as_method(owner, name)
        function = scope.get(name)
        if callable(function):
            code = getattr(function, "__code__", None)
            has_self = code is not None and code.co_varnames[:1] == ("self",)
            return function.__get__(ModuleType("self")) if has_self else function  # type: ignore[no-any-return]
    return None


def as_method(owner: type, name: str) -> Callable[[Any], Any]:
    return lambda grid: getattr(owner(), name)(grid)


def load(names: list[str]) -> Callable[[Any], Any]:
    with open("solution.py", encoding="utf-8") as file:
        source = file.read()
    scope = vars(sys.modules.setdefault("solution", ModuleType("solution")))
    scope.update(preloaded(source), __file__="solution.py")
    for statement in ast.parse(source).body:
        if not is_own_test(statement):
            try:
                # This file's `annotations` feature is inherited, so any type hint is fine.
                exec(compile(ast.Module([statement], []), "solution.py", "exec"), scope)
            except ImportError as error:
                # Most are for its author's own tests. If it matters, a later error shows this too.
                print(error, file=sys.stderr)
            except (Exception, SystemExit):
                # What follows the solution is its author's own testing.
                if find(scope, names) is None:
                    raise
    return find(scope, names) or sys.exit(f"{names[0]} is not defined")


def written(answer: Any, returns: str) -> str:
    try:
        if returns == "Boolean":
            return {False: "false", True: "true"}[answer]
        if not isinstance(answer, (str, dict, set)):
            return str(list(map(index, answer)))
    except (KeyError, TypeError):
        pass
    return repr(answer).replace("\n", " ")


def observe(names: list[str]) -> None:
    """Keeps its prints through a crash, and tells on which line each call returns."""

    def tell(frame: FrameType, event: str, value: object) -> None:
        if event == "return" and frame.f_code.co_name in names:
            # A function that runs off its end gives None too, from whatever line came last.
            line = linecache.getline("solution.py", frame.f_lineno)
            if value is not None or line.split()[:1] == ["return"]:
                os.write(2, b"@return %d\n" % frame.f_lineno)

    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    sys.setprofile(tell)


def main() -> None:
    cell, returns, *names = sys.argv[1:]
    with open("cases", "rb") as cases, open("answers", "ab", buffering=0) as answers:
        function = load(names)
        if "GRIDJUDGE_OBSERVED" in os.environ:
            observe(names)
        answers.write(b"\n")
        while size := cases.read(8):
            rows, columns = struct.unpack("<ii", size)
            data = cases.read(4 * rows * columns)
            cells = (
                data.decode("utf-32-le")
                if cell == "Character"
                else struct.unpack(f"<{rows * columns}i", data)
            )
            grid = [list(cells[at : at + columns]) for at in range(0, len(cells), columns)]
            answers.write(written(function(grid), returns).encode() + b"\n")


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Prints a traceback without this file's frames."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


sys.excepthook = report
sys.setrecursionlimit(RECURSION_LIMIT)
main()
