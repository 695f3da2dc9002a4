import cmarkgfm
import pytest

from ripplenote.release.build import build_release
from ripplenote.writing.notes.write import write_notes

BOT = "dependabot[bot] <49699333+dependabot[bot]@users.noreply.github.com>"


@pytest.fixture(autouse=True)
def started(project):
    project.release("v1.0.0")


def test_one_entry_for_a_merge_a_squash_and_a_push(project, release):
    merged = project.merge_pull(1, "Add export", "wip", "fix typo (#77)")
    project.push("Fix crash on start (#2)")
    project.push("Fix the clock")

    found = release()

    assert found["prs"] == [1, 2, None]
    assert found["titles"] == ["Add export", "Fix crash on start", "Fix the clock"]
    assert found["entries"][0]["commits"] == merged[::-1]


@pytest.mark.parametrize(
    "message",
    [
        "Merge branch 'stable'",
        "merge stable (#30)",
        "Merge `stable` into `main` after the release (#30)",
        "Merge pull request #30 from acme/stable\n\nCatch up",
    ],
)
def test_pull_requests_behind_the_merge_of_a_branch(project, release, message):
    project.branch("stable")
    project.merge_pull(21, "Fix one")
    project.push("Fix two (#22)")
    project.push("Fix three")
    project.switch("main")
    project.push("Add four (#24)")
    project.merge("stable", message)

    assert release()["prs"] == [24, 21, 22, None]


def test_a_pull_request_that_merged_main_keeps_only_its_own_commits(project, release):
    project.branch("topic")
    project.push("work")
    project.switch("main")
    project.push("Fix other (#1)")
    project.switch("topic")
    project.merge("main", "Merge branch 'main' into topic")
    project.switch("main")
    project.merge("topic", "Add thing (#2)")

    assert [(e["pr"], len(e["commits"])) for e in release()["entries"]] == [(1, 1), (2, 3)]


def test_a_merge_inside_a_fork_is_not_our_pull_request(project, release):
    project.branch("theirs")
    project.merge_pull(1, "Help my friend")
    project.switch("main")
    project.merge("theirs", "Merge pull request #412 from bob/main\n\nAdd export")

    assert release()["prs"] == [412]


@pytest.mark.parametrize("style", ["git", "merge", "button", "conventional"])
def test_a_feature_and_its_revert_cancel(project, release, style):
    if style == "merge":
        project.revert("-m1", project.merge_pull(1, "feat!: risky", "one", "two")[-1])
    else:
        feature = project.push("feat!: risky (#1)")
        if style == "git":
            project.revert(feature)
        elif style == "button":
            project.push('Revert "An edited title" (#2)\n\nReverts acme/shop#1')
        else:
            project.push("revert: feat!: risky (#2)")

    found = release()

    assert (found["entries"], found["bump"], found["next_version"]) == ([], "none", "1.0.0")


def test_the_revert_of_a_revert_leaves_the_feature(project, release):
    project.revert(project.revert(project.push("feat: back again (#1)")))

    assert release()["prs"] == [1]


def test_a_partial_revert_hides_nothing(project, release):
    project.revert(project.merge_pull(1, "feat: two parts", "one", "two")[0])

    assert release()["prs"] == [1, None]


def test_a_revert_of_something_released_is_listed(project, release):
    feature = project.push("feat: risky (#1)")
    project.tag("v1.1.0")
    project.revert(feature)

    found = release()

    assert (list(found["sections"].values()), found["bump"]) == (["Reverts"], "patch")


def test_cherry_picks_name_their_original_pull_requests(project, release):
    squashed = project.push("Fix one (#1)")
    by_line = project.merge_pull(2, "Fix two")[0]
    by_patch = project.merge_pull(3, "Fix three")[0]
    unknown = project.push("Fix four")
    project.branch("1.0.x", "v1.0.0")
    project.pick(squashed)
    project.pick("-x", by_line)
    project.pick(by_patch)
    project.git("commit", "--amend", "-qm", "Other words")
    project.pick(unknown)
    project.push("[1.0.x] Fix five (#5) (#9)")
    project.merge_pull(10, "[PR #6/a07c31a9 backport][1.0.x] Fix six")
    project.tag("v1.0.1")

    found = release("v1.0.1")

    assert found["prs"] == [1, 2, 3, None, 5, 6]
    assert found["titles"] == [f"Fix {n}" for n in ("one", "two", "three", "four", "five", "six")]


def test_plain_and_gitmoji_titles_are_sorted_and_none_is_dropped(project, release):
    code = None
    for title, files in [
        ("Add export to CSV", code),
        ("🐛 Stop the crash", code),
        (":sparkles: Dark mode", code),
        ("Fix the install guide", {"docs/install.md": "x"}),
        ("Fix flaky test", {"tests/test_a.py": "x = 1"}),
        ("Deprecate `load`", code),
        ("Drop support for Python 3.9", code),
        ("tmpdir: fix CVE-2025-1234", code),
        ("Add type hints to the parser", code),
        ("Bump version to 1.1.0", {"pyproject.toml": "x", "src/_version.py": "x"}),
    ]:
        project.push(title, files)

    found = release()

    assert list(found["sections"].values()) == [
        *("Features", "Fixes", "Features", "Documentation", "Internal"),
        *("Deprecations", "Removals", "Security", "Typing"),
    ]
    assert found["left_out"][0]["reason"] == "only records a release or its changelog"


def test_an_excluded_bot_is_matched_with_or_without_its_suffix(project, repo, release):
    project.push("Bump a from 1 to 2 (#1)", author=BOT)
    project.push("fix: mine (#2)")
    repo.write({".github/ripplenote.yml": "release:\n  exclude_authors: dependabot"})

    assert release()["prs"] == [2]


def test_forty_bumps_of_ten_dependencies_are_ten_folded_lines(project, release):
    project.push("fix: mine")
    for step in range(4):
        for name in range(10):
            project.push(f"build(deps): bump lib{name} from 1.{step} to 1.{step + 1}", author=BOT)

    notes = release()["notes"]

    assert "<details><summary>Dependencies (10)</summary>" in notes
    assert notes.count("Bump `lib") == notes.count("from 1.0 to 1.4") == 10
    assert "dependabot" not in notes


def test_a_title_stays_text_and_pings_nobody(project, release):
    project.push("fix: read @schema </details> {{ x }} <img src=x> and `a|b` (#1)")

    found = release()
    html = cmarkgfm.github_flavored_markdown_to_html(found["notes"])

    assert "@schema" not in html
    assert "&lt;/details&gt; {{ x }} &lt;img src=x&gt; and <code>a|b</code>" in html
    assert [each["name"] for each in found["contributors"]] == ["Test Author"]


def test_co_authors_are_credited_and_new_only_once(project, release):
    trailers = (
        "\n\nCo-authored-by: Bo <1+bo@users.noreply.github.com>\nco-authored-by: Cy <c@x.invalid>"
    )
    project.push("feat: together (#1)" + trailers)
    first = release()
    project.tag("v1.1.0")
    project.merge_pull(2, "fix: again", "work" + trailers, author="Di <d@x.invalid>")

    def people(found):
        return {each["name"]: each["first_time"] for each in found["contributors"]}

    assert people(first) == {"Bo": True, "Cy": True, "Test Author": False}
    assert people(release()) == {"Bo": False, "Cy": False, "Di": True}


def test_long_notes_are_cut_at_whole_entries(project, workspace):
    messages = [f"fix: case {n} {'word ' * 90}end (#{n})" for n in range(1, 301)]
    tip = project.git("rev-parse", "HEAD")
    for message in messages:
        tip = project.git("commit-tree", "HEAD^{tree}", "-p", tip, "-m", message)
    project.git("tag", "v1.0.1", tip)

    space = workspace()
    notes = write_notes(space, build_release(space, "v1.0.1"), "https://example.invalid/o/r")

    bullets = [line for line in notes.markdown.split("\n") if line.startswith("- ")]
    assert 119_000 < len(notes.markdown) <= 120_000
    assert all(line.endswith(f"end (#{n})") for n, line in enumerate(bullets, 1))
    assert f"{300 - len(bullets)} more changes are not listed here" in notes.markdown
    assert "/compare/v1.0.0...v1.0.1" in notes.markdown
    assert "cut to fit" in notes.warnings[0]


PACKAGE = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "shop/__init__.py": "def buy(item):\n    return 1\n\n\ndef sell(item, price):\n    return 2\n",
}


def test_an_undeclared_break_is_found_traced_and_warned_of(project, release):
    project.push("feat: shop", PACKAGE)
    project.tag("v1.1.0")
    source = PACKAGE["shop/__init__.py"].replace("return 1", "return 3")
    project.push("fix: amount (#1)", {"shop/__init__.py": source})
    project.push("chore: tidy (#2)", {"shop/__init__.py": source.partition("\n\n\n")[0] + "\n"})
    project.tag("v1.1.1")

    found = release("v1.1.1")

    assert [(b["id"], b["pr"]) for b in found["breaking"]] == [("shop/__init__.py::sell", 2)]
    assert found["notes"].startswith(
        "## Breaking changes\n\n- Tidy (#2)\n  - `shop.sell` was removed"
    )
    assert (found["bump"], found["next_version"]) == ("major", "2.0.0")
    assert found["warnings"][0] == (
        "v1.1.1 understates a breaking change: after v1.1.0, a break calls for 2.0.0. If what "
        "broke in `shop/__init__.py` is not public API, list it under `analysis.internal` in "
        "the settings."
    )
    assert release("v1.1.1", "--no-compare-api")["breaking"] == []


def test_a_declared_break_cannot_be_called_internal(project, release):
    project.push("feat: shop", PACKAGE)
    project.tag("v1.1.0")
    project.push("fix!: stop trading (#1)", {"shop/__init__.py": ""})
    project.tag("v1.1.1")

    assert release("v1.1.1")["warnings"][0].endswith("a break calls for 2.0.0.")


def test_a_declared_break_says_what_to_change(project, release):
    project.push("feat: new config (#1)\n\nBREAKING CHANGE: rename `a` to `b`.")

    assert "## Breaking changes\n\n- New config (#1)\n  - rename `a` to `b`." in release()["notes"]


@pytest.mark.parametrize("own", ["", "Use the till."])
@pytest.mark.parametrize("changed", [1, 7])
def test_our_own_footer_is_not_repeated_beside_the_breaks(project, release, run, changed, own):
    def module(parameter):
        return "".join(
            f"def f{n}({parameter.format(n)}):\n    return {n}\n" for n in range(changed)
        )

    project.push("feat: shop", PACKAGE | {"shop/__init__.py": module("") + "A = 1\nB = 2\n"})
    project.tag("v1.1.0")
    project.push("feat: add tax", {"shop/__init__.py": module("tax{}")})
    message = run("message", "--base", "v1.1.0").stdout.strip()
    assert "BREAKING CHANGE: `shop.A` and `shop.B` were removed." in message
    project.git("commit", "--amend", "-m", f"{message} {own}")

    details = [x[4:] for x in release()["notes"].splitlines() if x.startswith("  - ")]

    assert sorted(details) == [
        *filter(None, [own]),
        "`shop.A` and `shop.B` were removed.",
        *(
            f"`shop.f{n}` has a new required parameter, `tax{n}`. Pass `tax{n}`."
            for n in range(changed)
        ),
    ]


@pytest.mark.parametrize(("names", "pronoun"), [(["pay"], "It"), (["pay", "buy"], "They")])
def test_a_footer_that_goes_on_with_a_pronoun_is_not_repeated(
    project, release, run, names, pronoun
):
    def module(parameters):
        return {"shop/__init__.py": "".join(f"def {n}({parameters}):\n    pass\n" for n in names)}

    project.push("feat: shop", PACKAGE | module("a, b, c"))
    project.tag("v1.1.0")
    project.push("feat: ask for less", module("a"))
    message = run("message", "--base", "v1.1.0").stdout.strip()
    assert pronoun in message.split()
    project.git("commit", "--amend", "-m", message)

    details = [x[4:] for x in release()["notes"].splitlines() if x.startswith("  - ")]

    assert {line[:6] for line in details} == {"`shop."}


def test_sections_come_in_order(project, release):
    for title in ("ci: a", "docs: b", "fix: c", "chore(deps): d", "feat: e", "fix!: f"):
        project.push(title)

    notes = release()["notes"]

    parts = [
        "Breaking",
        "Features",
        "Fixes",
        "Documentation",
        "Dependencies",
        "Internal",
        "Contrib",
    ]
    assert sorted(parts, key=notes.index) == parts


def test_two_pushes_that_name_one_issue_both_show(project, release):
    project.push("Fix the parser (#9)")
    project.push("Fix the writer (#9)")

    assert release()["titles"] == ["Fix the parser", "Fix the writer (see #9)"]


@pytest.mark.parametrize(
    ("start", "name"), [("src/a.c", "words{}.txt"), ("README.md", "rule{}.md")]
)
def test_plain_titles_are_sorted_where_files_say_nothing(repo, release, start, name):
    repo.git("checkout", "-q", "--orphan", "fresh")
    repo.git("rm", "-rfq", "--ignore-unmatch", ".")
    repo.commit("Start", {start: "0"})
    repo.git("tag", "v5.0.0")
    expected = {"Add CSV export": "Features", "Fix a crash on empty input": "Fixes"}
    for number, title in enumerate(expected):
        repo.commit(title, {name.format(number): title})

    found = release()

    assert (found["sections"], found["bump"]) == (expected, "minor")


@pytest.mark.parametrize(
    ("title", "path"),
    [
        ("Update history", "src/history.c"),
        ("Release 1.1.0 (#3)", "src/export.c"),
        ("chore!: release 2.0.0", "pyproject.toml"),
    ],
)
def test_a_title_about_a_release_hides_no_work(project, release, title, path):
    project.push(title, {path: "1\n"})

    assert release()["left_out"] == []


@pytest.mark.parametrize(
    "message",
    [
        "Back out the export (#2)",
        "Wait with the export\n\nThis reverts commit {}.",
        "revert: let us never speak of it again",
        "⏪ Not yet",
    ],
)
def test_a_revert_in_its_authors_own_words_cancels(project, release, message):
    project.release("v5.0.0")
    feature = project.push("feat!: export (#1)")
    project.git("revert", "-n", feature)
    project.repo.commit(message.format(feature))

    found = release()

    assert (found["entries"], found["bump"]) == ([], "none")


def test_a_revert_of_a_released_change_spares_its_namesake(project, release):
    released = project.push("fix: tune the cache")
    project.tag("v5.0.0")
    project.push("fix: tune the cache")
    project.revert(released)

    assert len(release()["entries"]) == 2


def test_a_copy_under_another_name_and_subject_is_known_by_its_patch(project, release):
    project.release("v5.1.0")
    project.branch("5.2.x")
    project.switch("main")
    fix = project.push("fix: crash (#2)", author="Bo <bo@example.invalid>")
    project.switch("5.2.x")
    project.git("cherry-pick", "-n", fix)
    project.repo.commit("Backport it")
    project.tag("v5.2.0")
    project.switch("main")
    project.release("v5.3.0", "feat: export (#3)")

    assert (release("v5.2.0")["prs"], release("v5.3.0")["prs"]) == ([2], [3])


def test_a_trailer_is_read_in_any_case(project, release):
    project.push("fix: crash\n\nCO-AUTHORED-BY: Cy <cy@example.invalid>")

    assert "Cy" in release()["entries"][-1]["authors"]
