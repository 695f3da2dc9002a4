"""Picks the handler for an event, and turns how it ended into a log line and an exit code."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from ripplenote.action.event import read_event
from ripplenote.action.inputs import read_inputs
from ripplenote.action.job import Job, Skipped
from ripplenote.action.runner import Runner
from ripplenote.config.environment import Environment
from ripplenote.errors import ConfigError, RipplenoteError
from ripplenote.git.fetch import Fetcher, find_checkout
from ripplenote.github.connection import connect
from ripplenote.text import series

# By name, so that a job imports only what its own event needs.
HANDLERS = {
    "pull_request": "pull_requests.handlers:on_pull_request",
    "pull_request_target": "pull_requests.handlers:on_pull_request",
    "workflow_run": "pull_requests.handlers:on_workflow_run",
    "issue_comment": "commands.handler:on_issue_comment",
    "push": "push:on_push",
    "workflow_dispatch": "push:on_push",
    "schedule": "push:on_push",
}


def run_action(folder: Path, environment: Environment, *, dry_run: bool, use_model: bool) -> int:
    runner = Runner(environment)
    try:
        _run(folder, environment, runner, dry_run=dry_run, use_model=use_model)
    except Skipped as reason:
        runner.log(f"Skipped: {reason}")
        runner.set_outputs({"skipped": str(reason)})
    except RipplenoteError as error:
        if environment.get("GITHUB_ACTIONS"):
            runner.annotate("error", str(error))
        else:
            print(runner.inert(f"Error: {error}"), file=sys.stderr)
        return error.exit_code
    except Exception:  # noqa: BLE001
        # A bug keeps its traceback, but that can quote a secret or a stranger's text.
        print(runner.inert(traceback.format_exc()), file=sys.stderr)
        return 1
    return 0


def _run(
    folder: Path, environment: Environment, runner: Runner, *, dry_run: bool, use_model: bool
) -> None:
    event, inputs = read_event(environment), read_inputs(environment)
    if event.name not in HANDLERS:
        raise Skipped(f"`{event.name}` is not among the events handled: {series([*HANDLERS])}.")
    checkout = find_checkout(folder)
    github = connect(environment, checkout)
    if github is None:
        raise ConfigError("`action` needs GITHUB_TOKEN and GITHUB_REPOSITORY; set them both.")
    inputs = replace(inputs, dry_run=dry_run or inputs.dry_run)
    handle: Callable[[Job], None] = resolve_name(f"{__package__}.{HANDLERS[event.name]}")
    with Fetcher(checkout, github.web_url, environment.get("GITHUB_TOKEN")) as fetcher:
        handle(Job(environment, event, inputs, runner, github, fetcher, use_model))
