"""Asks each family of contracts what changed."""

from collections.abc import Callable, Collection, Iterable

from ripplenote.analysis.contracts.comparison import Comparison
from ripplenote.analysis.contracts.http.find import find_routes
from ripplenote.analysis.contracts.runtimes import find_runtimes
from ripplenote.analysis.contracts.values import Contract, ContractKind

# Each looks at the changed files first, and imports its readers only if they could hold a finding.
_Finders = dict[ContractKind, Callable[[Comparison], Iterable[Contract]]]


def find_contracts(comparison: Comparison, skip: Collection[str] = ()) -> tuple[Contract, ...]:
    """One for each name, with the breaking ones first. `skip` has kinds."""
    in_code = _finders_in_code() if comparison.code() else {}
    finders: _Finders = {"route": find_routes, **in_code, "runtime": find_runtimes}
    found: dict[tuple[str, str], Contract] = {}
    for kind, finder in finders.items():
        try:
            for item in () if kind in skip else finder(comparison):
                found.setdefault((item.kind, item.name), item)
        except (RecursionError, ValueError) as error:
            # Python will not print a number of more than 4,300 digits, for one.
            is_deep = isinstance(error, RecursionError)
            cause = "is nested too deeply" if is_deep else "holds a value that cannot be read"
            comparison.head.warnings.append(f"Not all {kind}s were compared: the code {cause}.")
    kinds = list(finders)
    return tuple(sorted(found.values(), key=lambda c: (not c.breaking, kinds.index(c.kind))))


def _finders_in_code() -> _Finders:
    from ripplenote.analysis.contracts.errors.deprecations import find_deprecations
    from ripplenote.analysis.contracts.errors.find import find_errors
    from ripplenote.analysis.contracts.options.find import find_options
    from ripplenote.analysis.contracts.settings.find import find_settings

    return {
        "option": find_options,
        "setting": find_settings,
        "error": find_errors,
        "deprecation": find_deprecations,
    }
