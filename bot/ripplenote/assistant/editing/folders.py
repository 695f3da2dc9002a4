"""Moves and deletes files and folders, checking every file that would be touched."""

import os
import stat
from dataclasses import replace

from ripplenote.assistant.editing.changeset import Changeset, FileEdit
from ripplenote.assistant.errors import Refused, ToolError
from ripplenote.assistant.paths import is_protected, normalise, on_disk
from ripplenote.assistant.view import LiveView, View

_MOST_FILES = 2000


def writable(view: View, given: str) -> str:
    """The normalised path of a file that a tool may change."""
    path = normalise(given)
    _refuse_protected(path)
    return view.check(path)


def create_folder(view: LiveView, given: str) -> Changeset:
    path = _folder(view, given)
    if on_disk(view.root, path).exists():
        raise ToolError(f"{path} already exists.")
    return Changeset(new_folders=(path,))


def delete(view: LiveView, given: str) -> Changeset:
    _refuse_protected(normalise(given))
    place = on_disk(view.root, normalise(given))
    if not place.exists():
        raise ToolError(f"There is no {given}; find its path with list_files.")
    if not place.is_dir():
        return Changeset((_removal(view, writable(view, given)),))
    top = _folder(view, given)
    files: list[str] = []
    folders = []
    for folder, inner, names in os.walk(place):
        path = (top + folder.removeprefix(str(place))).replace(os.sep, "/")
        folders.append(path)
        for name in (*inner, *names):
            member = normalise(f"{path}/{name}")
            on_disk(view.root, member)
            # Its name is not given, since that may be what is private.
            if is_protected(member) or view.privacy.is_private(member):
                raise Refused(f"{top} holds files that are out of bounds; do this by hand.")
        files += (f"{path}/{name}" for name in names)
        if len(files) > _MOST_FILES:
            raise ToolError(f"{top} holds over {_MOST_FILES:,} files; do this by hand.")
    return Changeset(tuple(_removal(view, file) for file in sorted(files)), (), tuple(folders))


def move(view: LiveView, given_source: str, given_destination: str) -> Changeset:
    removal = delete(view, given_source)
    source = normalise(given_source)
    destination = (_folder if removal.old_folders else writable)(view, given_destination)
    if f"{destination}/".startswith(f"{source}/"):
        raise ToolError(f"{source} cannot be moved into itself.")
    if on_disk(view.root, destination).exists():
        raise ToolError(f"{destination} already exists; give the new path in full, or delete it.")
    arrivals = []
    for edit in removal.edits:
        path = destination + edit.path.removeprefix(source)
        _refuse_protected(path)
        if view.shows(path) != view.shows(edit.path) or view.privacy.is_private(path):
            raise Refused("That move would change which files are withheld; do it by hand.")
        arrivals.append(FileEdit(path, None, edit.before, edit.mode))
    folders = tuple(destination + folder.removeprefix(source) for folder in removal.old_folders)
    for folder in folders:
        _refuse_protected(folder)
    return replace(removal, edits=(*arrivals, *removal.edits), new_folders=folders)


def _folder(view: View, given: str) -> str:
    path = normalise(given)
    if not path:
        raise Refused("The repository's root cannot be changed as a whole.")
    _refuse_protected(path)
    view.check_folder(path)
    return path


def _refuse_protected(path: str) -> None:
    if is_protected(path):
        raise Refused(f"{path} holds the assistant's own rules, which only a person may change.")


def _removal(view: LiveView, path: str) -> FileEdit:
    data = view.read(path)
    if data is None:
        raise ToolError(f"{path} is not a regular file; do this by hand.")
    return FileEdit(path, data, None, stat.S_IMODE((view.root / path).stat().st_mode))
