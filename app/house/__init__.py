"""House bots: opponents that come with the server, and play through its public socket."""
