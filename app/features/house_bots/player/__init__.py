"""The program that plays for the house bots, as a client of the server."""
