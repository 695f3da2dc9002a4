"""The facts of one change. Frozen values that know nothing of GitHub or of models."""

from typing import Literal

from ripplenote.analysis.contracts.values import Contract
from ripplenote.analysis.difference import Difference
from ripplenote.analysis.staleness import Gone, Misfit
from ripplenote.git.history import Commit
from ripplenote.records import record

MODULE = "<module>"

Status = Literal["added", "removed", "modified", "renamed"]
Content = Literal["text", "binary", "symlink", "submodule"]
Role = Literal[
    "source",
    "test",
    "docs",
    "changelog",
    "example",
    "script",
    "ci",
    "build",
    "config",
    "asset",
    "translation",
    "lock",
    "generated",
    "vendored",
]
Edit = Literal["added", "removed", "modified", "signature", "moved", "renamed", "cosmetic"]
EdgeSource = Literal["pycg", "ast", "name"]
Uncommitted = Literal["index", "work tree"]
Bump = Literal["major", "minor", "patch", "none"]
Operation = Literal[
    "create table",
    "drop table",
    "rename table",
    "add column",
    "drop column",
    "alter column",
    "rename column",
    "add index",
    "drop index",
    "add constraint",
    "drop constraint",
    "change rows",
    "run code",
    "run sql",
]


def symbol_id(path: str, name: str) -> str:
    return f"{path}::{name}"


def path_of(symbol: str) -> str:
    return symbol.rpartition("::")[0]


def name_of(symbol: str) -> str:
    return symbol.rpartition("::")[2]


@record
class Hunk:
    old_start: int
    new_start: int
    heading: str
    lines: tuple[str, ...]  # Each starts with "+", "-" or a space, and has no line end.

    @property
    def new_length(self) -> int:
        return sum(line[:1] != "-" for line in self.lines)


@record
class FileChange:
    path: str
    status: Status
    old_path: str | None = None  # Set for a rename alone.
    added: int = 0
    deleted: int = 0
    content: Content = "text"
    role: Role = "source"
    area: str = ""  # The part of the project it belongs to, such as `src/auth/`.
    language: str | None = None  # None when no adapter read it: its callers are then unknown.
    hunks: tuple[Hunk, ...] = ()


@record
class SymbolChange:
    id: str
    kind: str
    change: Edit
    old_id: str | None = None
    line: int = 1  # At the head; at the base for what was removed.
    end_line: int = 1
    signature: str = ""
    old_signature: str = ""
    details: tuple[Difference, ...] = ()
    doc: str = ""
    public: bool = False
    through_member: bool = False  # A class marked only because one of its members changed.
    edited: bool = False  # Moved or renamed, and its code changed too.

    @property
    def effect(self) -> Edit:
        """On its name: a method that takes an attribute's place adds none."""
        return "modified" if self.change in ("added", "removed") and self.details else self.change


@record
class Edge:
    caller: str
    callee: str
    source: EdgeSource
    line: int = 0  # Of the call; 0 when unknown.
    # The caller runs whatever it is handed, so its own callers need not lead to this callee.
    is_relayed: bool = False


@record
class Reach:
    """A symbol that calls changed code, `distance` calls away."""

    id: str
    distance: int
    via: str  # The id it calls.
    guessed: bool = False  # Some call on the way was matched by name alone.
    line: int = 1
    area: str = ""
    role: Role = "source"


@record
class Use:
    """The text of `user` names `used` at the head, and surely means it."""

    user: str
    used: str
    is_call: bool = True
    is_edited: bool = False  # The user is part of the change.


@record
class RelatedTest:
    """A test that bears on changed code. Only a `path` is grounds to say that it reaches it."""

    id: str
    # path: by calls, fixtures or requests. likely: some step is a framework's habit or a match by
    # name. file: no way was found, but its file is named after the changed module.
    # distant: one of a crowd with a way there, which it probably does not take.
    evidence: Literal["path", "likely", "file", "distant"]
    path: str  # Where it is written, which for an inherited test is not the file in its id.
    line: int = 1
    uses: str = ""  # The id of a changed function that it calls itself, and few other tests do.


@record
class EditedTest:
    id: str
    change: Literal["added", "changed"]
    line: int = 1


@record
class EntryPoint:
    id: str
    label: str  # Such as "POST /login".
    kind: Literal["route", "command", "task"]
    line: int = 1
    is_program: bool = False  # The one command under which all the code runs.


@record
class Landmark:
    """Something that the change reaches, and that users know by name."""

    id: str
    label: str  # Such as "POST /login", "env create" or "Client.send".
    kind: Literal["route", "command", "task", "export", "subclass"]
    line: int = 1
    inherits: str = ""  # Of a subclass: the id of the changed member that it inherits.


@record
class Break:
    id: str
    difference: Difference
    name: str = ""  # As users import it, such as `flask.Flask.run`.
    instead: str = ""  # The public name to use now, when the code tells.
    home: str = ""  # The module to import it from now.
    promised: bool = True  # False when the name was importable, but never offered to users.
    members: tuple[str, ...] = ()  # What a lost base gave, where users knew only those.


@record
class StaleCall:
    path: str
    line: int
    callee: str
    reason: Gone | Misfit


@record
class Conflict:
    """A line of one side that the other side breaks, though git merges the two cleanly."""

    path: str  # With `line`, as `side` has them.
    line: int
    side: Literal["base", "head"]  # `base` is the base's tip, not the merge base.
    cause: Literal["removed", "renamed", "moved", "hidden", "changed", "same parent"]
    target: str  # The id of what the line uses, or the name of the migrations' parent.
    other: str = ""  # The target's new id, or the path of the other side's migration.
    misfit: Misfit | None = None  # How a call fails to fit a changed target.


@record
class BaseTip:
    commit: str
    branch: str = ""  # Empty when the base was not named by a branch.


@record
class Expectation:
    """An existing test gives the same input, and expects something else."""

    test: str
    before: str  # Source text, on one line.
    after: str
    line: int = 1  # Of the new value.
    subject: str = ""  # The source of what is compared with it, such as `url.query`.
    as_at: str = ""  # The base's nearest tag, if the test expected `after` there too.


@record
class DroppedTest:
    test: str
    how: Literal["removed", "skipped", "expected to fail"]
    line: int = 1  # At the head; at the base for what was removed.
    condition: str = ""  # Source text, where it does not always hold.
    has_namesake: bool = False  # Its title alone would also mean a test that stays.


@record
class DependencyChange:
    name: str
    old: str | None  # None when added; empty when unpinned.
    new: str | None  # None when removed.
    manifest: str
    development: bool = False


@record
class SchemaChange:
    operation: Operation
    names: tuple[str, ...] = ()  # The table, then the column, then any new name.


@record
class Migration:
    path: str
    operations: tuple[SchemaChange, ...] = ()


@record
class Component:
    """Something deployable: the folder of a manifest or a Dockerfile."""

    name: str
    folder: str
    owners: tuple[str, ...] = ()
    is_user: bool = False  # It calls changed code that it names, and not only through an interface.


@record
class Change:
    base: str  # The merge base.
    head: str  # A commit, or a tree for staged and uncommitted work.
    commits: tuple[Commit, ...] = ()  # Oldest first.
    files: tuple[FileChange, ...] = ()
    symbols: tuple[SymbolChange, ...] = ()
    impact: tuple[Reach, ...] = ()
    calls: tuple[Edge, ...] = ()  # Of changed symbols, those between two of them included.
    tests: tuple[str, ...] = ()  # The ids of `related_tests` and `edited_tests`: those to run.
    related_tests: tuple[RelatedTest, ...] = ()  # The strongest evidence first. Never all of them.
    edited_tests: tuple[EditedTest, ...] = ()  # Whether or not they reach anything.
    test_commands: tuple[tuple[str, ...], ...] = ()  # One argument list for each test runner.
    # The same for the tests that are edited, use a changed function, or are named after its file.
    near_test_commands: tuple[tuple[str, ...], ...] = ()
    untested: tuple[str, ...] = ()
    entry_points: tuple[EntryPoint, ...] = ()
    # What is worth naming to a reviewer, nearest first. Exports and subclasses are the nearest few.
    reaches: tuple[Landmark, ...] = ()
    # Of a changed symbol, all that are outside the diff or none; and a helper's public users.
    uses: tuple[Use, ...] = ()
    ways: tuple[tuple[str, ...], ...] = ()  # The ids from an entry point down to changed code.
    retyped: frozenset[str] = frozenset()  # What differs only to a type checker.
    only_annotates: bool = False  # The product runs as it did, whatever calls it.
    left_without: tuple[Use, ...] = ()  # Callers that do not pass a new optional parameter.
    breaking: tuple[Break, ...] = ()
    unpromised: tuple[Break, ...] = ()  # Worth a note, but no `!`, major or failed job.
    stale_calls: tuple[StaleCall, ...] = ()
    base_tip: BaseTip | None = None  # Set when the base has moved on since the merge base.
    conflicts: tuple[Conflict, ...] = ()
    expectations: tuple[Expectation, ...] = ()
    dropped_tests: tuple[DroppedTest, ...] = ()
    contracts: tuple[Contract, ...] = ()
    dependencies: tuple[DependencyChange, ...] = ()
    migrations: tuple[Migration, ...] = ()
    components: tuple[Component, ...] = ()
    owners: tuple[str, ...] = ()  # CODEOWNERS of the changed and reached files.
    warnings: tuple[str, ...] = ()
    budget_notes: tuple[str, ...] = ()  # Those `warnings` that are not for reviewers.
    uncommitted: Uncommitted | None = None  # Where `head` was read from, if it is no commit.
