"""Finds the code that reads a constant. Such uses count for impact, though they are not calls."""

from collections.abc import Iterator
from dataclasses import replace

from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import STORE, Binding, Scope
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.calls.resolving.evaluator import Evaluator
from ripplenote.analysis.python.calls.resolving.sites import Sites
from ripplenote.analysis.python.calls.search import Budget, Trail, follow

Variable = tuple[Scope, str]

_MAX_HOPS = 10


def readers_of(
    sites: Sites, holder: Scope, name: str, budget: Budget | None
) -> Iterator[tuple[Scope, int]]:
    """Each function or module that reads the variable, with the line."""

    def means_it(scope: Scope, term: Term) -> bool:
        return (holder, name) in origins(sites.evaluator, scope, term)

    def imports_it(binding: Binding) -> bool:
        return type(binding.term) is t.Import and means_it(binding.scope, binding.term)

    for module, word in follow(sites, [Trail(name, holder)], imports_it, budget):
        calls = (module.calls[index] for index in module.calls_of(word))
        places = [(call.scope, call.line, call.function) for call in calls]
        uses = module.uses_of(word)
        places += (u[:3] for u in uses if type(u.term) is not t.Import and not u.flags & STORE)
        for index, line, term in places:
            if means_it(module.scopes[index], term):
                yield module.scopes[index].caller, line


def origins(
    evaluator: Evaluator, scope: Scope, term: Term, hops: int = _MAX_HOPS, *, stars: bool = True
) -> Iterator[Variable]:
    """The variables that `term` names, followed back through imports; `stars` adds `import *`."""
    if type(term) is str:
        yield from _defined(evaluator, scope.holder_of(term) or scope.module.top, term, hops, stars)
    elif isinstance(term, t.Attribute | t.Import) and (name := term.name):
        source = term.owner if isinstance(term, t.Attribute) else replace(term, name=None)
        for owner in evaluator.evaluate(scope, source):
            is_module = isinstance(owner, Scope) and owner.kind == "module"
            holder = owner if is_module else evaluator.declarer(owner, name)
            if isinstance(holder, Scope):
                yield from _defined(evaluator, holder, name, hops, stars)


def _defined(
    evaluator: Evaluator, holder: Scope, name: str, hops: int, stars: bool
) -> Iterator[Variable]:
    yield holder, name
    module = holder.module
    entries = holder.bindings.get(name) or [
        (0, replace(star, name=name)) for star in module.stars if stars
    ]
    for index, term in entries:
        if hops and type(term) is t.Import:
            yield from origins(evaluator, module.scopes[index], term, hops - 1, stars=stars)
