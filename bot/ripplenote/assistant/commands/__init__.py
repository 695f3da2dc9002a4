"""The commands that a repository declares, and how they are run."""
