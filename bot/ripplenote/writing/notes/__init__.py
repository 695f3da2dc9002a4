"""Words a release as notes, or as a section of a changelog."""
