"""Puts a summary where people see it, without undoing a person's edit or a newer run's work."""

from dataclasses import replace
from functools import partial

from ripplenote.action.job import Skipped
from ripplenote.action.pull_requests.description import filled, with_summary
from ripplenote.action.pull_requests.fetched_pull import MARKER, FetchedPull
from ripplenote.action.pull_requests.labels import plan_labels
from ripplenote.action.pull_requests.state import MAX_COMMENT, State, compose
from ripplenote.action.sections import find_sections
from ripplenote.github.errors import NotFound
from ripplenote.github.values import Comment, PullRequest
from ripplenote.markup import markdown
from ripplenote.release.record import Record, encode_record
from ripplenote.text import series
from ripplenote.writing import phrases
from ripplenote.writing.result import Summary
from ripplenote.writing.summary.comment.behaviour import behaviour
from ripplenote.writing.summary.comment.links import Links


def report(fetched: FetchedPull, summary: Summary) -> None:
    """The job summary and the outputs, which need no permission."""
    runner = fetched.job.runner
    runner.warn(*summary.warnings)
    notes = (f"\n\n<sub>Note: {markdown.text(n)}</sub>" for n in summary.run_notes)
    runner.show(summary.markdown + "".join(notes))
    runner.set_outputs(
        {
            "summary": summary.markdown,
            "title": summary.title,
            "message": summary.message,
            "bump": summary.bump,
            "breaking": str(summary.reading.is_breaking).lower(),
        }
    )


def publish(fetched: FetchedPull, summary: Summary, state: State, *, comment: bool) -> None:
    job, pull = fetched.job, fetched.pull
    now = job.optional(partial(job.pull_request, pull.number))
    if now and (now.head_sha, now.base_ref) != (pull.head_sha, pull.base_ref):
        raise Skipped(f"#{pull.number} changed during this run; the newer run reports on it.")
    if _overtaken(fetched, now) if now else _seems_overtaken(fetched):
        raise Skipped(f"A newer run has already reported on #{pull.number}.")
    # With no fresh copy of the description, a write could undo an edit.
    if now:
        _update_description(fetched, summary, now.body)
    if comment:
        body = compose(MARKER, summary.markdown, state, _record(fetched, summary))
        if posted := _update_comment(fetched, body):
            job.runner.set_outputs({"url": posted.url})
    if fetched.settings.labels.apply:  # After the comment, which notes them as ours.
        _update_labels(fetched, summary)


def _overtaken(fetched: FetchedPull, now: PullRequest) -> bool:
    """The pull request was edited during this run, and the run for that edit finished first."""
    pull = fetched.pull
    if (now.title, now.body, now.labels) == (pull.title, pull.body, pull.labels):
        return False
    before, after = ([s.hashes for s in find_sections(p.body)] for p in (pull, now))
    return before != after or _comment_changed(fetched)


def _seems_overtaken(fetched: FetchedPull) -> bool:
    """When GitHub will not say where the head is, our own comment is the only evidence."""
    repo, head = fetched.clone.repo, fetched.pull.head_sha
    reported = repo.find_commit(fetched.saved.state.head) if fetched.saved else None
    is_behind = reported and reported != head and repo.merge_base(head, reported) == head
    return bool(is_behind) or _comment_changed(fetched)


def _comment_changed(fetched: FetchedPull) -> bool:
    latest = fetched.job.optional(fetched.list_comments) or fetched.comments
    return latest[:1] != fetched.comments[:1]


def _update_comment(fetched: FetchedPull, body: str) -> Comment | None:
    job, github, number = fetched.job, fetched.job.github, fetched.pull.number

    def upsert() -> Comment:
        if fetched.comment:
            try:
                return github.edit_comment(fetched.comment.id, body)
            except NotFound:
                job.runner.log("The comment was deleted during this run.")
        if fetched.first_look is None and (existing := fetched.list_comments()):
            return github.edit_comment(existing[0].id, body)
        created = github.create_comment(number, body)
        return job.optional(partial(_give_way, fetched, created, body)) or created

    for extra in fetched.comments[1:]:
        job.try_write("delete a duplicate comment", partial(github.delete_comment, extra.id))
    if fetched.comment and fetched.comment.body.replace("\r\n", "\n").strip() == body:
        job.runner.log("The comment is up to date.")
        return fetched.comment
    return job.write(f"{'update the ' if fetched.comment else ''}comment on #{number}", upsert)


def _give_way(fetched: FetchedPull, created: Comment, body: str) -> Comment | None:
    """Of two runs that race, the later moves its text to the earlier comment and removes its own.

    So does an App's token without GraphQL, which learns its login only by writing.
    """
    earlier = [comment for comment in fetched.list_comments() if comment.id < created.id]
    if not earlier:
        return None
    kept = fetched.job.github.edit_comment(earlier[0].id, body)
    fetched.job.github.delete_comment(created.id)
    return kept


def _record(fetched: FetchedPull, summary: Summary) -> str:
    clean, change = fetched.job.runner.clean, summary.change
    return encode_record(
        Record(
            head=fetched.pull.head_sha,
            title=clean(fetched.pull.title),
            line=summary.release_line,
            type=summary.type,
            breaks=tuple(
                replace(item, reason=clean(item.reason), advice=clean(item.advice))
                for item in map(phrases.worded, change.breaking)
            ),
            areas=tuple(dict.fromkeys(f.area for f in change.files if f.role == "source")),
            declared_break=summary.declared_break,
        )
    )


def _update_description(fetched: FetchedPull, summary: Summary, body: str) -> None:
    job, number, mode = fetched.job, fetched.pull.number, fetched.settings.description
    if mode == "never":
        return
    if mode == "section":
        new = with_summary(body, summary.markdown)
    else:
        new = filled(body, fetched.template, partial(_render_part, fetched, summary))
    if len(new) > MAX_COMMENT:
        job.runner.warn(f"The description of #{number} is too long to take the summary.")
    elif new != body:
        edit = partial(job.github.edit_description, number, new)
        job.try_write(f"fill the description of #{number}", edit)


def _render_part(fetched: FetchedPull, summary: Summary, part: str) -> str:
    reading = replace(summary.reading, change=phrases.in_english(summary.change))
    shown = replace(summary, reading=reading)
    by_rules = replace(summary.by_rules, rows=summary.by_rules.outline)
    text = fetched.workspace.templates.render(
        "templates/description.md.j2",
        part=part,
        summary=shown,
        by_rules=by_rules,
        behaviour=behaviour(summary.change, Links(summary.change, None))[0],
    )
    return fetched.job.runner.clean(text)


def _update_labels(fetched: FetchedPull, summary: Summary) -> None:
    job, number = fetched.job, fetched.pull.number
    add, remove = plan_labels(fetched.settings, summary, fetched.pull.labels)
    if job.event.text("action") == "unlabeled":  # A person has just taken that one off.
        add = [label for label in add if label.lower() != job.event.text("label.name").lower()]
    if add:
        job.try_write(f"label #{number} {series(add)}", partial(job.github.add_labels, number, add))
    for label in remove:
        job.try_write(f"remove the label {label}", partial(job.github.remove_label, number, label))
