"""Prompt tokens beside PR-Agent's, on a seeded draw of each project's merged pull requests."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.pr_agent import add_peer_options, peer_programs
from benchmarks.prompts import PROSE, count_tokens
from benchmarks.support import DOWNLOADS, arguments, print_table
from benchmarks.survey.corpus import HELD_OUT, WORKED_ON
from benchmarks.survey.sample import Pull, draw_pulls
from benchmarks.trial import ask_ours, ask_peer, scratch_clone
from ripplenote.config.environment import Environment
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.index.descriptions import Catalogue
from ripplenote.index.refresh import refresh
from ripplenote.workspace import open_workspace
from tests.rigs.model_server import Request, ScriptedModel


class Tokens(NamedTuple):
    peer: int
    empty: int
    indexed: int
    refresh: int


def peer_requests(programs: Path, repo: Path, pull: Pull) -> list[Request]:
    """Saved, since they are slow to get and never change."""
    saved = DOWNLOADS / "pr-agent-0.49.0-requests" / f"{pull.base}-{pull.head}.json"
    if not saved.exists():
        saved.parent.mkdir(parents=True, exist_ok=True)
        requests, _ = ask_peer(programs, repo, pull)
        assert requests, f"PR-Agent sent nothing for #{pull.number}; try another --seed."
        saved.write_text(json.dumps([request.body for request in requests]))
    return [Request("", {}, body) for body in json.loads(saved.read_text())]


def compare(programs: Path, repo: Path, pull: Pull) -> Tokens:
    cache = repo.parent / f"cache-{pull.number}"
    empty, summary = ask_ours(repo, pull, cache)
    assert summary["writer"] == "model", summary["warnings"]
    with ScriptedModel(lambda _: PROSE) as model:
        settings = {"OPENAI_BASE_URL": model.url, "RIPPLENOTE_MODEL": "gpt-4o"}
        environment = Environment({**settings, "RIPPLENOTE_CACHE_DIR": str(cache)})
        workspace = open_workspace(Repository.discover(repo), environment, trusted_rev=pull.landed)
        # What `index` would have saved, without a request for each file.
        base = Catalogue(workspace, Tree(workspace.repo, pull.base), None)
        workspace.cache.descriptions.put({job.key: PROSE for job in base.jobs()})
        # With the same prompt as before, the reply is cached and nothing is sent.
        indexed = ask_ours(repo, pull, cache)[0] or empty
        assert not refresh(workspace, pull.landed, pull.base, whole=False).warnings
    requests = (peer_requests(programs, repo, pull), empty, indexed, model.requests)
    return Tokens(*count_tokens(*requests))


def row(title: str, found: list[Tokens]) -> list[str]:
    total = Tokens(*map(sum, zip(*found, strict=True)))
    both = total.indexed + total.refresh
    return [
        f"{len(found)}, {title}",
        f"{total.peer:,}",
        *(f"{tokens:,} ({tokens / total.peer:.2f})" for tokens in (total.empty, both)),
        f"{max(each.empty / each.peer for each in found):.2f}",
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--count", type=int, default=1, help="pull requests of each project")
    parser.add_argument("--seed", default="tokens")
    parser.add_argument("--held-out", action="store_true", help="add those projects")
    add_peer_options(parser)
    options = parser.parse_args()
    programs, rows = peer_programs(options), []
    groups = {"tuned on": WORKED_ON} | ({"held out": HELD_OUT} if options.held_out else {})
    for title, projects in groups.items():
        found = []
        for project in projects:
            with scratch_clone(options.repos, project.name) as repo:
                for pull in draw_pulls(repo, options.seed, options.count):
                    found.append(compare(programs, repo, pull))
                    print(f"{project.name}#{pull.number}", found[-1], file=sys.stderr)
        rows.append(row(title, found))
    ours = ("Ours, empty cache", "Ours, base indexed, with the merge's refresh")
    print_table(("Pull requests", "PR-Agent", *ours, "Worst ratio, empty cache"), rows)


if __name__ == "__main__":
    main()
