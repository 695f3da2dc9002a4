"""Talks to GitHub. PyGithub is imported only when a client is built."""
