"""Tells a name's definitions, imports, calls and uses from its mentions in strings and comments."""

import ast
import re

from ripplenote.analysis.outline import Usage
from ripplenote.analysis.python.comments import strip_comments
from ripplenote.analysis.python.parsing import parse


def find_usages(source: str, name: str) -> list[tuple[int, Usage]] | None:
    try:
        nodes = list(ast.walk(parse(source)))
    except SyntaxError:
        return None
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    found: list[tuple[int, Usage]] = []
    quoted: set[int] = set()
    for node in nodes:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() if node.name == name:
                found.append((node.lineno, "definition"))
            case ast.alias() if name in (*node.name.split("."), node.asname):
                found.append((node.lineno, "import"))
            case ast.ImportFrom(module=str(module)) if name in module.split("."):
                found.append((node.lineno, "import"))
            case ast.Name(id=own) | ast.Attribute(attr=own) if own == name:
                found.append((node.end_lineno or node.lineno, "call" if node in called else "use"))
            case ast.arg() | ast.keyword() if node.arg == name:
                found.append((node.lineno, "use"))
            case ast.Constant(value=str() | bytes() as text) if name in str(text):
                quoted.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
    lines = zip(source.split("\n"), strip_comments(source).split("\n"), strict=False)
    for number, (line, code) in enumerate(lines, 1):
        if word.search(code):
            found.append((number, "string" if number in quoted else "use"))
        elif word.search(line):
            found.append((number, "comment"))
    return found
