"""Evidence for an arbiter: what an engine makes of games, and how unusual that is."""
