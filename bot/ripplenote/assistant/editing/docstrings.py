"""Sets or removes the documentation of one definition."""

import ast
import inspect
import re
import textwrap

from ripplenote.analysis.change import MODULE
from ripplenote.analysis.outline import Definition
from ripplenote.analysis.python.parsing import Function, parse, string_of
from ripplenote.assistant.editing.indentation import indent_of
from ripplenote.assistant.editing.source import Source
from ripplenote.assistant.errors import ToolError

_LINE_COMMENTS = {"go": "//", "rs": "///"}


def set_docstring(source: Source, target: Definition, text: str) -> Source:
    """Empty `text` removes it."""
    text = inspect.cleandoc(text)
    if source.path.endswith(".py"):
        return _set_python(source, target, text)
    if target.name == MODULE:
        raise ToolError("Only a Python module has a docstring of its own; use edit_lines.")
    indent = indent_of(source.lines[target.line - 1])
    comment = textwrap.indent(_as_comment(source.path, text), indent) if text else ""
    return source.splice(start_of_doc_comment(source, target.line), target.line - 1, comment)


def start_of_doc_comment(source: Source, line: int) -> int:
    """The first line of the comment that documents what starts at `line`; else `line`."""
    if source.path.endswith(".py"):
        return line
    above = [text.strip() for text in source.lines[: line - 1]]
    if above and above[-1].endswith("*/"):
        opening = max((at for at, text in enumerate(above) if "/*" in text), default=0)
        return opening + 1 if above[opening].startswith("/**") else line
    marker = _LINE_COMMENTS.get(source.path.rpartition(".")[2])
    # A directive such as //go:embed is code.
    while marker and above and re.match(rf"{marker}(?!\w+:)", above.pop()):
        line -= 1
    return line


def _as_comment(path: str, text: str) -> str:
    marker = _LINE_COMMENTS.get(path.rpartition(".")[2])
    lines = text.split("\n") if marker else text.replace("*/", "*\\/").split("\n")
    if marker is None and len(lines) == 1:
        return f"/** {lines[0]} */\n"
    body = "".join(f"{marker or ' *'} {line}".rstrip() + "\n" for line in lines)
    return body if marker else f"/**\n{body} */\n"


def _set_python(source: Source, target: Definition, text: str) -> Source:
    body = _python_body(source, target)
    if not body:
        return source.splice(len(source.lines) + 1, len(source.lines), _literal(text, ""))
    first = body[0]
    start = min(node.lineno for node in (first, *getattr(first, "decorator_list", ())))
    indent = indent_of(source.lines[start - 1])
    if len(indent) != first.col_offset:
        raise ToolError(f"{target.name} is written on one line; use replace_definition on it.")
    if isinstance(first, ast.Expr) and string_of(first.value) is not None:
        last = first.end_lineno or start
        rest = source.lines[last - 1].encode(errors="replace")[first.end_col_offset :].decode()
        if not text and rest.strip().startswith(";"):
            raise ToolError("Code follows the docstring on its line; use edit_lines.")
        return source.splice(start, last, _literal(text, indent) + rest if text else "")
    if not text:
        raise ToolError(f"{target.name} has no docstring to remove.")
    while indent and source.lines[start - 2].lstrip().startswith("#"):
        start -= 1  # A comment belongs to the statement below it.
    return source.splice(start, start - 1, _literal(text, indent) + ("\n" if indent else "\n\n"))


def _python_body(source: Source, target: Definition) -> list[ast.stmt]:
    module = parse(source.data)
    if target.name == MODULE:
        return module.body
    for node in ast.walk(module):
        if isinstance(node, ast.ClassDef | Function):
            start = min(item.lineno for item in (node, *node.decorator_list))
            if start == target.line:
                return node.body
    raise ToolError(f"{target.name} is a {target.kind}, which cannot have a docstring.")


def _literal(text: str, indent: str) -> str:
    if not text:
        return ""
    escaped = re.sub(r'"(?=""|\Z)', r'\\"', text.replace("\\", "\\\\"))
    closing = f"\n{indent}" if "\n" in text else ""
    return textwrap.indent(f'"""{escaped}', indent) + f'{closing}"""'
