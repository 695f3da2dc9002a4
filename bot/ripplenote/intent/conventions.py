"""How a repository writes its commit messages: from its settings, commitlint and its history."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Literal

from ripplenote.intent.commitlint import Lint, read_commitlint
from ripplenote.intent.precedents import History, Precedent
from ripplenote.intent.subjects import split_area
from ripplenote.intent.titles import Style, Title
from ripplenote.markup.trailers import split_trailers
from ripplenote.records import record
from ripplenote.workspace import Workspace

Casing = Literal["lower", "upper"]

_RECENT = 50
_HABIT = 3  # Fewer plain commits are a new repository.
_EXAMPLES = 5
_USUAL_LIMIT, _LONG_LIMIT = 72, 100


@record
class Conventions:
    style: Style = "conventional"
    casing: Casing | None = "lower"  # Of a subject's first letter; None when both are in use.
    max_title_length: int = _USUAL_LIMIT
    is_length_required: bool = False  # By a setting or commitlint, and not just usual.
    examples: tuple[str, ...] = ()
    scopes: tuple[str, ...] = ()  # Most used first.
    spellings: Mapping[str, str] = field(default_factory=dict)  # `tests` for the type `test`.
    tolerated: frozenset[Style] = frozenset()  # In a plain history, what some authors write.
    emoji_codes: bool = False  # `:bug:` rather than the picture.
    area_form: str = ""  # `{}: ` or `[{}] `, in a plain history whose titles open with an area.
    tracker_projects: tuple[str, ...] = ()
    lint: Lint = field(default_factory=Lint)
    history: History | None = None

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.lint.warnings


def read_conventions(workspace: Workspace, rev: str) -> Conventions:
    return conventions_of(workspace, read_commitlint(workspace.read), History(workspace.repo, rev))


def conventions_of(workspace: Workspace, lint: Lint, history: History) -> Conventions:
    settings = workspace.settings.message
    recent = history.recent(_RECENT)
    # A shallow clone hides the habit, so little history is no sign of a new repository.
    hidden = len(recent) < _HABIT and workspace.repo.is_shallow
    style = _detect_style(recent, lint, hidden) if settings.style == "auto" else settings.style
    alike = [precedent for precedent in recent if precedent.title.style == style]
    marked = [] if style == "plain" else history.precedents  # A plain title has no type or scope.
    titles = [p.title for p in marked if p.title.style == style]
    scopes = Counter(title.scope for title in titles if title.scope)
    area_form = _area_form(recent) if (settings.style, style) == ("auto", "plain") else ""
    if area_form:
        scopes = Counter(filter(None, (split_area(p.line)[0] for p in history.precedents)))
    limits = list(filter(None, (settings.max_title_length, lint.limit("header-max-length"))))
    often_long = sum(len(p.line) > _USUAL_LIMIT for p in recent) > len(recent) / 25
    return Conventions(
        style=style,
        casing=_linted_casing(lint) or _detect_casing([p.title for p in alike], style),
        max_title_length=min(limits, default=_LONG_LIMIT if often_long else _USUAL_LIMIT),
        is_length_required=bool(limits or lint.limit("subject-max-length")),
        examples=_examples(alike),
        scopes=lint.required("scope-enum") or tuple(name for name, _ in scopes.most_common()),
        spellings=_spellings(titles) if style == "conventional" else {},
        tolerated=_tolerated(recent, hidden)
        if (settings.style, style) == ("auto", "plain") and not area_form
        else frozenset(),
        emoji_codes=sum(title.marker.startswith(":") for title in titles) > len(titles) / 2,
        area_form=area_form,
        tracker_projects=settings.tracker_projects,
        lint=lint,
        history=history,
    )


def _detect_style(recent: Sequence[Precedent], lint: Lint, hidden: bool) -> Style:
    if lint.demands("start-with-gitmoji"):
        return "gitmoji"
    if lint.forbids("type-empty") or lint.required("type-enum"):
        return "conventional"
    styles = Counter(precedent.title.style for precedent in recent)
    marked: Style = "gitmoji" if styles["gitmoji"] > styles["conventional"] else "conventional"
    if hidden and not styles[marked]:
        return "plain"
    return "plain" if styles["plain"] > styles[marked] and styles["plain"] >= _HABIT else marked


def _area_form(recent: Sequence[Precedent]) -> str:
    opened = [p.line for p in recent if split_area(p.line)[0]]
    if len(opened) < max(_HABIT, len(recent) * 2 / 3):
        return ""
    return "[{}] " if sum(line.startswith("[") for line in opened) > len(opened) / 2 else "{}: "


def _tolerated(recent: Sequence[Precedent], hidden: bool) -> frozenset[Style]:
    if hidden:
        return frozenset(("conventional", "gitmoji"))
    styles = Counter(precedent.title.style for precedent in recent)
    return frozenset(style for style, times in styles.items() if times >= max(3, len(recent) / 8))


def _linted_casing(lint: Lint) -> Casing | None:
    capitalised = {"sentence-case", "sentencecase", "start-case", "pascal-case", "upper-case"}
    required, banned = set(lint.required("subject-case")), set(lint.banned("subject-case"))
    if banned & {"sentence-case", "sentencecase"} or (required and not required & capitalised):
        return "lower"
    return "upper" if "lower-case" in banned or (required and required <= capitalised) else None


def _detect_casing(titles: Sequence[Title], style: Style) -> Casing | None:
    words = [split_area(title.subject)[1].partition(" ")[0] for title in titles]
    upper = sum(word.isalpha() and word.istitle() for word in words)
    lower = sum(word.isalpha() and word.islower() for word in words)
    if not upper + lower:
        return "lower" if style == "conventional" else "upper"
    if style == "conventional":
        return "upper" if upper > lower else "lower"
    return "upper" if upper >= 2 * lower else "lower" if lower >= 2 * upper else None


def _spellings(titles: Sequence[Title]) -> dict[str, str]:
    """Only other forms of the same word count: `release` is a chore, but no spelling of it."""
    uses = Counter(
        (title.type, title.marker)
        for title in titles
        if title.type and title.marker.lower()[:3] == title.type[:3]
    )
    # One commit's spelling may be a slip.
    return dict(pair for pair, times in reversed(uses.most_common()) if times > 1)


def _examples(precedents: Sequence[Precedent]) -> tuple[str, ...]:
    """A few recent messages, of different types where possible, with no names or addresses."""
    seen: Counter[str | None] = Counter()
    ranked = []
    for precedent in precedents:
        ranked.append((seen[precedent.title.type], precedent))
        seen[precedent.title.type] += 1
    examples = []
    for _, precedent in sorted(ranked, key=lambda pair: pair[0])[:_EXAMPLES]:
        body = "" if precedent.commit.is_merge else split_trailers(precedent.commit.body)[0]
        opening = body.partition("\n\n")[0]
        keep = len(opening) <= 300 and not opening.startswith("* ")
        examples.append(f"{precedent.line}\n\n{opening if keep else ''}".strip())
    return tuple(examples)
