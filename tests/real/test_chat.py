import json

import pytest

from ripplenote.assistant.chat.conversation import Conversation
from ripplenote.assistant.tools.toolbox import Toolbox
from ripplenote.assistant.view import open_view

pytestmark = pytest.mark.real

PROMPT = (
    "To read a file, reply with "
    '<tool_call>{"name": "read_file", "arguments": {"path": "README.md"}}</tool_call>'
)


def test_a_real_model_calls_a_tool_and_gets_its_result(repo, workspace, llama):
    config = "models: {temperature: 0, timeout: 600}\nassistant: {max_steps: 1}"
    repo.commit("Start", {"notes.txt": "The answer is 42.\n", ".github/ripplenote.yml": config})
    repo.write({".github/ripplenote/prompts/chat.j2": PROMPT})
    view = open_view(workspace())
    toolbox = Toolbox(view)
    # A model this small needs an example, and cannot choose among twenty tools.
    toolbox.tools = {"read_file": toolbox.tools["read_file"]}
    conversation = Conversation(toolbox, view.workspace.models.for_role("chat"))
    answer = conversation.ask('Call the tool read_file with path "notes.txt".')
    assert json.loads(answer.calls[0].arguments)["path"] == "notes.txt"
    assert answer.evidence[0] == "1\tThe answer is 42."
