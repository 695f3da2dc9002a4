"""Every dependency at the lowest version that pyproject.toml allows, all at once."""

import re
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.rigs import tools
from tests.rigs.packaging import PROJECT

pytestmark = pytest.mark.real

# Between them, these put each dependency to work.
TESTS = (
    "tests/action/pull_requests/test_base_tip.py",
    "tests/analysis/python/calls/test_pycg.py",
    "tests/analysis/test_diffs.py",
    "tests/analysis/operations/test_locks.py",
    "tests/analysis/treesitter/test_calls.py",
    "tests/analysis/treesitter/test_every_language.py",
    "tests/analysis/treesitter/test_outlines.py",
    "tests/assistant/servers/test_servers.py",
    "tests/cli/test_shell.py",
    "tests/config",
    "tests/github/test_client.py",
    "tests/llm/test_cap.py",
    "tests/llm/test_model.py",
    "tests/markup",
    "tests/test_text.py",
)
TEST_TOOLS = ("cmarkgfm", "graphql-core", "hypothesis", "openapi-schema-validator", "pytest")


def lowest_pins():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for line in (*project["dependencies"], *project["optional-dependencies"]["serve"]):
        needed = Requirement(line)
        floors = [each.version for each in needed.specifier if each.operator in (">=", "==")]
        assert floors, f"{needed.name} has no lower bound."
        yield f"{needed.name}=={floors[0]}"


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="old releases lack wheels for new Pythons")
def test_the_lowest_versions_install_together_and_work(tmp_path):
    uv, python = tools.python_tools("uv", "uv") / "uv", tmp_path / "venv/bin/python"
    lock = (PROJECT / "requirements/dev.txt").read_text(encoding="utf-8")
    locked = re.findall(rf"(?m)^(?:{'|'.join(TEST_TOOLS)})==\S+", lock)
    install = (uv, "pip", "install", "--python", python, "--cache-dir", tools.FOLDER / "uv-cache")
    tools.run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    tools.run(*install, *lowest_pins(), *locked, "--editable", PROJECT)

    assert " passed" in tools.run(python, "-m", "pytest", "-q", "--tb=short", *TESTS, cwd=PROJECT)
