"""Entering tournaments, inviting to them, and keeping entries true until play begins."""
