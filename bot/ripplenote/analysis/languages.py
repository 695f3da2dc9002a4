"""Which adapter reads which file. An adapter is imported when a file first needs it."""

import posixpath
from importlib import import_module

from ripplenote.analysis.language import Language

# Each module has a `LANGUAGE`.
_ADAPTERS = {
    ".py": "ripplenote.analysis.python.adapter",
}


def language_of(path: str) -> Language | None:
    module = _ADAPTERS.get(posixpath.splitext(path)[1])
    if module is None:
        return None
    language: Language = import_module(module).LANGUAGE
    return language
