"""JavaScript test runners: which one a script starts, and which files it would collect."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise

from tree_sitter import Node

from ripplenote.analysis.treesitter.reading.syntax import descendants, field, parts, text
from ripplenote.analysis.treesitter.resolving.files import Files
from ripplenote.analysis.treesitter.typescript.dialect import TypeScriptDialect
from ripplenote.ignore import Patterns
from ripplenote.records import record
from ripplenote.regex import Regex

# The words that start each runner.
STARTS = {
    "vitest": ("vitest",),
    "jest": ("jest",),
    "mocha": ("mocha",),
    "ava": ("ava",),
    "playwright": ("playwright", "test"),
    "bun": ("bun", "test"),
    "react-scripts": ("react-scripts", "test"),
}
_LAUNCHER = Regex(r"\w+=.*|cross-env|npx|pnpm|exec|yarn|bunx|c8|nyc")
# Tests that run after one of these may run from its output, under other paths.
_BUILDS = Regex(r"build|compile|babel|\bcd\b|\btsc\b(?!.*--noEmit)")
_WAITS_OR_WRITES = {"--watch", "--watchAll", "-w", "watch", "--ui", "-u", "--update", "bench"}
# With these, a script passes over tests in a way that is not read.
_NARROWS = {"-t", "--testNamePattern", "--test-name-pattern", "-g", "--grep", "--fgrep", "--match"}
_NARROWS |= {"--testPathPattern", "--testPathPatterns", "--shard", "--dir", "--root", "--rootDir"}
_NARROWS |= {"--changed", "--onlyChanged", "related"}
_TAKES_NO_VALUE = Regex(r".*=.*|--(?:test|run|recursive|coverage|runInBand|ci|no-.*)")
_CONFIGS = {"vitest": ("vitest", "vite"), "jest": ("jest",), "playwright": ("playwright",)}
_ENDINGS = (".ts", ".mts", ".js", ".mjs", ".cjs", ".json")
_NAMED_AS_A_TEST = Regex(r"\.(test|spec)\.[cm]?[jt]sx?$")
_CHOICE = Regex(r"\{([^{}]*)\}|([?@+])\(([^()]*)\)")
_MAX_PATTERNS = 200


@record
class Run:
    runner: str
    arguments: tuple[str, ...] = ()


def run_of(script: str) -> Run | None:
    """What a script ends by starting, if paths that are added to it would reach a runner."""
    earlier, _, last = script.rpartition("&&")
    if _BUILDS.search(earlier) or re.search(r"[|;&<>#`]", last):
        return None
    try:
        words = tuple(dropwhile(_LAUNCHER.fullmatch, shlex.split(last)))
    except ValueError:
        return None
    if (_WAITS_OR_WRITES | _NARROWS) & {
        word.partition("=")[0] for word in words if not word.endswith("=false")
    }:
        return None
    if words[:1] in (("node",), ("tsx",)) and "--test" in words:
        return Run("node", words[1:])
    starts = ((name, start) for name, start in STARTS.items() if words[: len(start)] == start)
    return next((Run(name, words[len(start) :]) for name, start in starts), None)


class Config:
    """The literal settings in a runner's configuration file, which is read and never run."""

    def __init__(self, files: Files, folder: str, run: Run) -> None:
        self._runner, self._filters = run.runner, list(_filters(run))
        words = [part for word in run.arguments for part in word.split("=", 1)]
        given = [value for flag, value in pairwise(words) if flag in ("-c", "--config")]
        usual = (f"{s}.config{end}" for s in _CONFIGS.get(run.runner, ()) for end in _ENDINGS)
        paths = (posixpath.normpath(posixpath.join(folder, name)) for name in given or usual)
        path = next((each for each in paths if each in files.tree.blobs), None)
        self._settings: dict[str, Node | None] = {}
        if path:
            source = f"x = {files.text(path)}" if path.endswith(".json") else files.text(path)
            root = TypeScriptDialect().grammar_for("config.ts").parse(source.encode())
            self._settings = _settings(list(descendants(root, "pair")))
            if run.runner == "vitest":
                self._settings = _settings(parts(self._settings.get("test"), "pair"))
        workspaces = (posixpath.join(folder, f"vitest.workspace{end}") for end in _ENDINGS)
        self.has_projects = bool(self._settings.keys() & {"projects", "workspace"}) or (
            run.runner == "vitest" and any(each in files.tree.blobs for each in workspaces)
        )
        self.has_projects &= run.runner != "playwright"  # Its projects are browsers.

    def collects(self, path: str) -> bool:
        """`path` is relative to the folder in which the runner starts."""
        is_named = any(each in path for each in self._filters) or _matches(self._filters, path)
        if self._filters and not is_named:
            return False
        if self._runner not in _CONFIGS and self._runner != "react-scripts":
            return True  # These run any file that they are given.
        roots = (each for key in ("testDir", "dir", "roots") for each in self._strings(key))
        folders = tuple(f"{_relative(each)}/".removeprefix("./") for each in roots)
        ignored = map(_relative, self._strings("testPathIgnorePatterns"))
        if not path.startswith(folders or "") or any(each in f"/{path}" for each in ignored):
            return False
        if _matches(self._strings("exclude"), path):
            return False
        wanted = [*self._strings("include"), *self._strings("testMatch")]
        if wanted and self._runner != "playwright" and not self.has_projects:
            return _matches(wanted, path)
        in_a_test_folder = self._runner in ("jest", "react-scripts") and "__tests__/" in path
        return in_a_test_folder or bool(_NAMED_AS_A_TEST.search(path))

    def _strings(self, key: str) -> list[str]:
        value = self._settings.get(key)
        nodes = parts(value) if value and value.type == "array" else filter(None, [value])
        return [text(node)[1:-1] for node in nodes if node.type == "string"]


def _filters(run: Run) -> Iterator[str]:
    """The files, folders and patterns that a script itself gives to its runner."""
    for before, word in pairwise(("", *run.arguments)):
        may_be_a_value = before.startswith("-") and not _TAKES_NO_VALUE.fullmatch(before)
        if not (may_be_a_value or word.startswith("-") or word in ("run", ".", "./")):
            yield word.removeprefix("./")


def _settings(pairs: list[Node]) -> dict[str, Node | None]:
    return {text(field(pair, "key")).strip("'\""): field(pair, "value") for pair in pairs}


def _relative(pattern: str) -> str:
    return posixpath.normpath(pattern.removeprefix("<rootDir>").lstrip("/"))


def _matches(globs: list[str], path: str) -> bool:
    spelled = (each for glob in globs for each in islice(_spellings(glob[:300]), _MAX_PATTERNS))
    return Patterns(f"/{_relative(each)}" for each in spelled).matches(path)


def _spellings(glob: str) -> Iterator[str]:
    """Each way to settle the choices of `*.{ts,js}` or `*.?(c|m)js`."""
    if not (choice := _CHOICE.search(glob)):
        yield glob
        return
    options = choice[3].split("|") if choice[2] else choice[1].split(",")
    for option in [*options, *([""] if choice[2] == "?" else [])]:
        yield from _spellings(glob[: choice.start()] + option + glob[choice.end() :])
