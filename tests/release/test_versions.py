from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.version import Version

from ripplenote.release.dated import Dated, next_calendar_version, next_dated_version
from ripplenote.release.record import Record, decode_record, encode_record
from ripplenote.release.versions import parse_version
from ripplenote.release.worded_break import WordedBreak

PEP_440 = st.from_regex(
    r"[0-2]\.[0-2](\.[0-2])?((a|b|rc)[12])?(\.post[12])?(\.dev[01])?", fullmatch=True
)


@given(PEP_440, PEP_440)
def test_order_agrees_with_packaging(one, other):
    assert (parse_version(one).key < parse_version(other).key) == (Version(one) < Version(other))
    assert parse_version(one).prerelease == Version(one).is_prerelease


def test_order_agrees_with_semver():
    stages = ["-alpha", "-alpha.1", "-alpha.beta", "-beta", "-beta.2", "-beta.11", "-rc.1", ""]
    names = [f"v1.0.0{stage}" for stage in stages]

    assert sorted(set(names), key=lambda name: parse_version(name).key) == names


@pytest.mark.parametrize(
    ("tag", "family"),
    [("v1.2", ""), ("api2-1.0.0", "api2"), ("go/v1.2.3", "go"), ("@a/dev@1.0.0-next.1", "@a/dev")],
)
def test_families(tag, family):
    assert parse_version(tag).family == family


@pytest.mark.parametrize(
    ("tag", "title", "bump", "expected"),
    [
        ("v1.2.3", "fix: a", "patch", "1.2.4"),
        ("v1.2.3", "feat: a", "minor", "1.3.0"),
        ("v1.2.3", "feat!: a", "major", "2.0.0"),
        ("v1.2.3", "docs: a", "none", "1.2.3"),
        ("v0.2.3", "feat!: a", "minor", "0.3.0"),
        ("1.2", "fix: a", "patch", "1.2.1"),
        ("1.2.post1", "feat: a", "minor", "1.3"),
        ("2.0.0rc1", "feat!: a", "major", "2.0.0"),
    ],
)
def test_next_version(project, release, tag, title, bump, expected):
    project.release(tag)
    project.push(title)

    found = release()

    assert (found["bump"], found["next_version"]) == (bump, expected)


@pytest.mark.parametrize(
    ("old", "new", "warned"),
    [("v0.2.0", "v0.3.0", False), ("v0.2.0", "v0.2.1", True), ("2023.1.0", "2023.1.1", False)],
)
def test_only_a_tag_that_hides_a_break_is_warned_of(project, release, old, new, warned):
    project.release(old)
    project.release(new, "feat!: a")

    assert bool(release(new)["warnings"]) == warned


@pytest.mark.parametrize(
    ("previous", "today", "expected"),
    [
        ("2024.03.0", date(2024, 3, 20), "2024.03.1"),
        ("2024.03.2", date(2024, 5, 1), "2024.05.0"),
        ("24.3.0", date(2025, 1, 9), "25.1.0"),
        ("2024.3.9", date(2024, 3, 20), "2024.3.20"),
        ("2024-03-09", date(2024, 4, 2), "2024-04-02"),
        ("2024.7", date(2024, 9, 1), "2024.8"),
    ],
)
def test_next_calendar_version(previous, today, expected):
    assert next_calendar_version(parse_version(previous), date(2024, 3, 9), today) == expected


@given(st.text(max_size=100))
def test_a_record_survives_any_text(text):
    record = Record("abc", text, text, "fix", (WordedBreak("a.py::f", text),), (text,))
    encoded = encode_record(record)

    assert encoded.count("-->") == 1
    assert decode_record(f"{encode_record(Record('x', '', '', 'feat'))}\n{encoded}") == record


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<!-- ripplenote:record 1 AAAA -->",
        "<!-- ripplenote:record 1 W10= -->",
        encode_record(Record("a", "b", "c", "fix")).replace("record 1", "record 2"),
        encode_record(Record("a", "b", "c", "unknown")),
    ],
)
def test_a_damaged_or_newer_record_is_ignored(body):
    assert decode_record(body) is None


@pytest.mark.parametrize(
    ("past", "bump", "expected"),
    [
        ("25.2.0@2025-03 25.1.0@2025-01 24.3.0@2024-12", "patch", "25.3.0"),
        ("24.3.0@2024-12 24.2.0@2024-08 23.1.0@2023-04", "minor", "25.1.0"),
        ("24.2@2024-11 24.0@2024-03 23.2@2023-10", "major", "25.0"),
        ("25.1@2025-04 24.3.1@2024-11 24.3@2024-10", "patch", "25.1.1"),
        ("25.1.1@2025-02 25.1.0@2025-01 24.10.0@2024-10", "minor", "25.6.0"),
        ("25.2.0@2025-04 25.0.0@2025-03 24.0.0@2025-01", "minor", None),
        ("3.1.0@2025-01", "minor", None),
    ],
)
def test_earlier_releases_tell_what_the_numbers_count(past, bump, expected):
    pairs = (each.split("@") for each in past.split())
    dated = [Dated(parse_version(name), date.fromisoformat(f"{day}-05")) for name, day in pairs]

    assert next_dated_version(dated, date(2025, 6, 1), bump) == expected
