"""Finds and sets the version in each place where a project writes it."""
