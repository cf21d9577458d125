"""The routes of the site itself."""
