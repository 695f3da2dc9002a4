"""Calls, imports and other uses of a name that is gone."""

import ast
from collections.abc import Iterator

from ripplenote.analysis.change import StaleCall, path_of, symbol_id
from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.python.calls.reading import inventory
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Binding, Module, Scope, Use
from ripplenote.analysis.python.calls.reading.statements import BUILTIN_NAMES
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.calls.resolving.values import class_of
from ripplenote.analysis.python.calls.search import Trail, follow
from ripplenote.analysis.python.calls.stale.certainty import Certainty, certain
from ripplenote.analysis.python.calls.variables import origins
from ripplenote.analysis.python.parsing import string_of
from ripplenote.analysis.staleness import Gone, Usage


class LostNames:
    def __init__(
        self, base: PythonCallGraph, head: PythonCallGraph, old_ids: dict[str, str]
    ) -> None:
        self._sites = head.sites
        self._evaluator = head.sites.evaluator
        self._certainty = Certainty(base, head)
        self._new_ids = {old: new for new, old in old_ids.items()}

    def uses_of(self, holder: Scope, name: str) -> Iterator[StaleCall]:
        is_module = holder.kind == "module"
        if holder.kind != "class" and not self._certainty.globals_lack(holder.module, name):
            return

        def imports_it(binding: Binding) -> bool:
            is_import = type(binding.term) is t.Import
            return is_import and self._means(binding.scope, binding.term, holder, name)

        symbol = symbol_id(holder.module.path, name if is_module else f"{holder.qualname}.{name}")
        for module, word in follow(self._sites, [Trail(name, holder)], imports_it):
            for usage, place in (*_places(module, word), *self._exports(module, word, holder)):
                if self._means(module.scopes[place.scope], place.term, holder, name):
                    if self._certainty.is_patched(name, holder.module, module):
                        break
                    yield StaleCall(
                        module.path, place.line, symbol, self._gone(usage, name, symbol)
                    )

    def _exports(self, module: Module, word: str, holder: Scope) -> Iterator[tuple[Usage, Use]]:
        """An entry of `__all__` that names nothing makes `import *` fail."""
        is_listed = holder.kind == "module" and word in (module.exports or ())
        if is_listed and "__getattr__" not in module.top.bindings:
            tree = self._evaluator.project.syntax_of(module)
            for node in ast.walk(tree) if tree else ():
                match node:
                    case ast.Assign([ast.Name("__all__"), *_], ast.List(items) | ast.Tuple(items)):
                        lines = (item.lineno for item in items if string_of(item) == word)
                        yield from (("export", Use(0, line, word, 0)) for line in lines)

    def _means(self, scope: Scope, term: Term, holder: Scope, name: str) -> bool:
        """Whether `term` can only mean the name that `holder` has lost."""
        if holder.kind == "class":
            if type(term) is not t.Attribute or term.name != name:
                return False
            owners = certain(self._evaluator.evaluate(scope, term.owner))
            was_renamed = f"{holder.id}.{name}" in self._new_ids
            classes = filter(None, map(class_of, owners))
            return any(holder in self._evaluator.lineage(cls) for cls in classes) and all(
                self._certainty.object_lacks(owner, name, was_renamed=was_renamed)
                for owner in owners
            )
        if holder.kind == "function":
            is_inside = scope is holder or scope.is_inside(holder)
            return (
                is_inside
                and term == name
                and not scope.holder_of(name)
                and name not in BUILTIN_NAMES
            )
        if type(term) is str and term in BUILTIN_NAMES and not scope.holder_of(term):
            return False
        if type(term) is t.Attribute and len(self._evaluator.evaluate(scope, term.owner)) != 1:
            return False
        chain = list(origins(self._evaluator, scope, term))
        if type(term) is str and chain == [(holder, name)]:
            return True  # A module's `__getattr__` does not serve its own code.
        # What a module gets by `import *` is judged with that module, which minds `__all__`.
        named = origins(self._evaluator, scope, term, stars=False)
        return (holder, name) in chain and all(self._only_imports(*link) for link in named)

    def _only_imports(self, holder: Scope, name: str) -> bool:
        """Whether a variable on the way has no other source, such as a fallback."""
        entries = holder.bindings.get(name)
        if entries is None:
            return holder.kind == "module" and self._certainty.module_lacks(holder.module, name)
        (_, term), *others = entries
        if type(term) is not t.Import or any(other != term for _, other in others):
            return False
        return not any(
            use.flags for use in holder.module.uses_of(term.name or "") if use.term == term
        )

    def _gone(self, usage: Usage, name: str, symbol: str) -> Gone:
        successor = self._new_ids.get(symbol)
        if successor is None:
            return Gone(usage, name)
        has_moved = path_of(successor) != path_of(symbol)
        return Gone(usage, name, "moved" if has_moved else "renamed", successor)


def _places(module: Module, word: str) -> Iterator[tuple[Usage, Use]]:
    """The calls, imports and other uses of `word` that are expected to work."""
    for index in module.calls_of(word):
        call = module.calls[index]
        if call.function and not call.flags & (inventory.EXPECTS_FAILURE | inventory.IMPLICIT):
            yield "call", Use(call.scope, call.line, call.function, call.flags)
    for use in module.uses_of(word):
        if type(use.term) is t.Import:
            if not use.flags:
                yield "import", use
        elif not use.flags & (inventory.EXPECTS_FAILURE | inventory.STORE):
            yield "use", use
