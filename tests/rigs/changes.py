"""Changes made of values alone, and text that is hard to keep as text."""

from dataclasses import replace

from hypothesis import strategies as st

from ripplenote.analysis.change import (
    BaseTip,
    Break,
    Change,
    Component,
    Conflict,
    DependencyChange,
    DroppedTest,
    EditedTest,
    EntryPoint,
    Expectation,
    FileChange,
    Landmark,
    Migration,
    Reach,
    RelatedTest,
    SchemaChange,
    StaleCall,
    SymbolChange,
    Use,
)
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.staleness import Gone, Misfit

WEB = "https://git.example/o/r"
CHANGED = "core/db.py::query"
SMALL = Change(
    "b" * 40,
    "a" * 40,
    files=(FileChange("core/db.py", "modified", added=2, area="core/", language="python"),),
    symbols=(SymbolChange(CHANGED, "function", "modified", line=7),),
)
# Two edits, as one alone is seldom listed.
PAIR = replace(
    SMALL, symbols=(*SMALL.symbols, SymbolChange("core/db.py::save", "function", "modified"))
)
PIECES = (
    *"|`\\*_~[]()<>#!&$@\"'{}%;:-+=/. ",
    *("``", "```", "</details>", "-->", "<!--", "::error::", "{{ x }}", "{% x %}", "<b>", "\n"),
    *("@octocat", "&#64;octocat", "![x](y)", "[x](y)", "http://a.example/", "www.a.example/"),
    *("end", "%%", "1.", "word", "é", "日本", "\t", "<!-- ripplenote:end -->", "$$", "fa:fa-x"),
)
awkward = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


def change_with_every_fact(word):
    """`word` is in every path, name, label and reason."""
    path, other = f"a{word}/x.py", f"b{word}/y.py"
    word = word.replace(":", ";")  # A path can hold `::`, but a name cannot.
    changed = f"{path}::f{word}x"
    callers = [f"{other}::g{number}{word}x" for number in range(3)]
    return Change(
        base="b" * 40,
        head="a" * 40,
        files=(
            FileChange(path, "modified", added=9, area=path[:-4], language="python"),
            FileChange(other, "modified", added=5, area=other[:-4], language="python"),
            FileChange(path[:-4] + "z.c", "added", added=1, area=path[:-4]),
        ),
        symbols=(
            SymbolChange(
                changed,
                "function",
                "signature",
                details=(Difference(Kind.OPTIONAL_ADDED, word),),
                public=True,
            ),
            SymbolChange(f"{other}::h{word}x", "function", "added", doc=f"Does {word}"),
            SymbolChange(f"{other}::i{word}x", "function", "removed"),
        ),
        impact=(
            Reach(callers[0], 1, changed, area=other[:-4]),
            Reach(callers[1], 2, callers[0], area=other[:-4]),
            Reach(callers[2], 1, changed, guessed=True, area=other[:-4]),
            Reach(f"{other}::j{word}x", 1, f"{other}::i{word}x", area=other[:-4]),
        ),
        tests=(f"tests/t.py::test{word}x",),
        related_tests=(RelatedTest(f"tests/t.py::test{word}x", "path", "tests/t.py"),),
        edited_tests=(EditedTest(f"tests/t.py::edited{word}x", "changed"),),
        expectations=(Expectation(f"tests/t.py::expects{word}x", f"1{word}", f"2{word}"),),
        dropped_tests=(DroppedTest(f"tests/t.py::gone{word}x", "removed"),),
        reaches=(
            Landmark(callers[1], f"GET /{word}", "route"),
            Landmark(f"{other}::Sub", f"Sub{word}", "subclass", inherits=f"{path}::Base.size"),
        ),
        uses=(Use(callers[0], changed),),
        ways=((callers[1], callers[0], changed), (callers[2], f"{other}::h{word}x")),
        unpromised=(Break(f"{other}::i{word}x", Difference(Kind.REMOVED), promised=False),),
        base_tip=BaseTip("c" * 40, f"main{word}x"),
        conflicts=(Conflict(other, 8, "base", "removed", f"{other}::i{word}x"),),
        contracts=(
            Contract("route", f"PUT /{word}", "removed", path, 2, breaking=True),
            Contract(
                "setting", f"S{word}", "changed", path, 5, details=(Detail(Aspect.NOW_OPTIONAL),)
            ),
        ),
        test_commands=(("pytest", f"tests/{word}.py"),),
        near_test_commands=(("pytest", f"tests/{word}.py"),),
        untested=(changed,),
        entry_points=(EntryPoint(callers[1], word, "route"),),
        breaking=(Break(changed, Difference(Kind.UNEXPORTED, word), home=f"x{word}"),),
        stale_calls=(
            StaleCall(other, 3, changed, Gone("call", word)),
            StaleCall(other, 4, f"{path}::z", Misfit("unknown", (word,))),
        ),
        dependencies=(DependencyChange(word, word, f"2{word}", "pyproject.toml"),),
        migrations=(Migration(f"m{word}/1.py", (SchemaChange("create table", (f"{word}x",)),)),),
        components=(Component(word, path[:-4]), Component(f"{word}y", other[:-4], is_user=True)),
        owners=(f"@team{word}",),
        warnings=(f"Careful {word}",),
    )
