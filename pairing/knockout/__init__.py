"""Knockout brackets: their size, who stands where, fresh draws and colours."""
