"""Removes comments from a file in any language, leaving strings and line numbers alone."""

import posixpath

from ripplenote.analysis.languages import language_of
from ripplenote.analysis.roles import role_of

# Here a line that starts with `#` is a heading or an example, and the text is the content.
_PROSE = (".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc")


def is_prose(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return name == "readme" or (name.endswith(_PROSE) and role_of(path) != "build")


def strip_comments(path: str, text: str) -> str:
    if language := language_of(path):
        return language.strip_comments(path, text)
    if is_prose(path):
        return text
    from pygments.lexers import find_lexer_class_for_filename
    from pygments.token import Comment

    lexer = find_lexer_class_for_filename(posixpath.basename(path))
    if lexer is None:
        return text
    source = text if text.endswith("\n") else text + "\n"
    tokens = [(kind, value) for _, kind, value in lexer().get_tokens_unprocessed(source)]
    if "".join(value for _, value in tokens) != source:
        return text
    code = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
    kept = "".join(
        "\n" * value.count("\n") or " " if kind[:1] == Comment and kind not in code else value
        for kind, value in tokens
    )
    return kept if source == text else kept.removesuffix("\n")
