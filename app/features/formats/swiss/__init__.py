"""The Swiss system."""
