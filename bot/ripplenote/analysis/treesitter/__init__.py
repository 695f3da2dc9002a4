"""Languages read through tree-sitter: one engine, and a small adapter for each."""
