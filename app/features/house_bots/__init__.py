"""The server's own opponents."""
