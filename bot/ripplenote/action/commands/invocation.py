"""What a command is given, and the one way that it answers."""

from functools import cached_property, partial

from ripplenote.action.pull_requests.fetched_pull import FetchedPull
from ripplenote.action.pull_requests.state import State, compose
from ripplenote.github.values import Comment
from ripplenote.records import record

MARKER_PREFIX = "<!-- ripplenote:"
MAX_REPLY = 60_000


@record
class Invocation:
    fetched: FetchedPull
    comment: Comment  # Its author has write permission.
    argument: str  # What follows the command's name.

    @cached_property
    def our_comments(self) -> list[Comment]:
        return self.fetched.job.github.own_comments(self.fetched.pull.number, MARKER_PREFIX)

    @property
    def answered(self) -> bool:
        return any(comment.body.startswith(self._marker) for comment in self.our_comments)

    def reply(self, markdown: str, state: State | None = None) -> None:
        """Call it once. A command that has a reply is never run again, so a rerun adds nothing.

        Secrets and forged markers are removed here; check a model's text before it comes.
        """
        job, number = self.fetched.job, self.fetched.pull.number
        text = job.runner.clean(markdown)
        job.runner.show(text)
        if len(text) > MAX_REPLY:
            text = f"*Cut short to fit; the job summary has it all.*\n\n{text[:MAX_REPLY]}"
        create = partial(job.github.create_comment, number, compose(self._marker, text, state))
        if posted := job.write(f"reply on #{number}", create):
            job.runner.set_outputs({"url": posted.url})

    @property
    def _marker(self) -> str:
        return f"{MARKER_PREFIX}reply {self.comment.id} -->"
