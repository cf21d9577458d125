"""The round robin."""
