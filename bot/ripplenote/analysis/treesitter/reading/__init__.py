"""From the text of one file to its outline and its facts."""
