"""The assistant's tools, each defined once for chat, MCP and HTTP."""
