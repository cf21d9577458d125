"""The routes that only Lichess's clients use."""
