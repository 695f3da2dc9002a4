"""Path patterns in gitignore syntax."""

import re
from collections.abc import Callable, Sequence

from pathspec import GitIgnoreSpec


def compile_pattern(pattern: str) -> re.Pattern[str] | None:
    """What to `search` a path with; None for a pattern that is malformed or negated."""
    try:
        compiled = GitIgnoreSpec.from_lines([pattern]).patterns
    except (ValueError, re.error):
        return None
    return next((item.regex for item in compiled if item.include), None)


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    valid = [line for line in patterns if compile_pattern(line.removeprefix("!"))]
    return GitIgnoreSpec.from_lines(valid).match_file
