"""Load on the real server, through its public socket, on loopback: `python -m bench.load`."""
