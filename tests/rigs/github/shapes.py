"""The state as REST shows it. `contract.complete` adds the fields that nothing here depends on."""

from tests.rigs.github.state import Pull


def user(login):
    return {"login": login, "type": "Bot" if login.endswith("[bot]") else "User"}


def repository(hub, owner=None):
    full_name = f"{owner or hub.owner}/{hub.name}"
    return {
        "id": 2 if owner else 1,
        "name": hub.name,
        "full_name": full_name,
        "owner": user(owner or hub.owner),
        "fork": owner is not None,
        "default_branch": hub.default_branch,
        "url": f"{hub.url}/api/v3/repos/{full_name}",
        "html_url": f"{hub.url}/{full_name}",
        "clone_url": f"{hub.url}/{full_name}.git",
    }


def commit(sha):
    return {"sha": sha, "author": {}, "committer": {}}


def labels(item):
    return [{"name": name} for name in item.labels]


def issue(hub, item):
    is_pull = isinstance(item, Pull)
    return {
        "number": item.number,
        "title": item.title,
        "body": item.body or None,
        "user": user(item.author),
        "labels": labels(item),
        "state": item.state,
        "html_url": f"{hub.url}/{hub.full_name}/{'pull' if is_pull else 'issues'}/{item.number}",
        **({"pull_request": {"url": _pull_url(hub, item)}} if is_pull else {}),
    }


def pull(hub, item):
    hub.refresh(item)

    def side(owner, ref, sha):
        label = f"{owner or hub.owner}:{ref}"
        return {"label": label, "ref": ref, "sha": sha, "repo": repository(hub, owner)}

    return {
        **{key: value for key, value in issue(hub, item).items() if key != "pull_request"},
        "url": _pull_url(hub, item),
        "draft": item.draft,
        "author_association": item.association,
        "merged": item.merge_commit is not None,
        "merged_at": "2025-06-01T00:00:00Z" if item.merge_commit else None,
        "merge_commit_sha": item.merge_commit,
        "head": side(item.fork, item.head, item.head_sha),
        "base": side(None, item.base, item.base_sha),
    }


def comment(hub, item):
    return {
        "id": item.id,
        "body": item.body,
        "user": user(item.author),
        "created_at": item.created_at,
        "updated_at": item.updated_at,
        "html_url": f"{hub.url}/{hub.full_name}/pull/{item.number}#issuecomment-{item.id}",
    }


def release(hub, item):
    fields = {key: value for key, value in vars(item).items() if key != "make_latest"}
    return {**fields, "html_url": f"{hub.url}/{hub.full_name}/releases/tag/{item.tag_name}"}


def _pull_url(hub, item):
    return f"{hub.url}/api/v3/repos/{hub.full_name}/pulls/{item.number}"
