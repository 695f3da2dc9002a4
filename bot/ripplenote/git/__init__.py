"""Reads a repository through the git command."""
