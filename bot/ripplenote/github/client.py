"""One repository on GitHub. Every write can be retried without being made twice."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any
from urllib.parse import quote

from ripplenote.github.branch_pulls import BranchPulls
from ripplenote.github.errors import BadToken, NotFound, PermissionDenied, Rejected
from ripplenote.github.faults import Purpose
from ripplenote.github.lookups import Lookups
from ripplenote.github.transport import Transport
from ripplenote.github.urls import Server
from ripplenote.github.values import (
    GHOST,
    WORKFLOW_LOGIN,
    Comment,
    HostedRelease,
    Issue,
    Json,
    PullRequest,
    dig,
    overlay,
)
from ripplenote.text import series

_READ_PULLS = "pull-requests: read"
_WRITE_PULLS = "pull-requests: write"
_WRITE_CONTENTS = "contents: write"
_MOST_RELEASES = 1000  # GitHub refuses to list more.


class GitHub:
    def __init__(self, server: Server, repository: str, token: str) -> None:
        # The HTTP library's own complaint about such a header would quote the token.
        if not re.fullmatch(r"[!-~]+", token):
            raise BadToken("GITHUB_TOKEN holds a space or an odd character; copy it again.")
        self.owner, self.name = repository.split("/")
        self.web_url = f"{server.web}/{repository}"
        self._path = f"/repos/{repository}"
        self._transport = Transport(server, token)
        self.branch_pulls = BranchPulls(self._transport, self.owner, self.name)
        self._lookups = Lookups(self._transport, self.owner, self.name)

    def graphql(self, query: str, variables: Json, *, divisible: bool = False) -> dict[str, Any]:
        """The `data` of a query. What does not exist is None there; other gaps are `Incomplete`."""
        purpose = Purpose("look up pull requests", _READ_PULLS)
        return self._transport.graphql(purpose, query, variables, divisible=divisible)

    def viewer(self) -> str:
        """The token's login, or else that of a workflow's own. Free after `linked_issues`."""
        return self._lookups.viewer() or WORKFLOW_LOGIN

    def linked_issues(self, number: int, text: str) -> list[Issue]:
        """The issues that a pull request closes, then those that its `text` mentions."""
        return self._lookups.linked_issues(number, text)

    def default_branch(self) -> str:
        purpose = Purpose("read the repository", "metadata: read")
        return str(self._transport.send(purpose, "GET", self._path)["default_branch"])

    def branch_tip(self, branch: str) -> str | None:
        purpose = Purpose(f"find the tip of {branch}", "contents: read")
        try:
            reply = self._send(purpose, "GET", f"git/ref/heads/{quote(branch)}")
        except NotFound:
            return None
        return dig(reply, "object", "sha") or None

    def can_write(self, login: str) -> bool:
        purpose = Purpose(f"check the access of {login}", "metadata: read")
        try:
            reply = self._send(purpose, "GET", f"collaborators/{quote(login, safe='')}/permission")
        except NotFound:
            return False
        return dig(reply, "permission") in ("admin", "maintain", "write")

    def compare(self, base: str, head: str) -> tuple[str, list[str]]:
        """The merge base, and the newest 250 of the commits that `head` adds, oldest first."""
        purpose = Purpose("find the merge base", "contents: read")
        reply = self._send(purpose, "GET", f"compare/{quote(base)}...{quote(head)}")
        commits = [commit["sha"] for commit in reply.get("commits") or ()]
        return dig(reply, "merge_base_commit", "sha") or "", commits

    # Pull requests

    def pull_request(self, number: int, known: Json | None = None) -> PullRequest:
        """`known` is an event's copy, which fills the gaps and wins when it is the newer."""
        purpose = Purpose(f"read pull request #{number}", _READ_PULLS)
        reply, known = self._send(purpose, "GET", f"pulls/{number}"), known or {}
        # Just after a push, the API can still answer with what came before it.
        lags = "" < (dig(reply, "updated_at") or "") < (known.get("updated_at") or "")
        fields = overlay(reply, known) if lags else overlay(known, reply)
        return PullRequest.from_json({**fields, "number": number})

    def pull_requests_at(self, sha: str, head: str | None = None) -> list[PullRequest]:
        """The open pull requests whose head is `sha`. `head`, as `owner:branch`, saves paging."""
        purpose = Purpose(f"find the pull request of {sha[:7]}", _READ_PULLS)
        query = {"state": "open", **({"head": head} if head else {})}

        def among(path: str, **query: str) -> list[PullRequest]:
            listed = self._transport.pages(purpose, f"{self._path}/{path}", **query)
            pulls = map(PullRequest.from_json, listed)
            return [pull for pull in pulls if pull.head_sha == sha and pull.state == "open"]

        if found := among("pulls", **query):
            return found
        # Second, as it can miss a commit that lives in a fork; but it survives a renamed branch.
        with suppress(NotFound, Rejected):
            return among(f"commits/{quote(sha, safe='')}/pulls")
        return []

    def open_pull_requests(self, base: str) -> Iterator[PullRequest]:
        """Those into the branch `base`, the most recently updated first."""
        purpose = Purpose("list the open pull requests", _READ_PULLS)
        query = {"state": "open", "base": base, "sort": "updated", "direction": "desc"}
        listed = self._transport.pages(purpose, f"{self._path}/pulls", **query)
        return map(PullRequest.from_json, listed)

    def edit_description(self, number: int, body: str) -> None:
        purpose = Purpose(f"edit the description of #{number}", _WRITE_PULLS)
        self._send(purpose, "PATCH", f"pulls/{number}", {"body": body})

    def add_labels(self, number: int, labels: Sequence[str]) -> None:
        """One label that cannot be created fails them all, so each is then tried alone."""
        purpose = Purpose(f"label #{number} {series(labels)}", _WRITE_PULLS)
        try:
            self._send(purpose, "POST", f"issues/{number}/labels", {"labels": list(labels)})
        except PermissionDenied as error:
            if len(labels) == 1:
                raise
            refusals = []
            for label in labels:
                try:
                    self.add_labels(number, [label])
                except PermissionDenied as refusal:
                    refusals.append(refusal)
            if refusals:
                raise (refusals[0] if len(refusals) == 1 else error) from None

    def remove_label(self, number: int, label: str) -> None:
        purpose = Purpose(f"remove a label from #{number}", _WRITE_PULLS)
        with suppress(NotFound):
            self._send(purpose, "DELETE", f"issues/{number}/labels/{quote(label, safe='')}")

    def squash_merge(self, number: int, *, head: str, title: str, message: str) -> None:
        """Raises `HeadMoved` unless the pull request still ends at `head`."""

        def merged() -> bool | None:
            pull = self.pull_request(number)
            return (pull.merged and pull.head_sha == head) or None

        self._transport.send_once(
            Purpose(f"merge #{number}", _WRITE_CONTENTS),
            "PUT",
            f"{self._path}/pulls/{number}/merge",
            {
                "merge_method": "squash",
                "sha": head,
                "commit_title": title,
                "commit_message": message,
            },
            read=bool,
            find=merged,
        )

    # Comments

    def comments(self, number: int) -> Iterator[Comment]:
        purpose = Purpose(f"read the comments on #{number}", _READ_PULLS)
        path = f"{self._path}/issues/{number}/comments"
        return map(Comment.from_json, self._transport.pages(purpose, path))

    def own_comments(self, number: int, marker: str) -> list[Comment]:
        """The comments that hold `marker` and that this token's account wrote, oldest first."""
        marked = [comment for comment in self.comments(number) if marker in comment.body]
        return [comment for comment in marked if self._is_own(comment)]

    def _is_own(self, comment: Comment) -> bool:
        viewer = self.viewer().lower()
        return comment.author.lower() in (viewer, f"{viewer}[bot]")

    def create_comment(self, number: int, body: str) -> Comment:
        def is_it(comment: Comment) -> bool:
            return body.strip() in comment.body and (
                self._is_own(comment) or (comment.author_is_bot and not self._lookups.viewer())
            )

        created = self._transport.send_once(
            Purpose(f"comment on #{number}", _WRITE_PULLS),
            "POST",
            f"{self._path}/issues/{number}/comments",
            {"body": body},
            read=Comment.from_json,
            find=lambda: next(filter(is_it, reversed([*self.comments(number)])), None),
        )
        if created.author != GHOST:
            self._lookups.note_author(created.author)
        return created

    def edit_comment(self, comment_id: int, body: str) -> Comment:
        purpose = Purpose("edit the comment", _WRITE_PULLS)
        path = f"issues/comments/{comment_id}"
        reply = self._send(purpose, "PATCH", path, {"body": body})
        return Comment.from_json({"id": comment_id, "body": body, **(reply or {})})

    def delete_comment(self, comment_id: int) -> None:
        purpose = Purpose("delete the comment", _WRITE_PULLS)
        with suppress(NotFound):
            self._send(purpose, "DELETE", f"issues/comments/{comment_id}")

    def react(self, comment_id: int, reaction: str) -> None:
        """`reaction` is `eyes`, `+1`, `confused` and so on. GitHub keeps one of each."""
        purpose = Purpose("react to the comment", _WRITE_PULLS)
        path = f"issues/comments/{comment_id}/reactions"
        self._send(purpose, "POST", path, {"content": reaction})

    # Releases

    def releases(self) -> Iterator[HostedRelease]:
        """The newest thousand. Drafts are among them only for a token that can write."""
        listed = self._transport.pages(
            Purpose("list the releases", "contents: read"), f"{self._path}/releases"
        )
        return map(HostedRelease.from_json, islice(listed, _MOST_RELEASES))

    def releases_for(self, tag: str | None) -> Iterator[HostedRelease]:
        """The tag's published release, or else the list, which alone shows drafts."""
        if tag is None:
            return self.releases()
        purpose = Purpose(f"read the release {tag}", "contents: read")
        try:
            path = f"releases/tags/{quote(tag, safe='')}"
            return iter([HostedRelease.from_json(self._send(purpose, "GET", path))])
        except NotFound:
            return self.releases()

    def find_release(self, tag: str) -> HostedRelease | None:
        return next((release for release in self.releases_for(tag) if release.tag == tag), None)

    def create_release(
        self,
        tag: str,
        *,
        name: str,
        body: str,
        draft: bool,
        prerelease: bool,
        latest: bool,
        target: str | None = None,
    ) -> HostedRelease:
        """Give `target`, a branch, only for a tag that does not exist yet."""
        fields = _release_fields(
            tag, name=name, body=body, draft=draft, prerelease=prerelease, latest=latest
        )
        return self._transport.send_once(
            Purpose(f"create the release {tag}", _WRITE_CONTENTS),
            "POST",
            f"{self._path}/releases",
            {**fields, **({"target_commitish": target} if target else {})},
            read=HostedRelease.from_json,
            find=lambda: self.find_release(tag),
        )

    def edit_release(
        self,
        release: HostedRelease,
        *,
        tag: str | None = None,
        name: str | None = None,
        body: str | None = None,
        draft: bool | None = None,
        prerelease: bool | None = None,
        latest: bool | None = None,
    ) -> HostedRelease:
        """Changes only what is given, so a draft stays a draft."""
        # A draft that is edited without its tag can lose it; a published one's may be locked.
        fields = _release_fields(
            (tag or release.tag) if release.draft else None,
            name=name,
            body=body,
            draft=draft,
            prerelease=prerelease,
            latest=latest,
        )
        purpose = Purpose(f"edit the release {release.tag}", _WRITE_CONTENTS)
        return HostedRelease.from_json(
            self._send(purpose, "PATCH", f"releases/{release.id}", fields)
        )

    def _send(self, purpose: Purpose, method: str, path: str, body: Json | None = None) -> Any:
        return self._transport.send(purpose, method, f"{self._path}/{path}", body)


def _release_fields(tag: str | None, *, latest: bool | None, **rest: Any) -> Json:
    fields = {"tag_name": tag, **rest}
    if latest is False or (latest and rest["prerelease"]):
        fields["make_latest"] = "false"
    elif latest and rest["draft"] is False:  # GitHub refuses to make a draft the latest.
        fields["make_latest"] = "true"
    return {key: value for key, value in fields.items() if value is not None}
