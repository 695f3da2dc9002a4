"""Words a change from its facts alone."""
