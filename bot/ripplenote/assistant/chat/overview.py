"""The map of the repository in the system prompt, as detailed as there is room for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ripplenote.analysis.roles import role_of
from ripplenote.llm.tokens import clip, estimate_tokens
from ripplenote.text import count, series

_SHORT_WORDS = 10
_INTRODUCTIONS = ("__init__.", "readme", "index.", "mod.rs", "lib.rs", "doc.go", "package-info.")


def overview(descriptions: Mapping[str, str], tokens: int) -> str:
    """Full descriptions if they fit in `tokens`, then short ones, then folder summaries."""
    for text in _layouts(descriptions):
        if estimate_tokens(text) <= tokens:
            return text
    return clip(text, tokens)


def _layouts(descriptions: Mapping[str, str]) -> Iterator[str]:
    yield _by_file(descriptions)
    short = {path: _shorten(text) for path, text in descriptions.items()}
    yield _by_file(short)
    deepest = max((path.count("/") for path in short), default=0)
    is_source = {path: role_of(path) == "source" for path in short}
    rest = defaultdict(list)
    for path in short:
        if not is_source[path]:
            rest[path.partition("/")[0] if "/" in path else ""].append(path)
    sources = _by_file({path: text for path, text in short.items() if is_source[path]})
    yield "\n".join([sources, *(_summarise(name, rest[name], short) for name in sorted(rest))])
    for depth in range(min(max(deepest, 1), 8), 0, -1):
        folders = defaultdict(list)
        for path in short:
            # The product's own code keeps its detail; the rest is counted by top folder.
            folders["/".join(path.split("/")[:-1][: depth if is_source[path] else 1])].append(path)
        yield "\n".join(_summarise(name, folders[name], short) for name in sorted(folders))


def _by_file(descriptions: Mapping[str, str]) -> str:
    return "\n".join(f"{path}: {text}" if text else path for path, text in descriptions.items())


def _shorten(text: str) -> str:
    words = text.partition(". ")[0].split()
    return " ".join(words[:_SHORT_WORDS]) + ("…" if len(words) > _SHORT_WORDS else "")


def _summarise(folder: str, paths: Sequence[str], short: Mapping[str, str]) -> str:
    prefix = f"{folder}/" if folder else ""
    inside = [path.removeprefix(prefix) for path in paths]
    introductions = [name for name in inside if name.lower().startswith(_INTRODUCTIONS)]
    about = next((short[prefix + name] for name in introductions if "/" not in name), "")
    members = dict.fromkeys("".join(n.partition("/")[:2]) for n in inside if n not in introductions)
    parts = ["" if about.startswith("Empty") else about.rstrip("."), series(list(members), 12)]
    return f"{prefix or './'} ({count(len(paths), 'file')}): {'; '.join(filter(None, parts))}"
