"""Who made each change, and for whom it was the first."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from ripplenote.git.history import Commit
from ripplenote.release.history import History
from ripplenote.release.landings.landing import Landing
from ripplenote.release.values import Contributor, Entry, Person

_CO_AUTHOR = re.compile(r"^[ \t]*co-authored-by:[ \t]*([^<\n]*)<([^>\n]*)>", re.I | re.M)
_NOREPLY = re.compile(r"(?:\d+\+)?([\w\[\]-]+)@users\.noreply\.", re.ASCII)
_BOT = re.compile(
    r"\[bot\]$|[ _-]bot$|^(?:github[ -]actions?|dependabot|renovate|copilot|cursoragent)$", re.I
)
# Coding assistants sign as co-authors, from their makers' addresses.
_ASSISTANT = re.compile(
    r"(?:no-?reply|\w*(?:agent|assistant|claude|codex|gemini|antigravity|grok)[\w-]*|ai)"
    r"@(?:anthropic|openai|cursor|google|x)\.(?:com|sh|ai)",
    re.IGNORECASE,
)


def same_account(one: str, other: str) -> bool:
    """GitHub spells a bot's login with and without `[bot]`, and so do people."""
    return _account(one) == _account(other)


def is_one_of(person: Person, names: Iterable[str]) -> bool:
    own = filter(None, (person.login, person.name))
    return any(same_account(mine, name) for mine in own for name in names)


def people_of(landing: Landing, logins: Mapping[str, str]) -> tuple[Person, ...]:
    """The author first, then the other authors of its commits and their co-authors."""
    signatures = [(commit.author, commit.email) for commit in landing.authored]
    signatures += [pair for commit in landing.commits for pair in _co_authors(commit)]
    people = [
        _person(n, email, logins.get(email.lower())) for n, email in dict.fromkeys(signatures)
    ]
    if landing.hosted and (login := landing.hosted.author):
        author = next((person for person in people if person.login == login), None)
        bot = bool(_BOT.search(login))
        if author is None and len(people) == 1 and not people[0].login and not bot:
            author = replace(people[0], login=login)
        people.insert(0, author or Person(login, login, bot=bot))
    return tuple(_distinct(people) if len(people) > 1 else people)


class Roster:
    def __init__(self, history: History) -> None:
        self._history = history

    def contributors(
        self, entries: Sequence[Entry], in_range: set[str] | None
    ) -> tuple[Contributor, ...]:
        """With `in_range` None, the history cannot tell who is new."""
        everyone = [person for entry in entries for person in entry.people if not person.bot]
        aliases: dict[str, set[str]] = {}
        for person in set(everyone):
            for key in _keys(person):
                aliases.setdefault(key, set()).update(_keys(person))

        def is_new(person: Person) -> bool:
            keys = {alias for key in _keys(person) for alias in aliases.get(key, ())}
            firsts = [self._firsts[key] for key in keys if key in self._firsts]
            return in_range is not None and bool(firsts) and in_range.issuperset(firsts)

        people = sorted(_distinct(everyone), key=lambda p: p.name.casefold())
        return tuple(Contributor(person, is_new(person)) for person in people)

    @cached_property
    def _firsts(self) -> dict[str, str]:
        """The oldest commit under each name, email and login."""
        oldest: dict[tuple[str, str], str] = {}
        for commit in reversed(self._history.commits):
            oldest.setdefault((commit.author, commit.email), commit.sha)
            for signature in _co_authors(commit):
                oldest.setdefault(signature, commit.sha)
        firsts: dict[str, str] = {}
        for (name, email), sha in oldest.items():
            for key in _keys(_person(name, email, None)):
                firsts.setdefault(key, sha)
        return firsts


def _co_authors(commit: Commit) -> list[tuple[str, str]]:
    if "uthored-" not in commit.message and "UTHORED-" not in commit.message:
        return []
    return [(name.strip(), email.strip()) for name, email in _CO_AUTHOR.findall(commit.message)]


@lru_cache(maxsize=1 << 14)
def _person(name: str, email: str, login: str | None) -> Person:
    noreply = _NOREPLY.match(email)
    login = login or (noreply[1] if noreply else None)
    bot = bool(_BOT.search(name) or _BOT.search(login or "") or _ASSISTANT.fullmatch(email))
    return Person(name or login or email.partition("@")[0], login, email.lower(), bot)


def _distinct(people: Iterable[Person]) -> list[Person]:
    found: list[Person] = []
    places: dict[str, int] = {}
    for person in dict.fromkeys(people):
        place = next((places[key] for key in _keys(person) if key in places), None)
        # Two accounts are two people, whatever their names.
        if place is None or _differ(person.login, found[place].login):
            place = len(found)
            found.append(person)
        elif person.login and not found[place].login:
            found[place] = replace(found[place], login=person.login)
        places.update(dict.fromkeys(_keys(person), place))
    return found


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and not same_account(one, other))


def _keys(person: Person) -> list[str]:
    return [key.casefold() for key in (person.login, person.name, person.email) if key]


def _account(login: str) -> str:
    return login.lower().removeprefix("@").removeprefix("app/").removesuffix("[bot]")
