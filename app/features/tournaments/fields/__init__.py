"""What an organiser sends, checked and turned into settings."""
