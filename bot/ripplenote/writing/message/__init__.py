"""Squash and commit messages: the conventions, the rule writer and the layout."""
