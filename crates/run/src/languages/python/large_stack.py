"""Runs a script in a thread with a large stack, under Python 2 or 3. Arguments: the script's."""

import os
import sys
import threading

# Windows allows just under 256 MiB.
STACK_BYTES = 255 << 20
# The thread's own frames, which must not count against the script.
OWN_FRAMES = 4
ENDINGS = []  # type: list[BaseException]


def run():
    # type: () -> None
    script = type(sys)("__main__")
    script.__file__ = os.path.abspath(sys.argv[0])
    sys.modules["__main__"] = script
    try:
        with open(sys.argv[0], "rb") as source:
            code = compile(source.read(), sys.argv[0], "exec")
        exec(code, vars(script))
    except SystemExit as stop:
        ENDINGS.append(stop)
    except BaseException as error:
        trace = sys.exc_info()[2]
        trace = trace.tb_next if trace else None
        if hasattr(error, "with_traceback"):
            error.with_traceback(trace)
        sys.excepthook(type(error), error, trace)
        ENDINGS.append(SystemExit(1))


# Python 2 empties a module that nothing refers to.
THIS = sys.modules["__main__"]
del sys.argv[0]
sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
threading.stack_size(STACK_BYTES)
THREAD = threading.Thread(target=run)
THREAD.start()
THREAD.join()
if ENDINGS:
    raise ENDINGS[0]
