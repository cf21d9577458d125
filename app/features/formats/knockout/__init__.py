"""The cup."""
