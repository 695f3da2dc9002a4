"""TypeScript and JavaScript behind the `Language` interface."""

from collections.abc import Sequence

from ripplenote.analysis.change import MODULE, name_of, path_of
from ripplenote.analysis.language import Language
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.treesitter.adapter import Adapter
from ripplenote.analysis.treesitter.resolving.files import Files
from ripplenote.analysis.treesitter.typescript.dialect import TYPED, UNTYPED, TypeScriptDialect
from ripplenote.analysis.treesitter.typescript.mocks import MockingSuite
from ripplenote.analysis.treesitter.typescript.reader import TypeScriptReader
from ripplenote.analysis.treesitter.typescript.resolver import TypeScriptResolver
from ripplenote.analysis.treesitter.typescript.rules import TypeScriptRules
from ripplenote.analysis.treesitter.typescript.surface import TypeScriptSurface
from ripplenote.analysis.treesitter.typescript.testing import script_commands
from ripplenote.regex import Regex

_TEST_FILE = Regex(r"[._-](test|spec)\.[cm]?[jt]sx?$")


class TypeScript(Adapter):
    name = "TypeScript and JavaScript"
    extensions = (*TYPED, *UNTYPED)
    dialect = TypeScriptDialect()
    reader = TypeScriptReader
    resolver = TypeScriptResolver
    surface = TypeScriptSurface
    rules = TypeScriptRules
    suite_class = MockingSuite

    def is_test(self, snapshot: Snapshot, symbol: str) -> bool:
        # Hooks and the bodies of suites are top-level code, which runs with the file's tests.
        if name_of(symbol) == MODULE:
            return bool(_TEST_FILE.search(path_of(symbol)))
        return super().is_test(snapshot, symbol)

    def commands(self, files: Files, tests: Sequence[str]) -> list[tuple[str, ...]]:
        return script_commands(files, tests)


LANGUAGE: Language = TypeScript()
