"""What `doctor` checks. A part that is off is no failure: rules and git alone do the main job."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, get_args

from ripplenote.cli.setup_faults import config_faults, ignore_faults, placeholder_faults
from ripplenote.config.settings import PATHS
from ripplenote.git.repository import Repository
from ripplenote.github.connection import connect
from ripplenote.github.errors import GitHubError
from ripplenote.github.workflows import missing_workflows, read_workflows
from ripplenote.llm.errors import BadReply, ModelError
from ripplenote.llm.models import Role
from ripplenote.records import record
from ripplenote.text import count, series
from ripplenote.workspace import Workspace
from ripplenote.writing.message.hook import installed_hook

if TYPE_CHECKING:
    from ripplenote.llm.model import Model

_WORKFLOW_USES = {
    "ripplenote": "pull requests",
    "ripplenote-forks": "forks",
    "ripplenote-commands": "slash commands",
}


@record
class Check:
    name: str
    status: Literal["ok", "off", "warning", "failed"]
    detail: str


def run_checks(workspace: Workspace) -> list[Check]:
    simple = (_config, _history, _cache, _token)
    return [*(check(workspace) for check in simple), *_setup(workspace.repo), *_models(workspace)]


def _config(workspace: Workspace) -> Check:
    path = next((path for path in PATHS if workspace.read(path) is not None), None)
    return Check("Config", "ok", f"`{path}` is valid." if path else f"`{PATHS[0]}` is not needed.")


def _setup(repo: Repository) -> Iterator[Check]:
    if repo.bare:
        return
    try:
        yield from (Check("Config", "warning", fault) for fault in config_faults(repo))
        yield from (Check("Private files", "warning", fault) for fault in ignore_faults(repo))
        yield from (Check("Workflows", "warning", fault) for fault in placeholder_faults(repo))
        yield from (_workflows(repo), _hook(repo))
    except OSError as error:
        yield Check("Files", "warning", f"`{error.filename}`: {error.strerror}; check its mode.")


def _workflows(repo: Repository) -> Check:
    missing = [_WORKFLOW_USES[name] for name in missing_workflows(read_workflows(repo.root))]
    if missing:
        detail = f"There is no workflow for {series(missing)}; on GitHub, run `ripplenote init`."
        return Check("Workflows", "off", detail)
    return Check("Workflows", "ok", f"There is one for {series(list(_WORKFLOW_USES.values()))}.")


def _hook(repo: Repository) -> Check:
    path = installed_hook(repo)
    if path is None:
        return Check("Hook", "off", "`ripplenote hook install` offers a message at each commit.")
    if not os.access(path, os.X_OK):
        return Check("Hook", "warning", f"Git skips `{path}`; make it executable.")
    return Check("Hook", "ok", f"`{path}`")


def _history(workspace: Workspace) -> Check:
    repo = workspace.repo
    if repo.find_commit("HEAD") is None:
        return Check("History", "failed", "There are no commits yet; make one.")
    if repo.is_shallow:
        return Check("History", "failed", "The clone is shallow; run `git fetch --unshallow`.")
    commits = count(int(repo.text("rev-list", "--count", "HEAD", "--")), "commit")
    tags = count(len(repo.tag_names()), "tag")
    branch = repo.default_branch(or_else="HEAD")
    base = (
        "name a base with `--base`" if branch == "HEAD" else f"changes are compared with `{branch}`"
    )
    return Check("History", "ok", f"{commits} and {tags}; {base}.")


def _cache(workspace: Workspace) -> Check:
    folder = workspace.cache.folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        advice = "set `RIPPLENOTE_CACHE_DIR` to a folder that you can write"
        return Check("Cache", "failed", f"`{folder}`: {error.strerror}; {advice}.")
    return Check("Cache", "ok", f"`{folder}`")


def _token(workspace: Workspace) -> Check:
    if workspace.environment.get("GITHUB_TOKEN") is None:
        return Check("GitHub", "off", "No `GITHUB_TOKEN` is set, so commands use git alone.")
    try:
        github = connect(workspace.environment, workspace.repo)
        if github is None:
            return Check("GitHub", "off", "`origin` is not on GitHub; set `GITHUB_REPOSITORY`.")
        github.default_branch()
    except GitHubError as error:
        return Check("GitHub", "failed", str(error))
    return Check("GitHub", "ok", f"The token can read `{github.owner}/{github.name}`.")


def _models(workspace: Workspace) -> Iterator[Check]:
    roles: dict[Model, list[str]] = defaultdict(list)
    for role in get_args(Role):
        if model := workspace.models.for_role(role):
            roles[model].append(role)
    if not roles:
        yield Check("Model", "off", "Rules write everything. A key or a base URL turns it on.")
    for model, uses in roles.items():
        try:
            _try(model, uses)
        except ModelError as error:
            yield Check("Model", "failed", str(error))
        else:
            yield Check("Model", "ok", f"`{model.name}` answers; it serves {series(uses)}.")


def _try(model: "Model", uses: list[str]) -> None:
    if uses == ["embeddings"]:
        model.embed("doctor", ["ready"])
        return
    with suppress(BadReply):  # Any reply shows that the address, key and name are right.
        model.text("doctor", [{"role": "user", "content": "Say: ready"}], max_output=16)
