"""Repository tools, and the chat, servers and editing steps built on them."""
