import pytest

PROJECT = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0.0"\n',
    "shop/__init__.py": "",
    "shop/cart.py": """
        def total(prices):
            return sum(prices)


        def count(prices):
            return len(prices)
        """,
}


@pytest.fixture
def shop(repo):
    """Call it with the subjects of main's history; it leaves you on a new branch."""

    def start(*history, files=None, branch="topic"):
        repo.commit("Initial commit", {**PROJECT, **(files or {})})
        for subject in history:
            repo.commit(subject)
        repo.branch(branch)
        return repo

    return start


@pytest.fixture
def edit(repo):
    """Commit a replacement in the cart module; by default, a small fix."""

    def commit(message, old="sum(prices)", new="round(sum(prices), 2)", files=None):
        source = (repo.path / "shop/cart.py").read_text()
        assert old in source
        return repo.commit(message, {"shop/cart.py": source.replace(old, new), **(files or {})})

    return commit


@pytest.fixture
def message(run):
    def invoke(*args):
        result = run("message", *args)
        assert result.exit_code == 0, result.output
        return result.stdout.removesuffix("\n")

    return invoke
