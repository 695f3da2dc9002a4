"""What a change reaches, by the names that users know."""

import pytest

PACKAGE = {"pyproject.toml": '[project]\nname = "shop"\n', "shop/__init__.py": ""}
APP = "from fastapi import FastAPI\napp = FastAPI()\n"
HELPER = "def _rate():\n    return 41\n"


@pytest.fixture
def edit(change):
    def make(files, old="41", new="42", **options):
        (path,) = (path for path, text in files.items() if old in text)
        return change(files, {path: files[path].replace(old, new)}, callers=True, **options)

    return make


def labels(found, kind):
    return [item.label for item in found.reaches if item.kind == kind]


MODELS = """\
from pydantic import BaseModel, field_validator
class BookIn(BaseModel):
    name: str = 'a'
    @field_validator('name')
    def tidy(cls, value):
        return value
class BookOut(BookIn):
    id: int
class Untitled(BookIn):
    name: str = ''
    def tidy(cls, value): ...
"""
HANDLERS = f"""\
from models import BookIn, BookOut, Untitled
{APP}
def store():
    return Repository[BookIn, BookOut]()
@app.post('/books')
def create(book: BookIn): store().add(book)
@app.get('/books', response_model=list[BookOut])
def read(): return store().all()
@app.delete('/books')
def delete(): store().clear()
@app.post('/drafts')
def draft(book: Untitled): ...
"""


@pytest.mark.parametrize(
    ("old", "new", "member"),
    [("name: str = 'a'", "name: str", "name"), ("return value", "return value.strip()", "tidy")],
)
def test_a_model_reaches_the_routes_that_take_or_return_it(edit, old, new, member):
    found = edit({"models.py": MODELS, "api.py": HANDLERS}, old, new)
    assert labels(found, "route") == ["POST /books", "GET /books"]
    assert [(item.label, item.inherits) for item in found.reaches if item.kind == "subclass"] == [
        ("BookOut", f"models.py::BookIn.{member}")
    ]


def test_a_factory_does_not_join_its_callers_to_all_that_it_builds(edit):
    source = f"""{APP}
class Csv:
    def __init__(self): self.width = 41
class Json:
    def __init__(self): ...
def build(kind): return kind()
@app.get('/csv')
def csv(): return build(Csv)
@app.get('/json')
def json(): return build(Json)
"""
    found = edit({"api.py": source}, config="{pycg: true}")
    assert [entry.label for entry in found.entry_points] == ["GET /csv"]
    assert {item.id for item in found.impact} == {"api.py::build", "api.py::csv"}
    assert found.warnings == ()


def test_an_override_is_not_reached_through_a_sibling_class(edit):
    source = f"""{APP}
class Export:
    def run(self): return self.prepare()
    def prepare(self): return self.step()
    def step(self): ...
class Csv(Export):
    def step(self): return 41
class Json(Export):
    def step(self): ...
@app.get('/csv')
def csv(): return Csv().run()
@app.get('/json')
def json(): return Json().run()
@app.get('/any')
def either(export: Export): return export.run()
"""
    assert labels(edit({"api.py": source}), "route") == ["GET /csv", "GET /any"]


def test_the_program_is_not_named_but_its_subcommands_are(edit):
    files = {
        "pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:main"\n',
        "shop/__init__.py": "",
        "shop/cli.py": f"""import click
{HELPER}
@click.group()
def cli(): _rate()
@cli.command()
def pay(): _rate()
def main(): cli()
""",
    }
    found = edit(files)
    assert {entry.label for entry in found.entry_points} == {"pay", "shop"}
    assert labels(found, "command") == ["pay"]


@pytest.mark.parametrize("folder", ["benchmarks", "packages/bench", "scripts"])
def test_benchmarks_and_scripts_are_not_named(edit, folder):
    script = "import click\nfrom shop.tax import _rate\n@click.command()\ndef time(): _rate()\n"
    assert edit(PACKAGE | {"shop/tax.py": HELPER, f"{folder}/run.py": script}).reaches == ()


def test_only_the_first_exported_name_on_each_way_is_named(edit):
    source = f"""{HELPER}
def _tax(): return _rate()
def total(): return _tax()
def checkout(): return total()
class Till:
    def __init__(self): self.rate = _rate()
"""
    assert labels(edit(PACKAGE | {"shop/tax.py": source}), "export") == ["Till", "total"]


def test_a_note_on_the_budget_is_in_the_json_but_not_in_the_comment(repo, run_json):
    chain = "".join(f"def f{n + 1}(): f{n}()\n" for n in range(4))
    config = {".github/ripplenote.yml": "analysis: {max_callers: 1, pycg: false}"}
    base = repo.commit("Before", config | {"a.py": f"def f0(): return 41\n{chain}"})
    repo.commit("After", {"a.py": f"def f0(): return 42\n{chain}"})
    found = run_json("summary", "--base", base)
    assert "analysis.max_callers" in found["warnings"][0]
    assert "max_callers" not in found["markdown"]


def test_a_class_method_leads_only_to_the_class_that_it_is_called_on(edit):
    source = (
        "import click\nclass Row:\n    @classmethod\n    def create(cls):\n"
        "        row = cls()\n        return row.save()\n    def save(self): ...\n"
        "class Post(Row):\n    def save(self):\n        return 41\nclass User(Row): ...\n"
        "@click.command()\ndef post():\n    Post.create()\n"
        "@click.command()\ndef join():\n    User.create()\n"
    )
    assert labels(edit(PACKAGE | {"shop/rows.py": source}), "command") == ["post"]


def test_a_base_class_is_not_named_for_what_one_subclass_builds(edit):
    source = (
        "class Store:\n    @classmethod\n    def open(cls):\n        return cls()\n"
        "class _Disk(Store):\n    def __init__(self):\n        self.size = 41\n"
        "def disk():\n    return _Disk()\n"
    )
    assert labels(edit(PACKAGE | {"shop/stores.py": source}), "export") == ["disk"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.ts": "export class Base { size() { return 41 } }",
            "b.ts": "import { Base } from './a'\nexport class Kept extends Base {}\n"
            "export class Own extends Base { size() { return 0 } }",
        },
        {
            "Base.java": "public class Base { public int size() { return 41; } }",
            "Kept.java": "public class Kept extends Base {}",
            "Own.java": "public class Own extends Base { public int size() { return 0; } }",
        },
    ],
)
def test_subclasses_that_inherit_a_changed_method_are_named_in_other_languages(edit, files):
    assert labels(edit(files), "subclass") == ["Kept"]


@pytest.mark.parametrize(("use", "routes"), [("_rate", []), ("_rate()", ["GET /ping"])])
def test_making_an_object_does_not_run_the_function_that_it_keeps(edit, use, routes):
    shop = f"class Shop:\n    def __init__(self):\n        self.rate = {use}\n"
    found = edit({"api.py": f"{APP}{HELPER}{shop}@app.get('/ping')\ndef ping(): Shop()\n"})
    assert labels(found, "route") == routes


@pytest.mark.parametrize(("name", "commands"), [("shop", []), ("refund", ["refund"])])
def test_the_command_that_is_the_project_is_not_named_alone(edit, name, commands):
    source = f"import click\n{HELPER}@click.command('{name}')\ndef run(): _rate()\n"
    assert labels(edit(PACKAGE | {"shop/cli.py": source}), "command") == commands


def test_commands_that_one_function_holds_go_by_their_group(edit):
    source = """package main
import "github.com/spf13/cobra"
func rate() int { return 41 }
func NewCmdTax() *cobra.Command {
    tax := &cobra.Command{Use: "tax"}
    tax.AddCommand(
        &cobra.Command{Use: "list", Run: func() {}},
        func() *cobra.Command {
            cmd := &cobra.Command{Use: "add", Run: func() { rate() }}
            return cmd
        }(),
    )
    return tax
}
"""
    assert labels(edit({"go.mod": "module shop\n", "tax.go": source}), "command") == ["tax"]


def test_commands_added_in_one_call_are_siblings(edit):
    source = """package main
import "github.com/spf13/cobra"
func rate() int { return 41 }
var listCmd = &cobra.Command{Use: "list", Run: func() {}}
var addCmd = &cobra.Command{Use: "add", Run: func() { rate() }}
var rootCmd = &cobra.Command{Use: "tax"}
func init() { rootCmd.AddCommand(listCmd, addCmd) }
"""
    assert labels(edit({"go.mod": "module shop\n", "tax.go": source}), "command") == ["tax add"]


@pytest.mark.parametrize(("base", "heirs"), [("Other", ["Vat"]), ("Vat", []), ("Other, Tax", [])])
def test_a_base_that_is_loaded_at_run_time_silences_the_subclasses(edit, base, heirs):
    source = "class Tax:\n    def rate(self): return 41\nclass Vat(Tax): ...\n"
    other = f"Other, Tax, Vat = load()\nclass Duty({base}): ...\n"
    found = edit(PACKAGE | {"shop/tax.py": source, "shop/duty.py": other})
    assert labels(found, "subclass") == heirs
