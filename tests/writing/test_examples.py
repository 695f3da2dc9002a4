import pytest

from ripplenote.writing.check import Known, check_text

KNOWN = Known.from_texts([], code=["z.invertCodec APP_HOME --config load(path) limit"])


@pytest.mark.parametrize(
    "text",
    [
        "`z.invertCodec(myCodec)` swaps the two sides.",
        '`load("conf/site.toml", limit=5)` now works.',
        "`APP_HOME=/srv/site` is obeyed.",
        "With `APP_HOME` set to `/srv/site/app.py`, it starts.",
        "Setting `APP_HOME` to `~/sites` works.",
        "`--config=site.toml` is read.",
        "It takes folders, such as `path/to/site.toml`.",
        "It keeps the port of `https://example.com:8443/a`.",
    ],
)
def test_an_example_value_passes(text):
    assert check_text(text, KNOWN).text == text


@pytest.mark.parametrize(
    "text",
    [
        "`z.ghost(myCodec)` swaps the two sides.",
        "`load(ghost=1)` now works.",
        "`load(ghost(1))` now works.",
        "`GHOST_HOME=/srv/site` is obeyed.",
        "`limit` is set to `GHOST_LIMIT`.",
        "`limit=GHOST_LIMIT` is the default.",
        "It edits files such as `shop/ghost.py`.",
        "See https://example.com/a.",
        "See `https://example.com.ghost.test/a`.",
    ],
)
def test_an_invented_name_is_no_example(text):
    assert check_text(text, KNOWN).text == ""


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("`APP_HOME` takes arguments, such as `code --wait`.", "`APP_HOME` takes arguments."),
        ("`load` reads more (e.g. `ghost_a` or `ghost_b`).", "`load` reads more."),
        ("`ghost` takes arguments, such as `code --wait`.", ""),
        ("Some settings, such as `GHOST_HOME`, are gone.", ""),
    ],
)
def test_an_unknown_closing_example_goes_alone(text, kept):
    checked = check_text(text, KNOWN)
    assert (checked.text, bool(checked.removed)) == (kept, True)
