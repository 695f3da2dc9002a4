"""The steps that a project took for changes like these in its last releases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ripplenote.analysis.change import Bump
from ripplenote.git.patches import Patches
from ripplenote.intent.assessment import Statement, assess
from ripplenote.intent.titles import declared_break, parse_title
from ripplenote.intent.work import Work
from ripplenote.release.landings.grouping import group
from ripplenote.release.landings.landing import Landing
from ripplenote.release.packages import Scope
from ripplenote.release.span import Span, Spans
from ripplenote.release.versions import step_between
from ripplenote.workspace import Workspace

_RELEASES = 10
_FEWEST_RELEASES = 4
_MINORS = 3
_MOST_COMMITS = 500  # Of one release. Its newest are enough to tell that it was large.


class _Past(NamedTuple):
    is_patch: bool
    features: int  # With deprecations and removals.
    declared_break: bool


@dataclass
class Habits:
    workspace: Workspace
    spans: Spans
    patches: Patches
    scope_of: Callable[[str], Scope | None]
    _past: dict[str, _Past] = field(default_factory=dict)
    _broke: dict[str, bool] = field(default_factory=dict)

    def step_of_features(self, span: Span, features: int, *, is_declared: bool) -> Bump:
        """`patch` where that many features fit among those of its patch releases."""
        earlier = list(islice(self._earlier(span), _RELEASES))
        if len(earlier) < _FEWEST_RELEASES:
            return "minor"
        # The patch releases are the small ones, and the limit is at most one above theirs.
        most = max((self._read(x).features for x in earlier if _step(x) == "patch"), default=-1)
        if features > most + 1 or (is_declared and most < 1):
            return "minor"
        past = list(map(self._read, earlier))
        limits = range(-1, max(each.features for each in past) + 1)
        errors = {n: sum((each.features <= n) != each.is_patch for each in past) for n in limits}
        best = [n for n in limits if errors[n] == min(errors.values())]
        # Where the history leaves room between patches and minors, allow one more.
        limit = min(best[len(best) // 2], best[0] + 1)
        return "patch" if features <= limit else "minor"

    def step_of_break(self, span: Span, *, declared: bool) -> Bump:
        """`minor` where half of its last minor releases had a break of the same standing."""
        steps = ((each, _step(each)) for each in self._earlier(span))
        minors = list(islice((each for each, step in steps if step == "minor"), _MINORS))
        needed, spare = (len(minors) + 1) // 2, len(minors) // 2
        for each in minors:
            broke = self._read(each).declared_break if declared else self._broke_api(each)
            needed, spare = needed - broke, spare - (not broke)
            if not needed or spare < 0:
                break
        return "minor" if minors and not needed else "major"

    def _earlier(self, span: Span) -> Iterator[Span]:
        """The final releases before it, newest first, on the same side of 1.0."""
        tag = span.previous
        if tag is None or tag.version.prerelease or self.workspace.repo.is_shallow:
            return
        is_stable = tag.version.numbers[0] > 0
        while (earlier := self.spans.of_tag(tag)).previous:
            tag = earlier.previous
            if is_stable != (tag.version.numbers[0] > 0):
                return
            yield earlier

    def _read(self, span: Span) -> _Past:
        """By titles and paths alone."""
        if span.head not in self._past:
            landings = group(self.spans.commits(span)[:_MOST_COMMITS]).landings
            self.patches.load(unit for landing in landings for unit in landing.units)
            bumps = [self._bump(landing, self.scope_of(span.family)) for landing in landings]
            is_patch = _step(span) == "patch"
            self._past[span.head] = _Past(is_patch, bumps.count("minor"), "major" in bumps)
        return self._past[span.head]

    def _bump(self, landing: Landing, scope: Scope | None) -> Bump:
        paths = [path for unit in landing.units for path in self.patches.paths(unit)]
        if scope and not (paths := list(filter(scope.owns, paths))):
            return "none"
        declares = declared_break(landing.body) is not None
        said = Statement(parse_title(landing.title), declares_break=declares)
        bump = assess(said, Work(paths)).bump
        inner = (parse_title(commit.subject).type for commit in landing.commits[1:])
        return "minor" if bump != "major" and "feat" in inner else bump

    def _broke_api(self, span: Span) -> bool:
        from ripplenote.analysis.ranges import Range

        if span.head not in self._broke and span.start:
            scope = self.scope_of(span.family)
            ends = Range(self.workspace, span.start, span.head, scope.owns if scope else None)
            self._broke[span.head] = ends.breaks_a_promise()
        return self._broke.get(span.head, False)


def _step(span: Span) -> Bump:
    assert span.previous and span.tag
    return step_between(span.previous.version, span.tag.version)
