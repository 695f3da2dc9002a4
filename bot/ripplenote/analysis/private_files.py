"""Which files are private: those in an `.llmignore`, and those that hold credentials."""

import posixpath
from collections.abc import Callable
from functools import partial

from ripplenote.git.tree import Tree
from ripplenote.ignore import IgnoreRules
from ripplenote.regex import Regex
from ripplenote.secrets.key_files import is_key_file
from ripplenote.text import ReadFile, decode, encoding_of
from ripplenote.workspace import Workspace

# What is left of bytes in no encoding that we read: controls, gaps, or a broken file's mark.
_GARBLED = Regex("[\x01-\x08\x0e-\x19\ufffd]|^(ÿþ|þÿ|ï»¿)")
_NOT_ASCII = "*[! -~]*"


class PrivateFiles:
    def __init__(self, workspace: Workspace, *trees: Tree) -> None:
        """The rules of `trees` apply beside those of the trusted side.

        Each side is asked alone, so a pull request can add a rule and cannot lift one.
        """
        self._workspace, self._trees = workspace, trees
        self._sides = [IgnoreRules(partial(self._patterns, workspace.read, workspace.has_link))]
        for tree in trees:
            patterns = partial(self._patterns, tree.read, tree.has_link)
            self._sides.append(IgnoreRules(patterns))

    def includes(self, path: str) -> bool:
        """Ask about both paths of a renamed file. A folder's path ends in a slash."""
        normal = posixpath.normpath(path).lstrip("/") + "/" * path.endswith("/")
        return is_key_file(normal) or any(rules.matches(normal) for rules in self._sides)

    def _patterns(self, read: ReadFile, has_link: Callable[[str], bool], folder: str) -> list[str]:
        """A rule that cannot be read covers every file that it could name."""
        path, warn = f"{folder}.llmignore", self._workspace.cache.warn
        unreadable = f"{path} cannot be read, so a model sees no file that it covers"
        data = read(path)
        if data is None:
            is_followed = self._workspace.is_local and self._workspace.read(path) is not None
            if is_followed or not has_link(path):
                return []
            warn(f"{unreadable}; replace the link with a file.")
            return ["*"]
        lines = decode(data).split("\n")
        rules = [line for line in lines if not line.startswith("#")]
        if any(map(_GARBLED.search, rules)):
            warn(f"{unreadable}; save it as UTF-8.")
            return ["*"]
        if _is_surely_read(data, rules):
            return lines
        paths = (path for tree in self._trees for path in tree.blobs if path.startswith(folder))
        if not all(path.removeprefix(folder).isascii() for path in paths):
            warn(
                f"{path} does not say its encoding, so every file under it with a path outside "
                "ASCII is private; save it as UTF-8."
            )
        return [*lines, _NOT_ASCII]


def _is_surely_read(data: bytes, rules: list[str]) -> bool:
    """Almost any bytes are valid Windows-1252, and UTF-16 with no mark can be valid UTF-8."""
    encoding = encoding_of(data)
    if encoding in ("utf_16", "utf_32"):
        return True
    return b"\0" not in data and (encoding != "cp1252" or all(map(str.isascii, rules)))
