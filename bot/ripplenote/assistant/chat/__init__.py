"""A conversation with a model that can call the tools."""
