"""What others, and they themselves, see of a user."""
