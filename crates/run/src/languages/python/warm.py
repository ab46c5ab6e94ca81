"""Runs a script for each line on stdin, as program/warm.rs describes.

Arguments: `forked` or `shared`, and then the script with its own. A shared run stays in this
process, which is several times quicker than a fork, and sound only for a solution that keeps all
its state in its own names.
"""

from __future__ import annotations

import atexit
import gc
import os
import resource
import sys
from types import CodeType, ModuleType

# A server starts anew for each hash seed, and `typing` would double that time.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

STREAMS = ["stdin", "stdout", "stderr"]
# A function has no files for the first two.
FILES = [name if os.path.exists(name) else os.devnull for name in STREAMS]
MODE, *SCRIPT = sys.argv[1:]
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def read(name: str) -> str:
    with open(name, encoding="utf-8") as file:
        return file.read()


def compiled(name: str) -> CodeType:
    return compile(read(name), os.path.abspath(name), "exec", dont_inherit=True)


def import_ahead(text: str) -> None:
    import ast

    for statement in ast.parse(text).body:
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
        # Where edits are tried, each run has a new solution.py.
        exec(compiled("solution.py") if SCRIPT[0] == "unedited.py" else code, vars(module))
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
    for number, name in enumerate(FILES):
        opened = os.open(name, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY)
        # An earlier run may have closed that number.
        if opened != number:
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


def request(requests: int) -> bytes:
    """The next line, or nothing at the end. `sys.stdin` must stay unused for the solution."""
    line = b""
    while not line.endswith(b"\n") and (more := os.read(requests, 1 << 16)):
        line += more
    return line


def serve_forks(code: CodeType, depth: int) -> None:
    # Our own frames must not count against the solution.
    sys.setrecursionlimit(sys.getrecursionlimit() + depth - run(None))
    getattr(gc, "freeze", gc.collect)()
    os.write(1, b"0\n")
    while line := request(0):
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            redirect()
            sys.argv = SCRIPT + os.fsdecode(line[:-1]).split("\t")[1:]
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
        peak = used.ru_maxrss * PEAK_UNIT
        os.write(1, b"%d %d %d\n" % (status, (used.ru_utime + used.ru_stime) * 1e6, peak))


def serve_shared(code: CodeType, depth: int) -> None:
    limit = sys.getrecursionlimit() + depth - run(None)
    requests, replies, system = os.dup(0), os.dup(1), dict(vars(sys))
    gc.freeze()
    os.write(replies, b"0\n")
    while line := request(requests):
        before = resource.getrusage(resource.RUSAGE_SELF)
        redirect()
        for number, name in enumerate(STREAMS):
            like, mode = system[name], "w" if number else "r"
            stream = open(number, mode, -1, like.encoding, like.errors, "\n", closefd=False)
            vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
        sys.argv = SCRIPT + os.fsdecode(line[:-1]).split("\t")[1:]
        sys.setrecursionlimit(limit)
        status = run(code)
        for stream in (sys.stdout, sys.stderr):
            if not stream.closed:
                stream.flush()
        # Files that were left open write their last text as they are collected.
        del stream
        vars(sys.modules["__main__"]).clear()
        vars(sys).update(system)
        gc.collect()
        # Later collections need not look at the modules that it imported.
        gc.freeze()
        used = resource.getrusage(resource.RUSAGE_SELF)
        cpu = used.ru_utime + used.ru_stime - before.ru_utime - before.ru_stime
        # The peak is that of all runs, so it is this run's only if it has risen.
        peak = used.ru_maxrss * PEAK_UNIT if used.ru_maxrss > before.ru_maxrss else 0
        os.write(replies, b"%d %d %d\n" % (status & 255, max(cpu, 0) * 1e6, peak))


if MODE == "forked" or SCRIPT[0] != "solution.py":
    import_ahead(read(SCRIPT[0]))
(serve_shared if MODE == "shared" else serve_forks)(compiled(SCRIPT[0]), free_depth())
