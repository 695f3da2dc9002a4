"""Tools that change files. Each returns an action, and changes nothing itself."""

from typing import Annotated

from pydantic import Field

from ripplenote.assistant.editing import definitions, docstrings, folders
from ripplenote.assistant.editing.changeset import Changeset
from ripplenote.assistant.editing.source import Source
from ripplenote.assistant.errors import ToolError
from ripplenote.assistant.tools.tool import Action, FilePath
from ripplenote.assistant.view import LiveView
from ripplenote.text import count

Name = Annotated[str, "Its name within the file, such as User.save."]
Code = Annotated[str, "The whole definition, with its decorators, at any indentation."]


def create_file(view: LiveView, path: FilePath, content: str) -> Action:
    """Create a file, and any folders above it."""
    path = folders.writable(view, path)
    if view.read(path) is not None or (view.root / path).exists():
        raise ToolError(f"{path} already exists; use replace_file or edit_lines.")
    return _edit(view, f"Create {path}", Source.of(path, None).rewrite(content))


def replace_file(view: LiveView, path: FilePath, content: str) -> Action:
    """Replace all of a file's content."""
    source = _open(view, path)
    return _edit(view, f"Replace {source.path}", source.rewrite(content))


def edit_lines(
    view: LiveView,
    path: FilePath,
    start_line: Annotated[int, Field(ge=1)],
    end_line: Annotated[int, "Inclusive. One less than start_line inserts before it."],
    content: Annotated[str, "The new lines, without numbers. Empty deletes."],
) -> Action:
    """Replace, insert or delete lines of a file."""
    source = _open(view, path)
    if not start_line - 1 <= end_line <= len(source.lines):
        raise ToolError(f"That range does not fit; {path} has {count(len(source.lines), 'line')}.")
    return _edit(view, f"Edit {source.path}", source.splice(start_line, end_line, content))


def create_folder(view: LiveView, path: str) -> Action:
    """Create an empty folder."""
    return _action(view, f"Create the folder {path}", folders.create_folder(view, path))


def move_path(view: LiveView, source: str, destination: Annotated[str, "Its new path."]) -> Action:
    """Move or rename a file or a folder."""
    changes = folders.move(view, source, destination)
    title = f"Move {source} to {destination} ({count(len(changes.edits) // 2, 'file')})"
    return _action(view, title, changes, preview="")


def delete_path(view: LiveView, path: str) -> Action:
    """Delete a file, or a folder with all that it holds."""
    changes = folders.delete(view, path)
    listing = "\n".join(f"-{edit.path}" for edit in changes.edits) if changes.old_folders else None
    return _action(view, f"Delete {path}", changes, listing)


def create_definition(
    view: LiveView,
    path: FilePath,
    source: Code,
    parent: Annotated[str | None, "The class to put it in, at the end."] = None,
    after: Annotated[str | None, "The definition to put it after."] = None,
) -> Action:
    """Add one function, method or class to a file; by default at the end."""
    edited = definitions.create_definition(_open(view, path), source, parent, after)
    return _edit(view, f"Add a definition to {edited.path}", edited, must_parse=True)


def replace_definition(view: LiveView, path: FilePath, name: Name, source: Code) -> Action:
    """Replace one function, method or class, leaving the rest of the file as it is."""
    edited = definitions.replace_definition(_open(view, path), name, source)
    return _edit(view, f"Replace {name} in {edited.path}", edited, must_parse=True)


def delete_definition(view: LiveView, path: FilePath, name: Name) -> Action:
    """Delete one function, method or class."""
    edited = definitions.delete_definition(_open(view, path), name)
    return _edit(view, f"Delete {name} from {edited.path}", edited, must_parse=True)


def set_docstring(
    view: LiveView,
    path: FilePath,
    name: Annotated[str, "Such as User.save, or <module> for the file's own."],
    text: Annotated[str, "Without quotes or comment marks. Empty deletes it."],
) -> Action:
    """Create, replace or delete the docstring of one definition."""
    source = _open(view, path)
    edited = docstrings.set_docstring(source, definitions.find_definition(source, name), text)
    return _edit(view, f"Set the docstring of {name} in {edited.path}", edited, must_parse=True)


def _open(view: LiveView, given: str) -> Source:
    path = folders.writable(view, given)
    data = view.read(path)
    if data is None:
        raise ToolError(f"There is no file {path}; find it with list_files, or use create_file.")
    return Source.of(path, data)


def _edit(view: LiveView, title: str, source: Source, *, must_parse: bool = False) -> Action:
    edit = source.finish(must_parse=must_parse)
    if edit.before == edit.after:
        raise ToolError(f"That would leave {source.path} as it is.")
    return _action(view, title, Changeset((edit,)))


def _action(view: LiveView, title: str, changes: Changeset, preview: str | None = None) -> Action:
    def perform() -> str:
        changes.apply(view.root)
        return f"Done: {title}."

    return Action(title, changes.diff() if preview is None else preview, perform)
