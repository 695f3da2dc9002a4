"""Compares both sides of each test that a change edits."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module

from ripplenote.analysis.change import (
    DroppedTest,
    Expectation,
    SymbolChange,
    name_of,
    path_of,
    symbol_id,
)
from ripplenote.analysis.contracts.comparison import Comparison, edits
from ripplenote.analysis.contracts.quoting import quoted
from ripplenote.analysis.difference import Kind
from ripplenote.analysis.expectations.causes import Causes
from ripplenote.analysis.expectations.checks import Check, SuiteFile, Value, unwrapped
from ripplenote.analysis.expectations.removed import is_test, may_be_test, removed_tests
from ripplenote.analysis.languages import adapter_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import enclosing, parent_of, short_name, title_of
from ripplenote.analysis.testing.lines import source_of
from ripplenote.git.tree import Tree
from ripplenote.regex import Regex
from ripplenote.text import printable

_MAY_SKIP = Regex(r"(?i)skip|fail|ignore|disabled|todo|fixme|runIf|\bx(it|test|describe)\b")
_SKIPS = Regex(r"(?i)\b(?:importor)?skip(?:test|f|now)?\(")
_SET_UP = Regex(r"(?i)(async)?set_?up|before")
_CONSTANT = Regex(r"((?:\w+(?:\.|::))*)[A-Z]\w*")
_LONGEST = 4_000


class EditedTests:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._base, self._head = comparison.base, comparison.head
        self._files = {file.path: file for file in comparison.files if file.language}
        self._read = cache(_read)
        self._causes = Causes(comparison)

    def expectations(self) -> tuple[Expectation, ...]:
        symbols = self._comparison.symbols
        edited = [s for s in symbols if _is_edited(s) and path_of(s.id) in self._files]
        tests = [item for item in edited if may_be_test(self._head, item.id)]
        if not tests:
            return ()
        gone, found = _gone_names(symbols), []
        props = [
            item.id
            for item in edited
            if not item.through_member and self._head.role(path_of(item.id)) == "test"
        ]
        for test in tests:
            old = self._checks(self._base, test.old_id or test.id)
            pairs = _changed(old, self._checks(self._head, test.id)) if old else ()
            news = [pair for pair in pairs if _differs(pair[0].expected, pair[1].expected, gone)]
            if news and is_test(self._head, test.id) and not self._is_set_up_anew(test.id, props):
                found += self._worded(test, news)
        return tuple(found)

    def dropped(self) -> tuple[DroppedTest, ...]:
        removed = (item for item in removed_tests(self._comparison) if self._used_to_run(item.test))
        return tuple(
            replace(item, has_namesake=self._has_namesake(item))
            for item in (*self._newly_skipped(), *removed)
        )

    def _used_to_run(self, test: str) -> bool:
        try:
            skip = self._read(self._base, path_of(test)).skip(name_of(test))
        except (RecursionError, SyntaxError):
            return True
        return not skip or skip.how != "skipped" or bool(skip.condition)

    def _has_namesake(self, item: DroppedTest) -> bool:
        """Whether its file has another test of its title, in another class or suite."""
        path = path_of(item.test)
        others = {symbol_id(path, name) for name in self._head.definitions(path)} - {item.test}
        return title_of(item.test) in map(title_of, others)

    def _checks(self, snapshot: Snapshot, test: str) -> list[Check]:
        try:
            return self._read(snapshot, path_of(test)).checks(name_of(test))
        except (RecursionError, SyntaxError):
            return []

    def _is_set_up_anew(self, test: str, props: Sequence[str]) -> bool:
        """Whether the change also edits the test's class, or a fixture or helper that it uses."""
        words, around = set(re.findall(r"\w+", source_of(self._head, test))), {*enclosing(test)}
        beside = {*around, symbol_id(path_of(test), "")}
        return any(
            prop in around
            or (short_name(prop) in words and short_name(prop) != short_name(test))
            or (_SET_UP.match(short_name(prop)) and parent_of(prop) in beside)
            for prop in props
            if not prop.startswith(f"{test}.")
        )

    def _worded(self, test: SymbolChange, pairs: list[tuple[Check, Check]]) -> list[Expectation]:
        found: dict[tuple[str, str], Expectation] = {}
        for old, new in sorted(pairs, key=lambda pair: pair[1].expected.line):
            texts = (new.subject, old.expected.text, new.expected.text)
            subject, before, after = (printable(unwrapped(text)) for text in texts)
            is_quotable = before != after and len(subject + before + after) < _LONGEST
            if is_quotable and not self._causes.is_the_tests_own(
                before, after, is_partial=new.is_partial
            ):
                item = Expectation(test.id, before, after, new.expected.line, subject)
                tag = self._last_tag_expecting(test.old_id or test.id, new)
                found.setdefault((before, after), replace(item, as_at=tag))
        return list(found.values())

    def _last_tag_expecting(self, test: str, check: Check) -> str:
        """The base's nearest tag, if the test expected the same there."""
        tag, tagged = self._base.view(_last_tag)
        path = path_of(test)
        if not tagged or tagged.tree.blobs.get(path) in (None, self._base.tree.blobs[path]):
            return ""
        answers = {
            c.expected.form for c in self._checks(tagged, test) if c.question == check.question
        }
        return tag if answers == {check.expected.form} else ""

    def _newly_skipped(self) -> Iterator[DroppedTest]:
        for file in self._files.values():
            may_hold_tests = file.role == "test" or file.path.endswith(".rs")
            if file.status == "added" or not may_hold_tests or not edits(file, _MAY_SKIP, "+"):
                continue
            old_path = file.old_path or file.path
            for name in self._head.definitions(file.path):
                test = symbol_id(file.path, name)
                if name not in self._base.definitions(old_path) or not may_be_test(
                    self._head, test
                ):
                    continue
                now = self._read(self._head, file.path).skip(name)
                was = now and self._read(self._base, old_path).skip(name)
                is_new = now and (not was or (was.condition and not now.condition))
                if is_new and not was:  # It may have been skipped in a way that is not read.
                    is_new = not _SKIPS.search(source_of(self._base, symbol_id(old_path, name)))
                if now and is_new and is_test(self._head, test):
                    condition = quoted(unwrapped(now.condition), name="")
                    if condition or not now.condition:
                        yield DroppedTest(test, now.how, now.line, condition)


def _read(snapshot: Snapshot, path: str) -> SuiteFile:
    """Beside each adapter is a module that reads its language's assertions."""
    reader = import_module("..assertions", adapter_of(path))
    found: SuiteFile = reader.read(path, snapshot.tree.read(path) or b"")
    return found


def _last_tag(snapshot: Snapshot) -> tuple[str, Snapshot | None]:
    repo = snapshot.tree.repo
    options = ("--tags", "--abbrev=0", "--match=*[0-9].[0-9]*")
    tag = repo.text("describe", *options, snapshot.tree.rev, ok=(0, 128))
    commit = tag and repo.find_commit(f"refs/tags/{tag}")
    return tag, snapshot.with_tree(Tree(repo, commit)) if commit else None


def _is_edited(symbol: SymbolChange) -> bool:
    return symbol.edited or symbol.change in ("modified", "signature")


def _gone_names(symbols: Sequence[SymbolChange]) -> set[str]:
    names = {short_name(s.old_id or s.id) for s in symbols if s.change in ("removed", "renamed")}
    return names | {d.name for s in symbols for d in s.details if d.kind is Kind.FIELD_REMOVED}


def _changed(old: Sequence[Check], new: Sequence[Check]) -> Iterator[tuple[Check, Check]]:
    """The questions whose one answer gave way to another."""
    asked: dict[object, tuple[list[Check], list[Check]]] = defaultdict(lambda: ([], []))
    for side, checks in enumerate((old, new)):
        for check in checks:
            asked[check.question][side].append(check)
    for before, after in asked.values():
        was, now = ({check.expected.form for check in side} for side in (before, after))
        went = [check for check in before if check.expected.form not in now]
        came = [check for check in after if check.expected.form not in was]
        if len(went) == len(came) and (len(went) == 1 or len(before) == len(after)):
            yield from zip(went, came, strict=True)


def _differs(old: Value, new: Value, gone: set[str]) -> bool:
    """Whether they surely are two values. A name may stand for what was once written out."""
    if not (old.is_data and new.is_data):
        return False
    if old.names == new.names:
        return True
    if not gone.isdisjoint(old.names - new.names):
        return False
    was, now = _CONSTANT.fullmatch(old.text), _CONSTANT.fullmatch(new.text)
    if was and now:
        return was[1] == now[1]
    small, large = sorted((old, new), key=lambda value: len(value.names))
    is_one_container = old.text[0] == new.text[0] and old.text[0] in "[{"
    return is_one_container and small.names < large.names and small.literals <= large.literals
