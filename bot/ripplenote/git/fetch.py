"""Brings the objects that a job needs, whether the checkout is full, shallow or absent."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from ripplenote.errors import RipplenoteError, UsageError
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.remote import NO_BLOBS, FetchError, Remote, Scratch, shallow_boundary
from ripplenote.git.repository import HASH, Repository
from ripplenote.records import record
from ripplenote.text import count

# Gives the merge base of two commits, and the commits that the second adds, oldest first.
Compare = Callable[[str, str], tuple[str, Sequence[str]]]

_MOST_COMPARED = 250  # GitHub cuts a longer list of commits short.
_STYLE_DEPTH = 300  # The commits before a change show how the project words its messages.
_EVERYTHING = 2**31 - 1  # The depth that git takes to mean all history.
_DEPTHS = (32, 512, _EVERYTHING)
_TAGS = "+refs/tags/*:refs/tags/*"


@record
class FetchedChange:
    repo: Repository  # Holds the whole trees of the base, the merge base and the head.
    merge_base: str
    commits: tuple[Commit, ...]  # Newest first.
    warnings: tuple[str, ...] = ()


def find_checkout(folder: Path) -> Repository | None:
    """The runner's checkout, which in a container belongs to another user."""
    try:
        return Repository.discover(folder, trusted=True)
    except UsageError:
        return None


class Fetcher:
    """Each method returns the checkout if that has all that is needed, and fetches nothing.

    Otherwise it returns a scratch repository, which lasts until the `with` block ends.
    """

    def __init__(self, checkout: Repository | None, url: str, token: str | None) -> None:
        # A partial clone has commits without their files, and would fetch those one by one.
        self._checkout = None if checkout is None or _is_partial(checkout) else checkout
        self._remote = Remote(_source(checkout, url), token)
        self._folder = tempfile.TemporaryDirectory(prefix="ripplenote-", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._folder.cleanup()

    def branch_tip(self, branch: str) -> str | None:
        """None when there is a checkout, as git may then never have to reach the server."""
        return None if self._checkout else self._scratch.server_tip(branch)

    def commits(self, *shas: str) -> Repository:
        """The trees of these commits, with no history."""
        _require_hashes(*shas)
        if self._checkout and not _missing(self._checkout, shas):
            return self._checkout
        if missing := _missing(self._scratch, shas):
            self._scratch.fetch([_kept(sha) for sha in missing], "--depth=1")
        return self._scratch

    def change(self, base: str, head: str, compare: Compare | None = None) -> FetchedChange:
        """A pull request. The base repository serves a fork's commits too."""
        _require_hashes(base, head)
        if self._checkout and (local := _read_change(self._checkout, base, head)):
            return local
        found = compare and self._change_as_compared(base, head, compare)
        try:
            found = found or self._change_by_deepening(base, head)
        except FetchError as error:
            local = _read_change(self._checkout, base, head, sure=False) if self._checkout else None
            if local is None:
                raise
            warning = f"The checkout's history is cut, so the merge base may be too old. {error}"
            return replace(local, warnings=(warning,))
        if found.repo is self._checkout:
            return found
        try:
            # Last, because a fetch to a depth also cuts the history that is already here.
            self._scratch.fetch([_kept(found.merge_base)], f"--depth={_STYLE_DEPTH}", NO_BLOBS)
        except FetchError as error:
            return replace(found, warnings=(f"The style of earlier commits was not read. {error}",))
        return found

    def history(self, *, tag: str | None = None, branch: str | None = None) -> Repository:
        """The history of every tag, and of the default branch, which `branch` can name.

        In a scratch repository, HEAD is `tag`, or with none the branch.
        """
        checkout = self._checkout
        if checkout and not checkout.is_shallow:
            branches = [f"refs/remotes/origin/{branch}", f"refs/heads/{branch}"]
            if any(map(checkout.find_commit, [f"refs/tags/{tag}"] if tag else branches)):
                return checkout
        scratch = self._scratch
        branch = branch or scratch.server_branch()
        tracking = f"refs/remotes/origin/{branch}"
        wanted = [_TAGS]
        if branch:
            wanted.append(f"+refs/heads/{branch}:{tracking}")
            scratch.run("symbolic-ref", "refs/remotes/origin/HEAD", tracking)
        scratch.fetch_history(wanted)
        if commit := scratch.find_commit(f"refs/tags/{tag}" if tag else tracking):
            scratch.run("update-ref", "--no-deref", "HEAD", commit)
        return scratch

    def with_tags(self, repo: Repository, *shas: str) -> Repository:
        """`repo`, or one that has every tag, with the history behind those and behind `shas`."""
        if repo.has_every_tag or not self._scratch.tag_names():
            return repo
        self._scratch.fetch_history([_TAGS, *map(_kept, shas)])
        return self._scratch

    def branches(self, default: str, other: str) -> Repository:
        """Every tag and two branches, as the server has them now. `other` need not exist.

        This is never the checkout, so commits can be made in it and pushed from it.
        """
        scratch, tracking = self._scratch, "refs/remotes/origin"
        names = (default, f"{other}*")  # Unlike a name, a pattern may match nothing.
        wanted = [f"+refs/heads/{name}:{tracking}/{name}" for name in names]
        scratch.run("symbolic-ref", f"{tracking}/HEAD", f"{tracking}/{default}")
        scratch.fetch_history([_TAGS, *wanted])
        return scratch

    def _change_as_compared(self, base: str, head: str, compare: Compare) -> FetchedChange | None:
        """With the server's merge base, none of the base branch's old files are needed."""
        merge_base, added = "", []
        with suppress(RipplenoteError):  # Deepening finds the same answer, more slowly.
            merge_base, listed = compare(base, head)
            added = list(listed)
        if not merge_base or (not added and merge_base != head) or len(added) >= _MOST_COMPARED:
            return None
        _require_hashes(merge_base, *added)
        repo = self._checkout
        if repo is None or _missing(repo, [base, merge_base, head]):
            if _missing(self._scratch, [head, *added]):
                self._scratch.fetch([_kept(head)], f"--depth={len(added) + 1}")
            repo = self.commits(base, merge_base, head)
        absent = _missing(repo, added)
        present = [sha for sha in reversed(added) if sha not in absent]
        commits = read_commits(repo, "--no-walk=unsorted", *present) if present else []
        warning = (
            f"The checkout lacks {count(len(absent), 'commit')} of this pull request, so their "
            "messages and authors were not read; set `fetch-depth: 0`, or check nothing out."
        )
        return FetchedChange(repo, merge_base, tuple(commits), (warning,) if absent else ())

    def _change_by_deepening(self, base: str, head: str) -> FetchedChange:
        for depth in _DEPTHS:
            self._scratch.fetch([_kept(base), _kept(head)], f"--depth={depth}")
            if found := _read_change(self._scratch, base, head):
                return found
        raise FetchError(
            f"{head[:7]} shares no history with {base[:7]}; rebase it onto the base branch."
        )

    @cached_property
    def _scratch(self) -> Scratch:
        checkout = self._checkout
        # Git's own default can be another hash than the server's, and then nothing can be fetched.
        object_format = checkout.text("rev-parse", "--show-object-format") if checkout else "sha1"
        scratch = Scratch(Path(self._folder.name), self._remote, object_format)
        if checkout:
            scratch.borrow(checkout)
        return scratch


def _read_change(
    repo: Repository, base: str, head: str, *, sure: bool = True
) -> FetchedChange | None:
    merge_base = None if _missing(repo, [base, head]) else repo.merge_base(base, head)
    if merge_base is None:
        return None
    commits = read_commits(repo, f"{base}..{head}")
    # A cut in history can hide a later merge base, or that the base already has some of these
    # commits. It hides neither if they all descend from it.
    if sure and (boundary := shallow_boundary(repo)):
        for cut in boundary.intersection(repo.text("rev-list", base, head).split()):
            later = repo.text("rev-list", "--ancestry-path", f"{cut}..{head}").split()
            if not {commit.sha for commit in commits} <= set(later):
                return None
    return FetchedChange(repo, merge_base, tuple(commits))


def _missing(repo: Repository, shas: Sequence[str]) -> list[str]:
    request = "".join(f"{sha}\n" for sha in dict.fromkeys(shas)).encode()
    rows = repo.run("cat-file", "--batch-check", stdin=request).decode().splitlines()
    return [row.split()[0] for row in rows if row.endswith(" missing")]


def _kept(sha: str) -> str:
    """With a ref to it, the next fetch can tell the server that this commit is here."""
    return f"{sha}:refs/fetched/{sha}"


def _require_hashes(*shas: str) -> None:
    for sha in shas:
        if not HASH.fullmatch(sha):
            raise FetchError(f"{sha!r} is not a commit hash; check the event's payload.")


def _is_partial(repo: Repository) -> bool:
    pattern = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    return bool(repo.text("config", "--get-regexp", pattern, ok=(0, 1)))


def _source(checkout: Repository | None, url: str) -> str:
    """The server, unless the checkout was cloned from a mirror that needs no login."""
    if checkout is None or not checkout.origin:
        return f"{url}.git"
    if checkout.origin == url or checkout.origin.startswith(("file://", "git://")):
        return checkout.origin
    folder = checkout.root / checkout.origin
    return folder.resolve().as_uri() if os.path.isdir(folder) else f"{url}.git"
