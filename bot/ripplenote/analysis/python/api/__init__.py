"""The public API of Python code, and what breaks it."""
