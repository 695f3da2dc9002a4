"""Whether a Python project is for programmers to import, or for people to run."""

import re
from collections.abc import Sequence

from ripplenote.analysis.python.projects import Project
from ripplenote.analysis.roles import PYTHON_MANIFESTS
from ripplenote.git.tree import Tree
from ripplenote.regex import Regex
from ripplenote.text import decode

_PRIVATE = Regex(r"""^[^#\n]*\bPrivate\s*::""", re.MULTILINE)
# A reusable Django app keeps a `manage.py` too, to run its tests or its demonstration.
_TRIAL_SETTINGS = Regex(
    r"""DJANGO_SETTINGS_MODULE.{1,20}?["'][\w.]*(test|example|demo|sandbox)""", re.S
)
_SERVER = Regex(
    r"^(CMD|ENTRYPOINT)\b.*\b(uvicorn|gunicorn|hypercorn|daphne|granian|uwsgi|fastapi|flask)\b",
    re.MULTILINE,
)


def is_private(tree: Tree, project: Project) -> bool:
    """Whether it has a classifier such as `Private :: Do Not Upload`."""
    return any(_PRIVATE.search(_text(tree, project.folder + name)) for name in PYTHON_MANIFESTS)


def is_django_site(tree: Tree, folders: Sequence[str]) -> bool:
    """Each of `folders` is empty or ends in a slash."""
    scripts = [path for folder in folders if (path := f"{folder}manage.py") in tree.blobs]
    return any(not _TRIAL_SETTINGS.search(_text(tree, path)) for path in scripts)


def is_service(tree: Tree, project: Project) -> bool:
    """Whether it is deployed, with a database or a server of its own."""
    has_sign = any(project.folder + name in tree.blobs for name in ("alembic.ini", "Procfile"))
    return has_sign or bool(_SERVER.search(_text(tree, f"{project.folder}Dockerfile")))


def shows_commands(pages: Sequence[str], project: Project, package: str) -> bool:
    """Whether the docs show how to run the project from a shell."""
    commands = [*map(re.escape, project.scripts), rf"python3? -m {re.escape(package)}"]
    command = rf"(?:{'|'.join(commands)})"
    inline = re.compile(rf"(?:\$ |\brun |\buvx ){command}(?![\w.-])|`{command} [^`=]+`")
    line = re.compile(rf"^[ \t]*{command}(?:[ \t]+[^\s=]|[ \t]*$)", re.MULTILINE)
    if any(map(inline.search, pages)):
        return True
    from ripplenote.markup.blocks import Code, split_code

    parts = (part for page in pages if line.search(page) for part in split_code(page))
    return any(isinstance(part, Code) and line.search(part.content) for part in parts)


def _text(tree: Tree, path: str) -> str:
    return decode(tree.read(path) or b"")
