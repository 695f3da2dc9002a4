"""Whether real commitlint accepts the Conventional message written for real commits."""

import json
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.support import DOWNLOADS, arguments, clone
from benchmarks.totals import print_totals
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.pipeline import analyse_for_message
from ripplenote.analysis.selection import select_range
from ripplenote.git.history import read_commits
from ripplenote.intent.proposal import Proposal
from ripplenote.workspace import Workspace
from ripplenote.writing.write import write_message

HISTORIES = ("click", "flask", "fastapi", "pytest", "vite", "griffe")
PRESET = {"extends": ["@commitlint/config-conventional"]}
PACKAGES = ("@commitlint/cli@20.5.3", "@commitlint/config-conventional@20")
# The calls that commitlint's command makes, in one process. Its list of exempt messages is off.
_LINT_ALL = """
import fs from "node:fs";
import lint from "@commitlint/lint";
import load from "@commitlint/load";
const {config, messages} = JSON.parse(fs.readFileSync(0, "utf8"));
const {rules, parserPreset} = await load(config);
const options = {parserOpts: parserPreset?.parserOpts, defaultIgnores: false};
console.log(JSON.stringify(await Promise.all(messages.map((m) => lint(m, rules, options)))));
"""


def install_commitlint(folder: Path) -> Path:
    if not (folder / "node_modules/.bin/commitlint").exists():
        folder.mkdir(parents=True, exist_ok=True)
        install = ["npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run([*install, "--prefix", str(folder), *PACKAGES], check=True)
    return folder


def lint(folder: Path, config: object, messages: Sequence[str]) -> list[dict[str, list[str]]]:
    """For each message, the names of the rules that gave `errors` and `warnings`."""
    done = subprocess.run(
        ["node", "--input-type=module", "-e", _LINT_ALL],
        input=json.dumps({"config": config, "messages": messages}).encode(),
        cwd=folder,
        stdout=subprocess.PIPE,
        check=True,
    )
    return [
        {level: [problem["name"] for problem in report[level]] for level in ("errors", "warnings")}
        for report in json.loads(done.stdout)
    ]


def messages_for(workspace: Workspace, last: int) -> Iterator[str]:
    """Each first-parent commit as a change, as if the repository had adopted the preset."""
    workspace = replace(workspace, read={".commitlintrc.json": json.dumps(PRESET).encode()}.get)
    selection = ("--first-parent", "--min-parents=1", f"-{last}", "HEAD", "--")
    for commit in read_commits(workspace.repo, *selection):
        change = analyse_for_message(select_range(workspace, commit.parents[0], commit.sha))
        yield write_message(workspace, change, Proposal()).message


def cells(results: Mapping[str, Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*results.values(), strict=True)]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--last", type=int, default=50)
    parser.add_argument("names", nargs="*", default=HISTORIES)
    options = parser.parse_args()
    folder = install_commitlint(DOWNLOADS / "commitlint")
    results, refused = [], []
    for name in options.names:
        with cold_workspace(clone(options.repos, name)) as workspace:
            messages = list(messages_for(workspace, options.last))
        reports = lint(folder, PRESET, messages)
        accepted = sum(not report["errors"] for report in reports)
        warned = sum(bool(report["warnings"]) for report in reports)
        results.append(("All", name, (len(messages), accepted, warned)))
        pairs = zip(messages, reports, strict=True)
        refused += [(report["errors"], message) for message, report in pairs if report["errors"]]
    header = ("Projects", "Commits", "Accepted", "With a warning")
    print_totals(header, results, cells, each=options.each)
    for rules, message in refused:
        print(f"Refused by {', '.join(rules)}:\n{message}\n")


if __name__ == "__main__":
    main()
