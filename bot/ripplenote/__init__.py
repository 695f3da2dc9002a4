"""Tells people what a change does and what it reaches."""
