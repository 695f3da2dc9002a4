"""No name in `names.yml` disappears. A name joins that list when it is released."""

import json
from pathlib import Path

import click
import pytest
import yaml

from ripplenote.action.commands.table import COMMANDS as SLASH_COMMANDS
from ripplenote.assistant.tools.toolbox import Toolbox
from ripplenote.assistant.view import open_view
from ripplenote.cli import main
from tests.rigs.improve import edits

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
RELEASED = yaml.safe_load((HERE / "names.yml").read_text(encoding="utf-8"))


def flags_of(name):
    command = main
    for word in name.split()[1:]:
        command = command.get_command(click.Context(command), word)
        assert command, f"`{name}` is gone"
    options = (param for param in command.params if isinstance(param, click.Option))
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


@pytest.mark.parametrize(("name", "flags"), RELEASED["commands"].items())
def test_commands_and_flags(name, flags):
    assert set(flags) <= flags_of(name)


@pytest.mark.parametrize("kind", ["inputs", "outputs"])
def test_action_inputs_and_outputs(kind):
    action = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
    assert set(RELEASED["action"][kind]) <= set(action[kind])


def test_slash_commands():
    assert set(RELEASED["slash_commands"]) <= {command.name for command in SLASH_COMMANDS}


def test_tools_and_their_arguments(shop, workspace):
    tools = Toolbox(open_view(workspace()), ("read", "write")).tools
    for name, arguments in RELEASED["tools"].items():
        assert set(arguments) <= set(tools[name].schema["properties"]), name


@pytest.mark.parametrize(("call", "fields"), RELEASED["json"].items())
def test_json_fields(shop, model, run, call, fields):
    shop.git("tag", "v1.0.0")
    shop.write({".github/ripplenote.yml": "analysis: {pycg: false}"})
    shop.commit("fix: round totals", {"shop/prices.py": "def total(items):\n    return 0\n"})
    if call.startswith("improve"):
        model.reply(edits(("shop/prices.py", "return 0", "return 1")))
    result = run(*call.split(), "--format", "json")
    assert result.exit_code == 0, result.output
    document = json.loads(result.stdout)
    assert document["schema"] == 1
    assert {"warnings", *fields} <= set(document)
