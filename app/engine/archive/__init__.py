"""What is over, in SQL."""
