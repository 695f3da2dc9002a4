"""Who may implement a Rust trait, and which traits a type has lost."""

import re
from collections.abc import Iterator

from ripplenote.analysis.change import MODULE
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.treesitter.inventory import Facts, Term, word_of
from ripplenote.analysis.treesitter.resolving.resolver import words
from ripplenote.analysis.treesitter.resolving.values import Instance, Named, Value
from ripplenote.analysis.treesitter.rust.macros import segment
from ripplenote.analysis.treesitter.rust.shapes import ABSTRACT, BLANKET
from ripplenote.analysis.treesitter.rust.surface import RustSurface
from ripplenote.analysis.treesitter.shape import HIDDEN

# A type may have these with no `impl` of its own, or users cannot ask for them.
_UNASKED = words(
    "Send Sync Unpin UnwindSafe RefUnwindSafe Sized Drop Into TryInto ToString ToOwned"
)
_DERIVABLE = words("""
    Debug Clone Copy Default Eq PartialEq Ord PartialOrd Hash Serialize Deserialize
""")
_IMPLIED = {"Copy": "Clone", "Eq": "PartialEq", "Ord": "PartialOrd", "Error": "Display Debug"}


def is_sealed(side: RustSurface, trait: Named, seen: frozenset[Named] = frozenset()) -> bool:
    """Whether implementing it takes something that the crate does not offer."""
    required = [member for member in side.members(trait) if member.symbol.is_abstract]
    types = (part for part in trait.symbol.shape.parts if ABSTRACT in part.marks)
    if any(map(side.is_hidden, required)) or any(HIDDEN in part.marks for part in types):
        return True
    for term in trait.symbol.bases:
        base = _own_type(side, trait.file, term)
        if base is None and "seal" in word_of(term).lower():
            return True
        if base is None or base in seen:
            continue
        if not side.is_promised(base) or is_sealed(side, base, seen | {trait}):
            return True
    return any(_takes_a_token(side, method) for method in required)


def _takes_a_token(side: RustSurface, method: Named) -> bool:
    """A parameter or a result whose type only the crate can name."""
    scope = ".".join(method.name.split(".")[:-2])
    for signature in method.symbol.signatures:
        for written in (signature.result, *(each.annotation for each in signature.parameters)):
            found = resolve(side, method.file, written, scope)
            is_type = isinstance(found, Named) and found.symbol.kind in ("struct", "enum")
            if is_type and isinstance(found, Named) and not side.is_promised(found):
                return True
    return False


def resolve(side: RustSurface, file: Facts, path: str, scope: str) -> Value:
    if not re.fullmatch(r"\w+(::\w+)*", path):
        return None
    *prefix, last = path.split("::")
    leading, *rest = [*(segment(each, is_prefix=True) for each in prefix), last]
    value = side.resolver.lookup(file, leading, scope)
    for name in rest:
        value = side.resolver.member(value, name)
    return value


def of_supertraits(
    base: RustSurface, head: RustSurface, was: Named, now: Named
) -> Iterator[Difference]:
    if was.symbol.bases == now.symbol.bases:
        return
    before, after = _supertraits(base, was), _supertraits(head, now)
    if not is_sealed(base, was):
        for name in map(word_of, now.symbol.bases):
            own = after.get(name)
            if name and name not in before and not (own and _has_blanket(own)):
                yield Difference(Kind.SUPERTRAIT_ADDED, name)
    # A new supertrait from another crate may bring any of the old ones with it.
    if all(own or name in before or name in _DERIVABLE | _UNASKED for name, own in after.items()):
        for name in map(word_of, was.symbol.bases):
            own = before.get(name)
            is_offered = base.is_promised(own) if own else "seal" not in name.lower()
            if name and name not in after and name != "Sized" and is_offered:
                yield Difference(Kind.SUPERTRAIT_REMOVED, name)


def _supertraits(side: RustSurface, trait: Named) -> dict[str, Named | None]:
    found: dict[str, Named | None] = {}
    for each in filter(None, side.resolver.lineage(trait)):
        for term in each.symbol.bases:
            found[word_of(term)] = _own_type(side, each.file, term)
            found |= dict.fromkeys(_IMPLIED.get(word_of(term), "").split())
    return found


def lost_traits(base: RustSurface, head: RustSurface, was: Named, now: Named) -> list[str]:
    old_blocks, new_blocks = base.resolver.blocks(was), head.resolver.blocks(now)
    before, after = (
        {trait for block in blocks for trait in block.symbol.shape.traits}
        for blocks in (old_blocks, new_blocks)
    )
    files = {block.file.path for block in (*old_blocks, *new_blocks)}
    has_new_macro = any(_macros(head, path) - _macros(base, path) for path in files)
    has_new_derive = now.symbol.is_open and (not was.symbol.is_open or after - before - _DERIVABLE)
    if has_new_macro or has_new_derive:
        return []
    written = {
        word_of(term): _own_type(base, block.file, term)
        for block in old_blocks
        for term in block.symbol.bases
    }
    return [
        name
        for name in sorted(before - after - _UNASKED)
        if name in written or name in _DERIVABLE
        if not (own := written.get(name)) or _still_matters(base, head, own)
    ]


def _still_matters(base: RustSurface, head: RustSurface, trait: Named) -> bool:
    """A trait that is gone, or renamed, is a break of its own."""
    file = head.files.get(trait.file.path)
    symbol = file and file.symbols.get(trait.name)
    is_kept = file and symbol and not _has_blanket(Named(file, trait.name, symbol))
    return bool(is_kept) and base.is_promised(trait)


def _has_blanket(trait: Named) -> bool:
    shapes = (symbol.shape for symbol in trait.file.symbols.values() if symbol.kind == "impl")
    return any(BLANKET in shape.marks and trait.short_name in shape.traits for shape in shapes)


def _macros(side: RustSurface, path: str) -> set[tuple[str, int]]:
    """The macros that a file invokes outside its functions, numbered where one is repeated."""
    file = side.files.get(path)
    if file is None or not file.is_open:
        return set()
    found = set()
    for word in file.all_uses():
        uses = (use for use in file.uses_of(word) if use.caller == MODULE and use.term)
        calls = [use for use in uses if use.term and use.term[1] == f"{word}!"]
        found |= {(word, number) for number in range(len(calls))}
    return found


def _own_type(side: RustSurface, file: Facts, term: Term) -> Named | None:
    found = side.resolver.evaluate(file, term)
    return found.type if isinstance(found, Instance) else None
