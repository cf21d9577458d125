"""Rulings on games and players."""
