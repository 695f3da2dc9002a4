"""Shows a new project's script, and runs it after a yes that nothing else can give."""

from ripplenote.assistant.improve.run import RUN_SCRIPT, Run, Step
from ripplenote.assistant.improve.steps.check import environment_for, record_outcome
from ripplenote.assistant.improve.steps.edit import edit
from ripplenote.text import decode


def launch(run: Run) -> Step | None:
    if not run.options.is_new_project or run.failure:
        return None
    run.user.say(f"{RUN_SCRIPT}:")
    run.user.show_code(decode(run.draft.read(RUN_SCRIPT) or b"").rstrip("\n"))
    outcome = run.user.offer_to_run(RUN_SCRIPT, environment_for(run))
    if outcome is None:
        return None
    record_outcome(run, RUN_SCRIPT, outcome)
    return edit if run.start_repair() else None
