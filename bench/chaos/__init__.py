"""Plays arenas on two nodes through kills and freezes, then checks what the players were told."""
