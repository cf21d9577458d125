"""A whole site in one file: every SQL table, and all that is live in Redis."""
