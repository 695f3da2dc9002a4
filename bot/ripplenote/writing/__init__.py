"""Words the facts: summary, squash message and release notes."""
