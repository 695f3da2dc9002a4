"""Calls whose arguments no longer fit."""

from collections.abc import Iterator

from ripplenote.analysis.change import StaleCall
from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.python.calls.reading import inventory
from ripplenote.analysis.python.calls.reading.inventory import Call, Module, Scope
from ripplenote.analysis.python.calls.resolving.binding import misfit
from ripplenote.analysis.python.calls.resolving.dispatch import may_call
from ripplenote.analysis.python.calls.resolving.members import is_bound
from ripplenote.analysis.python.calls.resolving.values import Method, Value, class_of, function_of
from ripplenote.analysis.python.calls.search import Carries, follow, starting_trails
from ripplenote.analysis.python.calls.stale.certainty import Certainty, certain
from ripplenote.analysis.python.calls.stale.decorators import keeps_signature, only_forwards
from ripplenote.analysis.staleness import Misfit


def _is_forwarder(value: Value) -> bool:
    """Such a wrapper takes anything; the function that it wraps is checked instead."""
    function = function_of(value)
    return function is not None and only_forwards(function)


class ChangedSignatures:
    def __init__(self, base: PythonCallGraph, head: PythonCallGraph) -> None:
        self._base = base
        self._sites = head.sites
        self._evaluator = head.sites.evaluator
        self._certainty = Certainty(base, head)

    def misfits(self, function: Scope, former: Scope) -> Iterator[StaleCall]:
        trails = starting_trails(self._sites, function)
        for module, word in follow(self._sites, trails, Carries(self._sites, function)):
            for index in module.calls_of(word):
                call = module.calls[index]
                if call.flags & (inventory.EXPECTS_FAILURE | inventory.IMPLICIT):
                    continue
                reason = self._misfit(module, call, function, former)
                if reason and not self._certainty.is_patched(
                    function.name, function.module, module
                ):
                    yield StaleCall(module.path, call.line, function.id, reason)

    def _misfit(self, module: Module, call: Call, function: Scope, former: Scope) -> Misfit | None:
        """The call must fail whichever function it runs, and `function` must be among them."""
        callees = certain(self._evaluator.evaluate(module.scopes[call.scope], call.function))
        if not any(map(Carries(self._sites, function).holds, callees)):
            return None
        found = None
        for callee in (each for each in callees if not _is_forwarder(each)):
            cls = class_of(callee)
            if not (self._certainty.constructs_plainly(cls) if cls else function_of(callee)):
                return None
            targets = self._targets(module.scopes[call.scope], callee)
            for target in targets:
                candidate, bound = function_of(target), is_bound(target)
                if (
                    not candidate
                    or not candidate.signature
                    or not self._is_called_as_written(target)
                ):
                    return None
                if cls and candidate.name != "__init__":
                    continue
                reason = misfit(candidate.signature, call, bound=bound)
                if reason is None:
                    return None
                if candidate is function and not self._was_broken(module, call, former, target):
                    found = reason
        return found

    def _targets(self, scope: Scope, callee: Value) -> Iterator[Method | Scope]:
        for target in self._sites.dispatch.targets(callee):
            function = function_of(target)
            if function and may_call(scope, function) and not only_forwards(function):
                yield target

    def _is_called_as_written(self, target: Method | Scope) -> bool:
        if isinstance(target, Scope):
            return keeps_signature(self._evaluator, target)
        is_first = self._certainty.is_reached_first(target.receiver, target.name)
        return is_first and keeps_signature(self._evaluator, target.function)

    def _was_broken(
        self, module: Module, call: Call, former: Scope, target: Method | Scope
    ) -> bool:
        """A call that failed before, and that this change did not write, is not its doing."""
        bound = isinstance(target, Method) and is_bound(
            Method(former, target.receiver, target.name)
        )
        if not former.signature or not misfit(former.signature, call, bound=bound):
            return False
        if module.path not in self._base.project.imports.files:
            return False
        old = self._base.project.module(module.path)
        shape = (list(module.words(call.function)), len(call.arguments), call.keywords.keys())
        return any(
            (list(old.words(each.function)), len(each.arguments), each.keywords.keys()) == shape
            for each in old.whole().calls
        )
