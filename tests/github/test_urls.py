from dataclasses import astuple
from types import SimpleNamespace

import pytest

from ripplenote.config.environment import Environment
from ripplenote.errors import ConfigError
from ripplenote.github.connection import connect
from ripplenote.github.urls import find_server, web_url

PUBLIC = ("https://github.com", "https://api.github.com", "https://api.github.com/graphql")
ON_PREMISES = ("https://git.test", "https://git.test/api/v3", "https://git.test/api/graphql")
CLOUD = ("https://a.ghe.com", "https://api.a.ghe.com", "https://api.a.ghe.com/graphql")


@pytest.mark.parametrize("urls", [PUBLIC, ON_PREMISES, CLOUD])
def test_either_address_gives_the_others(urls):
    for variables in ({"GITHUB_SERVER_URL": f"{urls[0]}/"}, {"GITHUB_API_URL": urls[1]}):
        assert astuple(find_server(Environment(variables))) == urls


def test_the_token_goes_to_one_api_host():
    mixed = {"GITHUB_API_URL": ON_PREMISES[1], "GITHUB_GRAPHQL_URL": PUBLIC[2]}
    assert astuple(find_server(Environment(mixed))) == ON_PREMISES


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("https://github.com/o/r", "https://github.com/o/r"),
        ("https://user:secret@github.com/o/r.js.git/", "https://github.com/o/r.js"),
        ("git@github.com:o/r.git", "https://github.com/o/r"),
        ("git@github.com:123/r.git", "https://github.com/123/r"),
        ("ssh://git@ssh.github.com:443/o/r.git", "https://github.com/o/r"),
        ("https://gitlab.com/o/r.git", None),
        ("https://github.com.evil.test/o/r", None),
        ("/srv/git/r.git", None),
        (None, None),
    ],
)
def test_the_repository_comes_from_origin(origin, expected):
    assert web_url(Environment({}), SimpleNamespace(origin=origin)) == expected


@pytest.mark.parametrize("variables", [{"GITHUB_TOKEN": "t"}, {"GITHUB_REPOSITORY": "o/r"}])
def test_no_client_without_both_a_token_and_a_repository(variables):
    assert connect(Environment(variables), None) is None


@pytest.mark.parametrize("name", ["GITHUB_REPOSITORY", "GITHUB_API_URL", "GITHUB_SERVER_URL"])
def test_a_bad_variable_is_named(name):
    with pytest.raises(ConfigError, match=name):
        connect(Environment({"GITHUB_TOKEN": "t", "GITHUB_REPOSITORY": "o/r", name: "x"}), None)
