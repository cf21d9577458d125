"""The routes of OAuth, for apps and for providers."""
