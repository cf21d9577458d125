"""The web app's pages, and what an operator asks of a server."""
