"""What pytest would collect, how tests get their fixtures, and the command that runs them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from ripplenote.analysis.change import Edge, name_of, path_of, symbol_id
from ripplenote.analysis.outline import Definition
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot

_MAX_ARGUMENTS = 12
_FIXTURE = re.compile(r"(\w+\.)*fixture\b")
_FIXTURE_NAME = re.compile(r"\bname='(\w+)'")
_TEST_FILE = re.compile(r"(^|/)(test[^/]*|[^/]*_tests?)\.py$")


def is_test(snapshot: Snapshot, symbol: str) -> bool:
    path = path_of(symbol)
    *owners, name = name_of(symbol).split(".")
    if not name.startswith("test") or role_of(path) != "test" or path.endswith("conftest.py"):
        return False
    if not owners and _TEST_FILE.search(path) and name.startswith("test_"):
        return True  # The usual case, which needs no parsing.
    definitions = snapshot.definitions(path)
    ancestry = _ancestry(definitions, ".".join(owners))
    members = (definitions.get(f"{cls}.{name}".lstrip(".")) for cls in ancestry)
    definition = next(filter(None, members), None)
    if not definition or definition.parameters is None or _fixture_decorator(definition):
        return False
    classes = (definitions.get(".".join(owners[: n + 1])) for n in range(len(owners)))
    return all(item and _is_test_class(item) for item in classes)


def fixture_links(snapshot: Snapshot, symbols: Collection[str]) -> list[Edge]:
    """Edges into the fixtures and set-up methods among `symbols`, from the code that gets them."""
    from ripplenote.analysis.python.calls.graph import python_graph

    edges = []
    fixtures: dict[str, list[str]] = defaultdict(list)
    for symbol in symbols:
        short = name_of(symbol).rpartition(".")[2]
        if role_of(path_of(symbol)) != "test":
            continue
        if short.startswith("test_"):
            edges += [Edge(test, symbol, "ast") for test in _inherited_copies(snapshot, symbol)]
            continue
        # The graph has read this file already, whereas its outline would be new work.
        is_fixture = any("fixture" in s.decorators for s in python_graph(snapshot).scopes(symbol))
        definition = snapshot.definition(symbol) if is_fixture else None
        decorator = _fixture_decorator(definition) if definition else ""
        if re.fullmatch(r"set[uU]p(Class|TestData|_method|_class)?", short) or (
            "autouse=True" in decorator
        ):
            edges += [Edge(test, symbol, "ast") for test in _tests_beside(snapshot, symbol)]
        if decorator:
            renamed = _FIXTURE_NAME.search(decorator)
            fixtures[renamed[1] if renamed else short].append(symbol)
    # Only a conftest's fixtures are seen outside their own file.
    homes = [(name, path_of(each)) for name, found in fixtures.items() for each in found]
    shared = [name for name, home in homes if posixpath.basename(home) == "conftest.py"]
    users = {*snapshot.tree.mentioning(shared, ["*.py"]), *(home for _, home in homes)}
    paths = sorted(path for path in users if role_of(path) == "test")
    snapshot.load_outlines(paths)
    for path in paths:
        for definition in snapshot.definitions(path).values():
            user = symbol_id(path, definition.name)
            for name in _requested(definition) & fixtures.keys():
                if _fixture_decorator(definition) or is_test(snapshot, user):
                    visible = (f for f in fixtures[name] if _sees(snapshot, user, f))
                    edges += [Edge(user, fixture, "ast") for fixture in visible]
    return edges


def pytest_command(tests: Sequence[str]) -> tuple[str, ...]:
    """Names the tests, or where there are many their files, or else their folders."""
    targets = sorted(f"{path_of(test)}::{name_of(test).replace('.', '::')}" for test in tests)
    if len(targets) > _MAX_ARGUMENTS:
        targets = sorted({path_of(test) for test in tests})
    while len(targets) > _MAX_ARGUMENTS and (depth := max(t.count("/") for t in targets)):
        folders = {posixpath.dirname(t) if t.count("/") == depth else t for t in targets}
        targets = sorted(t for t in folders if not any(t.startswith(f"{f}/") for f in folders))
    return ("pytest", *(f"./{target}" if target[0] in "-@" else target for target in targets))


def _is_test_class(definition: Definition) -> bool:
    is_named_so = definition.name.rpartition(".")[2].startswith("Test")
    return definition.kind == "class" and (
        is_named_so or any("Test" in b for b in definition.bases)
    )


def _ancestry(definitions: dict[str, Definition], cls: str) -> list[str]:
    """A class, then those of its ancestors that its file names."""
    line = [cls]
    for name in line:
        bases = definitions[name].bases if name in definitions else ()
        line += [base for base in bases if base not in line]
    return line


def _inherited_copies(snapshot: Snapshot, test: str) -> list[str]:
    """A mixin's test runs under each test class of its file that inherits it."""
    path, (owner, _, name) = path_of(test), name_of(test).rpartition(".")
    definitions = snapshot.definitions(path) if owner else {}
    heirs = (cls for cls, item in definitions.items() if item.bases and cls != owner)
    return [
        symbol_id(path, f"{cls}.{name}")
        for cls in heirs
        if owner
        == next((c for c in _ancestry(definitions, cls) if f"{c}.{name}" in definitions), "")
    ]


def _fixture_decorator(definition: Definition) -> str:
    return next((item for item in definition.decorators if _FIXTURE.match(item)), "")


def _requested(definition: Definition) -> set[str]:
    marks = " ".join(item for item in definition.decorators if "usefixtures" in item)
    return {item.name for item in definition.parameters or ()} | set(re.findall(r"'(\w+)'", marks))


def _tests_beside(snapshot: Snapshot, symbol: str) -> list[str]:
    path, scope = path_of(symbol), name_of(symbol).rpartition(".")[0]
    names = (
        name for name in snapshot.definitions(path) if not scope or name.startswith(f"{scope}.")
    )
    return [test for name in names if is_test(snapshot, test := symbol_id(path, name))]


def _sees(snapshot: Snapshot, user: str, fixture: str) -> bool:
    path, home = path_of(user), path_of(fixture)
    scope = name_of(fixture).rpartition(".")[0]
    if path == home:
        return user != fixture and (not scope or name_of(user).startswith(f"{scope}."))
    if posixpath.basename(home) != "conftest.py":
        return False
    is_overridden = name_of(fixture) in snapshot.definitions(path).keys() - {name_of(user)}
    return path.startswith(home.removesuffix("conftest.py")) and not is_overridden
