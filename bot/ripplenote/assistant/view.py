"""What the tools see: the live work tree, or one commit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from ripplenote.analysis.change import Change
from ripplenote.analysis.pipeline import analyse
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.assistant.errors import Refused, ToolError
from ripplenote.assistant.paths import normalise, on_disk
from ripplenote.git.grep import Pattern, grep
from ripplenote.git.history import read_commits
from ripplenote.git.tree import Tree
from ripplenote.git.work_tree import WorkTree
from ripplenote.index.privacy import Privacy
from ripplenote.intent.proposal import Proposal
from ripplenote.secrets import redact
from ripplenote.text import decode, is_binary
from ripplenote.workspace import Workspace
from ripplenote.writing.summary.model.visible import Visible

LARGEST_FILE = 20 * 2**20

_WITHHELD = "is withheld by .llmignore, .gitignore or the config, or as it may hold credentials."


class View:
    """One commit. For a pull request, `change` and `proposal` are its own."""

    def __init__(
        self,
        workspace: Workspace,
        rev: str,
        change: Change | None = None,
        proposal: Proposal | None = None,
    ) -> None:
        self.workspace = workspace
        self.proposal = proposal or Proposal()
        self._snapshot = snapshot_at(workspace, rev)
        self._change = change
        self._visible = Visible(change, self.privacy.is_private) if change else None
        self._listing: tuple[str, list[str]] = ("", [])

    def refresh(self) -> None:
        """Forget what may have changed on disk. Called before each tool."""

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    @cached_property
    def privacy(self) -> Privacy:
        return Privacy(self.workspace, self._snapshot.tree)

    def shows(self, path: str) -> bool:
        renamed_from_private = self._visible is not None and self._visible.is_private(path)
        return not renamed_from_private and self.privacy.is_indexed(path)

    def paths(self) -> list[str]:
        """Every file that may be shown."""
        tree = self.snapshot.tree
        if self._listing[0] != tree.rev:
            self._listing = (tree.rev, list(filter(self.shows, tree.blobs)))
        return self._listing[1]

    def check(self, given: str) -> str:
        """The normalised path of a file that may be used. It need not exist."""
        path = normalise(given)
        if not path:
            raise ToolError("That is the repository's root; give a file's path.")
        if not self.shows(path):
            raise Refused(f"{path} {_WITHHELD}")
        return path

    def check_folder(self, given: str) -> str:
        """The normalised path of a folder or a file to look in."""
        path = normalise(given)
        if path and (self.privacy.is_private(path) or self.privacy.is_private(f"{path}/")):
            raise Refused(f"{path} {_WITHHELD}")
        return path

    def read(self, path: str) -> bytes | None:
        return self.snapshot.tree.read(path)

    def text(self, path: str) -> str:
        """A checked file's text, to be parsed. It still holds any credentials."""
        data = self.read(path)
        if data is None:
            raise ToolError(f"There is no file {path}; find its path with list_files.")
        if is_binary(data):
            raise ToolError(f"{path} is not a text file.")
        return self.privacy.prepare(path, decode(data))

    def lines(self, path: str) -> list[str]:
        """A checked file's lines, as a model may see them."""
        # Before any are picked or cut, since a credential is known by what stands around it.
        text = redact(self.text(path), self.workspace.environment.secrets())
        return text.removesuffix("\n").split("\n") if text else []

    def grep(self, pattern: Pattern, under: str) -> Iterator[tuple[str, int, bytes]]:
        return grep(self.workspace.repo, self._snapshot.tree.rev, pattern, under)

    def change(self, base: str | None) -> Change:
        """What stands here that `base` lacks."""
        if self._change is not None:
            return self._change
        repo = self.workspace.repo
        head = self._head()
        if head is None:
            return analyse(self.workspace, repo.empty_tree, self.snapshot.tree.rev)
        start = repo.merge_base(repo.commit(base or repo.default_branch(or_else=head)), head)
        if start is None:
            raise ToolError("That base shares no history with this branch; name another.")
        commits = read_commits(repo, "--reverse", head, f"^{start}", "--")
        return analyse(self.workspace, start, self.snapshot.tree.rev, commits)

    def _head(self) -> str | None:
        return self.workspace.repo.find_commit(self._snapshot.tree.rev)


class LiveView(View):
    """The work tree. Its index follows every write, ours or anyone's."""

    def __init__(self, workspace: Workspace) -> None:
        self._work_tree = WorkTree(workspace.repo)
        self._is_current = False
        workspace = replace(workspace, repo=self._work_tree.repo)
        super().__init__(workspace, workspace.repo.empty_tree)
        self.root = workspace.repo.root

    def refresh(self) -> None:
        self._is_current = False
        vars(self).pop("privacy", None)

    @property
    def snapshot(self) -> Snapshot:
        if not self._is_current:
            rev = self._work_tree.capture()
            if rev != self._snapshot.tree.rev:
                tree = Tree(self.workspace.repo, rev, checked_out=True)
                self._snapshot = self._snapshot.with_tree(tree)
                vars(self).pop("privacy", None)  # A sparse checkout keeps some rules in git alone.
            self._is_current = True
        return self._snapshot

    def read(self, path: str) -> bytes | None:
        file = on_disk(self.root, path)
        if not file.is_file():
            return None
        if file.stat().st_size > LARGEST_FILE:
            raise ToolError(f"{path} is over {LARGEST_FILE // 2**20} MB, too large for a tool.")
        return file.read_bytes()

    def grep(self, pattern: Pattern, under: str) -> Iterator[tuple[str, int, bytes]]:
        on_disk(self.root, under)
        return grep(self.workspace.repo, None, pattern, under)

    def _head(self) -> str | None:
        return self.workspace.repo.find_commit("HEAD")


def open_view(workspace: Workspace) -> View:
    repo = workspace.repo
    return View(workspace, repo.commit("HEAD")) if repo.bare else LiveView(workspace)
