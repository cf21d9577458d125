"""The arena and the team battle."""
