"""Training text, mined from repositories with the server's own parser."""
