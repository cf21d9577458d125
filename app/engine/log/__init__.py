"""Appending, reading and following logs."""
