"""The names under which tests ask for a view's URL, as in `reverse("shop:cart")`."""

import ast
import re
from collections.abc import Iterator
from itertools import islice

from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.parsing import argument, last_name, parse_shared, string_of
from ripplenote.analysis.python.testing.mentions import Mentions
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.lines import Lines
from ripplenote.regex import Regex

_MAX_FILES = 4
# The bracket comes first, which lets the search skip to it.
_ROUTING = Regex(
    r"\((?:(?<=\bpath.)(?<!def path.)|(?<=\bre_path.)|(?<=\burl.)|(?<=router\.register.))"
)
_ROUTE_DECORATORS = ("route", "api_route", "get", "post", "put", "patch", "delete")


def url_names(snapshot: Snapshot, view: Scope) -> Iterator[tuple[str, re.Pattern[str]]]:
    """Each as a word that a file must hold, and the pattern of the whole string."""
    if any(name in _ROUTE_DECORATORS for name in view.decorators):
        yield view.name, re.compile(rf"""(url_for|url_path_for)\(\s*["'][\w.]*\b{view.name}["']""")
        return
    home, lines = view.module.path, snapshot.view(Lines)
    naming = sorted(snapshot.view(Mentions).files(view.name, home))
    files = (p for p in naming if snapshot.role(p) == "source" and _ROUTING.search(lines.text(p)))
    for file in islice(files, _MAX_FILES):
        # A namespace is told from another by a word of the folders, or by `app_name`.
        spaces = {*file.split("/")[:-1], *home.split("/")[:-1]}
        spaces.update(re.findall(r"""(?:app_name|namespace) *= *["']([\w-]+)""", lines.text(file)))
        space = "|".join(map(re.escape, sorted(spaces))) or r"\w+"
        for name, ending in _names_in(snapshot, file, view.name):
            if words := re.findall(r"\w+", name):
                prefix = rf"""["']([\w:-]*\b({space})\b[\w:-]*:)?"""
                yield max(words, key=len), re.compile(rf"""{prefix}{re.escape(name)}{ending}["']""")


def _names_in(snapshot: Snapshot, file: str, view: str) -> Iterator[tuple[str, str]]:
    if not snapshot.view(Sources).source(file).imports:
        return  # It does not parse.
    nodes = list(ast.walk(parse_shared(snapshot.tree.read(file) or b"")))
    aliases = {view}
    for node in nodes:
        if not isinstance(node, ast.Assign) or isinstance(node.value, ast.List):
            continue
        if _names(node.value, {view}):
            aliases.update(map(last_name, node.targets))
    for node in nodes:
        if not isinstance(node, ast.Call) or not (given := argument(node, 1, "view", "viewset")):
            continue
        if last_name(node) in ("path", "re_path", "url") and _names(given, aliases):
            yield string_of(argument(node, 3, "name")) or "", ""
        elif last_name(node) == "register" and _names(given, aliases):
            # Without a `basename`, the REST framework takes the model's, as viewsets mostly do.
            default = view.removesuffix("ViewSet").lower()
            yield string_of(argument(node, 2, "basename")) or default, r"-[\w-]+"


def _names(root: ast.expr, names: set[str]) -> bool:
    written = (
        getattr(n, "id", None) or getattr(n, "attr", None) or string_of(n) for n in ast.walk(root)
    )
    return not names.isdisjoint(written)
