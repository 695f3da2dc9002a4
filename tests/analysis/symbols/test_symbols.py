import pytest

from ripplenote.analysis.lookup import find_symbols
from ripplenote.analysis.python import outline as outlining
from ripplenote.analysis.python.comments import strip_comments
from ripplenote.analysis.python.outline import read_outline
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.writing.phrases import in_english

BODY = """(items, rate):
    total = sum(item.price * item.count for item in items)
    if total > 100:
        total -= discount(total, rate)
    return round(total, 2)
"""
CLASS = (
    "class A:\n    size = 1\n    def f(self):\n        return 1\n    def g(self):\n        pass\n"
)

ROWS = {
    "body": ("def f(): return 1", "def f(): return 2", {"f": "modified"}),
    "one and true differ": ("def f(): return 1", "def f(): return True", {"f": "modified"}),
    "parameter": ("def f(a): pass", "def f(a, b=1): pass", {"f": "signature"}),
    "async": ("def f(): pass", "async def f(): pass", {"f": "signature"}),
    "decorator": ("def f(): pass", "@cache\ndef f(): pass", {"f": "modified"}),
    "method": (CLASS, CLASS.replace("return 1", "return 2"), {"A": "modified", "A.f": "modified"}),
    "attribute": (CLASS, CLASS.replace("size = 1", "size = 2"), {"A": "modified"}),
    "new method": (CLASS, CLASS + "    def h(self): go()\n", {"A": "modified", "A.h": "added"}),
    "base": ("class A: pass", "class A(B): pass", {"A": "signature"}),
    "nested": (
        "def f():\n    async def g(): return 1",
        "def f():\n    async def g(): return 2",
        {"f": "modified", "f.g": "modified"},
    ),
    "constant": ("A = 1\nB: int = 2", "A = 1\nB: int = 3", {"B": "modified"}),
    "part of a tuple": ("a, b = 1, 2", "a, b = 1, 3", {"b": "modified"}),
    "unpacked call": ("a, b = f(1)", "a, b = f(2)", {"a": "modified", "b": "modified"}),
    "one more loaded by name": (
        "A, B = load('forms', ('A', 'B'))",
        "A, B, C = load('forms', ('A', 'B', 'C'))",
        {"C": "added"},
    ),
    "top level": ("def f(): pass", "def f(): pass\nf()", {"<module>": "modified"}),
    "script steps": (
        "if __name__ == '__main__':\n    x = 1",
        "if __name__ == '__main__':\n    x = 2",
        {"<module>": "modified"},
    ),
    "conditional": (
        "if A:\n    def f(): return 1\nelse:\n    def f(): return 2",
        "if A:\n    def f(): return 3\nelse:\n    def f(): return 2",
        {"f": "modified"},
    ),
    "indentation": (
        "def f():\n    if a:\n        b()\n        c()",
        "def f():\n    if a:\n        b()\n    c()",
        {"f": "modified"},
    ),
    "formatting": (
        "def f(a,b): return 'x'",
        'def f(\n a, b,\n):\n    return "x"',
        {"f": "cosmetic"},
    ),
    "comment": ("def f(): go()", "# Why.\ndef f(): go()", {"f": "cosmetic"}),
    "docstring": (
        CLASS,
        CLASS.replace("pass", "'Does nothing.'"),
        {"A": "cosmetic", "A.g": "cosmetic"},
    ),
    "default of None": ("def f(*, a=None): go()", "def f(*, a): go()", {"f": "signature"}),
    "value of None": ("class A:\n    a: X", "class A:\n    a: X = None", {"A": "modified"}),
    "bare return": ("def f(): return None", "def f(): return", {"f": "cosmetic"}),
    "sorted imports": ("import b, a", "import a\nimport b", {"<module>": "cosmetic"}),
    "reordered": (
        "def f(): a()\ndef g(): b()",
        "def g(): b()\n\n\ndef f(): a()",
        {"<module>": "cosmetic"},
    ),
    "alias left": (
        f"def cost{BODY}",
        f"def price{BODY}\ncost = price",
        {"price": "renamed", "cost": "added"},
    ),
    "unrelated stubs": ("def f(): pass", "def other(): pass", {"f": "removed", "other": "added"}),
    "unrelated flags": ("DEBUG = True", "CACHE = True", {"DEBUG": "removed", "CACHE": "added"}),
    "renamed constant": ("WAIT = 30", "MAX_WAIT = 30", {"MAX_WAIT": "renamed"}),
    "renamed": (f"def cost{BODY}", f"def price{BODY}", {"price": "renamed"}),
    "renamed recursion": (
        "def f(n): return f(n - 1)",
        "def g(n): return g(n - 1)",
        {"g": "renamed"},
    ),
    "renamed and edited": (
        f"def cost{BODY}",
        f"def due{BODY.replace('100', '50')}",
        {"due": "renamed"},
    ),
    "renamed class": (
        CLASS,
        CLASS.replace("class A", "class B"),
        {"B": "renamed", "B.f": "moved", "B.g": "moved"},
    ),
    "moved to a base": (
        "class A: pass\nclass B(A):\n    def f(self): return go(1)",
        "class A:\n    def f(self): return go(1)\nclass B(A): pass",
        {"A": "modified", "A.f": "moved", "B": "modified"},
    ),
}


@pytest.mark.parametrize(("before", "after", "expected"), ROWS.values(), ids=ROWS)
def test_touched_symbols(change, before, after, expected):
    found = change({"m.py": before + "\n"}, {"m.py": after + "\n"})
    assert {item.id.removeprefix("m.py::"): item.change for item in found.symbols} == expected


@pytest.mark.parametrize("edited", [False, True])
def test_a_move_between_files(change, edited):
    moved = f"def cost{BODY.replace('100', '50') if edited else BODY}"
    found = change(
        {"a.py": f"A = 1\ndef cost{BODY}", "b.py": "B = 1\n"},
        {"a.py": "A = 1\n", "b.py": f"B = 1\n{moved}"},
    )
    assert [(s.id, s.old_id, s.change, s.edited) for s in found.symbols] == [
        ("b.py::cost", "a.py::cost", "moved", edited)
    ]


def test_a_function_taken_out_of_its_factory_is_not_the_factory(change):
    steps = [f"total = total + cart.{name}(rate, day)" for name in ("net", "tax", "fee", "tip")]
    lines = ["def cost(cart, total):", *(f"    {step}" for step in steps), "    return total"]
    factory = "\n    ".join(["def make():", *lines, "return cost"])
    found = change({"m.py": f"{factory}\n"}, {"m.py": "\n".join(lines) + "\n"})
    assert {s.id: s.old_id for s in found.symbols}["m.py::cost"] == "m.py::make.cost"


def test_a_renamed_file_moves_its_symbols(change):
    found = change({"a.py": CLASS}, {"a.py": None, "b.py": CLASS})
    assert {(s.change, s.edited) for s in found.symbols} == {("moved", False)}


@pytest.mark.parametrize(
    ("old", "new", "is_renamed"),
    [
        ("(path): return open(path)", "(source): return open(source)", True),
        ("(wait=1): sleep(wait)", "(delay=1): sleep(delay)", True),
        ("(url): send(url=url)", "(base_url): send(base_url=base_url)", True),
        ("(_row): pass", "(row): return row", True),
        ("(path): ...", "(file_path): ...", True),
        ("(view): return 1", "(error): return 400 if error else 1", False),
        ("(view_name): ...", "(user_name): ...", False),
        ("(mix): self.mix = mix", "(catch): self.catch = catch", False),
        ("(timeout): sleep(timeout)", "(timeout_ms): sleep(timeout_ms / 1000)", False),
        ("(name): return find(name)", "(user): return user", False),
    ],
)
def test_a_parameter_is_renamed_only_where_it_is_used_as_before(change, old, new, is_renamed):
    found = in_english(change({"m.py": f"def f{old}"}, {"m.py": f"def f{new}"}))
    said = (*found.symbols[0].details, *(each.reason for each in found.breaking))
    assert {"renamed" in text for text in said} == {is_renamed}


def test_a_new_receiver_takes_no_parameters_place(change):
    before = "class A:\n    @staticmethod\n    def f(model): return g(model)\n"
    after = "class A:\n    @classmethod\n    def f(cls, kind): return g(kind)\n"
    details = in_english(change({"m.py": before}, {"m.py": after})).symbols[-1].details
    assert [d for d in details if "parameter" in d] == ["parameter `model` renamed to `kind`"]


def test_details(change):
    found = change(
        {"m.py": "def f(a, b=1, c=2): return a"}, {"m.py": "async def f(z, b=5, *, d): return z"}
    )
    assert in_english(found).symbols[0].details == (
        "now async",
        "parameter `a` renamed to `z`",
        "`b` now defaults to `5`",
        "new required parameter `d`",
        "parameter `c` removed",
    )


def test_declaring_the_type_of_an_attribute_adds_none(change):
    body = "    def __init__(self): pass\n    def load(self): self.a = 1\n"
    declared = "class A(B):\n    a: int = 0\n    inherited: int\n    new = 1\n"
    found = change({"m.py": f"class A(B):\n{body}"}, {"m.py": declared + body})
    assert in_english(found).symbols[0].details == ("now defines the attribute `new`",)


@pytest.mark.parametrize(
    ("before", "after", "details"),
    [
        (
            "class A:\n    a = None\n    def __init__(self): pass\n",
            "class A:\n    a: t.ClassVar[str]\n    def __init__(self): pass\n",
            (),
        ),
        (
            "class A(B):\n    b = 1\n",
            "class A(B):\n    b = 2\n    def __init_subclass__(cls): cls.a = 1\n",
            (),
        ),
        ("A = namedtuple('A', 'a')\n", "class A(NamedTuple):\n    a: int\n", ("now a class",)),
    ],
)
def test_an_attribute_that_is_only_written_another_way_stays(change, before, after, details):
    found = in_english(change({"m.py": before}, {"m.py": after}))
    assert [s.details for s in found.symbols if s.id == "m.py::A"] == [details]


def test_the_value_of_a_string_constant_is_not_shown():
    outline = read_outline(b"TOKEN = 'hunter2'\nLIMIT = 5\n__version__ = '1.2.0'\n")
    signatures = [item.signature for item in outline.definitions[1:]]
    assert signatures == ["TOKEN", "LIMIT = 5", "__version__ = '1.2.0'"]


def test_a_signature_shows_every_kind_of_parameter():
    outline = read_outline(f"'Doc.'\n@x\ndef f(a, /, *b, c: int = 1, **d): pass\n{CLASS}".encode())
    assert outline.definitions[1].signature == "def f(a, /, *b, c: int = 1, **d)"


@pytest.mark.parametrize(
    "default", ["0x" + "f" * 6000, " + ".join("x" * 600)], ids=["long", "deep"]
)
def test_a_default_that_cannot_be_printed_leaves_its_file_readable(change, breaks, default):
    before = f"def f(a, b={default}) -> {default}: pass\n"
    found = change({"shop/__init__.py": before}, {"shop/__init__.py": before.replace("a, ", "")})
    assert [s.signature for s in found.symbols] == ["def f(b=...) -> ..."]
    assert any("`b`" in found for found in breaks(before, "def f(a) -> int: pass\n"))


def test_only_the_definitions_that_differ_are_read(change, monkeypatch):
    read, tokens = [], outlining.code_tokens
    monkeypatch.setattr(outlining, "code_tokens", lambda *a: read.append(a[1]) or tokens(*a))
    before = "def _same(): return 1\ndef _edited(): return 1\n"
    change({"m.py": before}, {"m.py": "\n" + before.replace("edited():", "edited(a):")})
    assert set(read) == {"", "_edited"}


@pytest.mark.parametrize(
    "query", ["src/shop/m.py::A.f", "m.py::f", "A.f", "f()", "shop.m.A.f", "shop.A.f"]
)
def test_finding_a_symbol(repo, workspace, query):
    head = repo.commit("Add", {"src/shop/m.py": CLASS, "other.py": "def g(): f()\n"})
    assert find_symbols(snapshot_at(workspace(), head), query) == ["src/shop/m.py::A.f"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a = '#x'  # gone\n# gone\nb = 1\n", "a = '#x'\n\nb = 1\n"),
        ('"""\n# kept\n"""  # gone\r\n', '"""\n# kept\n"""\r\n'),
        ("é = f'{a:#x}' # gone", "é = f'{a:#x}'"),
        ("f('#', # gone\n", "f('#',\n"),
    ],
)
def test_stripping_comments(source, expected):
    assert strip_comments(source) == expected
