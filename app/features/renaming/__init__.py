"""Replaces a username wherever it is stored: for a moderator, or because its account is deleted."""
