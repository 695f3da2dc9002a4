"""Who made each change, and for whom it was the first."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from ripplenote.regex import Regex
from ripplenote.release.identities import Keys, co_authors, keys_of, login_in
from ripplenote.release.landings.landing import Landing
from ripplenote.release.values import Contributor, Entry, Person

Knows = Callable[[Sequence[Keys]], Sequence[Keys]]

_BOT = Regex(
    r"\[bot\]$|[ _-]bot$|^(?:github[ -]actions?|dependabot|renovate|copilot|cursoragent)$", re.I
)
# Coding assistants sign as co-authors, from their makers' addresses.
_ASSISTANT = Regex(
    r"(?:no-?reply|\w*(?:agent|assistant|claude|codex|gemini|antigravity|grok)[\w-]*|ai)"
    r"@(?:anthropic|openai|cursor|google|x)\.(?:com|sh|ai)",
    re.IGNORECASE,
)
_SHORT_NAME = 5  # Many people are an `alex`.


def same_account(one: str, other: str) -> bool:
    """GitHub spells a bot's login with and without `[bot]`, and so do people."""
    return _account(one) == _account(other)


def is_one_of(person: Person, names: Iterable[str]) -> bool:
    return any(
        same_account(own, name) for name in names for own in (person.name, person.login) if own
    )


def people_of(landing: Landing, logins: Mapping[str, str]) -> tuple[Person, ...]:
    """The author first, then the other authors of its commits and their co-authors."""
    signatures = [(commit.author, commit.email) for commit in landing.authored]
    signatures += [pair for commit in landing.commits for pair in co_authors(commit.message)]
    people = [
        _person(n, email, logins.get(email.lower())) for n, email in dict.fromkeys(signatures)
    ]
    if landing.hosted and (login := landing.hosted.author):
        author = next((person for person in people if person.login == login), None)
        bot = bool(_BOT.search(login))
        if author is None and len(people) == 1 and not people[0].login and not bot:
            author = people[0]._replace(login=login)
        people.insert(0, author or Person(login, login, bot=bot))
    return _distinct(tuple(people)) if len(people) > 1 else tuple(people)


def contributors_of(entries: Sequence[Entry], earlier: Knows | None) -> tuple[Contributor, ...]:
    """`earlier` picks who contributed before; None when the history cannot tell who is new."""
    everyone = dict.fromkeys(p for entry in entries for p in entry.people if not p.bot)
    # One person can sign in several ways, and is known if any of them is.
    found = earlier(list(map(_keys, everyone))) if earlier and everyone else ()
    known = {key for keys in found for key in keys}

    def is_new(person: Person) -> bool:
        # With no email, they opened a pull request of others' commits, and git knows nothing.
        return earlier is not None and bool(person.email) and known.isdisjoint(_keys(person))

    people = sorted(_distinct(tuple(everyone)), key=lambda person: person.name.casefold())
    return tuple(Contributor(person, is_new(person)) for person in people)


@lru_cache(maxsize=1 << 14)
def _person(name: str, email: str, login: str | None) -> Person:
    login = login or login_in(email)
    bot = bool(_BOT.search(name) or _BOT.search(login or "") or _ASSISTANT.fullmatch(email))
    return Person(name or login or email.partition("@")[0], login, email.lower(), bot)


@lru_cache(maxsize=1 << 10)
def _distinct(people: tuple[Person, ...]) -> tuple[Person, ...]:
    groups: dict[int, list[Person]] = {}  # By the place of each one's first signature.
    places: dict[str, int] = {}
    everyone = list(dict.fromkeys(people))
    logins = {_squashed(person.login) for person in everyone if person.login}
    for place, person in enumerate(everyone):
        # `Ann Lee` and `ann.lee@` are the account `annlee`, where that is among the authors.
        spellings = map(
            _squashed, (person.name, person.email.partition("@")[0], person.login or "")
        )
        keys = [
            *_keys(person),
            *(f"@{x}" for x in spellings if x in logins and len(x) > _SHORT_NAME),
        ]
        members = [person]
        # One signature can show that two earlier ones were the same person's.
        for other in sorted({places[key] for key in keys if key in places}, reverse=True):
            # Two accounts are two people, whatever their names.
            if not _differ(_login(members), _login(groups[other])):
                members, place = groups.pop(other) + members, other
                keys += [key for key, at in places.items() if at == other]
        groups[place] = members
        places.update(dict.fromkeys(keys, place))
    return tuple(_named(groups[place]) for place in sorted(groups))


def _login(signatures: Sequence[Person]) -> str | None:
    return next((person.login for person in signatures if person.login), None)


def _named(signatures: Sequence[Person]) -> Person:
    full = next((person for person in signatures if " " in person.name), signatures[0])
    return signatures[0]._replace(name=full.name, login=_login(signatures))


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and not same_account(one, other))


def _keys(person: Person) -> Keys:
    return keys_of(person.name, person.email, person.login)


def _account(login: str) -> str:
    return login.lower().removeprefix("@").removeprefix("app/").removesuffix("[bot]")
