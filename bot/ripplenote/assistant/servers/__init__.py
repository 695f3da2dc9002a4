"""The tools over MCP and HTTP. These modules need the `serve` extra."""
