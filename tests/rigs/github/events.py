"""Event payloads, and the runner's variables for a job that one of them starts."""

import json
from dataclasses import dataclass

from tests.rigs.github import shapes

NO_COMMIT = "0" * 40


@dataclass
class Event:
    name: str
    payload: dict
    ref: str
    sha: str

    def environment(self, folder):
        """Writes the payload, and empty files for outputs and the job summary, in `folder`."""
        folder.mkdir(parents=True, exist_ok=True)
        files = {
            "GITHUB_EVENT_PATH": ("event.json", json.dumps(self.payload)),
            "GITHUB_OUTPUT": ("output", ""),
            "GITHUB_STEP_SUMMARY": ("summary.md", ""),
        }
        for name, text in files.values():
            (folder / name).write_text(text, encoding="utf-8")
        return {
            "GITHUB_ACTIONS": "true",
            "GITHUB_EVENT_NAME": self.name,
            "GITHUB_REF": self.ref,
            "GITHUB_SHA": self.sha,
            **{variable: str(folder / name) for variable, (name, _) in files.items()},
        }


class Events:
    def __init__(self, hub):
        self.hub = hub

    def pull_request(self, pull, action="opened", *, name="pull_request", **extra):
        shown = shapes.pull(self.hub, pull)
        payload = {"action": action, "number": pull.number, "pull_request": shown, **extra}
        event = self._on_default_branch(name, payload, pull.author)
        if name == "pull_request":
            event.ref, event.sha = f"refs/pull/{pull.number}/merge", pull.head_sha
        return event

    def issue_comment(self, comment, action="created"):
        issue = shapes.issue(self.hub, self.hub.issues[comment.number])
        payload = {"action": action, "issue": issue, "comment": shapes.comment(self.hub, comment)}
        return self._on_default_branch("issue_comment", payload, comment.author)

    def workflow_run(self, pull):
        head = shapes.pull(self.hub, pull)["head"]
        run = {
            "event": "pull_request",
            "conclusion": "success",
            "actor": shapes.user(pull.author),
            "head_sha": head["sha"],
            "head_branch": head["ref"],
            "head_repository": head["repo"],
            "repository": shapes.repository(self.hub),
            "pull_requests": [] if pull.fork else [{"number": pull.number}],
        }
        payload = {"action": "completed", "workflow_run": run}
        return self._on_default_branch("workflow_run", payload, pull.author)

    def push(self, ref, before=NO_COMMIT):
        """`ref` is in full, as in `refs/tags/v1.0.0`. One that does not exist was deleted."""
        commit = self.hub.commit(ref)
        payload = {
            "ref": ref,
            "before": before,
            # For an annotated tag this is the tag object, not the commit.
            "after": self.hub.git("rev-parse", ref) if commit else NO_COMMIT,
            "created": commit is not None and before == NO_COMMIT,
            "deleted": commit is None,
            "commits": [],
            "head_commit": commit and {"id": commit},
        }
        event = self._on_default_branch("push", payload, "maintainer")
        event.ref, event.sha = ref, commit or event.sha
        return event

    def _on_default_branch(self, name, payload, sender):
        common = {"repository": shapes.repository(self.hub), "sender": shapes.user(sender)}
        ref = f"refs/heads/{self.hub.default_branch}"
        return Event(name, common | payload, ref, self.hub.commit(ref))
