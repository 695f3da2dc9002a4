import pytest

MODULE = "src/shop/__init__.py"
TOTAL = "def total(items): return sum(items)\n"
TAX = "def tax(amount): return amount / 5\n"


@pytest.fixture(autouse=True)
def released(project):
    project.push("feat: start", {"pyproject.toml": '[project]\nname = "shop"\n', MODULE: TOTAL})
    project.tag("v1.0.0")


@pytest.fixture
def bumps(project, run_json):
    def of(files):
        base = project.git("rev-parse", "HEAD")
        project.branch("topic")
        project.push("fix: take it back", files)
        commands = (["summary"], ["message"], ["release", "--from", base])
        found = {run_json(*command)["bump"] for command in commands}
        return found, bool(run_json("check", "--base", base)["findings"])

    return of


@pytest.mark.parametrize("added", [TOTAL + TAX, TOTAL.replace("(items):", "(items, tax=0):")])
def test_taking_back_what_no_release_had_is_no_break(project, bumps, added):
    project.push("feat: tax", {MODULE: added})

    assert bumps({MODULE: TOTAL}) == ({"patch"}, False)


@pytest.mark.parametrize("tag", ["v1.1.0", "v1.1.0-rc.1"])
def test_it_is_a_break_once_a_release_had_it(project, bumps, tag):
    project.push("feat: tax", {MODULE: TOTAL + TAX})
    project.tag(tag)
    project.push("fix: other work")

    assert bumps({MODULE: TOTAL}) == ({"major"}, True)


def test_a_released_name_that_has_since_moved_still_breaks(project, bumps):
    moved = {MODULE: "from .sums import total\n", "src/shop/sums.py": TOTAL}
    project.push("refactor: split", moved)

    assert bumps({"src/shop/sums.py": TOTAL.replace("(items):", "(items, tax):")})[0] == {"major"}


@pytest.mark.parametrize("was", ["tax = make(5)", "from money import tax\n__all__ = ['tax']"])
def test_a_released_name_that_has_since_become_a_function_still_breaks(project, bumps, was):
    project.push("feat: tax", {MODULE: was})
    project.tag("v1.1.0")
    project.push("refactor: spell it out", {MODULE: TAX})

    assert bumps({MODULE: TAX.replace("(amount):", "(amount, rate):")}) == ({"major"}, True)


def test_the_tags_of_one_package_excuse_no_break_in_another(project, run_json):
    def package(name, code):
        manifest = f'[project]\nname = "{name}"\n'
        return {f"libs/{name}/pyproject.toml": manifest, f"libs/{name}/{name}/__init__.py": code}

    project.git("tag", "-d", "v1.0.0")
    project.push("feat: one", package("one", TOTAL))
    project.tag("one-v1.0.0")
    project.push("feat: two", package("two", TOTAL + TAX))
    project.push("fix: both", package("one", TOTAL + TAX) | package("two", TOTAL))

    found = run_json("summary", "--base", "HEAD~1")["breaking"]
    assert [each["id"] for each in found] == ["libs/two/two/__init__.py::tax"]


def test_a_break_stands_when_a_partial_clone_cannot_fetch_the_release(project, run_json, tmp_path):
    project.push("feat: tax", {MODULE: TOTAL + TAX})
    project.push("fix: take it back", {MODULE: TOTAL + "\n"})
    clone = str(tmp_path / "partial")
    project.git("config", "uploadpack.allowFilter", "true")
    origin = f"file://{project.git('rev-parse', '--show-toplevel')}"
    project.git("clone", "--filter=blob:none", origin, clone)
    project.git("-C", clone, "diff", "HEAD~1")
    project.git("-C", clone, "remote", "set-url", "origin", str(tmp_path / "gone"))

    found = run_json("-C", clone, "summary", "--base", "HEAD~1")["breaking"]
    assert [each["id"] for each in found] == [f"{MODULE}::tax"]
