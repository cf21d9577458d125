"""Who someone is, as values."""
