"""Tells a club's Discord or Slack channel that an event starts soon, and who won it."""
