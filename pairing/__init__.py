"""Who plays whom, and with which colour: plain values in, pairs out."""
