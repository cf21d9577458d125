"""Runs the engine as several nodes in virtual time, through faults that a seed chooses."""
