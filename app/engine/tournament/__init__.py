"""Tournaments and challenges: following, directing and archiving them."""
