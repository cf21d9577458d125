"""How a game, its players and its clock are shown."""
