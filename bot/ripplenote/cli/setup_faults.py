"""What `init` and `doctor` warn of: files that are there, and will not do what was meant."""

import posixpath
import re
from collections.abc import Iterator

from ripplenote.config.settings import PATHS
from ripplenote.git.repository import Repository
from ripplenote.git.work_tree import work_tree_paths
from ripplenote.github.workflows import FOLDER, read_workflows, with_placeholder
from ripplenote.ignore import IgnoreRules
from ripplenote.regex import Regex
from ripplenote.text import decode, series

_LIKE_A_CONFIG = Regex(r"(?i)(\.github/(\w+/)?|\.config/)?\.?ripplenote\.(ya?ml|toml|json)")


def placeholder_faults(repo: Repository) -> Iterator[str]:
    if names := with_placeholder(read_workflows(repo.root)):
        yield (
            f"`OWNER` is a placeholder, so {series([f'`{name}`' for name in names])} cannot run; "
            f"in `{FOLDER}`, replace it with the account that holds the action."
        )


def config_faults(repo: Repository) -> Iterator[str]:
    used = next((path for path in PATHS if (repo.root / path).is_file()), None)
    for path in work_tree_paths(repo, "--exclude-standard"):
        if path == used or not _LIKE_A_CONFIG.fullmatch(path) or not (repo.root / path).is_file():
            continue
        is_workflow = path.startswith(f"{FOLDER}/") and re.search(
            r"(?m)^jobs:", decode((repo.root / path).read_bytes())
        )
        if not is_workflow:
            fix = f"move its settings into `{used}`" if used else f"save it as `{PATHS[0]}`"
            yield f"`{path}` is not read as the config; {fix}."


def ignore_faults(repo: Repository) -> Iterator[str]:
    listed = {
        ".llmignore",
        *work_tree_paths(repo, "--exclude-standard", "--", ":(glob)**/.llmignore"),
    }
    lists = sorted(path for path in listed if (repo.root / path).is_file())
    everything = work_tree_paths(repo) if lists else []
    for path in lists:
        folder = path.removesuffix(posixpath.basename(path))
        files = [file.removeprefix(folder) for file in everything if file.startswith(folder)]
        for number, line in enumerate(decode((repo.root / path).read_bytes()).split("\n"), 1):
            if line.strip() and not line.startswith(("#", "!")) and not _matches(line, files):
                meant = re.sub(r"^\./", "/", line.strip().replace("\\", "/"))
                fix = f"write `{meant}`" if _matches(meant, files) else "check its spelling"
                yield f"`{path}:{number}`: `{line}` matches no file, so it hides nothing; {fix}."


def _matches(rule: str, files: list[str]) -> bool:
    return any(map(IgnoreRules(lambda folder: [] if folder else [rule]).matches, files))
