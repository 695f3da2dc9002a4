"""Finds the facts of a change from git objects, without running any of its code."""
