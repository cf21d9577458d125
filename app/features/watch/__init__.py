"""Following games and standings on a socket."""
