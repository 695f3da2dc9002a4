"""The fake is only worth trusting if it objects where GitHub would."""

import pytest
import requests

from tests.rigs.github import FakeGitHub


def call(github, method, path, token=None, **options):
    headers = {"Authorization": f"token {token or github.token}"}
    return requests.request(method, f"{github.url}/api{path}", headers=headers, **options)


@pytest.mark.parametrize(
    ("path", "body", "complaint"),
    [
        ("/v3/repos/octo/demo/releases", {"tag_name": "v1", "make_latest": True}, "make_latest"),
        ("/v3/repos/octo/demo/releases", {"tag_name": "v1", "notes": ""}, "unknown field notes"),
        ("/graphql", {"query": "{ viewer { loginn } }"}, "loginn"),
    ],
)
def test_a_request_outside_githubs_schemas_fails_the_test(repo, path, body, complaint):
    with pytest.raises(AssertionError, match=complaint), FakeGitHub(repo.path) as github:
        call(github, "POST", path, json=body)


def test_lists_are_paged(github):
    for index in range(130):
        github.add_release(f"v{index}")

    first = call(github, "GET", "/v3/repos/octo/demo/releases")
    largest = call(github, "GET", "/v3/repos/octo/demo/releases?per_page=500")

    assert (len(first.json()), len(largest.json())) == (30, 100)
    assert "page=2" in largest.links["next"]["url"]


def test_sizes_tokens_and_permissions_are_enforced(github):
    path, draft = "/v3/repos/octo/demo/releases", {"tag_name": "v1", "draft": True}

    assert call(github, "POST", path, json={**draft, "body": "x" * 125_001}).status_code == 422
    assert call(github, "POST", path, token="other", json=draft).status_code == 401
    assert call(github, "POST", path, json=draft).status_code == 201
    github.make_read_only()
    assert call(github, "POST", path, json=draft).status_code == 403
    assert call(github, "GET", path).json() == []
