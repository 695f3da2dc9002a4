"""One module a task. Each has `evaluate(session) -> Outcome`."""
