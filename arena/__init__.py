"""The rules of games and tournaments, free of I/O."""
