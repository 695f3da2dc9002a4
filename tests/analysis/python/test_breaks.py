import pytest

from ripplenote.analysis.ranges import Range

F = "def f(a): return a\n"
GETTER = "class A:\n    @property\n    def x(self): pass\n"
ENCODER = "import json\nclass A(json.JSONEncoder):\n    x = 1\n"
DATA = "@dataclass\nclass A:\n    a: int\n"
STORE = "class A(ABC):\n    def get(self): pass\n"
PUT, ABSTRACT = "    def put(self): pass\n", "    @abstractmethod\n"
MODES = "class Mode(Enum):\n    A = auto()\n    B = auto()\n"
MIXED = "__all__ = ['A']\nclass B:\n    def f(self): pass\nclass A(B): pass"


def method(header, name="A"):
    return f"class {name}:\n    {header}: pass\n"


BROKEN = [
    (F, "", "f was removed"),
    (F, F.replace("f(", "g("), "f was renamed to `g`"),
    ("LIMIT = 1", "", "LIMIT was removed"),
    (method("def f(self)"), "", "A was removed"),
    (method("def f(self)"), "class A: pass", "A.f was removed"),
    (method("def __iter__(self)"), "class A: pass", "A.__iter__ was removed"),
    ("class A(Enum):\n X = 1\n Y = 2", "class A(Enum):\n X = 1", "A.Y was removed"),
    (F, "f = 1", "f is now a value, not a function"),
    (F, "class f: pass", "f is now a class, not a function"),
    (
        method("def f(self)"),
        method("@property\n    def f(self)"),
        "A.f is now a property, not a method",
    ),
    (method("@staticmethod\n    def f()"), method("def f(self)"), "A.f now needs an instance"),
    ("def f(a, b, c): pass", "def f(a, c): pass", "f no longer takes the parameter `b`"),
    ("def f(a): return a", "def f(b): return b", "f has its parameter `a` renamed to `b`"),
    (
        "def f(mix=True): pass",
        "def f(catch=True): pass",
        "f no longer takes the parameter `mix`",
    ),
    ("def f(a, b): pass", "def f(b, a): pass", "f takes `a` at position 2, not 1"),
    ("def f(a=1): pass", "def f(z=0, a=1): pass", "f takes `a` at position 2, not 1"),
    (F, "def f(*, a): pass", "f takes `a` by keyword only"),
    (F, "def f(a, /): pass", "f takes `a` by position only"),
    ("def f(a=1): pass", F, "f now requires the parameter `a`"),
    (F, "def f(a, *, b): pass", "f has a new required parameter, `b`"),
    ("def f(a, **kw): pass", F, "f no longer takes `**kw`"),
    ("def f(a=1): pass", "def f(a=2): pass", "f has a new default for `a`: `2`, was `1`"),
    ("def f(a=[]): pass", "def f(a=[1]): pass", "f has a new default for `a`: `[1]`, was `[]`"),
    *(
        (
            f"def f(a={a}): pass",
            f"def f(a={b}): pass",
            f"f has a new default for `a`: `{b}`, was `{a}`",
        )
        for a, b in [
            ("timedelta(days=1)", "timedelta(days=2)"),
            ("None", "Path('.')"),
            ("60 * 60", "60 * 30"),
            ("int", "str"),
            ("[]", "None"),
            ("None", "UNSET"),
        ]
    ),
    ("def f(a=1, **kw): pass", "def f(**kw): pass", "f no longer takes the parameter `a`"),
    (f"__all__ = ['f']\n{F}", f"__all__ = []\n{F}", "f is no longer in `__all__`"),
    (GETTER + "    @x.setter\n    def x(self, value): pass", GETTER, "A.x is now read-only"),
    ("class A(Enum): X = 1", "class A: X = 1", "A no longer inherits from `Enum`"),
    (ENCODER + "    def f(self): pass", ENCODER, "A.f was removed"),
    (F, f"async {F}", "f is now async"),
    (f"async {F}", F, "f is no longer async"),
    (
        "class B: pass\nclass A(B): pass",
        "class B: pass\nclass A: pass",
        "A no longer inherits from `B`",
    ),
    ("class A(KeyError): pass", "class A(Exception): pass", "A no longer inherits from `KeyError`"),
    (
        "class A: pass",
        method("def __init__(self, a)"),
        "A.__init__ has a new required parameter, `a`",
    ),
    (
        "from a import B\nclass A(B): pass",
        "B = object\nclass A(B): pass",
        "A no longer inherits from `B`",
    ),
    ("class A:\n def __init__(self): self.x = 1", method("def __init__(self)"), "A.x was removed"),
    (DATA, DATA + "    b: int\n", "A has a new required parameter, `b`"),
    (
        method("def f(self)", "_B") + "class A(_B): pass",
        method("def f(self, a)", "_B") + "class A(_B): pass",
        "A.f has a new required parameter, `a`",
    ),
    (
        F,
        "def __getattr__(name):\n    if name == 'g': return 1\n    raise AttributeError(name)",
        "f was removed",
    ),
    (STORE + PUT, STORE + ABSTRACT + PUT, "A.put must now be written by every implementation"),
    (STORE, STORE + ABSTRACT + PUT, "A has a new method, `put`, that implementations must add"),
    ("class A:\n    x: int = 5", "class A:\n    x: int", "A.x no longer has a value"),
    (DATA + "    b: int = 5\n", DATA + "    b: int\n", "A now requires the parameter `b`"),
    ("X: int = 5", "X: int", "X no longer has a value"),
    (MIXED, "__all__ = ['A']\nclass A: pass", "A.f was removed"),
    (
        "def f(a=1): pass",
        "def f(a=None):\n    if a is None:\n        a = 2",
        "f has a new default for `a`: `None`, was `1`",
    ),
    (
        "def f(a=5): pass",
        "def f(a=None):\n    if a is not None:\n        wait(a)",
        "f has a new default for `a`: `None`, was `5`",
    ),
    (
        MODES + "def f(a=Mode.A): pass",
        MODES + "def f(a=Mode.B): pass",
        "f has a new default for `a`: `Mode.B`, was `Mode.A`",
    ),
    (
        "def f(a=1): pass",
        "class C:\n    X = 2\ndef f(a=C.X): pass",
        "f has a new default for `a`: `C.X`, was `1`",
    ),
]

SAFE = {
    "optional parameter": (F, "def f(a, b=1, *args, c=2, **kw): pass"),
    "annotations": (F, "def f(a: int) -> int: pass"),
    "private": ("def _f(): pass\n" + method("def _g(self)"), "class A: pass"),
    "outside __all__": ("__all__ = ['g']\ng = 1\n" + F, "__all__ = ['g']\ng = 1"),
    "imports": ("import os\nfrom json import loads", ""),
    "plumbing": ("T = TypeVar('T')\nlog = logging.getLogger()", ""),
    "local": ("def f():\n    def g(): pass", "def f(): pass"),
    "alias kept": (F, "def g(a): return a\nf = g"),
    "wrapped": (F, "def g(b): return b\nf = deprecated(g)"),
    "adapting decorator": (F, "@renamed_argument('a', 'b')\ndef f(b): pass"),
    "shim": (
        F,
        "def __getattr__(name):\n    if name == 'f': return 1\n    raise AttributeError(name)",
    ),
    "shim table": (F, "_OLD = {'f': 1}\ndef __getattr__(n):\n    if n in _OLD: return _OLD[n]"),
    "open shim": (F, "def __getattr__(name): return getattr(other, name)"),
    "unknown star": (F, "from elsewhere import *"),
    "overloads": (
        F,
        "@overload\ndef f(a: int, b): ...\n@overload\ndef f(a): ...\ndef f(a, b=1): ...",
    ),
    "conditional": (F, f"if WINDOWS:\n    def f(a, b): pass\nelse:\n    {F}"),
    "fallback": (F, "try:\n    from fast import f\nexcept ImportError:\n    f = None"),
    "to a base class": (method("def f(self)"), method("def f(self)", "_B") + "class A(_B): pass"),
    "override of a builtin": (method("def get(self)", "A(dict)"), "class A(dict): pass"),
    "outside base": (method("def f(self)", "A(lib.B)"), "class A(lib.B): pass"),
    "repr": (method("def __repr__(self)"), "class A: pass"),
    "protocol parameter": (
        method("def __getitem__(self, k)"),
        method("def __getitem__(self, key)"),
    ),
    "spelt out": (method("def __exit__(self, *a)"), method("def __exit__(self, kind, error, tb)")),
    "self renamed": (method("def f(self)"), method("@classmethod\n    def f(cls)")),
    "property to attribute": (
        method("@property\n    def x(self)"),
        "class A:\n    def __init__(self): self.x = 1",
    ),
    "positional renamed": ("def f(a, /): pass", "def f(b, /): pass"),
    "keywords reordered": ("def f(*, a, b): pass", "def f(*, b, a): pass"),
    "into kwargs": ("def f(*, a=1): pass", "def f(**options): pass"),
    "default named": ("def f(a=30): pass", "WAIT = 30\ndef f(a=WAIT): pass"),
    "default respelt": ("def f(a='x', b=[]): pass", 'def f(a="x", b=()): pass'),
    "default computed": ("def f(a=3600, b=1024): pass", "def f(a=60 * 60, b=1 << 10): pass"),
    "default qualified": ("def f(a=timedelta(1)): pass", "def f(a=dt.timedelta(1)): pass"),
    "default documented": ("def f(a=Query(1)): pass", "def f(a=Query(1, title='A')): pass"),
    "default that may be equal": ("def f(a=float('inf')): pass", "def f(a=math.inf): pass"),
    "default in a class": ("def f(a=30): pass", "class C:\n    WAIT = 30\ndef f(a=C.WAIT): pass"),
    "default from a library": ("def f(a=20): pass", "import logging\ndef f(a=logging.INFO): pass"),
    "default in other units": ("def f(a=timedelta(1)): pass", "def f(a=timedelta(hours=24)): pass"),
    "default made a tuple": ("def f(a=[1]): pass", "def f(a=(1,)): pass"),
    **{
        f"default in the body: {body}": ("def f(a=','): pass", f"S = ','\ndef f(a=None):\n {body}")
        for body in (
            "if a is None: a = S",
            "if not a: a = ','",
            "return a or S",
            "x = S if a is None else a",
            "x = a if a is not None else S",
            "if a is not None: x = a\n else: x = S",
            "if a is None: a = settings().separator",
        )
    },
    "default out of the body": ("def f(a=None):\n if a is None: a = 1", "def f(a=1): pass"),
    "sentinel for a default": ("def f(a=1): pass", "def f(a=UNSET):\n if a is UNSET: a = 1"),
    "mutable default cured": ("def f(a={}): pass", "def f(a=None):\n if a: use(a)"),
    "mixin inlined": (MIXED, "__all__ = ['A']\n" + method("def f(self)")),
    "base behind a shim": (
        "class B: pass\nclass A(B): pass",
        "class _B: pass\nB = deprecated_class(_B)\nclass A(_B): pass",
    ),
    "deprecated and unlisted": (f"__all__ = ['f']\n{F}", f"__all__ = []\n@deprecated('No')\n{F}"),
    "required by its overloads": (
        "@overload\ndef f(a, /, *b): ...\ndef f(*b): ...",
        "@overload\ndef f(a, /, *b): ...\ndef f(a, /, *b): ...",
    ),
    "awaitable made async": ("def f() -> Awaitable[int]: pass", "async def f() -> int: pass"),
    "async context manager": (F, f"@asynccontextmanager\nasync {F}"),
    "async behind a decorator": (f"@as_future\nasync {F}", F),
    "abstract but not enforced": ("class A:\n" + PUT, "class A:\n" + ABSTRACT + PUT),
    "abstract in all but name": (
        STORE + "    def put(self):\n        'Keep it.'\n        raise NotImplementedError()",
        STORE + ABSTRACT + PUT,
    ),
    "abstract and implemented": (
        "class _B(ABC): pass\nclass A(_B):\n" + PUT,
        f"class _B(ABC):\n{ABSTRACT}{PUT}class A(_B):\n{PUT}",
    ),
    "value set by the constructor": (
        "class A:\n    x: int = 5",
        "class A:\n    x: int\n    def __init__(self): self.x = 5",
    ),
    "value from a base": (
        "class A:\n    x: int = 5",
        "class B:\n    x = 5\nclass A(B):\n    x: int",
    ),
    "field of a model": (
        "class A(BaseModel):\n    x: int = 5",
        "class A(BaseModel):\n    x: int",
    ),
    "value given later": ("X: int = 5", "X: int\nif a:\n    X = 1\nelse:\n    X = 2"),
    "sentinel renamed": ("def f(a=UNSET): pass", "_none = object()\ndef f(a=_none): pass"),
    "listing computed": (f"__all__ = ['f']\n{F}", f"__all__ = [*NAMES]\n{F}"),
    "another enum": ("class A(Enum): X = 1", "class A(IntEnum): X = 1"),
    "override of a standard class": (ENCODER + "    def default(self, o): pass", ENCODER),
    "narrower base": ("class A(Exception): pass", "class A(KeyError): pass"),
    "base inserted": (
        "class B: pass\nclass A(B): pass",
        "class B: pass\nclass C(B): pass\nclass A(C): pass",
    ),
    "optional field": (DATA, DATA + "    b: list = field(default_factory=list)\n"),
    "command": ("@click.command()\ndef f(a): pass", "@click.command()\ndef f(a, b): pass"),
    "script steps": ("if __name__ == '__main__':\n    x = 1\nfor y in z: pass", ""),
    "does not parse": (F, "def f(:"),
    "cycles": (
        "class A(B): pass\nclass B(A): pass\nx = y\ny = x",
        "class A(B): z = 1\nclass B(A): pass\nx = y\ny = x",
    ),
}


@pytest.mark.parametrize(("before", "after", "expected"), BROKEN, ids=[row[2] for row in BROKEN])
def test_breaks(breaks, before, after, expected):
    assert breaks(before, after) == [expected]


@pytest.mark.parametrize(("before", "after"), SAFE.values(), ids=SAFE)
def test_no_break(breaks, before, after):
    assert breaks(before, after) == []


@pytest.mark.parametrize(
    "init", ["from ._core import f", "from shop._core import *", "from . import _core\nf = _core.f"]
)
def test_a_private_module_is_public_through_a_reexport(change, init):
    files = {"setup.py": "setup(name='shop')", "src/shop/__init__.py": init, "src/shop/_core.py": F}
    found = change(files, {"src/shop/_core.py": "def f(a, b): pass"})
    assert [(item.id, item.name) for item in found.breaking] == [("src/shop/_core.py::f", "shop.f")]
    assert found.symbols[0].public


@pytest.mark.parametrize("name", ["demo", "sample", "tools"])
def test_a_package_may_be_named_like_a_folder_of_extras(change, name):
    module = f"{name}/__init__.py"
    files = {"pyproject.toml": f"[project]\nname = '{name}'", module: F}
    found = change(files, {module: "def f(a, b): pass"}, callers=True)
    assert found.files[0].role == "source"
    assert [item.id for item in found.breaking] == list(found.untested) == [f"{module}::f"]


def test_a_dropped_reexport(breaks):
    before = {"shop/__init__.py": "from .m import f", "shop/m.py": F}
    assert breaks(before, {"shop/__init__.py": ""}) == ["shop.f is no longer exported by `shop`"]


@pytest.mark.parametrize(
    ("left", "expected"),
    [
        ("X = 1\nfrom .new import f", []),
        ("X = 1\nfrom shop.new import *", []),
        ("X = 1", ["f was moved to `shop.new`"]),
        ("X = 1\nif TYPE_CHECKING:\n    from .new import f", ["f was moved to `shop.new`"]),
    ],
)
def test_a_move_breaks_unless_it_stays_importable(breaks, left, expected):
    before = {"shop/__init__.py": "", "shop/m.py": f"X = 1\n{F}", "shop/new.py": "Y = 2\n"}
    assert breaks(before, {"shop/m.py": left, "shop/new.py": f"Y = 2\n{F}"}) == expected


@pytest.mark.parametrize("path", ["src/shop/m.py", "shop/m/__init__.py"])
def test_a_new_layout_with_the_same_imports(breaks, path):
    assert breaks({"shop/m.py": F}, {"shop/m.py": None, path: F}) == []


@pytest.mark.parametrize(
    "path",
    [
        "shop/_m.py",
        "shop/_impl/m.py",
        "tests/m.py",
        "docs/m.py",
        "examples/m.py",
        "scripts/m.py",
        "shop/scripts/m.py",
        "demo/m.py",
        "tasks.py",
    ],
)
def test_what_is_never_public(breaks, path):
    assert breaks({"shop/__init__.py": "", path: F}, {path: ""}) == []


@pytest.mark.parametrize(
    ("manifest", "config", "count"),
    [
        ({}, None, 0),
        ({"pyproject.toml": "[tool.ruff]"}, None, 0),
        ({"pyproject.toml": "[tool.poetry]\nname = 'shop'\npackage-mode = false"}, None, 0),
        ({"pyproject.toml": "[tool.poetry]\nname = 'shop'"}, None, 1),
        ({"setup.cfg": "[metadata]\nname = shop"}, None, 1),
        ({}, "{public_api: true}", 1),
        ({"setup.cfg": "[metadata]\nname = shop"}, "{public_api: false}", 0),
        ({"setup.cfg": "[metadata]\nname = shop"}, "{internal: [shop/m.py]}", 0),
    ],
)
def test_only_a_package_has_an_api_unless_the_settings_differ(change, manifest, config, count):
    found = change({"shop/m.py": F, **manifest}, {"shop/m.py": ""}, config=config)
    assert len(found.breaking) == sum(item.public for item in found.symbols) == count


def test_breaks_of_one_package_in_a_monorepo(repo, workspace):
    files = {f"libs/{n}/pyproject.toml": f"[project]\nname = '{n}'" for n in "ab"}
    modules = [f"libs/{n}/src/{n}/__init__.py" for n in "ab"]
    base = repo.commit("One", files | dict.fromkeys(modules, F))
    head = repo.commit("Two", dict.fromkeys(modules, ""))
    assert [item.name for item in Range(workspace(), base, head).breaks(["libs/b"])] == ["b.f"]


def test_options_that_share_a_word_are_not_one_option(breaks):
    assert breaks("def f(*, use_cache=True, **kw): ...", "def f(*, use_gpu=False, **kw): ...") == []


@pytest.mark.parametrize(("name", "expected"), [("'__module__'", ["f was removed"]), ("name", [])])
def test_a_setattr_that_only_labels_hides_no_removal(breaks, name, expected):
    loop = f"for name, item in TABLE:\n    setattr(item, {name}, 'shop')\n"
    assert breaks(F + loop, loop) == expected
