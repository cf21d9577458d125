"""Writes what follows from the server's routes, frames and refusals."""
