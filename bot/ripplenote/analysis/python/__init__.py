"""The Python adapter."""
