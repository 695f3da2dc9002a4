"""Can a model list what a Python file calls outside itself? PyCG holds the answer."""

import ast
import sys
from collections.abc import Iterable
from functools import partial

from ripplenote.analysis.python.calls.pycg.process import PycgFailure, PycgRun
from ripplenote.analysis.python.imports import ImportFinder, folder_of
from ripplenote.analysis.python.parsing import parse
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.evaluation.results import Outcome
from ripplenote.evaluation.sampling import Sample, Unsuitable
from ripplenote.evaluation.session import Session
from ripplenote.evaluation.tasks.names import MOST_TOKENS, TOO_LARGE, FileCase, score_names
from ripplenote.index.privacy import Privacy
from ripplenote.llm.tokens import estimate_tokens
from ripplenote.text import decode

_METHOD = (
    "A model lists a Python file's calls to code outside the file and the standard library. The "
    "answer is what PyCG finds in that file; it misses some real calls, which lowers precision. "
    "The baseline lists the imported names that are called."
)
# Under its own name, the file would make PyCG take the rest of its package for missing.
_ALIAS = "ripplenote_subject"
_SECONDS = 20


def evaluate(session: Session) -> Outcome:
    commits = session.cases(partial(_cases, session, set()))
    return score_names(session, commits, "called imports", _METHOD)


def _cases(session: Session, seen: set[str], sample: Sample) -> list[FileCase]:
    """Each file counts once, at its newest version."""
    snapshot = snapshot_at(session.workspace, sample.commit.sha)
    tree, imports = snapshot.tree, snapshot.view(ImportFinder)
    privacy = Privacy(session.workspace, tree)
    cases = []
    for path in sorted(sample.paths - seen):
        if path.endswith(".py") and path in tree.blobs and privacy.may_send(path):
            seen.add(path)
            try:
                cases.append(_case(session, sample, privacy, path, imports.nearest_root(path)))
            except Unsuitable as reason:
                session.left_out[str(reason)] += 1
    if not cases:
        raise Unsuitable("no further Python file to ask about")
    return cases


def _case(session: Session, sample: Sample, privacy: Privacy, path: str, root: str) -> FileCase:
    source = privacy.tree.read(path) or b""
    text = privacy.prepare(path, decode(source))
    if estimate_tokens(text) > MOST_TOKENS:
        raise Unsuitable(TOO_LARGE)
    package = folder_of(path).removeprefix(root).strip("/").replace("/", ".")
    try:
        module = _with_absolute_imports(parse(source), package)
        sources = {f"{_ALIAS}.py": ast.unparse(module)}
        edges = PycgRun(session.workspace.cache.facts, sources).edges(_SECONDS)
    except (SyntaxError, RecursionError, ValueError) as error:
        raise Unsuitable("a file that does not parse") from error
    except PycgFailure as failure:
        raise Unsuitable(f"a file on which PyCG {failure}") from failure
    found = _outside(callee for _, callee in edges)
    imports, methods = _written_calls(module)
    expected = frozenset(n for n in found if n in imports or _names_a_definition(n, methods))
    if not expected:
        raise Unsuitable("a file with no outside call")
    shown = {"package": package, "source": text}
    return FileCase(sample.commit, path, shown, expected, imports, tolerated=found)


def _with_absolute_imports(module: ast.Module, package: str) -> ast.Module:
    parts = package.split(".")
    for node in ast.walk(module):
        if isinstance(node, ast.ImportFrom) and node.level:
            above = parts[: max(len(parts) - node.level + 1, 0)]
            node.module = ".".join(filter(None, [*above, node.module])) or "package"
            node.level = 0
    return module


def _outside(names: Iterable[str]) -> frozenset[str]:
    """PyCG writes built-ins in angle brackets."""
    inside = {_ALIAS, *sys.stdlib_module_names}
    return frozenset(
        name.removesuffix(".__init__")
        for name in names
        if "<" not in name and name.partition(".")[0] not in inside
    )


def _written_calls(module: ast.Module) -> tuple[frozenset[str], set[str]]:
    """The imported names that are called, and the methods called on anything else."""
    imported: dict[str, str] = {}
    called: list[ast.expr] = []
    for node in ast.walk(module):
        if isinstance(node, ast.ImportFrom):
            imported |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                imported[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.Call):
            called.append(node.func)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            called += node.decorator_list
    imports, methods = [], set()
    for function in called:
        first, *rest = ast.unparse(function).split(".")
        if first in imported and all(map(str.isidentifier, rest)):
            imports.append(".".join([imported[first], *rest]))
        elif isinstance(function, ast.Attribute):
            methods.add(function.attr)
    return _outside(imports), methods


def _names_a_definition(name: str, methods: set[str]) -> bool:
    """A class or its method. PyCG also chains calls, as in `Flask.test_client.get`."""
    parts = name.split(".")
    classes = [index for index, part in enumerate(parts) if part.lstrip("_")[:1].isupper()]
    return classes == [len(parts) - 1] or (classes == [len(parts) - 2] and parts[-1] in methods)
