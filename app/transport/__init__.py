"""HTTP and the WebSocket: who is asking, what they sent, and how it is answered."""
