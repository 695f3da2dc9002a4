"""Which Java packages a project offers, and which members can be reached from outside."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import PurePosixPath

from ripplenote.analysis.treesitter.api.surface import Route, Surface
from ripplenote.analysis.treesitter.inventory import CONSTRUCTOR, Facts
from ripplenote.analysis.treesitter.java.publishing import is_unpublished
from ripplenote.analysis.treesitter.resolving.resolver import Resolver
from ripplenote.analysis.treesitter.resolving.values import Module, Named
from ripplenote.regex import Regex

_INTERNAL = {"internal", "internals", "impl"}
_COMMENT = Regex(r"<!--.*?-->|/\*.*?\*/|(?<!:)//[^\n]*", re.DOTALL)
_APPLICATION = Regex(
    r"<packaging>\s*(war|ear)|spring-boot-maven-plugin|quarkus-maven-plugin"
    r"|(\bid\s*\(?|plugin:)\s*['\"](application|war|com\.android\.application|io\.quarkus"
    r"|org\.springframework\.boot)['\"](?!.*apply\W+false)|^\s*(application|war)\s*$",
    re.MULTILINE,
)
_LIBRARY = Regex(r"java-library|maven-publish|<distributionManagement>|central-publishing")


class JavaSurface(Surface):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self._text = cache(self.files.text)
        self._code = cache(lambda path: _COMMENT.sub("", self.files.text(path)))
        self._publishes_no_library = cache(self._read_build)

    def find_doors(self, file: Facts) -> list[Route]:
        promised = self._is_exported(file) and not (self.reads_signs and self._is_kept_in(file))
        return [Route(Module(file.package), file.package, promised)]

    def _is_exported(self, file: Facts) -> bool:
        if _INTERNAL & set(file.package.split(".")):
            return False
        declaration = self.files.nearest(file.path, "module-info.java")
        exported = rf"\bexports\s+{re.escape(file.package)}\s*;"
        return not declaration or bool(re.search(exported, self._code(declaration)))

    def _is_kept_in(self, file: Facts) -> bool:
        """Its build makes an application, or publishes nothing."""
        build = self.files.nearest(file.path, "pom.xml", "build.gradle", "build.gradle.kts")
        return bool(build and self._publishes_no_library(build))

    def _read_build(self, build: str) -> bool:
        code = self._code(build)
        if _APPLICATION.search(code) and not _LIBRARY.search(code):
            return True
        above = (str(folder / "pom.xml") for folder in PurePosixPath(build).parents[1:])
        parents = [self._code(path) for path in above if path in self.files.tree.blobs]
        return is_unpublished([code, *parents] if "<parent>" in code else [code])

    def relatives(self, file: Facts) -> Iterable[Facts]:
        folder, name = posixpath.split(file.path)
        if any(symbol.exported for own, symbol in file.symbols.items() if "." not in own):
            return [file]
        extends = re.compile(rf"\b(extends|implements)\b[^{{;]*\b{re.escape(name[:-5])}\b")
        beside = self.files.folders.get(folder, ())
        return self.files.load(path for path in beside if extends.search(self._text(path)))

    def is_exposed(self, owner: Named, member: Named) -> bool:
        shown = [each for each in member.symbol.signatures if each.exported]
        forms = [each.marks for each in shown] or [member.symbol.shape.marks]
        is_protected = all("protected" in marks for marks in forms)
        return member.symbol.exported and (not is_protected or self.is_extensible(owner))

    def is_extensible(self, owner: Named) -> bool:
        """Whether a class outside the project can extend or implement it."""
        if {"final", "sealed"} & set(owner.symbol.shape.marks):
            return False
        constructor = self.resolver.own_member(owner, CONSTRUCTOR)
        return constructor is None or constructor.symbol.exported
