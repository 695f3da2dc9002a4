import pytest

from ripplenote.writing.check import Known, check_text

KNOWN = Known.from_texts(
    [
        "Lock accounts, as @alice asked in #412. Fixes #7. See https://a.example/plan and ABC-12.",
        "https://github.com/python/cpython/issues/123",
    ],
    is_in_repo={"old_helper", "docs/usage.md"}.__contains__,
    code=["auth/login.py", "@app.route\nclass Lockout: check_password()  # https://b.example #99"],
)


@pytest.mark.parametrize(
    "text",
    [
        "`check_password()` now uses `Lockout`, e.g. in login.py.",
        "It returns `None` on GitHub and macOS, and/or raises ValueError, in UTF-8.",
        "Replaces old_helper, as `docs/usage.md` and `auth/` show.",
        "As @alice asked in #412 and ABC-12. Fixes #7.",
        "See [the plan](https://a.example/plan).",
        "Works with `@app.route`.",
        "It works round Python/CPython#123.",
        "`check_password`がアカウントをロックします。",
        "- One\n- Two\n\nMore.",
    ],
)
def test_what_the_input_holds_is_kept(text):
    assert check_text(text, KNOWN).text == text


@pytest.mark.parametrize(
    "invented",
    [
        "Adds `throttle`.",
        "Adds rate_limit.",
        "Adds RateLimiter.",
        "Calls throttle().",
        "Calls Lockout.expire too.",
        "Edits auth/ghost.py.",
        "Edits `billing/login.py`.",
        "Edits `billing/`.",
        "Edits auth/tokens too.",
        "Edits api/user.proto too.",
        "Follows 3f2a9c1.",
        "See #413.",
        "See issue 413.",
        "See other/repo#412.",
        "See #99.",
        "See python/ghost#123.",
        "Closes python/cpython#123.",
        "Closes #412.",
        "Resolves: GH-412.",
        "Part of ABC-13.",
        "Thanks @mallory.",
        "Thanks @alice/team.",
        "Write to bob@c.example.",
        "See https://c.example/x.",
        "See www.c.example.",
        "See https://a.example/plan?secret=1.",
        "See https://b.example.",
    ],
)
def test_a_sentence_with_something_invented_goes_whole(invented):
    checked = check_text(f"Locks accounts. {invented} That is all.", KNOWN)

    assert checked.text == "Locks accounts. That is all."
    assert checked.removed


@pytest.mark.parametrize(
    "text, kept",
    [
        ("Locks ![x](https://c.example/x.png) accounts.", "Locks accounts."),
        ('Locks <img src="https://c.example/x.png"> accounts.', "Locks accounts."),
        ("Locks [accounts](https://c.example).", "Locks accounts."),
        ("Locks <!-- hidden --> accounts.", "Locks accounts."),
        ("- Adds `throttle`\n- Locks accounts", "- Locks accounts"),
        ("Closes\n#412", ""),
    ],
)
def test_images_links_and_hidden_text_are_taken_out(text, kept):
    assert check_text(text, KNOWN).text == kept
