import json
import sys

import pytest

from ripplenote.assistant.tools.toolbox import Toolbox
from ripplenote.assistant.view import open_view

COMMANDS = [
    {
        "name": "tests",
        "command": f"'{sys.executable}' -B -m pytest -q -p no:cacheprovider",
        "description": "Run the tests.",
        "args": [{"name": "target", "is_directory_or_file": True, "optional": True}],
        "flags": [{"name": "k", "is_short": True, "type": "str"}],
    }
]


@pytest.fixture
def shop(repo):
    """A small project with one wrong method, one failing test and one private folder."""
    repo.commit(
        "Start",
        {
            "shop/__init__.py": '"""A small shop."""\n',
            "shop/cart.py": '''
                """Adds up what a customer buys."""


                class Cart:
                    def __init__(self, prices):
                        self.prices = prices

                    def total(self):
                        """The sum to pay."""
                        return max(self.prices)  # Wrong on purpose.


                def checkout(prices):
                    return Cart(prices).total()
                ''',
            "vault/pricing.py": """
                from shop.cart import checkout

                def hidden_margin():
                    return checkout([31337])
                """,
            "test_cart.py": """
                from shop.cart import checkout

                def test_total():
                    assert checkout([1, 2]) == 3
                """,
            ".llmignore": "vault/\n",
            ".gitignore": "*.log\n__pycache__/\n",
            ".github/ripplenote.yml": json.dumps({"assistant": {"commands": COMMANDS}}),
        },
    )
    repo.write({".env": "PASSWORD=31337\n", "debug.log": "31337\n"})
    return repo


@pytest.fixture
def call(workspace):
    """Call a tool on `repo`, with everything allowed."""
    boxes = []

    def invoke(tool, /, **arguments):
        if not boxes:
            boxes.append(Toolbox(open_view(workspace()), ("read", "write", "run")))
        return boxes[0].call(tool, arguments)

    return invoke
