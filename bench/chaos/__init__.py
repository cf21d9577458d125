"""Plays every format on two nodes through kills and freezes, then checks what was told."""
