"""The WebSocket: a session for each, over the services that play and watch."""
