"""Finds calls and imports that a change has broken, and reports them only when sure."""

from ripplenote.analysis.python.calls.stale.finder import find_stale_calls

__all__ = ["find_stale_calls"]
