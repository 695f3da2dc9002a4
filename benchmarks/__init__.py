"""Each module measures one thing and prints a Markdown table. See docs/benchmarks.md."""
