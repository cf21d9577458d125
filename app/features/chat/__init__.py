"""A tournament's chat."""
