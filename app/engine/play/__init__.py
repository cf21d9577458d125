"""Games in play: commands, flags, and credit for outages."""
