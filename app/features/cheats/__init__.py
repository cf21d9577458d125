"""Disqualifying a player from events, undoing that, and showing first what either would do."""
