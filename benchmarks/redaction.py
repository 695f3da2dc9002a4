"""Made-up credentials that redaction catches, and lines of real source code that it changes."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks import credential_forms as forms
from benchmarks.support import arguments, clone, git, print_table
from benchmarks.survey.corpus import HELD_OUT, WORKED_ON, Project
from ripplenote.analysis.roles import role_of
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.secrets import redact

FIRST_RELEASE = "b64bd8d"
DRAWS = 20
CODE = (".py", ".ts", ".tsx", ".js", ".vue", ".go", ".rs", ".java")


def first_release() -> Callable[[str], str]:
    module: dict[str, Any] = {}
    exec(git(Path(__file__).parent, "show", f"{FIRST_RELEASE}:bot/ripplenote/secrets.py"), module)
    return module["redact"]


def planted() -> Iterator[tuple[str, str, str]]:
    """The kind of value, a form, and a value for it."""
    rng = random.Random(1)
    for kind, make, tables in (
        ("Generated", forms.generated, (forms.PASSWORDS, forms.TOKENS)),
        ("Generated, with punctuation", forms.punctuated, (forms.PASSWORDS,)),
        ("A word, with or without digits", forms.chosen, (forms.PASSWORDS,)),
    ):
        for form in (form for table in tables for group in table.values() for form in group):
            yield from ((kind, form, make(rng)) for _ in range(DRAWS))
    for form in forms.UNSEEN:
        for make in (forms.generated, forms.punctuated, forms.chosen) * (DRAWS // 3):
            yield "Any of these, in a form not tuned on", form, make(rng)


def code_of(repos: Path, project: Project) -> Iterator[tuple[str, str]]:
    tree = Tree(Repository.discover(clone(repos, project.name)), project.commit)
    paths = [path for path in tree.blobs if path.endswith(CODE) and role_of(path) == "source"]
    return ((path, data.decode(errors="replace")) for path, data in tree.read_many(paths))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--show", action="store_true", help="list each miss and changed line")
    parser.add_argument("--worked-on", action="store_true", help="skip the held-out repositories")
    options = parser.parse_args()
    redactors = (redact, first_release())
    totals: Counter[str] = Counter()
    counts: Counter[tuple[str, int]] = Counter()
    for kind, form, value in planted():
        totals[kind] += 1
        for at, each in enumerate(redactors):
            is_missed = forms.survives(value, each(form.replace("@@", value)))
            counts[kind, at] += not is_missed
            if options.show and is_missed and each is redact:
                print(f"missed {value} in {form!r}", file=sys.stderr)
    rows = [
        (kind, f"{total:,}", *(f"{counts[kind, at] / total:.1%}" for at in (0, 1)))
        for kind, total in totals.items()
    ]
    print_table(("Value", "Planted", "Caught", "By the first release"), rows)

    totals.clear()
    groups = {"Tuned on": WORKED_ON, "Held out": () if options.worked_on else HELD_OUT}
    for group, projects in groups.items():
        for path, text in (file for each in projects for file in code_of(options.repos, each)):
            lines = text.split("\n")
            totals[group] += len(lines)
            for at, each in enumerate(redactors):
                pairs = zip(lines, each(text).split("\n"), strict=True)
                changed = [old for old, new in pairs if old != new]
                counts[group, at] += len(changed)
                for line in changed if options.show and each is redact else ():
                    print(f"{path}: {line.strip()[:160]}", file=sys.stderr)
    rows = [(g, f"{total:,}", str(counts[g, 0]), str(counts[g, 1])) for g, total in totals.items()]
    print_table(("Repositories", "Lines of source", "Changed", "By the first release"), rows)


if __name__ == "__main__":
    main()
