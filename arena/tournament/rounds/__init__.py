"""Play in rounds, ranked by points and FIDE's tie-breaks. A format says how they are paired."""
