"""The commands that run some test files, through the script of their package or workspace."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ripplenote.analysis.change import path_of
from ripplenote.analysis.documents import read_json, table
from ripplenote.analysis.treesitter.resolving.files import Files
from ripplenote.analysis.treesitter.typescript.runners import STARTS, Config, Run, run_of
from ripplenote.records import record
from ripplenote.regex import Regex

_IMPORTED = Regex(
    r"""(?:from|require\()\s*['"](?:(vitest|ava)|@(jest)/globals|@(playwright)/test|(node|bun):test)['"]"""
)
_FOR_DENO = Regex(r"""\bDeno\.test\b|(?m:^(?:import .*|\} )from\s*['"](?:https?|jsr|npm):)""")
_PACKAGES = {"vitest": "vitest", "jest": "jest", "mocha": "mocha", "ava": "ava"}
_PACKAGES |= {"@playwright/test": "playwright"}
_LOCKS = {"pnpm-lock.yaml": "pnpm", "pnpm-workspace.yaml": "pnpm", "yarn.lock": "yarn"}
_LOCKS |= {"bun.lock": "bun", "bun.lockb": "bun", "package-lock.json": "npm"}
_FOLDER_FLAGS = {"npm": "--prefix", "pnpm": "--dir", "yarn": "--cwd", "bun": "--cwd"}
_EXECUTORS = {"npm": ("npx",), "pnpm": ("pnpm", "exec"), "yarn": ("yarn",), "bun": ("bunx",)}
_TEST_SCRIPT = Regex(r"(test|unit|e2e|spec|jest|vitest)[\w:.-]*")
_IN_A_BROWSER = Regex(r"(^|[/._-])(e2e|playwright|cypress|cy)[/._-]")


@record
class _Way:
    """One way to start a runner in one package."""

    folder: str
    run: Run
    script: str = ""  # Empty when the package has the runner, but no script for it.


def script_commands(files: Files, tests: Sequence[str]) -> list[tuple[str, ...]]:
    workspace, groups = _Workspace(files), defaultdict(list)
    for path in dict.fromkeys(map(path_of, tests)):
        if way := workspace.way_to_run(path):
            inside = path[len(way.folder) :].lstrip("/")
            groups[way].append(f"./{inside}" if inside.startswith("-") else inside)
    return [
        (*workspace.start(way), *_flags(way.run, paths), *sorted(paths))
        for way, paths in groups.items()
    ]


class _Workspace:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._manifest = cache(lambda path: read_json(files.text(path)))
        self._config = cache(lambda way: Config(files, way.folder, way.run))

    def way_to_run(self, path: str) -> _Way | None:
        source = self._files.text(path)
        if _FOR_DENO.search(source):
            return None  # Only Deno runs it, with permissions that the file does not state.
        imported = _IMPORTED.search(source)
        runner = "".join(imported.groups("")) if imported else ""
        found, is_unsure = [], False
        for manifest in self._manifests(path):
            ways = list(self._ways(manifest))
            found += [
                way
                for way in ways
                if _suits(way.run.runner, runner, path, ways)
                if self._config(way).collects(path[len(way.folder) :].lstrip("/"))
                if not is_unsure or self._config(way).has_projects
            ]
            # A package that has its own way to test is not run by the script of one around it.
            is_unsure |= self._has_test_script(manifest)
        # The projects of a workspace count on being started from its top.
        whole = (way for way in found if self._config(way).has_projects)
        return next(whole, next(iter(found), None))

    def start(self, way: _Way) -> tuple[str, ...]:
        manager = self._manager(posixpath.join(way.folder, "package.json"))
        folder = (_FOLDER_FLAGS[manager], way.folder) if way.folder else ()
        if not way.script:
            return (*_EXECUTORS[manager], *STARTS[way.run.runner])
        if manager == "bun":
            return ("bun", "run", *folder, way.script)
        script = (way.script,) if way.script == "test" else ("run", way.script)
        return (manager, *folder, *script, *(("--",) if manager == "npm" else ()))

    def _manifests(self, path: str) -> Iterator[str]:
        while manifest := self._files.nearest(path, "package.json"):
            yield manifest
            path = posixpath.dirname(manifest)

    def _ways(self, manifest: str) -> Iterator[_Way]:
        """`test` comes first, then what it starts, then the plainest script."""
        folder, document = posixpath.dirname(manifest), self._manifest(manifest)
        scripts = table(document, "scripts")
        usual = str(scripts.get("test")).split()
        for name in sorted(
            scripts, key=lambda n: (n != "test", n not in usual, len(str(scripts[n])))
        ):
            if _TEST_SCRIPT.fullmatch(name) and (run := run_of(str(scripts[name]))):
                yield _Way(folder, run, name)
        if not folder and not self._has_test_script(manifest):
            installed = table(document, "devDependencies") | table(document, "dependencies")
            runners = (runner for name, runner in _PACKAGES.items() if name in installed)
            yield from (_Way(folder, Run(runner)) for runner in runners)

    def _has_test_script(self, manifest: str) -> bool:
        script = table(self._manifest(manifest), "scripts").get("test")
        return bool(script) and not str(script).startswith("echo ")

    def _manager(self, path: str) -> str:
        for manifest in self._manifests(path):
            declared = str(self._manifest(manifest).get("packageManager")).partition("@")[0]
            folder, blobs = posixpath.dirname(manifest), self._files.tree.blobs
            locked = (
                name for lock, name in _LOCKS.items() if posixpath.join(folder, lock) in blobs
            )
            if found := declared if declared in _FOLDER_FLAGS else next(locked, None):
                return found
        return "npm"


def _suits(runner: str, imported: str, path: str, ways: Sequence[_Way]) -> bool:
    if imported:
        return imported == runner.replace("react-scripts", "jest")
    if _IN_A_BROWSER.search(path):
        return runner == "playwright"
    # The others put their functions in scope, or are the only one there is.
    has_globals = runner in ("vitest", "jest", "mocha", "bun", "react-scripts")
    return has_globals or all(way.run.runner == runner for way in ways)


def _flags(run: Run, paths: Sequence[str]) -> Iterator[str]:
    if run.runner == "vitest" and not {"run", "--run", "--watch=false"} & {*run.arguments}:
        yield "--run"  # Or it would wait for edits.
    if run.runner == "react-scripts":
        yield "--watchAll=false"
    if run.runner in ("jest", "react-scripts") and re.search(r"[][()+$]", "".join(paths)):
        yield "--runTestsByPath"  # Or it would take them for patterns.
