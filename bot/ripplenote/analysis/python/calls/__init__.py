"""Python's call graph: facts read from each file, a lazy resolver over them, and PyCG beside it."""
