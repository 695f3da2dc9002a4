"""actionlint, zizmor and GitHub's published schemas, on our workflows and on those from `init`."""

import pytest

from tests.rigs import act, tools
from tests.rigs.packaging import PROJECT

pytestmark = pytest.mark.real


@pytest.fixture(params=["ours", "from init", "from init, pinned"])
def root(request, repo, run):
    if request.param == "ours":
        return PROJECT
    run("init", *(["--action", f"me/ripplenote@{'a' * 40}"] * ("pinned" in request.param)))
    return repo.path


@pytest.fixture(scope="module")
def linters():
    return tools.python_tools("workflow-linters", "zizmor", "check-jsonschema")


def test_actionlint(root):
    programs, _ = act.tools()
    linted = tools.run(programs / "actionlint", "-shellcheck", programs / "shellcheck", cwd=root)
    assert linted == ""


def test_zizmor(root, linters):
    inputs = [path for path in (root / ".github", root / "action.yml") if path.exists()]
    assert "No findings" in tools.run(linters / "zizmor", "--offline", *inputs)


def test_the_action_fits_its_schema_and_its_shell_is_clean(linters):
    schema = ("--builtin-schema", "vendor.github-actions")
    assert "ok" in tools.run(linters / "check-jsonschema", *schema, PROJECT / "action.yml")
    assert tools.run(act.tools()[0] / "shellcheck", PROJECT / "scripts/action/step") == ""
