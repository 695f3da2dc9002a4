"""Replays a repository's history and scores the results."""
