"""Writes down the solution's variables when it crashes, or when it stays in one loop.

Python loads this as `sitecustomize` in an observed run. The solution runs at full speed, and only
after a while are some of its steps traced. `snapshot.rs` reads the result.
"""

from __future__ import annotations

import ast
import io
import json
import opcode
import os
import pickle
import re
import reprlib
import signal
import sys
import threading
import time
from collections import ChainMap, deque
from types import FrameType, FunctionType, ModuleType, TracebackType
from typing import Any, Callable, Mapping

RESULT = os.path.join(os.path.dirname(os.path.abspath(__file__)), "snapshot")
SOLUTION = os.path.abspath("solution.py")
MAX_VARIABLES = 8
# In seconds of CPU time: before each look at a loop, and for one look.
DELAY, MAX_LOOK = 0.08, 0.25
# So many steps show which loop it is in, and so many rounds how its values change.
STEPS, MIN_ROUNDS, MAX_ROUNDS = 2000, 8, 600
SCALARS = (int, float, str, type(None))
COLLECTIONS = (list, tuple, set, frozenset, dict, deque)
# What these do depends on their arguments alone.
PURE_MODULES = {"builtins", "math", "collections", "_heapq", "_bisect", "_operator", "_functools"}
IMPURE_BUILTINS = {"input", "open", "id", "eval", "exec", "globals", "locals", "vars"}
# A `for` or a comprehension keeps its place where no variable shows it.
HIDDEN_PLACES = (opcode.opmap["FOR_ITER"], opcode.EXTENDED_ARG)


class Short(reprlib.Repr):
    """A few words for any value. It calls no code of the solution's."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxlist, self.maxtuple, self.maxdeque = 2, 8, 8, 8

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() < 128 else f"a number of {x.bit_length()} bits"

    def repr_instance(self, x: Any, level: int) -> str:
        if isinstance(x, (*SCALARS, range)):
            return repr(x)
        if isinstance(x, dict):
            return self.repr_dict(x, level)
        fields = list(getattr(x, "__dict__", {}).items())[: 3 if level > 0 else 0]
        shown = [f"{name}={self.repr1(value, level - 1)}" for name, value in fields]
        return f"{type(x).__name__}({', '.join(shown) or '...'})"


class State(pickle.Pickler):
    """Writes values so that equal bytes mean equal values. It fails on a generator."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, io.IOBase) and value.readable():
            return int, (id(value),), [position(value)]
        if isinstance(value, (ModuleType, io.IOBase)):
            return int, (id(value),)
        if isinstance(value, FunctionType) and is_own_file(value.__code__.co_filename):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            return int, (id(value.__code__),), [cells, value.__defaults__, vars(value)]
        if isinstance(value, type) and value.__module__ in ("__main__", "solution"):
            return int, (id(value),), [v for k, v in vars(value).items() if k[:2] != "__"]
        return NotImplemented


def position(file: Any) -> int:
    """How far a file has been read. A loop can read without a call, as in `for line in file`."""
    if isinstance(file, io.TextIOBase):
        assert file is sys.__stdin__, "it has read ahead"
        file = vars(sys)["__stdin__"].buffer
    return int(file.tell())


def state(value: object) -> bytes | None:
    file = io.BytesIO()
    try:
        State(file).dump(value)
    except Exception:
        return None
    return file.getvalue()


def is_own_file(name: str) -> bool:
    return os.path.basename(name) == "solution.py"


def own_frames(frame: FrameType | None) -> list[FrameType]:
    """From the innermost outwards."""
    frames = []
    while frame:
        frames += [frame] if is_own_file(frame.f_code.co_filename) else []
        frame = frame.f_back
    return frames


def source() -> ast.Module:
    with open(SOLUTION, "rb") as file:
        return ast.parse(file.read())


def names_in(tree: ast.AST, lines: range) -> list[str]:
    """In reading order. `self.x` counts as a name."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
            found.append((node.lineno, node.col_offset, f"self.{node.attr}"))
        elif isinstance(node, ast.Name) and node.id not in ("self", "_"):
            found.append((node.lineno, node.col_offset, node.id))
    return list(dict.fromkeys(name for line, _, name in sorted(found) if line in lines))


def values(scope: Mapping[str, Any], names: list[str]) -> dict[str, Any]:
    fields = getattr(scope.get("self"), "__dict__", {})
    scope = {**scope, **{f"self.{name}": value for name, value in fields.items()}}
    found = {name: scope[name] for name in names if name in scope}
    return {k: v for k, v in found.items() if not callable(v) and not isinstance(v, ModuleType)}


def shown(value: Any) -> str:
    text = Short().repr(value)
    text = text if len(text) <= 70 else text[:67] + "..."
    is_cut = "..." in text and isinstance(value, (*COLLECTIONS, str))
    return f"{text} (length {len(value)})" if is_cut else text


def write(line: int, variables: list[list[str]], **more: object) -> None:
    with open(RESULT, "w") as file:
        json.dump({"line": line, "variables": variables[:MAX_VARIABLES], **more}, file)


def write_line(frames: list[FrameType], line: int) -> None:
    """The variables of a line, and then the other numbers and texts of its function."""
    # A comprehension or a lambda is a frame of its own.
    while len(frames) > 1 and not re.match("<(?!module)", frames[-2].f_code.co_name):
        frames = frames[:-1]
    scope = ChainMap(*[frame.f_locals for frame in frames], frames[0].f_globals)
    found = values(scope, names_in(source(), range(line, line + 1)))
    others = values(frames[-1].f_locals, names_in(source(), range(line + 1)))
    others = {**values(frames[-1].f_locals, list(frames[-1].f_code.co_varnames)), **others}
    found.update({k: v for k, v in others.items() if isinstance(v, SCALARS) and k != "_"})
    write(line, [[name, shown(value), ""] for name, value in found.items()])


def write_crash(trace: TracebackType | None) -> None:
    frames, line = [], 0
    while trace:
        if is_own_file(trace.tb_frame.f_code.co_filename):
            frames.append(trace.tb_frame)
            line = trace.tb_lineno
        trace = trace.tb_next
    if frames:
        write_line(frames[:-5:-1], line)


def tallies(tree: ast.AST, loop: ast.AST, frame: FrameType) -> set[str]:
    """The variables that a loop adds to and never reads, so that they cannot end it."""
    added: list[ast.AST] = []
    for node in ast.walk(loop):
        if isinstance(node, ast.AugAssign):
            added.append(node.target)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            if isinstance(node.value.func, ast.Attribute) and node.value.func.attr == "append":
                added.append(node.value.func.value)

    def read_in(*parts: ast.AST) -> set[str]:
        nodes = (node for part in parts for node in ast.walk(part))
        return {node.id for node in nodes if isinstance(node, ast.Name) and node not in added}

    callables = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)
    read_by_calls = read_in(*(node for node in ast.walk(tree) if isinstance(node, callables)))
    names = {node.id for node in added if isinstance(node, ast.Name)} - read_in(loop)
    names -= read_by_calls - (set(frame.f_code.co_varnames) - set(frame.f_code.co_cellvars))
    scope = ChainMap(frame.f_locals, frame.f_globals)
    return {name for name in names if type(scope.get(name)) in (int, float, str, list)}


def trend(rounds: list[tuple[bytes | None, Any]]) -> str:
    """Each round has a digest of the value, and the number or length that it was."""
    digests, sizes = zip(*rounds)
    if None not in digests and len(set(digests)) == 1:
        return "same"
    if None in sizes or sizes[-1] == sizes[len(sizes) // 2]:
        return ""
    steps = list(zip(sizes, sizes[1:]))
    if all(one <= other for one, other in steps):
        return "grows"
    return "falls" if all(one >= other for one, other in steps) else ""


class Look:
    """Finds the loop that the solution stays in, and follows it round by round."""

    def __init__(self, frames: list[FrameType]) -> None:
        self.frames, self.tree = frames, source()
        self.end = time.process_time() + MAX_LOOK
        self.steps: list[tuple[int, int, int]] = []
        self.loop: ast.While | ast.For | None = None
        self.frame, self.start, self.lines = frames[0], 0, range(0)
        self.rounds: dict[str, list[tuple[bytes | None, Any]]] = {}
        self.names: list[str] = []
        self.every_name = names_in(self.tree, range(sys.maxsize))
        self.tallies: set[str] = set()
        self.states: set[int] = set()
        self.count, self.earlier_profile = 0, sys.getprofile()
        for frame in frames:
            frame.f_trace = self.step
        sys.settrace(lambda *_: None)

    def step(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "return":
            self.frames = self.frames[1:]
            if not self.frames or (self.loop and frame is self.frame):
                self.stop()
            # A generator comes back, and must not be taken for its caller.
            frame.f_trace = None
            return None
        if event == "line" and not self.loop:
            self.steps.append((id(frame), frame.f_lineno, frame.f_lasti))
            if len(self.steps) >= STEPS or time.process_time() > self.end - MAX_LOOK / 2:
                self.choose(frame)
        elif event == "line" and frame is self.frame:
            if frame.f_lineno not in self.lines:
                self.stop()
            elif frame.f_lasti == self.start:
                self.round()
        return self.step

    def choose(self, frame: FrameType) -> None:
        """Takes the innermost loop that holds every step of this frame."""
        steps = [(line, place) for owner, line, place in self.steps if owner == id(frame)]
        first, last = min(steps)[0], max(steps)[0]
        loops = [node for node in ast.walk(self.tree) if isinstance(node, (ast.While, ast.For))]
        loops = [loop for loop in loops if loop.lineno <= first <= last <= (loop.end_lineno or 0)]
        if not loops:
            return self.stop()
        self.frame, self.loop, self.start = frame, loops[-1], min(place for _, place in steps)
        self.lines = range(self.loop.lineno, (self.loop.end_lineno or 0) + 1)
        self.names = names_in(self.tree, self.lines)
        self.tallies = tallies(self.tree, self.loop, frame)
        sys.setprofile(self.call)

    def call(self, _: FrameType, event: str, function: Any) -> None:
        """Input, the clock or chance could end a loop whose variables repeat."""
        if event == "c_call" and function.__name__ not in ("write", "flush"):
            module = function.__module__ or type(function.__self__).__module__
            if module not in PURE_MODULES or function.__name__ in IMPURE_BUILTINS:
                self.states.clear()

    def round(self) -> None:
        self.count += 1
        found = values(ChainMap(self.frame.f_locals, self.frame.f_globals), self.names)
        for name, value in found.items():
            is_sized, is_number = isinstance(value, (*COLLECTIONS, str)), type(value) is int
            size = len(value) if is_sized else value if is_number else None
            self.rounds.setdefault(name, []).append((state(value), size))
        own = {k: v for k, v in self.frame.f_locals.items() if k not in self.tallies}
        # A local tally may have the name of a global that counts.
        hidden = self.tallies - set(self.frame.f_code.co_varnames)
        shared = [self.frame.f_globals.get(name) for name in self.every_name if name not in hidden]
        whole = state([sys.stdin, shared, own if self.is_function() else None])
        repeats = whole is not None and hash(whole) in self.states and self.is_all_in_sight()
        self.states.add(hash(whole))
        if repeats or self.count == MAX_ROUNDS or time.process_time() > self.end:
            if repeats or self.count >= MIN_ROUNDS:
                order = sorted(found, key=lambda name: not isinstance(found[name], SCALARS))
                rows = [[name, shown(found[name]), trend(self.rounds[name])] for name in order]
                write(self.lines[0], rows, last_line=self.lines[-1], repeats=repeats)
            if repeats:
                os._exit(1)
            self.stop()

    def is_function(self) -> bool:
        return self.frame.f_code.co_name != "<module>"

    def is_all_in_sight(self) -> bool:
        is_in_for = self.frame.f_code.co_code[self.start] in HIDDEN_PLACES
        return isinstance(self.loop, ast.While) and not is_in_for and threading.active_count() == 1

    def stop(self) -> None:
        sys.settrace(None)
        sys.setprofile(self.earlier_profile)
        signal.setitimer(signal.ITIMER_PROF, DELAY)


def look(_: int, frame: FrameType | None) -> None:
    frames = own_frames(frame)
    try:
        if frames:
            if not os.path.exists(RESULT):
                write_line(frames[:4], frames[0].f_lineno or frames[0].f_code.co_firstlineno)
            Look(frames)
            return
    except RecursionError:
        pass
    signal.setitimer(signal.ITIMER_PROF, DELAY)


def noting(hook: Callable[..., object]) -> Callable[..., None]:
    def noted(*arguments: Any) -> None:
        hook(*arguments)
        write_crash(arguments[2] if len(arguments) == 3 else arguments[0].exc_traceback)

    return noted


sys.excepthook = vars(sys)["__excepthook__"] = noting(sys.excepthook)
threading.excepthook = noting(threading.excepthook)
if "GRIDJUDGE_FOLLOW" in os.environ and hasattr(signal, "setitimer"):
    # It then reads nothing ahead.
    vars(sys)["stdin"]._CHUNK_SIZE = 1
    signal.signal(signal.SIGPROF, look)
    signal.setitimer(signal.ITIMER_PROF, DELAY)
