"""The job on a pull request: its comment, description, labels and verdict."""
