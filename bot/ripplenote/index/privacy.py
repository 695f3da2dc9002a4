"""Which files a model may see. The rules come from the trusted side, never from a PR."""

import posixpath
from functools import cached_property, partial

from ripplenote.analysis.change import Role
from ripplenote.analysis.generated import DeclaredRoles
from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.git.tree import Tree
from ripplenote.ignore import IgnoreRules, Patterns
from ripplenote.secrets import is_key_file
from ripplenote.text import ReadFile, decode
from ripplenote.workspace import Workspace

IGNORE_FILES = (".llmignore", ".gitignore")


class Privacy:
    def __init__(self, workspace: Workspace, tree: Tree, base: Tree | None = None) -> None:
        """In a local run, the .llmignore files of `tree` and `base` apply beside the user's own.

        The work tree may be sparse or on another branch, or the change may delete the file.
        """
        self.tree = tree
        self._read = workspace.read
        self._settings = workspace.settings
        llmignore, gitignore = IGNORE_FILES
        sides = [side.read for side in (tree, base) if side and workspace.is_local]
        self._llmignores = [_rules(read, llmignore) for read in (workspace.read, *sides)]
        self._gitignore = _rules(workspace.read, gitignore)
        self._include = Patterns(self._settings.include)
        self._exclude = Patterns(self._settings.exclude)

    def is_private(self, path: str) -> bool:
        """Neither the content nor the symbol names of such a file may reach a model.

        Ask about both paths of a renamed file. A folder's path ends in a slash.
        """
        normal = posixpath.normpath(path).lstrip("/") + "/" * path.endswith("/")
        return is_key_file(normal) or any(rules.matches(normal) for rules in self._llmignores)

    def is_indexed(self, path: str) -> bool:
        """Whether the file is described and searched."""
        return not (
            self.is_private(path)
            or self._exclude.matches(path)
            or self._gitignore.matches(path)
            or (self._settings.include and not self._include.matches(path))
        )

    def may_send(self, path: str) -> bool:
        return self.is_indexed(path) and self.role(path) not in MECHANICAL

    def role(self, path: str) -> Role:
        return self._declared.of(path) or role_of(path)

    def prepare(self, path: str, text: str) -> str:
        """A whole file as a model should see it, with its line numbers unchanged."""
        if not self._settings.index.strip_comments:
            return text
        from ripplenote.index.comments import strip_comments

        return strip_comments(path, text)

    @cached_property
    def _declared(self) -> DeclaredRoles:
        return DeclaredRoles(self._read(".gitattributes"))


def _rules(read: ReadFile, name: str) -> IgnoreRules:
    return IgnoreRules(partial(_read_patterns, read, name))


def _read_patterns(read: ReadFile, name: str, folder: str) -> list[str]:
    data = read(folder + name) or b""
    # UTF-16 with no byte order mark must not leave private files unprotected.
    return decode(data).replace("\0", "").split("\n") if data else []
