"""Series: events that repeat, and the table of their season."""
