"""Finds what a release holds: its range, entries and version."""
