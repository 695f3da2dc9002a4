"""Runs workflows with act in host mode, against the GitHub fake, with no network but loopback."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys

import yaml

from tests.rigs.packaging import PROJECT, copy_project, locked_wheels
from tests.rigs.tools import FOLDER, conda_tools

_RESTORE = """
entry=$(ls -dt "$STORE/$KEY"* ${FALLBACK:+"$STORE/$FALLBACK"*} 2>/dev/null | head -1) || true
[ -z "$entry" ] || { mkdir -p "$FOLDER"; cp -R "$entry/." "$FOLDER"; echo "Restored ${entry##*/}"; }
[ "$entry" != "$STORE/$KEY" ] || echo cache-hit=true >> "$GITHUB_OUTPUT"
"""
_SAVE = '[ -e "$STORE/$KEY" ] || cp -R "$FOLDER" "$STORE/$KEY"'


def tools():
    return conda_tools("workflows", "act", "actionlint", "shellcheck"), locked_wheels()


def has_loopback_only():
    return [name for _, name in socket.if_nameindex()] == ["lo"]


def rerun_with_loopback_only(test_id):
    """act looks for its outward address on every start, so it is given none."""
    tools()
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.getuid() else [])]
    pytest = [sys.executable, "-m", "pytest", "-q", "-m", "real", test_id]
    command = [*unshare, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *pytest]
    environment = {**os.environ, "RIPPLENOTE_TEST_TOOLS": str(FOLDER)}
    done = subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Act:
    """Each run starts on a clean runner. Only `store`, the Actions cache, lasts between them."""

    def __init__(self, folder, github, action):
        assert has_loopback_only()
        self.folder, self.github = folder, github
        self.store = folder / "store"
        self.store.mkdir(parents=True)
        self._actions = {action: copy_project(folder / "ripplenote")}
        pins = re.findall(r"uses: (actions/[\w-]+)\S*@(\w+)", (PROJECT / "action.yml").read_text())
        self._actions |= {f"{name}@{commit}": folder / name for name, commit in pins}
        self._write_stand_ins()

    def run(self, event, *options, status=0):
        programs, wheels = tools()
        home = self.folder / "home"
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        (home / "event.json").write_text(json.dumps(event.payload))
        variables = {
            **self.github.environment(),
            "GITHUB_REF": event.ref,
            "GITHUB_RUN_ID": str(len(self.github.requests) + 1),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(wheels),
            "STORE": str(self.store),
        }
        command = [
            *(programs / "act", event.name, "-e", home / "event.json"),
            *("-P", "ubuntu-latest=-self-hosted", "--no-cache-server", "--action-offline-mode"),
            *("--artifact-server-addr", "127.0.0.1", "--container-daemon-socket", "-"),
            *("-s", f"GITHUB_TOKEN={variables.pop('GITHUB_TOKEN')}"),
            *(f"--local-repository={name}={path}" for name, path in self._actions.items()),
            *(f"--env={name}={value}" for name, value in variables.items()),
            *options,
        ]
        environment = {"PATH": "/usr/bin:/bin", "HOME": home, "ACT_DISABLE_VERSION_CHECK": "1"}
        done = subprocess.run(
            command, cwd=self.github.path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def _write_stand_ins(self):
        python = os.path.realpath(sys.executable)
        entry = {"FOLDER": "path", "KEY": "key"}
        find_python = f'echo "python-path={python}" >> "$GITHUB_OUTPUT"'
        self._stand_in("setup-python", find_python, {}, "python-path")
        self._stand_in(
            "cache/restore", _RESTORE, {**entry, "FALLBACK": "restore-keys"}, "cache-hit"
        )
        self._stand_in("cache/save", _SAVE, entry, "nothing")

    def _stand_in(self, name, script, inputs, output):
        variables = {variable: f"${{{{ inputs.{key} }}}}" for variable, key in inputs.items()}
        step = {"id": "only", "shell": "bash", "run": script, "env": variables}
        action = {
            "name": name,
            "description": name,
            "inputs": {key: {"description": key} for key in inputs.values()},
            "outputs": {output: {"value": f"${{{{ steps.only.outputs.{output} }}}}"}},
            "runs": {"using": "composite", "steps": [step]},
        }
        (self.folder / "actions" / name).mkdir(parents=True)
        (self.folder / "actions" / name / "action.yml").write_text(yaml.safe_dump(action))
