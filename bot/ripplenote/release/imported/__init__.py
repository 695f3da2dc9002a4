"""Reads the configs of GitHub's generated notes and of Release Drafter."""
