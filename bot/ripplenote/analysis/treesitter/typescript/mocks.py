"""The modules that Jest or Vitest replaces for a whole file of tests."""

import posixpath
from functools import cache

from ripplenote.analysis.change import path_of
from ripplenote.analysis.testing.suite import Mocks
from ripplenote.analysis.treesitter.resolving.resolver import Resolver
from ripplenote.analysis.treesitter.resolving.values import Module
from ripplenote.analysis.treesitter.suite import ResolvedSuite
from ripplenote.regex import Regex

_SPECIFIER = r"""\(\s*(?:import\()?['"]([^'"\n]+)['"]\)?"""
# With no factory, or one that is written in place and is not handed the real module.
_MOCKED = Regex(rf"(?m)^(?:jest|vi)\.mock{_SPECIFIER}\s*(?:,?\s*\)|,\s*(?:async\s*)?\(\))")
_REAL = Regex(rf"(?:Actual|[uU]nmock|dontMock)(?:<[^>]*>)?{_SPECIFIER}")


class MockingSuite(ResolvedSuite):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self._of_file = cache(self._read)

    def mocks(self, test: str) -> Mocks | None:
        return self._of_file(path_of(test))

    def _read(self, path: str) -> Mocks | None:
        source = self._files.text(path)
        specifiers = set(_MOCKED.findall(source))
        if not specifiers or not (file := self._files.get(path)):
            return None
        specifiers -= set(_REAL.findall(source))
        modules = (self._resolver.module(file, specifier) for specifier in specifiers)
        paths = {m.key for m in modules if isinstance(m, Module) and not self._is_wrapped(m.key)}
        return (lambda _, callee: path_of(callee) in paths) if paths else None

    def _is_wrapped(self, module: str) -> bool:
        """Whether its stand-in in `__mocks__` loads the real one."""
        folder, name = posixpath.split(module)
        stem = posixpath.join(folder, "__mocks__", posixpath.splitext(name)[0])
        paths = (stem + ending for ending in (".js", ".jsx", ".ts", ".tsx"))
        return any(_REAL.search(self._files.text(p)) for p in paths if p in self._files.tree.blobs)
