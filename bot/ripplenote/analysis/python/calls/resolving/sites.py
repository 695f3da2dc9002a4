"""The edges that one call or use gives."""

from collections.abc import Iterator
from typing import NamedTuple

from ripplenote.analysis.python.calls.reading import inventory
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import (
    Call,
    Module,
    Scope,
    Use,
    is_reference,
)
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.calls.resolving.dispatch import Dispatch, may_call
from ripplenote.analysis.python.calls.resolving.evaluator import Evaluator
from ripplenote.analysis.python.calls.resolving.members import arguments_by_name, is_bound
from ripplenote.analysis.python.calls.resolving.values import (
    Argument,
    Container,
    Instance,
    Method,
    Property,
    Super,
    Value,
    Values,
    class_of,
    function_of,
    is_unknown,
)

# Standard functions that are given a function only to look at it.
_NEVER_CALL = frozenset(
    {"update_wrapper", "wraps", "cast", "isinstance", "callable", "getattr", "hasattr", "property"}
    | {"signature", "getsource", "getdoc", "iscoroutinefunction", "get_type_hints"}
)


class Link(NamedTuple):
    caller: Scope
    callee: Scope
    line: int  # 0 when the call is not where it was noticed.
    guessed: bool = False
    # A wrapper's call of what it wraps: true, but each use of the wrapper has its own callee.
    through_closure: bool = False
    handed_by: Scope | None = None  # Who passed the callee to a caller that runs its argument.


class Sites:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.dispatch = Dispatch(evaluator)
        self._invokers: dict[tuple[Scope, str], list[Scope]] = {}

    def of_call(
        self, module: Module, call: Call, only: Scope | None = None, word: str = ""
    ) -> list[Link]:
        """With `only`, links to other functions may be left out; it arrives under `word`."""
        scope = module.scopes[call.scope]
        targets, guesses = self._targets(scope, call, only)
        links = [Link(scope.caller, guess.function, call.line, True) for guess in guesses]
        for target in targets:
            function = target.function if isinstance(target, Method) else target
            links.append(Link(scope.caller, function, call.line))
        if not _NEVER_CALL.isdisjoint(module.words(call.function)) and not targets:
            return []
        for term in (*call.arguments, *call.keywords.values()):
            if is_reference(term) and (not word or word in module.words(term)):
                links += self._handed_over(scope, call, term, targets or [*guesses], only)
        return [link for link in links if may_call(link.caller, link.callee)]

    def _targets(
        self, scope: Scope, call: Call, only: Scope | None
    ) -> tuple[list[Method | Scope], list[Method]]:
        """What the call is known to run, and what it is guessed to."""
        evaluator, dispatch, term = self.evaluator, self.dispatch, call.function
        if type(term) is not t.Attribute:
            callees = evaluator.evaluate(scope, term)
            return [each for callee in callees for each in dispatch.targets(callee, only)], []
        owners, name = evaluator.evaluate(scope, term.owner), term.name
        if call.flags & inventory.IMPLICIT:
            instances = (owner for owner in owners if type(owner) is Instance)
            return [m for each in instances for m in dispatch.methods(each, name, only)], []
        callees = evaluator.attribute(owners, name)
        found = [each for callee in callees for each in dispatch.targets(callee, only)]
        for owner in owners:
            if class_of(owner) and not evaluator.declarer(owner, name):
                found += dispatch.overrides(owner, name, only)
        is_promised = bool(found) and all(_is_promise(each) for each in found)
        is_open = is_promised or (not found and self._is_open(owners, callees, name))
        if not is_open or (only and only.name != name):
            return found, []
        guesses = dispatch.guesses(scope, name, call)
        return found, [Method(f, Instance(f.owner or f), name) for f in guesses]

    def _is_open(self, owners: Values, members: Values, name: str) -> bool:
        """Whether the receiver is unknown, or is a mixin that counts on its host."""
        for owner in owners:
            if cls := class_of(owner):
                lineage = self.evaluator.lineage(cls)
                if any(name in each.bindings or each.field(name) for each in lineage):
                    return False
        return not owners or any(map(is_unknown, members))

    def _handed_over(
        self,
        scope: Scope,
        call: Call,
        term: Term,
        targets: list[Method | Scope],
        only: Scope | None,
    ) -> Iterator[Link]:
        """A function passed as an argument is called by the code that receives it."""
        values = [v for v in self.evaluator.evaluate(scope, term) if type(v) in (Scope, Method)]
        if not values:
            return
        is_decorator = bool(call.flags & inventory.DECORATOR)
        invokers = [
            (
                invoker,
                invoker.is_nested or (is_decorator and function.name == "__init__"),
                scope.caller if invoker is function or _calls_a_parameter(invoker) else None,
            )
            for function, name in _receiving(call, term, targets)
            for invoker in self.invokers(function, name)
        ]
        for value in values:
            for target in self.dispatch.targets(value, only):
                function = target.function if isinstance(target, Method) else target
                for invoker, is_closure, giver in invokers:
                    yield Link(invoker, function, 0, through_closure=is_closure, handed_by=giver)
                if function_of(value) and not invokers and not is_decorator:
                    yield Link(scope.caller, function, call.line)

    def invokers(self, function: Scope, parameter: str) -> list[Scope]:
        """The functions that call what `function` is given as `parameter`."""
        key = (function, parameter)
        if key not in self._invokers:
            self._invokers[key] = []  # What a recursive function sees.
            self._invokers[key] = list(dict.fromkeys(self._find_invokers(function, parameter)))
        return self._invokers[key]

    def _find_invokers(self, function: Scope, parameter: str) -> Iterator[Scope]:
        module, evaluate = function.module, self.evaluator.evaluate

        def is_given(value: Value) -> bool:
            if type(value) is Container:
                return any(map(is_given, value.elements))
            return type(value) is Argument and (value.function, value.name) == (function, parameter)

        names = [parameter]
        for word in names:
            for binding in module.bindings_of(word):
                name = binding.name or binding.holder.name
                if word == parameter and binding.term == word and binding.scope is not function:
                    continue
                if name not in names and any(map(is_given, evaluate(binding.scope, binding.term))):
                    names.append(name)
        for index in sorted({i for word in names for i in module.calls_of(word)}):
            call = module.calls[index]
            scope = module.scopes[call.scope]
            is_named = any(word in names for word in module.words(call.function))
            if is_named and any(map(is_given, evaluate(scope, call.function))):
                yield scope.caller
            elif scope.caller is function and any(map(is_given, evaluate(scope, parameter))):
                callees = evaluate(scope, call.function)
                targets = [each for f in callees for each in self.dispatch.targets(f, function)]
                for receiver, name in _receiving(call, parameter, targets):
                    yield from self.invokers(receiver, name)

    def of_use(self, module: Module, use: Use, only: Scope | None = None) -> list[Link]:
        """Reading or setting a property calls it, and a test calls the fixtures that it names."""
        scope, term = module.scopes[use.scope], use.term
        if type(term) is t.Fixture:
            return [Link(scope.caller, f, use.line) for f in self.evaluator.fixtures(scope, term)]
        if type(term) is not t.Attribute:
            return []
        owners, name = self.evaluator.evaluate(scope, term.owner), term.name
        found: list[Scope] = []
        for owner in owners:
            if type(owner) in (Instance, Super):
                methods = self.dispatch.methods(owner, name, only)
                found += (each.function for each in methods if each.function.is_property)
                for value in self.evaluator.declared(owner, name):
                    if type(value) is Property:
                        run = value.setters if use.flags & inventory.STORE else value.getters
                        found += filter(None, map(function_of, run))
        guessed = not found and not use.flags & inventory.STORE
        if guessed and any(map(is_unknown, owners)) and not any(map(class_of, owners)):
            found = self.dispatch.guesses(scope, name, None)
        return [Link(scope.caller, f, use.line, guessed) for f in found if may_call(scope, f)]


def _calls_a_parameter(function: Scope) -> bool:
    module, signature = function.module, function.signature
    names = (*signature.positional, *signature.keyword_only) if signature else ()
    calls = (module.calls[index] for name in names for index in module.calls_of(name))
    return any(c.function in names and module.scopes[c.scope].caller is function for c in calls)


def _is_promise(target: Method | Scope) -> bool:
    """A protocol's method never runs, and nothing ties it to the methods that do."""
    owner = target.function.owner if isinstance(target, Method) else None
    return owner is not None and owner.is_protocol


def _receiving(
    call: Call, term: Term, targets: list[Method | Scope]
) -> Iterator[tuple[Scope, str]]:
    """Each function and parameter that the argument `term` goes to."""
    for target in targets:
        function = target.function if isinstance(target, Method) else target
        for name, passed in arguments_by_name(function, call, is_bound(target)).items():
            if passed == term and name in function.bindings:
                yield function, name
