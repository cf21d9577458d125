"""Routes and frames: parse, authenticate, call one thing, render."""
