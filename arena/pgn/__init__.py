"""Games to PGN, and PGN back to standings."""
