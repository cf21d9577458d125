"""Finding a game between events: quick pairing, who is online, and a house bot."""
