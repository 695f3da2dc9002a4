"""Calls that frameworks make, which the code does not spell out."""
