"""One repository with its settings, cache and models: built by an entry point and handed down."""

import hashlib
import os
import re
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ripplenote.cache import Cache
from ripplenote.config.environment import Environment
from ripplenote.config.settings import Settings, load_settings
from ripplenote.errors import ConfigError
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.records import record
from ripplenote.templating import Templates
from ripplenote.text import ReadFile

if TYPE_CHECKING:
    from ripplenote.llm.models import Models


@record
class Workspace:
    repo: Repository
    read: ReadFile  # The trusted side, where config, prompts and ignore files come from.
    settings: Settings
    environment: Environment
    cache: Cache
    templates: Templates
    use_model: bool = True
    model_name: str | None = None  # From a flag, so it outranks every other source.
    transcripts: Path | None = None  # Where each step's prompt and reply are saved.
    is_local: bool = False  # No one revision is the trusted side; the user chooses what to read.
    trusted_rev: str | None = None  # Where `read` looks; None for the work tree.

    def has_link(self, path: str) -> bool:
        """Whether the trusted side has a symbolic link there, which `read` may not follow."""
        if self.trusted_rev:
            return self._trusted_tree.has_link(path)
        return os.path.islink(self.repo.root / path)

    @cached_property
    def _trusted_tree(self) -> Tree:
        return Tree(self.repo, f"{self.trusted_rev}")

    @cached_property
    def models(self) -> "Models":
        from ripplenote.llm.models import Models

        return Models(
            self.environment,
            self.settings.models,
            self.cache,
            enabled=self.use_model,
            name=self.model_name,
            transcripts=self.transcripts,
        )


def open_workspace(
    repo: Repository,
    environment: Environment,
    *,
    trusted_rev: str | None = None,
    use_model: bool = True,
    model_name: str | None = None,
    transcripts: Path | None = None,
) -> Workspace:
    """Settings come from `trusted_rev`, or with none from the user's own work tree."""
    is_local = trusted_rev is None
    if is_local and repo.bare:
        trusted_rev = repo.find_commit("HEAD") or repo.empty_tree
    read = Tree(repo, trusted_rev).read if trusted_rev else partial(_read_work_tree, repo.root)
    return Workspace(
        repo=repo,
        read=read,
        settings=load_settings(read),
        environment=environment,
        cache=Cache(_cache_folder(repo, environment)),
        templates=Templates(read),
        is_local=is_local,
        trusted_rev=trusted_rev,
        use_model=use_model,
        model_name=model_name,
        transcripts=transcripts,
    )


def _read_work_tree(root: Path, path: str) -> bytes | None:
    file = root / path
    try:
        # A link out of the repository could feed any file on the machine into a prompt.
        if not file.is_file() or not file.resolve().is_relative_to(root.resolve()):
            return None
        return file.read_bytes()
    except OSError as error:
        raise ConfigError(
            f"{path} cannot be read ({error.strerror}); check its permissions."
        ) from error


def _cache_folder(repo: Repository, environment: Environment) -> Path:
    if chosen := environment.get("RIPPLENOTE_CACHE_DIR"):
        return Path(chosen).expanduser().absolute()
    # By origin where there is one, so that a moved or second clone keeps what was paid for.
    identity = re.sub(r"^(\w+://)?[^/@]*@|^\w+://|(\.git)?/*$", "", repo.origin or str(repo.root))
    identity = identity.replace(":", "/")
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:12]
    name = re.sub(r"[^\w.-]", "_", Path(identity).name)[:40]
    return environment.user_cache() / "ripplenote" / f"{name}-{digest}"
