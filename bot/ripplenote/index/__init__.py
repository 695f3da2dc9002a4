"""File descriptions and search."""
