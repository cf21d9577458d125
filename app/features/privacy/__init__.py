"""People's data is theirs: to download, and to delete."""
