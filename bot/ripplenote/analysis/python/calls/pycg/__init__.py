"""Runs PyCG, a second analyser, in a confined process."""
