"""The chat of a tournament, and that of a game."""
