"""Finding a game between events: quick pairing, who is online, a house bot, a rematch."""
