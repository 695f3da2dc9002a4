"""The summary of a change: worded by rules or a model, laid out as one comment."""
