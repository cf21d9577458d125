"""The permanent records, in SQL."""
