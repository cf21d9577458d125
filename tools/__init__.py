"""Programs for those who work on Flambeau. They are not installed with it."""
