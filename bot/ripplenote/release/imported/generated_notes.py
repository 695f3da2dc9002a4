"""`.github/release.yml`, the config of GitHub's generated release notes."""

from ripplenote.release.imported.node import Node
from ripplenote.release.imported.policy import Category, Condition, Policy


def read_generated_notes(root: Node) -> Policy:
    changelog = root.child("changelog")
    categories = tuple(map(_category, changelog.children("categories")))
    exclude = _exclusions(changelog)
    return Policy(root.file, categories, exclude=exclude, warnings=root.warnings())


def _category(node: Node) -> Category:
    title, labels = node.text("title"), node.texts("labels")
    if not title:
        raise node.error("title", "is missing; give each category one")
    # `*` takes all that no earlier category did, and so leaves nothing for later ones.
    when = [Condition()] if "*" in labels else _either(labels, node.texts("authors"))
    unless = _exclusions(node) if when else (Condition(),)
    return Category(title, tuple(when), unless, exclusive=True)


def _exclusions(parent: Node) -> tuple[Condition, ...]:
    node = parent.child("exclude")
    return tuple(_either(node.texts("labels"), node.texts("authors")))


def _either(labels: tuple[str, ...], authors: tuple[str, ...]) -> list[Condition]:
    conditions = (Condition(labels=labels), Condition(authors=authors))
    return [condition for condition in conditions if condition.labels or condition.authors]
