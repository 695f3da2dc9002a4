import pytest

PAGES = """
def load(page, size):
    if size > 99:
        raise ValueError("size is too large")
    return fetch(page)
"""


def before_return(contracts, code):
    lines = "".join(f"    {line}\n" for line in code.split("\n"))
    return contracts({"shop/pages.py": PAGES}, "    return", f"{lines}    return")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            'if page < 1:\n    raise ValueError("page starts at 1")',
            'now fails with `ValueError` when `page < 1`: "page starts at 1"',
        ),
        (
            "if page or size:\n    if not ready():\n        raise Busy",
            "now fails with `Busy` when `(page or size) and not ready()`",
        ),
        (
            "if page == 1:\n    reset()\nelif page > 9:\n    raise TooFar",
            "now fails with `TooFar` when `page > 9`",
        ),
        (
            "if page == 1:\n    reset()\nelif page == 2:\n    pass\nelse:\n    raise TooFar",
            "now fails with `TooFar` when `page != 1 and page != 2`",
        ),
        (
            'try:\n    page = int(page)\nexcept TypeError:\n    raise BadPage(f"no page {page}")',
            'now fails with `BadPage` on `TypeError`: "no page …"',
        ),
        ("if page is None:\n    raise TypeError", "now fails with `TypeError` when `page is None`"),
    ],
)
def test_a_new_raise(contracts, code, expected):
    assert before_return(contracts, code) == [f"load {expected}"]


@pytest.mark.parametrize(
    "code",
    [
        "try:\n    if page:\n        raise KeyError('no such page')\nexcept KeyError:\n    pass",
        "try:\n    check()\nexcept OSError:\n    raise",
        "if page < 1:\n    raise AssertionError('cannot happen')",
        "plan = replan()\nif plan is not None:\n    raise Retry(plan)",
    ],
)
def test_a_raise_that_tells_nothing(contracts, code):
    assert before_return(contracts, code) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("size is too large", "use a smaller size"),
        ("def load(page, size):\n", "def load(page, size):\n    _check(size)\ndef _check(size):\n"),
        (
            "fetch(page)",
            "fetch(page)\ndef save(row):\n    if not row:\n        raise Empty('no row given')",
        ),
    ],
)
def test_an_error_that_is_reworded_moved_or_in_new_code_is_no_news(contracts, old, new):
    assert contracts({"shop/pages.py": PAGES}, old, new) == []


@pytest.mark.parametrize(
    ("parameter", "code", "is_told"),
    [
        (", strict=False", "if strict and page > 9:", False),
        (", strict=True", "if strict and page > 9:", True),
        (", order='up'", "if order not in ('up', 'down'):", False),
        (", order='up'", "if order == 'down' and size:", False),
        (", order='up'", "if order == 'up' and size:", True),
        (", order=None", "if order is not None and size:", False),
        (", order=None", "if page > 9 and order is None:", True),
        (", order=None", "if order or page > 9:", True),
        ("", "tags = size.get('new-tags', [])\nif not isinstance(tags, list):", False),
        ("", "tags = size.get('new-tags', [])\nfor tag in tags:\n  if tag not in page:", False),
        ("", "tags = size.get('new-tags')\nif not isinstance(tags, list):", True),
        ("", "tags = size.get('new-tags', [])\nif not tags:", True),
        ("", "tags = size.get('page', [])\nif not isinstance(tags, list):", True),
    ],
)
def test_an_error_that_only_new_input_can_cause_is_no_news(change, parameter, code, is_told):
    lines = "".join(f"    {line}\n" for line in code.split("\n"))
    after = PAGES.replace("size):", f"size{parameter}):")
    after = after.replace("    return", f"{lines}            raise Bad('will not do')\n    return")
    found = change({"shop/pages.py": PAGES}, {"shop/pages.py": after})
    assert [each.name for each in found.contracts] == ["load"] * is_told


def test_a_long_message_is_cut_at_a_sentence(contracts):
    message = f"Pages start at 1. Give a number, e.g. {'one, ' * 30}"
    [found] = before_return(contracts, f"if page < 1:\n    raise ValueError({message!r})")
    assert found.endswith(': "Pages start at 1."')


def test_a_validator_names_the_models_that_read_stored_values(contracts):
    models = """
        from pydantic import BaseModel, ConfigDict, field_validator

        class NewShelf(BaseModel):
            name: str

        class Shelf(NewShelf):
            model_config = ConfigDict(from_attributes=True)
    """
    validator = """name: str

    @field_validator("name")
    def filled(cls, name):
        if not name:
            raise ValueError("name is empty")"""
    assert contracts({"shop/models.py": models}, "name: str", validator) == [
        'NewShelf.filled now fails with `ValueError` when `not name`: "name is empty"; '
        "`Shelf` inherits this check, so stored values can now fail"
    ]


@pytest.mark.parametrize(
    ("path", "source", "check", "expected"),
    [
        (
            "src/a.ts",
            "export function load(n: number) {\n  work();\n}\n",
            'if (n == 0) { skip() } else if (n < 1) throw new RangeError("too low");',
            "load now fails with `RangeError`",
        ),
        (
            "a.go",
            "package a\n\nfunc Load(n int) error {\n  work();\n  return nil\n}\n",
            'if n < 1 {\nreturn fmt.Errorf("too low")\n}',
            "Load now fails",
        ),
        (
            "src/lib.rs",
            "pub fn load(n: i32) -> Result<()> {\n  work();\n  Ok(())\n}\n",
            'if n < 1 { bail!("too low"); }',
            "load now fails",
        ),
        (
            "src/A.java",
            "class A {\n void load(int n) {\n  work();\n }\n}\n",
            'if (n < 1) { throw new IllegalArgumentException("too low"); }',
            "A.load now fails with `IllegalArgumentException`",
        ),
    ],
)
def test_other_languages(contracts, path, source, check, expected):
    assert contracts({path: source}, "work();", check) == [f'{expected} when `n < 1`: "too low"']


def test_passing_an_error_on_is_no_new_error(contracts):
    source = "package a\n\nfunc Load() error {\n  work()\n  return nil\n}\n"
    check = 'if err := work(); err != nil {\nreturn fmt.Errorf("could not work: %v", err)\n}'
    assert contracts({"a.go": source}, "work()", check) == []


def test_a_check_that_is_shared_out_is_not_new(change):
    def check(name, test):
        return f'def {name}(row):\n    if {test}:\n        raise Bad("no root here")\n'

    before = check("scan", "row.key or row.value") + "def build(row): ...\n"
    after = check("scan", "row.key") + check("build", "row.value")
    assert change({"shop/rows.py": before}, {"shop/rows.py": after}).contracts == ()


def test_a_new_listener_makes_old_code_fail(contracts):
    listener = """@receiver(pre_delete)
def keep(instance):
    if instance.orders:
        raise Protected
def load"""
    assert contracts({"shop/pages.py": PAGES}, "def load", listener) == [
        "keep now fails with `Protected` when `instance.orders`"
    ]


def test_a_new_override_makes_old_code_fail(contracts):
    override = """def delete(self):
        if self.orders:
            raise Protected
        super().delete()"""
    found = contracts({"shop/models.py": "class Shelf(Model):\n    pass\n"}, "pass", override)
    assert found == ["Shelf.delete now fails with `Protected` when `self.orders`"]


@pytest.mark.parametrize(
    ("test", "error", "is_told"),
    [
        ("page is None", 'TypeError("give a page")', True),
        ("size >= 100", 'TypeError("at most 99")', False),
        ("count > 99", 'ValueError("at most 99")', False),
        ("count > 99", 'Refused("the count is too large")', False),
    ],
)
def test_an_error_that_comes_as_another_goes(contracts, test, error, is_told):
    old = 'size > 99:\n        raise ValueError("size is too large")'
    found = contracts({"shop/pages.py": PAGES}, old, f"{test}:\n        raise {error}")
    assert found == ['load now fails with `TypeError` when `page is None`: "give a page"'] * is_told


def test_a_raise_in_the_place_of_an_abort_is_not_new(contracts):
    view = "def show(page):\n    if page < 0:\n        abort(404)\n"
    assert contracts({"shop/views.py": view}, "abort(404)", "raise NotFound()") == []


def test_a_condition_leaves_out_what_was_true_of_an_earlier_value(contracts):
    source = "def pack(size):\n    if size is None:\n        size = usual()\n    return size\n"
    check = "usual()\n        if size < 1:\n            raise ValueError()"
    assert contracts({"shop/box.py": source}, "usual()", check) == [
        "pack now fails with `ValueError` when `size < 1`"
    ]


def test_a_test_that_a_return_can_follow_is_not_the_condition(contracts):
    code = "if page:\n    if done():\n        return\n    raise Busy('still at work')"
    assert before_return(contracts, code) == ['load can now fail with `Busy`: "still at work"']


def test_an_inner_function_fails_under_its_own_name(contracts):
    source = "def build():\n    def load(page):\n        return page\n    return load\n"
    check = "if page < 1:\n            raise Bad\n        return page"
    found = contracts({"shop/pages.py": source}, "return page", check)
    assert found == ["build.load now fails with `Bad` when `page < 1`"]


def test_a_bare_local_is_no_condition_to_quote_beside_a_message(contracts):
    code = 'clash = find(page)\nif clash:\n    raise ValueError("that page is taken")'

    assert before_return(contracts, code) == [
        'load can now fail with `ValueError`: "that page is taken"'
    ]


def test_a_setters_error_is_not_given_to_the_property(contracts):
    source = "class Box:\n    @property\n    def size(self):\n        return self.n\n"
    source += "    @size.setter\n    def size(self, n):\n        self.n = n\n"
    files, check = {"shop/box.py": source}, "if self.shut:\n            raise Shut\n        "

    assert contracts(files, "self.n = n", f"{check}self.n = n") == []
    assert contracts(files, "return self.n", f"{check}return self.n") == [
        "Box.size now fails with `Shut` when `self.shut`"
    ]


@pytest.mark.parametrize(
    ("name", "caught", "is_told"),
    [("_load", "Later", False), ("_load", "OSError", True), ("load", "Later", True)],
)
def test_a_private_signal_that_the_project_catches_is_no_failure(contracts, name, caught, is_told):
    source = f"class Later(Exception): ...\ndef {name}(page):\n    return page\n"
    source += f"def show():\n    try:\n        {name}(1)\n    except {caught}:\n        pass\n"
    found = contracts({"shop/pages.py": source}, "return page", "if page:\n        raise Later")
    assert found == [f"{name} now fails with `Later` when `page`"] * is_told
