"""Finds the changed routes. A reader is loaded only when the diff could hold one of its routes."""

import re
from collections.abc import Iterator

from ripplenote.analysis.change import FileChange
from ripplenote.analysis.contracts.comparison import Comparison
from ripplenote.analysis.contracts.values import Contract
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
_PYTHON_SIGNS = Regex(
    rb"^\s*(from|import) (fastapi|flask|quart|django|rest_framework)"
    rb"|^\s*@\w+\.(get|post|put|patch|delete|route)\(",
    re.MULTILINE,
)
_IMPORTS_A_FRAMEWORK = Regex(rb"(?:from|import) (?:fastapi|flask|quart|django|rest_framework)")
_FRAMEWORKS = frozenset({"fastapi", "flask", "quart", "django", "djangorestframework"})
_EXPRESS_SIGNS = Regex(rb"""["']express["']|\b(app|[rR]outer)\.(get|post|put|patch|delete)\(""")
_DOCUMENT = Regex(r"(?i)(open-?api|swagger|api|spec|schema).*\.(json|ya?ml)$")


def find_routes(comparison: Comparison) -> Iterator[Contract]:
    """Code comes before a document, so that a route that both declare is told from its code."""
    if _may_serve_python(comparison):
        from ripplenote.analysis.contracts.http.python.find import python_routes

        yield from python_routes(comparison)
    scripts = [
        file
        for file in comparison.code(*SCRIPTS)
        if any(map(_EXPRESS_SIGNS.search, comparison.texts(file)))
    ]
    if scripts:
        from ripplenote.analysis.contracts.http.express import express_routes

        yield from express_routes(comparison, scripts)
    if documents := [file for file in comparison.files if _may_be_document(file)]:
        from ripplenote.analysis.contracts.http.openapi import documented_routes

        yield from documented_routes(comparison, documents)


def _may_serve_python(comparison: Comparison) -> bool:
    files = comparison.code(".py")
    if not files:
        return False
    from ripplenote.analysis.python.projects import Projects

    projects = comparison.head.view(Projects)
    project = projects.around(files[0].path)
    if project and project.name.lower() in _FRAMEWORKS:
        return False
    texts = [text for file in files for text in comparison.texts(file)]
    if any(map(_PYTHON_SIGNS.search, texts)):
        return True
    if words := projects.manifest_words:
        return not words.isdisjoint(map(str.encode, _FRAMEWORKS)) and _imports_one(comparison.head)
    return any(b"pydantic" in text or b"fastapi" in text for text in texts)


def _imports_one(snapshot: Snapshot) -> bool:
    """A library often lists a framework only for its tests or its examples."""
    from ripplenote.analysis.python.entry_points.sources import Sources

    texts = snapshot.tree.read_many(snapshot.view(Sources).product)
    return any(_IMPORTS_A_FRAMEWORK.search(text) for _, text in texts)


def _may_be_document(file: FileChange) -> bool:
    is_own = file.role not in ("test", "example", "vendored", "ci", "lock", "translation")
    return is_own and file.status in ("modified", "renamed") and bool(_DOCUMENT.search(file.path))
