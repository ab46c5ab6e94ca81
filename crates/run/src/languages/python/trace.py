"""Reports each step from one line of solution.py to the next, once for a run or for a call.

Python loads this as `sitecustomize` in a traced build. `trace.rs` reads what it writes to stderr.
"""

from __future__ import annotations

import os
import sys
from types import FrameType
from typing import Any

SEEN: set[tuple[int, int]] = set()
# How many of the solution's frames are open, and the number of the case that they work on.
depth, case = 0, 0


def report(line: int, way: int) -> None:
    if (line, way) not in SEEN and case >= 0:
        SEEN.add((line, way))
        os.write(2, b"@step %d %d %d\n" % (case, line, way))


def enter(frame: FrameType, *_: object) -> Any:
    global depth, case
    if not frame.f_code.co_filename.endswith("solution.py"):
        return None
    if depth == 0 and os.path.exists("cases"):
        # A function's driver writes a line when it is ready, and one after each call.
        with open("answers", "rb") as answers:
            case = answers.read().count(b"\n") - 1
        SEEN.clear()
    depth, last = depth + 1, 0

    def step(frame: FrameType, event: str, _: object) -> Any:
        global depth
        nonlocal last
        if event == "line":
            report(frame.f_lineno, 0)
            report(last, frame.f_lineno + 1)
            last = frame.f_lineno
        elif event == "return":
            depth -= 1
            if not frame.f_code.co_name.startswith("<"):
                report(last, 1)
        return step

    return step


def audit(event: str, arguments: tuple[Any, ...]) -> None:
    """Starts afresh with each run of the file, since a warm runtime makes many."""
    global depth
    if event == "exec" and getattr(arguments[0], "co_filename", "").endswith("solution.py"):
        depth = 0
        SEEN.clear()
        sys.settrace(enter)


sys.addaudithook(audit)
