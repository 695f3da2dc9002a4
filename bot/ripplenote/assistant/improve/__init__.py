"""From a request to a checked change, in a fixed list of steps. `modes` has the lists."""
