"""Sorts the commits of a range into landings: one pull request, or one direct push, each."""
