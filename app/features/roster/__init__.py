"""The club's list of members."""
