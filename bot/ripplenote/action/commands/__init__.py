"""`/ripplenote` commands in pull request comments. `table` lists them."""
