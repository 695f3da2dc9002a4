"""Talks to models. The openai package is imported only when a request is made."""
