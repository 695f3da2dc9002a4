"""Lays the wording and the facts out as Markdown."""
