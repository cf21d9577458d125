"""Live games and tournaments, held as logs in Redis."""
