"""One game of chess as a log of events."""
