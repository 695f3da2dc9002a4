"""The rule writer: the purpose where the author recorded one, then what matters most."""

from collections.abc import Sequence

from ripplenote.analysis.change import MODULE, Change, FileChange, path_of
from ripplenote.markdown import code
from ripplenote.text import count, series
from ripplenote.writing.proposal import Proposal
from ripplenote.writing.summary.areas import ELSEWHERE, Area, divide
from ripplenote.writing.summary.ranking import Edited, edits_by_file, rank_edits
from ripplenote.writing.summary.rules import purpose
from ripplenote.writing.summary.rules.files import file_clauses, file_names
from ripplenote.writing.summary.rules.markup import plain
from ripplenote.writing.summary.rules.symbols import is_test, symbol_clauses, test_clauses
from ripplenote.writing.summary.wording import Row, Wording, clip, sentence


def word_by_rules(change: Change, proposal: Proposal, subject: str) -> Wording:
    return _Writer(change).word(proposal, subject)


class _Writer:
    def __init__(self, change: Change) -> None:
        self.change = change
        self.edits = edits_by_file(change)
        self.areas = divide(change)
        self.tests = frozenset(change.tests)
        self.cosmetic = {path_of(s.id) for s in change.symbols if s.change == "cosmetic"}
        self.migrations = {m.path: m.operations for m in change.migrations if m.operations}

    def word(self, proposal: Proposal, subject: str) -> Wording:
        if not self.areas:
            return Wording("No files changed.")
        entries = purpose.changelog_entries(self.change)
        main = self._main_areas()
        why = self._purpose(entries, proposal, subject)
        files = [file for area in main for file in area.files]
        rows = self._rows() if self._needs_table(main) else ()
        if rows:
            lead = why or self._headline(main)
        else:
            what = sentence("; ".join(self._clauses(files)[:4]))
            lead = " ".join(filter(None, (why, what, self._support(main))))
        is_about_this = len(entries) == 1 and len(self.areas) > 1
        return Wording(lead, rows, entries[0] if is_about_this else "")

    def _main_areas(self) -> list[Area]:
        """The areas that the change is about; the others only come with it."""
        code_areas = [area for area in self.areas if area.is_code]
        if any(self._named(area.files) or not self._is_cosmetic(area.files) for area in code_areas):
            return code_areas
        others = [area for area in self.areas if area.name != "Changelog"] or self.areas
        largest = max(map(_written_size, others))
        main = [area for area in others if _written_size(area) * 5 >= largest]
        return sorted(main, key=_written_size, reverse=True)

    def _needs_table(self, main: list[Area]) -> bool:
        files = [file for area in main for file in area.files]
        if len(main) == 1:
            return len(self.areas) > 2 and len(self._named(files)) > 8
        spread = len({file.area for file in files}) > 1 and main[0].is_code
        return len(main) > 3 or len(self._named(files)) > (2 if spread else 5)

    def _purpose(self, entries: list[str], proposal: Proposal, subject: str) -> str:
        said = f"{subject} {proposal.title} {proposal.body}"
        if len(self.areas) > 1 and len(entries) > 3:
            return f"The changelog gains {count(len(entries), 'entry', 'entries')}."
        recorded = entries if len(self.areas) > 1 else []
        if news := [entry for entry in recorded if not purpose.repeats(entry, said)]:
            shown = news[: 2 if len("".join(news[:2])) < 260 else 1]
            more = len(entries) - len(shown)
            rest = f" (The changelog has {count(more, 'more entry', 'more entries')}.)"
            return " ".join(shown) + (rest if more else "")
        for ticket in proposal.tickets:
            if ticket.title and not purpose.repeats(ticket.title, said):
                return f"For {ticket.key}, “{clip(ticket.title, 140)}”."
        return next((text for text in self._documented() if not purpose.repeats(text, said)), "")

    def _documented(self) -> list[str]:
        """What the docstring of the main new definition says, or a lone note on a changed one."""
        source = [file for file in self.change.files if file.role == "source"]
        ranked = rank_edits(self._named(source))
        texts = [
            f"New {code(edit.name)}: {purpose.brief(plain(edit.symbol.doc))}"
            for edit in ranked[:1]
            if edit.symbol.change == "added" and plain(edit.symbol.doc)
        ]
        notes = purpose.version_notes(self.change)
        return texts + notes if len(notes) == 1 else texts

    def _headline(self, main: list[Area]) -> str:
        files = [file for area in main for file in area.files]
        named = rank_edits(self._named(files)) if main[0].is_code else []
        api = [e for e in named if e.symbol.public and e.symbol.change != "modified"]
        if api:
            return sentence("; ".join(symbol_clauses(api)[:2]))
        if named:
            largest = sorted(named, key=lambda edit: -edit.size)[:2]
            return f"The largest edits are to {series([code(edit.name) for edit in largest])}."
        return sentence("; ".join(self._clauses(main[0].files)[:2]))

    def _rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(area.name, sentence(self._row_text(area)).removesuffix("."))
            for area in self.areas
            if area.name != "Changelog"
        )

    def _row_text(self, area: Area) -> str:
        if area.name == ELSEWHERE:
            return count(len(area.files), "more file")
        return "; ".join(self._clauses(area.files, area.name)[:4])

    def _clauses(self, files: Sequence[FileChange], inside: str = "") -> list[str]:
        clauses = [step for file in files for step in self.migrations.get(file.path, ())][:3]
        files = [file for file in files if file.path not in self.migrations]
        renamed = [file for file in files if file.status == "renamed"]
        source = [f for f in files if f.role in ("source", "script") and self._named([f])]
        tests = [f for f in files if f.role == "test" and self._tests([f])]
        spoken = {file.path for file in (*source, *tests, *renamed)}
        rest = [file for file in files if file.path not in spoken]
        cosmetic = [file for file in rest if self._is_cosmetic([file])]
        entries = [e for f in rest if f.role == "changelog" for e in purpose.new_entries(f)]
        if entries and len(files) == 1:
            what = f"“{entries[0].rstrip('.')}”" if len(entries) == 1 else f"{len(entries)} entries"
            return [f"adds {what} to {file_names(files, inside)}"]
        clauses += file_clauses(renamed, inside)
        moved_along = {file.path for file in renamed}
        edits = [
            edit
            for edit in self._named(source)
            if edit.symbol.change != "moved" or path_of(edit.symbol.id) not in moved_along
        ]
        clauses += symbol_clauses(edits)
        if in_tests := test_clauses(self._named(tests), self.tests):
            place = "" if inside else f" in {file_names(tests)}"
            clauses.append(series(in_tests) + place)
        if source and clauses:
            # Imports and docstrings that follow from the named edits would only bury them.
            rest = [file for file in rest if file.language is None or file.status != "modified"]
            cosmetic = []
        exact = file_clauses(rest, inside)
        if not cosmetic or (len(exact) == 1 and exact[0].startswith("replaces")):
            return clauses + exact
        place = "" if cosmetic[0].path == inside else f" in {file_names(cosmetic, inside)}"
        others = file_clauses([file for file in rest if not self._is_cosmetic([file])], inside)
        return [*clauses, *others, f"edits only comments, docstrings or formatting{place}"]

    def _support(self, main: list[Area]) -> str:
        parts = []
        for area in self.areas:
            if area in main or area.name == "Changelog":
                continue
            tests = self._tests(area.files) if area.name == "Tests" else []
            if new := sum(edit.symbol.change == "added" for edit in tests):
                parts.append(f"adds {count(new, 'test')}")
            elif gone := sum(edit.symbol.change == "removed" for edit in tests):
                parts.append(f"removes {count(gone, 'test')}")
            elif tests:
                parts.append(f"updates {count(len(tests), 'test')}")
            else:
                statuses = {file.status for file in area.files}
                verb = "adds" if statuses == {"added"} else "updates"
                verb = "removes" if statuses == {"removed"} else verb
                parts.append(f"{verb} {file_names(area.files)}")
        return f"Also {_joined(parts)}." if parts else ""

    def _named(self, files: Sequence[FileChange]) -> list[Edited]:
        return [edit for file in files for edit in self.edits[file.path] if edit.name != MODULE]

    def _tests(self, files: Sequence[FileChange]) -> list[Edited]:
        return [edit for edit in self._named(files) if is_test(edit, self.tests)]

    def _is_cosmetic(self, files: Sequence[FileChange]) -> bool:
        return all(file.path in self.cosmetic and not self.edits[file.path] for file in files)


def _written_size(area: Area) -> int:
    """Lines that a person wrote. A lock file's thousands count as one."""
    return sum(1 if f.role == "lock" else max(f.added + f.deleted, 1) for f in area.files)


def _joined(clauses: list[str]) -> str:
    """Join clauses, saying a verb once where neighbours share it."""
    groups: dict[str, list[str]] = {}
    for clause in clauses:
        verb, _, what = clause.partition(" ")
        groups.setdefault(verb, []).append(what)
    merged = []
    for verb, objects in groups.items():
        flat = [part for what in objects for part in what.replace("` and `", "`\0`").split("\0")]
        merged.append(f"{verb} {series(flat)}")
    return "; ".join(merged) if any(" and " in part for part in merged) else series(merged)
