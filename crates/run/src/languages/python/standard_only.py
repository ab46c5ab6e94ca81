"""Compiles solution.py, and refuses its imports of anything that is not in the standard library."""

import ast
import py_compile
import sys
from importlib.util import find_spec

try:
    py_compile.compile("solution.py", doraise=True)
except py_compile.PyCompileError as error:
    sys.exit(error.msg)
with open("solution.py", encoding="utf-8") as source:
    STATEMENTS = ast.parse(source.read()).body
for statement in STATEMENTS:
    names = []
    if isinstance(statement, ast.Import):
        names = [alias.name for alias in statement.names]
    if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
        names = [statement.module]
    for name in (name.split(".")[0] for name in names):
        if name != "__main__" and find_spec(name) is None:
            sys.exit(
                f'File "solution.py", line {statement.lineno}\n'
                f"No module named {name!r}: Baekjoon has only the standard library"
            )
