"""A stateful GitHub on loopback, backed by a real git repository. See `FakeGitHub`."""

from tests.rigs.github.fake import FakeGitHub

__all__ = ["FakeGitHub"]
