"""Cuts GitHub's API descriptions down to what the fake serves.

    npm pack @octokit/openapi@24.0.0 @octokit/graphql-schema@16.0.0   # then unpack both
    python -m tests.rigs.github.schemas.trim generated/api.github.com.json schema.graphql

Both are under the MIT licence; see the files beside this one.
"""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

from graphql import Visitor, parse, print_ast, visit

from tests.rigs.github.rest import ROUTES

HERE = Path(__file__).parent
PROSE = {"description", "example", "examples", "externalDocs", "summary", "title", "x-github"}
TYPES = """
Query Repository RepositoryOwner Actor User Bot Organization Mannequin GitActor GitActorConnection
GitObject Commit CommitConnection CommitHistoryConnection Blob Tag Tree Ref PageInfo RateLimit
PullRequest PullRequestConnection PullRequestCommit PullRequestCommitConnection IssueOrPullRequest
Issue IssueConnection IssueComment IssueCommentConnection Label LabelConnection
SearchResultItem SearchResultItemConnection
"""


def without_prose(node, is_properties=False):
    if isinstance(node, list):
        return [without_prose(item) for item in node]
    if not isinstance(node, dict):
        return node
    return {
        key: without_prose(value, key == "properties" and not is_properties)
        for key, value in node.items()
        if is_properties or key not in PROSE
    }


def trim_openapi(spec):
    paths, components = {}, {}
    for route in ROUTES:
        operation = spec["paths"][route.template][route.method.lower()]
        responses = {code: reply for code, reply in operation["responses"].items() if code < "300"}
        kept = without_prose({**operation, "responses": responses})
        paths.setdefault(route.template, {})[route.method.lower()] = kept
    waiting = [paths]
    while waiting:
        for kind, name in re.findall(r'"#/components/([^/]+)/([^"]+)"', json.dumps(waiting.pop())):
            if name not in components.setdefault(kind, {}):
                components[kind][name] = without_prose(spec["components"][kind][name])
                waiting.append(components[kind][name])
    return {"openapi": spec["openapi"], "paths": paths, "components": components}


class DropProse(Visitor):
    def leave(self, node, *_):
        dropped = {"description": None, "directives": ()}
        changes = {key: value for key, value in dropped.items() if getattr(node, key, None)}
        return replace(node, **changes) if changes else None


def named(type_node):
    return named(type_node.type) if hasattr(type_node, "type") else type_node.name.value


def trim_graphql(text):
    document = visit(parse(text, no_location=True), DropProse())
    definitions = {node.name.value: node for node in document.definitions}
    composite = ("object_type_definition", "interface_type_definition", "union_type_definition")
    left_out = {name for name, node in definitions.items() if node.kind in composite}
    left_out -= set(TYPES.split())
    kept, waiting = {}, TYPES.split()
    while waiting:
        name = waiting.pop()
        if name in kept or name not in definitions:
            continue
        node = definitions[name]
        for key in ("fields", "interfaces", "types"):
            if members := getattr(node, key, None):
                members = tuple(item for item in members if named(item) not in left_out)
                node = replace(node, **{key: members})
        kept[name] = node
        for field in getattr(node, "fields", None) or ():
            waiting += map(named, (field, *(getattr(field, "arguments", None) or ())))
    return "\n\n".join(print_ast(kept[name]) for name in sorted(kept)) + "\n"


if __name__ == "__main__":
    openapi, graphql = (Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
    trimmed = json.dumps(trim_openapi(json.loads(openapi)), sort_keys=True, separators=(",", ":"))
    (HERE / "rest.json").write_text(trimmed + "\n", encoding="utf-8")
    (HERE / "schema.graphql").write_text(trim_graphql(graphql), encoding="utf-8")
