"""The GitHub Action: one job for each event."""
