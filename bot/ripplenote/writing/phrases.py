"""The English for findings. It is made here, and no decision is taken from it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ripplenote.analysis.change import Break, Change, Operation, SchemaChange, SymbolChange, path_of
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.release.worded_break import WordedBreak
from ripplenote.writing.contracts import words as contracts
from ripplenote.writing.stale import why_stale
from ripplenote.writing.wording import listing

_ONE = {"was": "was", "is": "is", "has": "has", "its": "its", "s": "s"}
_MANY = {"was": "were", "is": "are", "has": "have", "its": "their", "s": ""}
# Each follows the name of what broke.
_REASONS = {
    Kind.REMOVED: "{was} removed",
    Kind.RENAMED: "{was} renamed to `{new}`",
    Kind.MOVED: "{was} moved to `{new}`",
    Kind.UNEXPORTED: "{is} no longer exported{by_name}",
    Kind.UNLISTED: "{is} no longer in `__all__`",
    Kind.NO_VALUE: "no longer {has} a value",
    Kind.HIDDEN: "{is} no longer public",
    Kind.OTHER_KIND: "{is} now {a_new}, not {a_old}",
    Kind.ASYNC: "{is} now async",
    Kind.SYNC: "{is} no longer async",
    Kind.NEEDS_INSTANCE: "now need{s} an instance",
    Kind.READ_ONLY: "{is} now read-only",
    Kind.RESULT: "now return{s} `{new}`, not `{old}`",
    Kind.OVERLOAD_REMOVED: "can no longer be called with `({old})`",
    Kind.RESULT_ADDED: "now return{s} `{new}`, not nothing",
    Kind.RESULT_REMOVED: "no longer return{s} `{old}`",
    Kind.TYPE: "{is} now `{new}`, not `{old}`",
    Kind.TYPE_PARAMETERS: "now {has} the type parameters `{new}`, not `{old}`",
    Kind.TYPE_ONLY: "{is} now exported as a type only",
    Kind.UNDOCUMENTED: "{is} now hidden from the public API",
    Kind.MARKED: "{is} now `{name}`",
    Kind.UNMARKED: "{is} no longer `{name}`",
    Kind.RECEIVER: "now take{s} `{new}`, not `{old}`",
    Kind.POINTER_RECEIVER: "now {has} a pointer receiver",
    Kind.THROWS: "now throw{s} the checked `{name}`",
    Kind.DEFAULT_REMOVED: "must now be written by every implementation",
    Kind.DEFAULT_CONSTRUCTOR_REMOVED: "can no longer be constructed without arguments",
    Kind.FIELD_ADDED: "{has} a new field, `{name}`, which breaks existing literals",
    Kind.FIELD_TYPE: "now {has} the field `{name}` as `{new}`, not `{old}`",
    Kind.PART_MARKED: "now {has} `{name}` marked `{new}`",
    Kind.PART_UNMARKED: "no longer {has} `{name}` marked `{old}`",
    Kind.VARIANT_ADDED: "{has} a new variant, `{name}`, that exhaustive matches must add",
    Kind.VARIANT_FORM: "now {has} `{name}` as a {new} variant, not a {old} variant",
    Kind.DISCRIMINANT: "now number{s} `{name}` as {new}, not {old}",
    Kind.CHOICE_REMOVED: "no longer include{s} `{name}`",
    Kind.ITEM_ADDED: "{has} a new associated item, `{name}`, that implementations must add",
    Kind.ITEM_REMOVED: "no longer {has} the associated type `{name}`",
    Kind.TRAIT_REMOVED: "no longer implement{s} `{name}`",
    Kind.SUPERTRAIT_ADDED: "now require{s} `{name}` of {its} implementations",
    Kind.SUPERTRAIT_REMOVED: "no longer {has} the supertrait `{name}`",
    Kind.FEATURE_REMOVED: "no longer {has} the feature `{name}`",
    Kind.FEATURE_NOT_DEFAULT: "no longer enable{s} the feature `{name}` by default",
    Kind.UNNAMED_PARAMETER_TYPE: "now take{s} `{new}`, not `{old}`, at position {name}",
    Kind.PARAMETER_TO_IMPLEMENT: "{has} a new parameter, `{name}`, that implementations must add",
    Kind.BASE_REMOVED: "no longer inherit{s} from `{name}`",
    Kind.FIELD_REMOVED: "no longer {has} the public field `{name}`",
    Kind.VARIANT_REMOVED: "no longer {has} the public variant `{name}`",
    Kind.ABSTRACT_ADDED: "{has} a new method, `{name}`, that implementations must add",
    Kind.REQUIRED_ADDED: "{has} a new required parameter, `{name}`",
    Kind.PARAMETER_REMOVED: "no longer take{s} the parameter `{name}`",
    Kind.CATCH_ALL_REMOVED: "no longer take{s} `{name}`",
    Kind.PARAMETER_RENAMED: "{has} {its} parameter `{name}` renamed to `{new}`",
    Kind.PARAMETER_REPLACED: "no longer take{s} the parameter `{name}`",
    Kind.POSITION: "take{s} `{name}` at position {new}, not {old}",
    Kind.PARAMETER_TYPE: "now take{s} `{name}` as `{new}`, not `{old}`",
    Kind.POSITIONAL_ONLY: "take{s} `{name}` by position only",
    Kind.KEYWORD_ONLY: "take{s} `{name}` by keyword only",
    Kind.NOW_REQUIRED: "now require{s} the parameter `{name}`",
    Kind.DEFAULT: "{has} a new default for `{name}`: `{new}`, was `{old}`",
}
# For a difference whose values may not be quoted.
_WITHHELD = {
    Kind.DEFAULT: "{has} a new default for `{name}`",
    Kind.DISCRIMINANT: "now {has} another number for `{name}`",
    Kind.CHOICE_REMOVED: "now include{s} fewer values",
    Kind.TYPE: "now {has} another type",
    Kind.RESULT: "now return{s} another type",
    Kind.FIELD_TYPE: "now {has} another type for the field `{name}`",
    Kind.PARAMETER_TYPE: "now take{s} `{name}` as another type",
}
_PYTHON_ADVICE = {
    Kind.ASYNC: "Await it.",
    Kind.SYNC: "Stop awaiting it.",
    Kind.NEEDS_INSTANCE: "Call it on an instance.",
    Kind.READ_ONLY: "Stop assigning to it.",
    Kind.REQUIRED_ADDED: "Pass `{name}`.",
    Kind.NOW_REQUIRED: "Pass `{name}`.",
    Kind.PARAMETER_REMOVED: "Stop passing `{name}`.",
    Kind.PARAMETER_RENAMED: "Write `{new}=` for `{name}=`.",
    Kind.POSITION: "Pass it, and those after it, by keyword.",
    Kind.POSITIONAL_ONLY: "Drop `{name}=` from calls.",
    Kind.KEYWORD_ONLY: "Pass it as `{name}=`.",
    Kind.DEFAULT: "Pass `{name}={old}` to keep the old behaviour.",
}
_DETAILS = {
    Kind.OTHER_KIND: "now {a_new}",
    Kind.INHERITED: "now inherited",
    Kind.ASYNC: "now async",
    Kind.SYNC: "no longer async",
    Kind.BASE_ADDED: "new {base} `{name}`",
    Kind.BASE_REMOVED: "{base} `{name}` removed",
    # Of its own text: it may inherit the name on the other side.
    Kind.FIELD_ADDED: "now defines the {field} `{name}`",
    Kind.FIELD_REMOVED: "no longer defines the {field} `{name}`",
    Kind.DECORATOR_ADDED: "new {decorator} `{opening}{name}{closing}`",
    Kind.DECORATOR_REMOVED: "{decorator} `{opening}{name}{closing}` removed",
    Kind.OPTIONAL_ADDED: "new parameter `{name}`",
    Kind.REQUIRED_ADDED: "new required parameter `{name}`",
    Kind.PARAMETER_REMOVED: "parameter `{name}` removed",
    Kind.CATCH_ALL_REMOVED: "parameter `{name}` removed",
    Kind.PARAMETER_RENAMED: "parameter `{name}` renamed to `{new}`",
    Kind.PARAMETER_REPLACED: "parameter `{new}` in place of `{name}`",
    Kind.POSITIONAL_ONLY: "`{name}` now positional-only",
    Kind.KEYWORD_ONLY: "`{name}` now keyword-only",
    Kind.NOW_REQUIRED: "`{name}` now required",
    Kind.NOW_OPTIONAL: "`{name}` now optional",
    Kind.DEFAULT: "`{name}` now defaults to `{new}`",
}
_PLURALS = {
    Kind.FIELD_ADDED: "now defines the {field}s {names}",
    Kind.FIELD_REMOVED: "no longer defines the {field}s {names}",
    Kind.OPTIONAL_ADDED: "new parameters {names}",
}
_STEPS: dict[Operation, str] = {
    "create table": "create{s} the table `{0}`",
    "drop table": "drop{s} the table `{0}`",
    "rename table": "rename{s} the table `{0}` to `{1}`",
    "add column": "add{s} the column `{0}.{1}`",
    "drop column": "drop{s} the column `{0}.{1}`",
    "alter column": "alter{s} the column `{0}.{1}`",
    "rename column": "rename{s} the column `{0}.{1}` to `{2}`",
    "add index": "add{s} an index on `{0}`",
    "drop index": "drop{s} an index",
    "add constraint": "add{s} a constraint on `{0}`",
    "drop constraint": "drop{s} a constraint on `{0}`",
    "change rows": "change{s} rows of `{0}`",
    "run code": "run{s} code on the data",
    "run sql": "run{s} SQL",
}


def reason(difference: Difference, *, plural: bool = False) -> str:
    words = _REASONS[difference.kind]
    if difference.is_withheld:
        words = _WITHHELD.get(difference.kind, "{has} an incompatible new declaration")
    return _fill(words, difference, **(_MANY if plural else _ONE))


def advice(found: Break) -> str:
    """What users must change, when the code tells."""
    if found.home or found.instead:
        return f"Import it from `{found.home}`." if found.home else f"Use `{found.instead}`."
    if found.difference.is_withheld:
        return ""
    if found.difference.kind is Kind.DEFAULT and found.difference.old.startswith("_"):
        return ""  # Users cannot pass a private name.
    by_kind = _PYTHON_ADVICE if path_of(found.id).endswith((".py", ".pyi")) else {}
    return _fill(by_kind.get(found.difference.kind, ""), found.difference)


def worded(found: Break | WordedBreak) -> WordedBreak:
    if isinstance(found, WordedBreak):
        return found
    return WordedBreak(found.id, reason(found.difference), advice(found), found.name)


def details(symbol: SymbolChange, differences: Sequence[Difference]) -> list[str]:
    """Several fields or new parameters share one phrase, and so do a base and its successor."""
    bases = [each for each in differences if each.kind in (Kind.BASE_ADDED, Kind.BASE_REMOVED)]
    if [each.kind for each in bases] == [Kind.BASE_ADDED, Kind.BASE_REMOVED]:
        # The new one often derives from the old, which is then not gone.
        swap = f"{_nouns(symbol)['base']} `{bases[0].name}` in place of `{bases[1].name}`"
        return [swap, *details(symbol, [each for each in differences if each not in bases])]
    alike: dict[object, list[Difference]] = defaultdict(list)
    for each in differences:
        alike[each.kind if each.kind in _PLURALS else each].append(each)
    return [_of_alike(symbol, group) for group in alike.values()]


def _of_alike(symbol: SymbolChange, group: Sequence[Difference]) -> str:
    if len(set(group)) == 1:
        return detail(symbol, group[0])
    names = listing([f"`{each.name}`" for each in group])
    return _PLURALS[group[0].kind].format(names=names, **_nouns(symbol))


def detail(symbol: SymbolChange, difference: Difference) -> str:
    if difference.is_withheld:
        is_default = difference.kind is Kind.DEFAULT
        return f"new default for `{difference.name}`" if is_default else "new declaration"
    return _fill(_DETAILS[difference.kind], difference, **_nouns(symbol))


def _nouns(symbol: SymbolChange) -> dict[str, str]:
    words = {"base": "base class", "field": "attribute", "decorator": "decorator"}
    words |= {"opening": "@", "closing": ""}
    path = path_of(symbol.id)
    if not path.endswith((".py", ".pyi")):
        words["base"] = "impl" if path.endswith(".rs") and symbol.kind != "trait" else "supertype"
        # Private fields are not compared, so a new one may only be newly public.
        words["field"] = "variant" if symbol.kind == "enum" else "public field"
        words["decorator"] = "annotation" if path.endswith(".java") else "decorator"
    if path.endswith(".rs"):
        words |= {"decorator": "attribute", "opening": "#[", "closing": "]"}
    return words


def step(change: SchemaChange, *, imperative: bool = False) -> str:
    return _STEPS[change.operation].format(*change.names, s="" if imperative else "s")


def in_english(change: Change) -> Any:
    """`change` as JSON and templates see it: the same fields, with its findings as text."""
    symbols = (_with(s, details=tuple(detail(s, d) for d in s.details)) for s in change.symbols)
    migrations = (_with(m, operations=tuple(map(step, m.operations))) for m in change.migrations)
    return _with(
        change,
        breaking=tuple(map(worded, change.breaking)),
        unpromised=tuple(map(worded, change.unpromised)),
        contracts=tuple(map(contracts.worded, change.contracts)),
        symbols=tuple(symbols),
        migrations=tuple(migrations),
        stale_calls=tuple(_with(c, reason=why_stale(c.reason)) for c in change.stale_calls),
    )


def _with(value: Any, **fields: object) -> Any:
    return replace(value, **fields)


def _fill(template: str, difference: Difference, **words: str) -> str:
    name, old, new = difference.name, difference.old, difference.new
    by_name = f" by `{name}`" if name else ""
    return template.format(
        name=name, old=old, new=new, a_old=_a(old), a_new=_a(new), by_name=by_name, **words
    )


def _a(noun: str) -> str:
    return f"{'an' if noun.startswith(tuple('aeio')) else 'a'} {noun}"
