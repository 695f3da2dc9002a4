"""Puts a release into a changelog file, in the style that the file already has."""
