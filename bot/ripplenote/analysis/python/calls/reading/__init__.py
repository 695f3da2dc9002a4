"""Turns one file into facts that depend on nothing but its bytes."""
