"""Calls a function as LeetCode's Python 2 does. Arguments: its cell type, result type and names."""

import __future__

import ast
import inspect
import os
import struct
import sys
import traceback
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

BUILT_INS = __import__("__builtin__")
# LeetCode offers these modules, and everything in them, without an import.
MODULES = "string re datetime collections heapq bisect copy math random itertools functools"
MODULES += " operator io sys json"
RECURSION_LIMIT = 550000


def preloaded():
    # type: () -> dict[str, Any]
    scope = {}  # type: dict[str, Any]
    for name in MODULES.split():
        exec("from %s import *" % name, scope)
    scope.update((name, __import__(name)) for name in MODULES.split())
    try:
        exec("import sortedcontainers; from sortedcontainers import *", scope)
    except ImportError:
        pass
    return {name: value for name, value in scope.items() if not hasattr(BUILT_INS, name)}


def is_own_test(statement):
    # type: (ast.stmt) -> bool
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return getattr(statement.value.func, "id", "") == "print"
    return type(statement).__name__ in ("Assert", "Print")


def find(scope, names):
    # type: (dict[str, Any], list[str]) -> Any
    classes = [value for value in scope.values() if inspect.isclass(value)]
    classes = [owner for owner in classes if owner.__module__ == "solution"]
    for name in names:
        for owner in sorted(classes, key=lambda owner: owner.__name__ != "Solution"):
            if hasattr(owner, name):
                return as_method(owner, name)
        function = scope.get(name)
        if inspect.isfunction(function):
            has_self = function.__code__.co_varnames[:1] == ("self",)
            return function.__get__(object()) if has_self else function
    return None


def as_method(owner, name):
    # type: (type, str) -> object
    return lambda grid: getattr(owner(), name)(grid)


def load(names):
    # type: (list[str]) -> Any
    with open("solution.py") as source:
        statements = ast.parse(source.read()).body
    scope = vars(sys.modules.setdefault("solution", type(sys)("solution")))
    scope.update(preloaded(), __file__="solution.py")
    features = 0
    for statement in statements:
        # Statements are compiled one by one, and each must know what `/` means.
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            for feature in statement.names:
                features |= getattr(__future__, feature.name).compiler_flag
        if not is_own_test(statement):
            try:
                module = ast.Module([statement])  # type: ignore[call-arg]
                exec(compile(module, "solution.py", "exec", features), scope)
            except ImportError as error:
                # Most are for its author's own tests. If it matters, a later error shows this too.
                sys.stderr.write("%s\n" % error)
            except (Exception, SystemExit):
                # What follows the solution is its author's own testing.
                if find(scope, names) is None:
                    raise
    return find(scope, names) or sys.exit("%s is not defined" % names[0])


def written(answer, returns):
    # type: (Any, str) -> str
    try:
        if returns == "Boolean":
            return {False: "false", True: "true"}[answer]
        if not isinstance(answer, (str, dict, set)):
            return "[%s]" % ",".join("%d" % index(value) for value in answer)
    except (KeyError, TypeError):
        pass
    return repr(answer).replace("\n", " ")


def main():
    # type: () -> None
    cell, returns, names = sys.argv[1], sys.argv[2], sys.argv[3:]
    with open("cases", "rb") as cases, open("answers", "ab", 0) as answers:
        function = load(names)
        if "GRIDJUDGE_OBSERVED" in os.environ:
            sys.stdout = os.fdopen(1, "w", 1)
        answers.write(b"\n")
        for size in iter(lambda: cases.read(8), b""):
            rows, columns = struct.unpack("<ii", size)
            cells = struct.unpack("<%di" % (rows * columns), cases.read(4 * rows * columns))
            if cell == "Character":
                # LeetCode reads its cases as JSON, whose strings are `unicode`.
                cells = tuple(map(BUILT_INS.unichr, cells))
            grid = [list(cells[at : at + columns]) for at in range(0, len(cells), columns)]
            answers.write(written(function(grid), returns).encode() + b"\n")


def report(kind, error, trace):
    # type: (type[BaseException], BaseException, Any) -> None
    """Prints a traceback without this file's frames."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace)


sys.excepthook = report
sys.setrecursionlimit(RECURSION_LIMIT)
main()
