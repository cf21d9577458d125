"""Creating, reading and running a tournament, whatever its format."""
