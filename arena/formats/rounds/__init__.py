"""Formats played in rounds, ranked by points and FIDE's tie-breaks: Swiss and round robin."""
