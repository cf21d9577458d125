"""The routes that answer a profile."""
