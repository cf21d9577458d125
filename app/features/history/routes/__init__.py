"""The routes of lists and downloads."""
