"""Recognises a variable that stands in for an import: `Cart = get_class("basket", "Cart")`."""

import re
from collections.abc import Iterable


def asks_for(name: str, lines: Iterable[str]) -> bool:
    """Whether an assignment quotes its own name, and not as the name of something that it makes."""
    text, word = " ".join(lines).replace("'", '"'), re.escape(name)
    is_made = re.search(rf'(?:\w\(|name ?=)\s*"{word}"', text)
    return not is_made and bool(re.search(rf'[".:]{word}"', text))
