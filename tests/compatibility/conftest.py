"""What was released keeps working. Add samples and names here; never change or remove one."""

import pytest


@pytest.fixture
def shop(repo):
    """The repository that the samples were made from."""
    repo.commit(
        "feat: sell things",
        {
            "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0.0"\n',
            "shop/__init__.py": '"""A small shop."""\n',
            "shop/prices.py": "def total(items):\n    return sum(items)\n",
        },
    )
    return repo
