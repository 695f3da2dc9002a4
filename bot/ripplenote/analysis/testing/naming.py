"""What names say: the words in an identifier, and which test files are named after a module."""

import posixpath
from collections.abc import Iterable
from functools import lru_cache

from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

_WORD = Regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ENDING = Regex(r"(?<=...)(ies|ing|ion|ers?|ors?|e[ds]?|s|y)$")
_FILLER = frozenset({"test", "spec", "init", "index", "mod", "src", "lib", "unit", "integrat"})
_CLOSE_KIN = 0.5
_FAMILIES = dict.fromkeys((".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"), ".ts")


@lru_cache(maxsize=1 << 14)
def stems(name: str) -> frozenset[str]:
    """`parse` and `cooki` for `parseCookies`, so that `cookie_parser` has both too."""
    words = (_ENDING.sub("", word.lower()) for word in _WORD.findall(name))
    return frozenset(word for word in words if len(word) > 2) - _FILLER


def kinship(module: str, test: str) -> float:
    """From 0 to 1: how well the path of a test file answers to that of a module."""
    (own, around), (its, its_around) = _parts(module), _parts(test)
    everything = own | around
    by_name = len(own & (its | its_around)) / len(own | (its - everything)) if own else 0
    by_folder = len(around & (its | its_around)) / len(around) if around else by_name
    return 0.6 * by_name + 0.4 * by_folder


def is_named_after(module: str, test: str) -> bool:
    (own, around), (its, its_around) = _parts(module), _parts(test)
    if not its:  # `shop/tests.py` answers for all of `shop/`.
        return module.startswith(posixpath.dirname(test) + "/")
    return bool(own and own <= its | its_around) or its <= own | around


def closest_namesake(module: str, tests: Iterable[str]) -> str:
    """Empty when none is close. A locale's `pt.ts` or a numbered migration has no name to share."""
    name = posixpath.basename(module).partition(".")[0]
    if len(name) <= 2 or name[0].isdigit():
        return ""
    named = (t for t in tests if _family(t) == _family(module) and is_named_after(module, t))
    # Short words have no stem, so `test_no_ssl` ties with `test_ssl`.
    ordered = sorted(named, key=lambda t: (len(posixpath.basename(t)), t))
    best = max(ordered, key=lambda t: (kinship(module, t), _shared(module, t)), default="")
    return best if best and kinship(module, best) >= _CLOSE_KIN else ""


def is_elsewhere(module: str, test: str) -> bool:
    """Whether the test's folder is named for some other part of the project."""
    folder = stems(posixpath.basename(posixpath.dirname(test)))
    return bool(folder) and folder.isdisjoint(stems(module))


@lru_cache(maxsize=1 << 14)
def _parts(path: str) -> tuple[frozenset[str], frozenset[str]]:
    """The words of a file's name, and of the two folders above it."""
    *folders, name = posixpath.splitext(path)[0].split("/")
    named = [words for words in map(stems, folders) if words]
    own = stems(name) or (named.pop() if named and role_of(path) != "test" else frozenset())
    return own, frozenset().union(*named[-2:])


class Namesakes:
    def __init__(self, snapshot: Snapshot) -> None:
        likely = (path for path in snapshot.tree.blobs if "test" in path.lower() or "spec" in path)
        self._tests = [path for path in likely if role_of(path) == "test"]

    def of(self, module: str) -> list[str]:
        """The test files named after `module`, best first."""
        family = _family(module)
        found = (t for t in self._tests if _family(t) == family and is_named_after(module, t))
        return sorted(found, key=lambda t: (-kinship(module, t), -_shared(module, t), t))


def _family(path: str) -> str:
    extension = posixpath.splitext(path)[1]
    return _FAMILIES.get(extension, extension)


def _shared(one: str, other: str) -> int:
    return posixpath.commonprefix([one, other]).count("/")
