"""Forks a run of solution.py for each line on stdin, and prints its pid, then how it ended."""

from __future__ import annotations

import ast
import atexit
import gc
import os
import sys
from types import CodeType, ModuleType
from typing import NoReturn


def import_ahead(tree: ast.Module) -> None:
    for statement in tree.body:
        names = []
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        if isinstance(statement, ast.ImportFrom) and statement.module:
            names = [statement.module]
        for name in names:
            # A module of the solution's own may read the input or the arguments.
            if not os.path.exists(name.replace(".", "/") + ".py"):
                try:
                    __import__(name)
                except ImportError:
                    pass


def free_depth() -> int:
    try:
        return 1 + free_depth()
    except RecursionError:
        return 0


def run(code: CodeType | None) -> int:
    """Runs the solution, or without one, measures how deep it could recurse."""
    module = ModuleType("__main__")
    if code is None:
        scope = {"free_depth": free_depth, "depth": 0}
        exec("depth = free_depth()", scope)
        return int(str(scope["depth"]))
    module.__file__ = code.co_filename
    sys.modules["__main__"] = module
    try:
        exec(code, vars(module))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        # A traceback is slow, and a fresh run can give it.
        print(f"{type(error).__name__}: {error}", file=sys.stderr)
        return 1
    return 0


def redirect() -> None:
    os.setpgid(0, 0)
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        opened = os.open(name, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY)
        os.dup2(opened, number)
        os.close(opened)


def finish(status: int) -> NoReturn:
    """Does what matters of the interpreter's slow shutdown."""
    try:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        if hasattr(gc, "freeze"):
            # A file that was left open writes its last text as it is collected.
            sys.stdout = sys.__stdout__
            del sys.modules["__main__"]
            gc.collect()
    finally:
        os._exit(status)


def request() -> bytes:
    """The next line, or nothing at the end. `sys.stdin` must stay unused for the solution."""
    line = b""
    while not line.endswith(b"\n") and (more := os.read(0, 1 << 16)):
        line += more
    return line


def serve(code: CodeType, depth: int) -> None:
    # Our own frames must not count against the solution.
    sys.setrecursionlimit(sys.getrecursionlimit() + depth - run(None))
    getattr(gc, "freeze", gc.collect)()
    os.write(1, b"0\n")
    while line := request():
        child = os.fork()
        if child == 0:
            redirect()
            sys.argv[1:] = os.fsdecode(line[:-1]).split("\t")[1:]
            # Python's own generator is seeded anew by a fork, but this one is not.
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            finish(run(code))
        try:
            os.setpgid(child, child)
        except OSError:
            pass
        os.write(1, b"%d\n" % child)
        _, status, used = os.wait4(child, 0)
        status = -os.WTERMSIG(status) or os.WEXITSTATUS(status)
        peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        os.write(1, b"%d %d %d\n" % (status, (used.ru_utime + used.ru_stime) * 1e6, peak))


with open("solution.py", encoding="utf-8") as source:
    TREE = ast.parse(source.read())
import_ahead(TREE)
sys.argv = ["solution.py"]
serve(compile(TREE, os.path.abspath("solution.py"), "exec", dont_inherit=True), free_depth())
