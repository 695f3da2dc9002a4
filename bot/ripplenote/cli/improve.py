"""`ripplenote improve`."""

import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from ripplenote.assistant.commands.process import Outcome, split_command
from ripplenote.assistant.improve.draft import WorkingDraft
from ripplenote.assistant.improve.finding import PROMPT_FILE, listed_files
from ripplenote.assistant.improve.log import RunLog
from ripplenote.assistant.improve.modes import MODES
from ripplenote.assistant.improve.run import Options, Run
from ripplenote.assistant.improve.script import run_script
from ripplenote.assistant.improve.session import conduct, open_folder, read_prompt_file
from ripplenote.assistant.improve.user import User
from ripplenote.cli import options, output, terminal
from ripplenote.cli.dialogue import NO_MODEL
from ripplenote.config.environment import Environment
from ripplenote.errors import UsageError
from ripplenote.text import printable
from ripplenote.workspace import Workspace, open_workspace

# Every round sends its files again, so the usual cap would end the repairs early.
_RUN_TOKENS = 1_000_000


class TerminalUser(User):
    def __init__(self, root: Path, *, keep_stdout_clear: bool) -> None:
        self._root = root
        self._echo = partial(click.echo, nl=False, err=keep_stdout_clear)

    def say(self, text: str) -> None:
        output.note(text)

    def waiting(self) -> AbstractContextManager[object]:
        return output.progress(terminal.WAITING)

    def warn(self, text: str) -> None:
        output.warn([text])

    def show_code(self, text: str) -> None:
        terminal.show_diff(text)

    def show_summary(self, markdown: str) -> None:
        from ripplenote.cli.rendering import for_terminal, print_markdown

        output.note("")
        if sys.stderr.isatty():
            print_markdown(printable(markdown), stderr=True)
        else:
            output.note(for_terminal(markdown))
        output.note("")

    def ask(self, prompt: str) -> str | None:
        return terminal.read_line(prompt)

    def confirm(self, question: str) -> bool:
        return terminal.confirm(question)

    def offer_to_run(self, script: str, environment: Environment) -> Outcome | None:
        if not terminal.confirm(f"Run {script}, with all of your permissions?"):
            output.note(f"Not run. To run it yourself: ./{script}")
            return None
        try:
            return run_script(self._root / script, environment, self._echo)
        except KeyboardInterrupt as interruption:
            if isinstance(interruption, _Terminated):
                raise
            output.note(f"\n{script} was stopped.")  # The only way to end a server.
            return None


@click.command("improve")
@click.argument("request", nargs=-1)
@click.option(
    "--yes", "-y", is_flag=True, help="Apply unasked; keep the change if its checks pass."
)
@click.option("--lite", is_flag=True, help="Skip to the edit.")
@click.option(
    "--file",
    "-f",
    "files",
    multiple=True,
    metavar="PATH",
    help="A file or folder for the model to read, from the repository's root. Repeat for more.",
)
@click.option(
    "--clarify/--no-clarify",
    default=None,
    help="Let the model ask questions first.  [default: in a terminal, without --yes]",
)
@click.option("--allow-dirty", is_flag=True, help="Edit files with uncommitted work unasked.")
@click.option("--test-command", metavar="COMMAND", help="Check the change with COMMAND.")
@click.option("--model", "model_name", metavar="NAME", help="Use this model.")
@click.option("--language", metavar="NAME", help="Have the model write in NAME.")
@click.option(
    "--save-prompts", type=options.PATH, metavar="FOLDER", help="Keep the run's log in FOLDER."
)
@options.format_option
@options.directory_option
def command(
    request: tuple[str, ...],
    yes: bool,
    lite: bool,
    files: tuple[str, ...],
    clarify: bool | None,
    allow_dirty: bool,
    test_command: str | None,
    model_name: str | None,
    language: str | None,
    save_prompts: Path | None,
    output_format: str,
) -> None:
    """Turn REQUEST, or the file named `prompt`, into a checked change.

    In an empty folder, create a new project.
    """
    folder = options.current_directory()
    repo, is_new = open_folder(folder)
    words = " ".join(request).strip() or read_prompt_file(folder, repo.root)
    if not words:
        raise UsageError(f"Say what to change, as REQUEST or in a file named `{PROMPT_FILE}`.")
    mode = "lite" if lite else "full"
    workspace = open_workspace(repo, Environment(), model_name=model_name)
    settings = replace(workspace.settings, language=language or workspace.settings.language)
    log = RunLog(save_prompts or workspace.cache.folder / "improve", mode)
    draft = WorkingDraft(replace(workspace, settings=settings, transcripts=log.folder))
    models = draft.workspace.models
    if (model := models.for_role("chat")) is None:
        raise UsageError(NO_MODEL)
    models.limit(*settings.models.cap(_RUN_TOKENS))
    choices = Options(
        files=listed_files(draft.view, files),
        yes=yes,
        allow_dirty=allow_dirty,
        clarify=sys.stdin.isatty() and not yes if clarify is None else clarify,
        test_command=_test_command(workspace, test_command),
        is_new_project=is_new,
    )
    user = TerminalUser(repo.root, keep_stdout_clear=output_format == "json")
    run = Run(printable(words), draft, model, user, choices)
    with suppress(ImportError):  # Windows has none, and edits lines by itself.
        import readline  # noqa: F401
    with _termination_as_interruption():
        document, problem = conduct(run, MODES[mode], log)
    terminal.aside(f"{model.name} · {models.ledger.describe()} · log: {log.folder}")
    if output_format == "json":
        output.show_json(document)
    elif problem is None:
        output.note("The change is in your files, uncommitted. A message for its commit:\n")
        output.show_text(run.message)
    if problem:
        raise problem


def _test_command(workspace: Workspace, given: str | None) -> tuple[str, ...]:
    command = given or workspace.settings.assistant.improve.test_command
    origin = "--test-command" if given else "`assistant.improve.test_command`"
    words = split_command(command, origin) if command else []
    # One that is named by its path may be among the files still to be written.
    if words and "/" not in words[0] and not shutil.which(words[0]):
        raise UsageError(f"{origin} runs {words[0]}, which is not on PATH; install it first.")
    return tuple(words)


class _Terminated(KeyboardInterrupt):
    pass


@contextmanager
def _termination_as_interruption() -> Iterator[None]:
    """A job that is cancelled, or a terminal that is closed, undoes the change as Ctrl-C does."""

    def interrupt(*_: object) -> None:
        raise _Terminated

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
