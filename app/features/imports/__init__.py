"""Bringing in a tournament from a FIDE report file (TRF)."""
