"""Wiring, processes, the command line and backups. Only this knows the whole node."""
