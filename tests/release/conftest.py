import itertools

import pytest


class Project:
    """Makes the histories that projects have, one move at a time."""

    def __init__(self, repo):
        self.repo = repo
        self.git, self.branch, self.switch = repo.git, repo.branch, repo.switch
        self._serial = itertools.count(1)

    def push(self, message, files=None, author=None):
        serial = next(self._serial)
        return self.repo.commit(message, files or {f"src/part{serial}.c": f"{serial}\n"}, author)

    def tag(self, name, annotated=False):
        self.git("tag", *(["-a", "-m", name] if annotated else []), name)

    def release(self, name, message="feat: start"):
        self.push(message)
        self.tag(name)

    def merge(self, branch, message):
        self.git("merge", "-q", "--no-ff", "-m", message, branch)
        return self.git("rev-parse", "HEAD")

    def merge_pull(self, number, title, *messages, author=None):
        base, topic = self.git("branch", "--show-current"), f"topic-{number}"
        self.branch(topic)
        commits = [self.push(message, author=author) for message in messages or ["work"]]
        self.switch(base)
        merge = self.merge(topic, f"Merge pull request #{number} from ann/{topic}\n\n{title}")
        return [*commits, merge]

    def pick(self, *args):
        self.git("cherry-pick", *args)
        return self.git("rev-parse", "HEAD")

    def revert(self, *args):
        self.git("revert", "--no-edit", *args)
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def project(repo):
    return Project(repo)


@pytest.fixture
def release(repo, run_json):
    """The JSON of a release, once it is seen to account for each commit of its range once."""

    def build(*args):
        found = run_json("release", *args)
        if "--from" not in args:
            start = [f"^{found['previous_tag']}"] if found["previous_tag"] else []
            in_range = repo.git("rev-list", found["tag"] or "HEAD", *start, "--").split()
            placed = [sha for x in found["entries"] + found["left_out"] for sha in x["commits"]]
            assert sorted(placed) == sorted(in_range)
        found["prs"] = [entry["pr"] for entry in found["entries"]]
        found["titles"] = [entry["title"] for entry in found["entries"]]
        found["sections"] = {entry["line"]: entry["section"] for entry in found["entries"]}
        return found

    return build
