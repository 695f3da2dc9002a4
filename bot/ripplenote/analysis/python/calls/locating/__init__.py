"""Finds the files that a question needs, without parsing the others."""
