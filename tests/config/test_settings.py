import codecs

import pytest

from ripplenote.config.settings import Settings, load_settings
from ripplenote.errors import ConfigError

SAMPLE = "language: Français\nexclude:\n  - docs/\nanalysis:\n  pycg: false\n"


def load(content, path=".github/ripplenote.yml"):
    return load_settings({path: content.encode() if isinstance(content, str) else content}.get)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode(),
        codecs.BOM_UTF8 + SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace("  ", "\u00a0\u00a0").encode(),
        SAMPLE.replace("\n  - docs/", " docs/").encode(),
        f"---\n{SAMPLE}release:\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    settings = load(saved)
    assert (settings.language, settings.exclude) == ("Français", ("docs/",))
    assert settings.analysis.pycg is False


def test_the_long_extension_works():
    assert load(SAMPLE, ".github/ripplenote.yaml").exclude == ("docs/",)


@pytest.mark.parametrize("content", ["", "\n", "# nothing yet\n", "---\n"])
def test_an_empty_file_gives_the_defaults(content):
    assert load(content) == Settings()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("\nexclud: a", "line 2: unknown key `exclud`; the nearest valid key is `exclude`."),
        (
            "analysis:\n  pygc: no",
            "line 2: unknown key `analysis.pygc`; the nearest valid key is `analysis.pycg`.",
        ),
        ("pull-requests: {}", "the nearest valid key is `pull_requests`."),
        ("pycg: false", "the nearest valid key is `analysis.pycg`."),
        ("models:\n  base_url: x", "endpoints and keys are set in the environment"),
        (
            "analysis:\n  pycg: maybe",
            "line 2: `analysis.pycg` should be true or false, not 'maybe'.",
        ),
        ("analysis: true", "line 1: `analysis` must hold `key: value` lines"),
        ("- a", "the file must hold `key: value` lines"),
        ("exclude: a\nexclude: b", "line 2: `exclude` is set twice; keep one."),
        ("analysis:\n\tpycg: no", "line 2: YAML does not allow tabs"),
        ("exclude:\n  - *.md", "line 2: a value that starts with `*` or `!` needs quotes"),
        ("exclude: [a", "line 1: not valid YAML"),
        ("language: 2026-13-45", "is not valid YAML"),
        ("exclude: &a [*a]", "remove its nested aliases"),
        ("version: 2", "`version` should be less than or equal to 1"),
        (b"\0\1\2", "is not a text file"),
    ],
)
def test_a_mistake_is_named_with_its_fix(content, expected):
    with pytest.raises(ConfigError) as error:
        load(content)
    assert str(error.value).startswith(".github/ripplenote.yml")
    assert expected in str(error.value)
    assert "\n" not in str(error.value)
