"""Lichess's routes and shapes, as an adapter over the features."""
