"""Lists of tournaments, trophies, and games to download."""
