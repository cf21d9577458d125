"""A cup: losers leave until one player is left."""
