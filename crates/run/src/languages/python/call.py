"""Calls a function as LeetCode does, under Python 2 or 3. Arguments: its types, then its names."""

import __future__

import ast
import io
import json
import linecache
import os
import struct
import sys
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

IS_2 = sys.version_info[0] == 2
BUILT_INS = __import__("__builtin__" if IS_2 else "builtins")
# LeetCode offers these modules, and everything in them, without an import.
MODULES = "typing string re datetime collections heapq bisect copy math random itertools functools"
MODULES += " operator io sys json"
SLOW_MODULES = {"statistics": ("mean", "median", "mode"), "sortedcontainers": ("Sorted",)}
RECURSION_LIMIT = 550000
TEXT = (str, type(b"".decode()))
FORMATS = {"int": "i", "long": "q", "double": "d"}
SCOPE = vars(sys.modules.setdefault("solution", type(sys)("solution")))


class ListNode(object):
    def __init__(self, val=0, next=None):
        # type: (int, Any) -> None
        self.val, self.next = val, next


class TreeNode(object):
    def __init__(self, val=0, left=None, right=None):
        # type: (int, Any, Any) -> None
        self.val, self.left, self.right = val, left, right


def preloaded(source):
    # type: (str) -> dict[str, Any]
    names = MODULES.split()
    names += [name for name, uses in SLOW_MODULES.items() if any(use in source for use in uses)]
    scope = {"ListNode": ListNode, "TreeNode": TreeNode}  # type: dict[str, Any]
    for name in list(names):
        try:
            exec("from %s import *" % name, scope)
        except ImportError:
            names.remove(name)
    scope.update((name, __import__(name)) for name in names)
    return {name: value for name, value in scope.items() if not hasattr(BUILT_INS, name)}


def is_own_test(statement):
    # type: (ast.stmt) -> bool
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return getattr(statement.value.func, "id", "") == "print"
    return type(statement).__name__ in ("Assert", "Print")


def as_method(owner, name):
    # type: (type, str) -> Callable[..., Any]
    return lambda *arguments: getattr(owner(), name)(*arguments)


def load(names):
    # type: (list[str]) -> Any
    with open("solution.py", "rb") as file:
        source = file.read()
    offered = preloaded(source.decode("utf-8"))
    SCOPE.update(offered, __file__="solution.py")
    tree = ast.parse(source)
    tree.body = [statement for statement in tree.body if not is_own_test(statement)]
    # With this, any type hint is fine.
    exec(
        compile(tree, "solution.py", "exec", 0 if IS_2 else __future__.annotations.compiler_flag),
        SCOPE,
    )
    own = {name: value for name, value in SCOPE.items() if value is not offered.get(name)}
    classes = [name for name, value in own.items() if type(value).__name__ == "classobj"]
    classes += [name for name, value in own.items() if isinstance(value, type)]
    classes = [name for name in classes if name == "Solution" or own[name].__module__ == "solution"]
    for name in names:
        for owner in sorted(classes, key=lambda owner: owner != "Solution"):
            if hasattr(own[owner], name):
                return as_method(own[owner], name)
        if callable(own.get(name)):
            code = getattr(own[name], "__code__", None)
            has_self = code is not None and code.co_varnames[:1] == ("self",)
            return own[name].__get__(type(sys)("self")) if has_self else own[name]
    sys.exit("%s is not defined" % names[0])


def linked_list(values):
    # type: (list[int]) -> Any
    head = None
    for value in reversed(values):
        node = SCOPE["ListNode"](value)
        node.next, head = head, node
    return head


def tree(numbers):
    # type: (list[int]) -> Any
    nodes = [SCOPE["TreeNode"](value) for value in numbers[::2]]
    children = iter(nodes[1:])
    for node, sides in zip(nodes, numbers[1::2]):
        node.left = next(children) if sides & 1 else None
        node.right = next(children) if sides & 2 else None
    return nodes[0] if nodes else None


def grid_reader(kind, cases):
    # type: (str, Any) -> Callable[[], Any]
    """Reads an `int[][]` or a `char[][]` in one piece, if its rows have one length."""
    row, read, word = reader(kind[:-2], cases), cases.read, struct.Struct("<i").unpack

    def grid():
        # type: () -> list[Any]
        (rows,) = word(read(4))
        if rows == 0:
            return []
        width = read(4)
        step = word(width)[0] + 1
        data = width + read(4 * rows * step - 4)
        words = array("i", data if len(data) == 4 * rows * step else b"")
        if words[::step].count(step - 1) < rows:
            cases.seek(-len(data), os.SEEK_CUR)
            return [row() for _ in range(rows)]
        cells = list(data[::4].decode("latin-1")) if kind == "char[][]" else words.tolist()
        return [cells[at + 1 : at + step] for at in range(0, len(cells), step)]

    return grid


def reader(kind, cases):
    # type: (str, Any) -> Callable[[], Any]
    """Makes a function that reads one value."""
    item, word, unpack, read = kind[:-2], struct.Struct("<i").unpack, struct.unpack, cases.read

    def numbers():
        # type: () -> list[Any]
        (count,) = word(read(4))
        return list(unpack("<%d%s" % (count, FORMATS[item]), read(count * width)))

    if kind.endswith("[]") and item in FORMATS:
        width = struct.calcsize(FORMATS[item])
        return numbers
    if kind == "char[]":
        return lambda: list(read(4 * word(read(4))[0])[::4].decode())
    if kind in ("int[][]", "char[][]"):
        return grid_reader(kind, cases)
    if kind.endswith("[]"):
        one = reader(item, cases)
        return lambda: [one() for _ in range(word(read(4))[0])]
    if kind in FORMATS:
        number = struct.Struct("<" + FORMATS[kind])
        return lambda: number.unpack(read(number.size))[0]
    ints = reader("int[]", cases)
    return {
        "bool": lambda: word(read(4))[0] == 1,
        "char": lambda: read(4)[:1].decode(),
        "string": lambda: read(word(read(4))[0]).decode("utf-8"),
        "ListNode": lambda: linked_list(ints()),
        "TreeNode": lambda: tree(ints()),
    }[kind]


def has_cycle(root, links):
    # type: (Any, list[str]) -> bool
    pending = [(root, None, 1)]
    while pending:
        node, above, depth = pending.pop()
        if node is not None:
            if node is above:
                return True
            above = above if depth & (depth - 1) else node
            pending += [(getattr(node, link), above, depth + 1) for link in links]
    return False


def written_nodes(root, links):
    # type: (Any, list[str]) -> str
    if has_cycle(root, links):
        return "a %s with a cycle" % ("list" if links == ["next"] else "tree")
    nodes = [root]
    for node in nodes:
        if node is not None:
            nodes += [getattr(node, link) for link in links]
    while nodes and nodes[-1] is None:
        nodes.pop()
    values = ["null" if node is None else written(node.val, "int") for node in nodes]
    return "[%s]" % ",".join(values)


def written(value, kind):
    # type: (Any, str) -> str
    """JSON, or else words."""
    if kind == "bool" and type(value).__name__ in ("bool", "bool_"):
        return "true" if value else "false"
    if kind.endswith("[]"):
        if hasattr(value, "__iter__") and not isinstance(value, TEXT + (dict, set, frozenset)):
            items = list(value)
            if kind in ("int[]", "long[]") and set(map(type, items)) == {int}:
                return "[%s]" % ("%d," * len(items) % tuple(items))[:-1]
            return "[%s]" % ",".join([written(item, kind[:-2]) for item in items])
    elif kind in FORMATS:
        if hasattr(value, "__index__") and type(value).__name__ not in ("bool", "bool_"):
            return "%d" % value
        if kind == "double" and hasattr(value, "__float__") and not isinstance(value, bool):
            return repr(float(value))
    elif kind in ("char", "string"):
        if isinstance(value, TEXT) and (kind == "string" or len(value) == 1):
            return json.dumps(value)
    elif kind.endswith("Node"):
        try:
            return written_nodes(value, ["next"] if kind == "ListNode" else ["left", "right"])
        except AttributeError:
            pass
    shown = "a node" if hasattr(value, "val") else " ".join(repr(value).split())[:200]
    return "%s (not of the type %s)" % (shown, kind)


def observe(names):
    # type: (list[str]) -> None
    """Keeps its prints through a crash, and tells on which line each call returns."""

    def tell(frame, event, value):
        # type: (Any, str, object) -> None
        if event == "return" and frame.f_code.co_name in names:
            # A function that runs off its end gives None too, from whatever line came last.
            line = linecache.getline("solution.py", frame.f_lineno)
            if value is not None or line.split()[:1] == ["return"]:
                os.write(2, b"@return %d\n" % frame.f_lineno)

    sys.stdout.flush()
    sys.stdout = os.fdopen(os.dup(1), "w", 1)
    sys.setprofile(tell)


def main():
    # type: () -> None
    returns, kinds, names = sys.argv[1], sys.argv[2].split(","), sys.argv[3:]
    with io.open("cases", "rb") as cases, open("answers", "ab", 0) as answers:
        function = load(names)
        readers = [reader(kind, cases) for kind in kinds]
        if "GRIDJUDGE_OBSERVED" in os.environ:
            observe(names)
        answers.write(b"\n")
        while cases.peek(1):
            arguments = [read() for read in readers]
            result = function(*arguments)
            line = (
                written(arguments[0], kinds[0]) if returns == "void" else written(result, returns)
            )
            answers.write(line.encode("utf-8", "replace") + b"\n")


def report(kind, error, trace):
    # type: (type[BaseException], BaseException, Any) -> None
    """Prints a traceback without this file's frames."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error if IS_2 else error.with_traceback(trace), trace)
    # These have a second limit, for calls that pass through C, and nothing can raise it.
    if sys.version_info[:2] in ((3, 12), (3, 13)) and kind is RecursionError:
        depth = 0
        while trace:
            depth, trace = depth + 1, trace.tb_next
        if depth < min(sys.getrecursionlimit(), RECURSION_LIMIT) // 2:
            sys.stderr.write("Python stopped it %d calls deep\n" % depth)


sys.excepthook = report
sys.setrecursionlimit(RECURSION_LIMIT)
main()
