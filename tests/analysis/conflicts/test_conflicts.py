import os
import shutil

import pytest

from ripplenote.analysis.pipeline import analyse_selection
from ripplenote.analysis.selection import select_range
from ripplenote.writing import clashes

MONEY = (
    "def total(items):\n    return sum(items) + len(items) * 2\n\n\ndef other():\n    return 1\n"
)
SHOP = {
    ".github/ripplenote.yml": "analysis: {pycg: false}",
    "shop/__init__.py": "",
    "shop/money.py": MONEY,
}
REPORT = {"shop/report.py": "from shop.money import total\n\n\ndef show():\n    return total([])\n"}
TAXED = {"shop/money.py": MONEY.replace("(items):", "(items, tax):")}
GAP = "\n\n\ndef a():\n    pass\n\n\ndef b():\n    pass\n\n\n"


@pytest.fixture
def diverge(repo, workspace):
    def make(start, on_main, on_topic):
        repo.commit("Start", SHOP | start)
        repo.branch("topic")
        repo.commit("Topic", on_topic)
        repo.switch("main")
        repo.commit("Other", on_main)
        return analyse_selection(select_range(workspace(), "main", "topic"))

    return make


def said(change):
    return [f"{c.path}:{c.line} {clashes.conflict(c, change.base_tip)}" for c in change.conflicts]


def test_the_base_gains_a_caller_of_what_the_branch_changes(diverge, repo):
    change = diverge({}, REPORT, TAXED)
    assert said(change) == [
        "shop/report.py:5 on `main` calls `total`, which this branch changes: "
        "the call lacks the required argument `tax`"
    ]
    assert (change.stale_calls, change.base_tip.commit) == ((), repo.git("rev-parse", "main"))


@pytest.mark.parametrize(
    ("edit", "fate"),
    [
        ({"shop/money.py": MONEY.replace("total", "add_up")}, "renames to `add_up`"),
        ({"shop/money.py": MONEY.partition("\n\n\n")[2]}, "removes"),
        (
            dict(zip(("shop/sums.py", "shop/money.py"), MONEY.split("\n\n\n"), strict=True)),
            "moves to `shop/sums.py`",
        ),
    ],
)
def test_the_branch_uses_what_the_base_took_away(diverge, edit, fate):
    assert (
        said(diverge({}, edit, REPORT))[0] == f"shop/report.py:1 uses `total`, which `main` {fate}"
    )


def test_a_module_that_the_base_moved(diverge):
    change = diverge({}, {"shop/money.py": None, "shop/cash.py": MONEY}, REPORT)
    assert said(change) == [
        "shop/report.py:1 uses `shop/money.py`, which `main` moves to `shop/cash.py`"
    ]


@pytest.mark.parametrize(
    ("start", "breaker", "user"),
    [
        (
            {"go.mod": "module a.invalid/a\n", "a.go": "package a\n\nfunc Sum(a int) {}\n"},
            {"a.go": "package a\n\nfunc Sum(a, b int) {}\n"},
            {"b.go": "package a\n\nfunc Use() { Sum(1) }\n"},
        ),
        (
            {"a.ts": "export function sum(\n  a: number,\n) {}\n"},
            {"a.ts": "export function sum(\n  a: number,\n  b: number,\n) {}\n"},
            {"b.ts": "import { sum } from './a'\n\nexport const use = () => sum(1)\n"},
        ),
        (
            {
                "Cargo.toml": '[package]\nname = "a"\n',
                "src/lib.rs": "mod a;\nmod b;\n",
                "src/a.rs": "pub fn sum(a: u8) {}\n",
                "src/b.rs": "\n\n",
            },
            {"src/a.rs": "pub fn sum(a: u8, b: u8) {}\n"},
            {"src/b.rs": b"\n\nfn go() { crate::a::sum(1); }\n"},
        ),
        (
            {"a/A.java": "package a;\nclass A {\n  static void sum(int a) {}\n}\n"},
            {"a/A.java": "package a;\nclass A {\n  static void sum(int a, int b) {}\n}\n"},
            {"a/B.java": "package a;\nclass B {\n  void use() { A.sum(1); }\n}\n"},
        ),
        (
            {"a.py": "class A:\n    def __init__(self):\n        pass\n"},
            {"a.py": "class A:\n    def __init__(self, b):\n        pass\n"},
            {"b.py": "from a import A as B\n\nB()\n"},
        ),
    ],
)
@pytest.mark.parametrize("side", ["base", "head"])
def test_every_language_in_both_directions(diverge, start, breaker, user, side):
    change = diverge(start, *((user, breaker) if side == "base" else (breaker, user)))
    assert [(c.path, c.line, c.side) for c in change.conflicts] == [(*user, 3, side)]


def test_lines_are_those_of_the_side_that_has_them(diverge):
    cart = f"from shop.money import total{GAP}"
    renamed = {
        "shop/money.py": MONEY.replace("total", "add_up"),
        "shop/cart.py": '"""Carts."""\n\n' + cart.replace("total", "add_up"),
    }
    change = diverge({"shop/cart.py": cart}, renamed, {"shop/cart.py": f"{cart}total([])\n"})
    assert said(change) == ["shop/cart.py:12 uses `total`, which `main` renames to `add_up`"]


def test_an_argument_added_to_an_old_call(diverge):
    start = {
        "a.py": "def f(\n    a,\n    b=1,\n):\n    pass\n",
        "b.py": "import a\na.f(\n    1,\n)\n",
    }
    change = diverge(
        start,
        {"a.py": start["a.py"].replace("    b=1,\n", "")},
        {"b.py": start["b.py"].replace("1,\n", "1,\n    b=2,\n")},
    )
    assert [(c.path, c.line) for c in change.conflicts] == [("b.py", 2)]


def test_what_one_side_breaks_alone_is_no_conflict(diverge):
    change = diverge(REPORT, {"shop/more.py": "def total():\n    pass\n"}, TAXED)
    assert (len(change.stale_calls), change.conflicts, change.warnings) == (1, (), ())


def test_a_call_that_still_fits_is_no_conflict(diverge):
    optional = {"shop/money.py": MONEY.replace("(items):", "(items, tax=0):")}
    assert diverge({}, REPORT, optional).conflicts == ()


def django(*parents, app="shop"):
    listed = "".join(f"        {(app, parent)},\n" for parent in parents)
    return f"class Migration(migrations.Migration):\n    dependencies = [\n{listed}    ]\n"


def alembic(name, parent, labels=None):
    return f"revision = {name!r}\ndown_revision: str = {parent!r}\nbranch_labels = {labels!r}\n"


@pytest.mark.parametrize(
    ("theirs", "ours", "line"),
    [
        (django("0001_initial"), django("0001_initial"), 3),
        (django("0001_initial"), django("0002_theirs"), None),
        (django("0001_initial", app="sites"), django("0001_initial", app="sites"), None),
        (alembic("b", "0001_initial"), alembic("c", "0001_initial"), 2),
        (alembic("b", "0001_initial"), alembic("c", "0001_initial", ("audit",)), None),
        (alembic("b", "0001_initial"), alembic("c", ("0001_initial", "b")), None),
    ],
)
def test_two_migrations_with_one_parent(diverge, theirs, ours, line):
    paths = (f"shop/migrations/{name}.py" for name in ("0001_initial", "0002_theirs", "0002_ours"))
    change = diverge(
        *({path: text} for path, text in zip(paths, (django(), theirs, ours), strict=True))
    )
    expected = (
        f"shop/migrations/0002_ours.py:{line} follows the migration `0001_initial`, "
        "as does `shop/migrations/0002_theirs.py` on `main`"
    )
    assert said(change) == [expected] * bool(line)


def test_textual_conflicts_are_named_and_no_merge_driver_runs(diverge, repo, tmp_path):
    repo.git("config", "merge.mine.driver", f"touch {tmp_path / 'ran'}")
    rival = {"shop/money.py": MONEY.replace("(items):", "(things):")}
    change = diverge({".gitattributes": "*.py merge=mine\n"}, rival, TAXED)
    note = "Clashes with the base were not checked, as git finds conflicts in `shop/money.py`"
    assert change.budget_notes == change.warnings == (f"{note}; resolve them.",)
    assert not (tmp_path / "ran").exists()


def test_an_old_git_is_named(diverge, tmp_path, monkeypatch):
    old = tmp_path / "bin/git"
    old.parent.mkdir()
    old.write_text(
        '#!/bin/sh\ncase "$*" in *merge-tree*) echo "usage: git merge-tree" >&2; exit 129;; '
        f'esac\nexec {shutil.which("git")} "$@"\n'
    )
    old.chmod(0o755)
    monkeypatch.setenv("PATH", f"{old.parent}{os.pathsep}{os.environ['PATH']}")
    (note,) = diverge({}, REPORT, TAXED).budget_notes
    assert note.endswith("needs git 2.38 or later.")


def test_the_repository_gains_no_objects(diverge, repo):
    assert diverge({}, REPORT, TAXED).conflicts
    assert repo.git("fsck", "--unreachable") == repo.git("status", "--short") == ""


def test_a_django_app_goes_by_its_label(diverge):
    start = {
        "shop/apps.py": "class Shop(AppConfig):\n    label = 'store'\n",
        "shop/migrations/0001_initial.py": django(),
    }
    sides = ({f"shop/migrations/0002_{n}.py": django("0001_initial", app="store")} for n in "ab")
    assert [found.path for found in diverge(start, *sides).conflicts] == [
        "shop/migrations/0002_b.py"
    ]
