"""Tools that answer from the outlines and the call graph."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Annotated

from ripplenote.analysis.change import MODULE, Edge, Reach, name_of, path_of
from ripplenote.analysis.impact import entry_points_among, is_product, reach, with_constructors
from ripplenote.analysis.languages import by_language, language_of
from ripplenote.analysis.lookup import find_symbols
from ripplenote.analysis.outline import Outline
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.assistant.errors import ToolError
from ripplenote.assistant.tools.paging import numbered, paged
from ripplenote.assistant.tools.reading import Folder, files_under
from ripplenote.assistant.tools.tool import Page
from ripplenote.assistant.view import View
from ripplenote.text import series

Symbol = Annotated[str, "Such as src/app.py::User.save, User.save or save."]

_FILES_A_PAGE = 10
_GUESS = " (a guess by name)"
_WITHHELD = "[Callers in withheld files are left out.]"
_EVERY_SITE = "[One call for each caller. find_references gives every call, import and use.]"


class _Answers:
    """Kept while the files stay the same, since a client often asks again or for the next page."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.named = cache(partial(find_symbols, snapshot))
        self.impact = cache(self._find_impact)

    def _find_impact(self, symbol: str) -> tuple[list[Reach], bool]:
        """What `symbol` reaches, and whether the search met a limit."""
        self._snapshot.warnings.clear()
        return reach(self._snapshot, [symbol]), bool(self._snapshot.warnings)


def outline(view: View, path: Folder, page: Page = 1) -> str:
    """Show the signatures and docstrings of a file, or of each file in a folder."""
    files = [file for file in files_under(view, path) if language_of(file) and view.shows(file)]
    if not files:
        raise ToolError(f"No file at {path} is in a language with a parser; use read_file.")
    pages = -(-len(files) // _FILES_A_PAGE)
    if len(files) == 1:
        return paged(list(_outline_rows(view, files[0])), page, 300, "row")
    shown = files[(page - 1) * _FILES_A_PAGE : page * _FILES_A_PAGE]
    rows = []
    for file in shown:
        own = list(_outline_rows(view, file))
        rows += own if len(own) <= 40 else [*own[:40], "[Outline this file alone for the rest.]"]
    if pages > 1 or page > 1:
        rows.append(f"[Page {page} of {pages}.]")
    return "\n".join(rows)


def read_definition(view: View, name: Symbol) -> str:
    """Read the source of one function, class or other definition."""
    symbol = _choose(view, name)
    definition = view.snapshot.definition(symbol)
    assert definition
    lines = view.lines(path_of(symbol))
    return f"{symbol}\n{numbered(lines, definition.line, definition.end_line)}"


def find_callers(view: View, name: Symbol, page: Page = 1) -> str:
    """List the functions that call a function or class, and the routes or commands among them."""
    symbol = _choose(view, name)
    [(language, ids)] = by_language(with_constructors(view.snapshot, [symbol]))
    edges = language.call_graph(view.snapshot).callers(ids)
    shown = [edge for edge in edges if view.shows(path_of(edge.caller))]
    sure = {edge.caller for edge in shown if edge.source != "name"}
    rows = _entry_points(view, {symbol, *sure})
    rows += dict.fromkeys(_call(edge, name_of(edge.caller)) for edge in shown)
    notes = [_WITHHELD] * (len(shown) < len(edges))
    return "\n".join([paged(rows, page, 100, "caller"), *notes, _EVERY_SITE])


def find_callees(view: View, name: Symbol, page: Page = 1) -> str:
    """List what a function calls in this repository."""
    [(language, ids)] = by_language([_choose(view, name)])
    edges = language.call_graph(view.snapshot).callees(ids)
    rows = [_call(edge, edge.callee) for edge in edges if view.shows(path_of(edge.callee))]
    return paged(rows, page, 100, "callee")


def find_impact(view: View, name: Symbol, page: Page = 1) -> str:
    """List all that a change to a function or class would reach, tests included, nearest first."""
    symbol = _choose(view, name)
    reached, is_partial = view.snapshot.view(_Answers).impact(symbol)
    shown = [item for item in reached if view.shows(path_of(item.id))]
    rows = _entry_points(view, [symbol, *(item.id for item in shown if not item.guessed)])
    rows += [
        f"{path_of(item.id)}:{item.line}: {name_of(item.id)}, {item.distance} away"
        + (f", through {name_of(item.via)}" if view.shows(path_of(item.via)) else "")
        + (_GUESS if item.guessed else "")
        for item in shown
    ]
    notes = [_WITHHELD] * (len(shown) < len(reached))
    if is_partial:
        notes.append("[The search met a limit, so there may be more.]")
    if not rows:
        notes.append("[Calls made by name or by a framework can be missed; try find_references.]")
    return "\n".join([paged(rows, page, 100, "caller"), *notes])


def _entry_points(view: View, symbols: Iterable[str]) -> list[str]:
    return [
        f"{path_of(found.id)}:{found.line}: {name_of(found.id)} is the {found.kind} {found.label}"
        for found in entry_points_among(view.snapshot, symbols)
    ]


def _choose(view: View, name: str) -> str:
    named = view.snapshot.view(_Answers).named(name)
    found = [symbol for symbol in named if view.shows(path_of(symbol))]
    preferred = [symbol for symbol in found if is_product(view.snapshot, symbol)] or found
    if len(preferred) > 1:
        raise ToolError(f"{name} could be {series(preferred, 12)}; give one of those.")
    if not preferred:
        raise ToolError(f"Nothing is named {name}; look for it with search_text.")
    return preferred[0]


def _call(edge: Edge, label: str) -> str:
    line = f":{edge.line}" if edge.line else ""
    guess = _GUESS if edge.source == "name" else ""
    return f"{path_of(edge.caller)}{line}: {label}{guess}"


def _outline_rows(view: View, path: str) -> Iterator[str]:
    found = view.snapshot.outline(path) or Outline()
    # Outside Python, documentation is a comment.
    with_docs = path.endswith(".py") or not view.workspace.settings.index.strip_comments

    def documented(row: str, doc: str) -> str:
        return f"{row}  # {doc}" if doc and with_docs else row

    yield documented(path, found.doc)
    if found.problem:
        yield f"[It does not parse: {found.problem}.]"
    for item in found.definitions:
        if item.name != MODULE:
            shown = "  " * item.name.count(".") + (item.signature or f"{item.kind} {item.name}")
            yield documented(f"{item.line}\t{shown}", item.doc)
