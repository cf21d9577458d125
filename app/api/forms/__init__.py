"""What organisers send, checked and turned into settings."""
